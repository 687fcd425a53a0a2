import type { Mind } from '../../decide/mind.ts';
import { explain, type Explanation } from '../../decide/why/explain.ts';
import { clausesOf, sentence } from '../../decide/why/sentence.ts';
import { type Trail, trailOf } from '../../decide/why/trail.ts';
import { explainNot, type WhyNot } from '../../decide/why/why-not.ts';
import { explainMove } from '../locomotion/explain.ts';
import type { Character } from '../tasks/character.ts';
import { phraseOf } from './menu.ts';
import { sayPlainly } from './plain-words.ts';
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
  const { order, trouble, driver } = seenState;
  const isOwnChoice = !character.isSuspended && order === null;
  const choice: Omit<Explanation, 'text'> = isOwnChoice
    ? { ...explain(character.mind, sayPlainly), ...trailOf(character.mind) }
    : { ...NO_CHOICE, action: character.doing, thought: true };
  const others = [...runtime.systems.values()].flatMap((system) => system.why?.(character) ?? []);
  const notes = [...others, ...explainMove(runtime.ground.movers, self, trouble), ...explainStats(character)];
  // What stopped a word that was passed over is said with that word.
  const isSaid = (note: string): boolean => choice.passedOver?.some((clause) => clause.endsWith(note)) === true;
  const isSaidBetter = (clause: string): boolean =>
    clause.startsWith('it cannot ') &&
    notes.some((note) => !isSaid(note) && note.startsWith(clause.replace(/ now$/, '')));
  const because = [
    ...(order ? [`it was told to ${phraseOf(runtime, order.step, null)}`] : []),
    ...(choice.because ?? []).filter((clause) => !isSaidBetter(clause)),
    ...notes.filter((note) => !isSaid(note)),
  ];
  if (because.length === 0 && choice.action !== null) because.push('that is what its brain says to do next');
  const parts = { ...choice, because, notes, brain: driver === 'keys' ? `${self.kind}.controls` : self.kind };
  return { ...parts, text: sentence(choice.action ?? 'nothing', clausesOf(parts)) };
}

export function explainCharacterNot(character: Character, mind: Mind, name: string): WhyNot {
  if (character.isSuspended || character.seenState.order) {
    const text = `not ${name}: its brain is not deciding; ${explainCharacter(character).because?.join('; ')}`;
    return { taken: false, obstacles: [], text, inWords: text };
  }
  return { ...explainNot(mind, name), inWords: explainNot(mind, name, sayPlainly).text };
}
