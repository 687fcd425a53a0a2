import type { Cursor } from '../../rules/cursor.ts';
import type { Term } from '../../rules/terms.ts';
import type { Character } from '../character.ts';
import { type Ask, expression, kindName, type Parameter, type Scope, word } from './word.ts';

const condition = expression<boolean>('boolean', () => true);
const it: Term<Character> = { type: 'thing', evaluate: ({ candidate }) => candidate };

/** A condition in which `it` is the candidate. */
const aboutCandidate: Parameter<Ask<boolean>> = {
  required: false,
  compile(written: unknown, scope: Scope, at: Cursor) {
    const outer = scope.vocabulary;
    const vocabulary = {
      ...outer,
      names: ['it', ...outer.names],
      name: (name: string) => (name === 'it' ? it : outer.name(name)),
    };
    return condition.compile(written, { ...scope, vocabulary }, at);
  },
};

export const choose = word(
  'Makes `target` the nearest known thing of a kind for which `where` holds. With none, it clears `target` and fails.',
  { kind: kindName, where: aboutCandidate },
  ({ kind, where }) =>
    (character) => {
      const chosen = character.memory.ofKind(kind, character.self).find((candidate) => {
        character.candidate = candidate;
        return where(character);
      });
      character.state.target = chosen?.id ?? null;
      return chosen ? 'success' : 'failure';
    },
);
