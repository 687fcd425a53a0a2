import type { Character } from '../tasks/character.ts';
import type { GameLanguage } from '../tasks/kind-brains.ts';
import type { OwnWordSystem } from './system.ts';

export const OWN_WORDS = 'words';

/** For a game with none of its own. */
export const NO_WORDS: GameLanguage = {
  actions: new Map(),
  needsOf: () => ({ kinds: [], words: [] }),
  functions: () => [],
};

export function systemOf({ runtime }: Character): OwnWordSystem {
  return runtime.systems.get(OWN_WORDS) as OwnWordSystem;
}
