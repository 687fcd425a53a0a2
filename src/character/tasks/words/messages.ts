import type { Thing } from '../../../rules/thing.ts';
import { type Condition, expression, type Parameter, seconds, word } from '../word.ts';

const message: Parameter<string> = {
  required: true,
  compile(written, _, at) {
    if (typeof written !== 'string') at.report("a message's name must be text.");
    return String(written);
  },
};

export const send = word(
  'Sends a message to a character, by default itself, at once or after a delay.',
  { message, to: expression<Thing | null>('thing', ({ self }) => self), delay: seconds(0) },
  ({ message: name, to, delay }) =>
    (character) => {
      const receiver = to(character);
      if (!receiver) return character.fail(`nobody to send ${name} to`);
      const { mind } = character.runtime.characters.get(receiver.id) ?? {};
      mind?.send(name, { from: character.self.id, delay: delay(character) });
      return 'success';
    },
);

export const broadcast = word(
  'Sends a message to the others of its group, at once or after a delay.',
  { message, delay: seconds(0) },
  ({ message: name, delay }) =>
    (character) => {
      const options = { from: character.self.id, delay: delay(character) };
      for (const other of character.runtime.characters.values()) {
        if (other !== character && other.kind.group === character.kind.group) other.mind?.send(name, options);
      }
      return 'success';
    },
);

export const MESSAGE_CONDITIONS: Record<string, Condition> = {
  received: {
    sleeps: true,
    takes: [{ what: 'a message' }],
    gives: 'boolean',
    call: ({ mind }, name: string) => mind?.heard(name) !== undefined,
  },
  sender: {
    sleeps: true,
    takes: [{ what: 'a message' }],
    gives: 'thing',
    call: ({ mind, view }, name: string) => view.thing(mind?.heard(name)?.from ?? ''),
  },
};
