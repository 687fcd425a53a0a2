import { communityOf } from '../../plugins/society/lookup.ts';
import type { Voice } from '../../plugins/society/voice.ts';
import type { Runtime } from '../../tasks/character.ts';
import type { ActionEvent } from '../../world/intents.ts';

/** The voice of someone who is not `involved`, so that nobody is called "I". Null if the scenario has no language. */
export function narrator(
  { characters }: Runtime,
  involved: readonly (string | null)[],
  hearer: string | null = null,
): Voice | null {
  const teller = [...characters.values()].find(({ self }) => !involved.includes(self.id));
  const community = teller && communityOf(teller);
  return teller && community?.customs.lexicon ? community.voice(teller, hearer) : null;
}

export function deedOf(runtime: Runtime, { by, name, target = by, tool }: ActionEvent): string | null {
  const voice = narrator(runtime, [by, target]);
  return voice?.hasPast(name) ? voice.utter(`${voice.deed(by, name, target, tool)}.`) : null;
}

export function storyLineOf(runtime: Runtime, key: string, thing?: string): string | null {
  const voice = narrator(runtime, []);
  return voice?.utter(voice.line(`story.${key}`, { thing })) || null;
}
