import type { Explanation } from '../../decide/why/explain.ts';
import { clausesOf, sentence } from '../../decide/why/sentence.ts';
import { type Trail, trailOf } from '../../decide/why/trail.ts';
import { explainMove } from '../locomotion/explain.ts';
import type { Character } from '../tasks/character.ts';
import { explainStats } from './stats.ts';

export interface CharacterExplanation extends Explanation, Partial<Trail> {
  /** Which of the scenario's `brains` decides for it: its kind's name, or `KIND.controls` while it goes by keys. */
  brain?: string;
  /** What it has in mind beyond its brain's choice, and what held it up. */
  notes: string[];
}

const NO_CHOICE = { action: null, path: null, thought: false, reasons: [], scores: [], interrupted: [], notes: [] };

/** What a character did on its latest tick, and why. */
export function explainCharacter(character: Character | undefined): CharacterExplanation {
  if (!character?.mind) return { ...NO_CHOICE, text: character ? 'the game drives it' : 'it has no brain' };
  const { runtime, self, seenState } = character;
  const choice = character.isSuspended
    ? { ...NO_CHOICE, action: character.doing, thought: true }
    : character.mind.why();
  const others = [...character.runtime.systems.values()].flatMap((system) => system.why?.(character) ?? []);
  const notes = [...others, ...explainMove(runtime.ground.movers, self, seenState.trouble), ...explainStats(character)];
  const brain = seenState.driver === 'keys' ? `${self.kind}.controls` : self.kind;
  const trail = character.isSuspended ? {} : trailOf(character.mind);
  return {
    ...choice,
    ...trail,
    brain,
    notes,
    text: sentence(choice.action ?? 'nothing', [...clausesOf(choice), ...notes]),
  };
}
