import type { Explanation } from '../../decide/why/explain.ts';
import { clausesOf, sentence } from '../../decide/why/sentence.ts';
import { explainHindrance } from '../../nav/crowd/mover.ts';
import type { Character } from '../tasks/character.ts';

export interface CharacterExplanation extends Explanation {
  /** What it has in mind beyond its brain's choice, and what held it up. */
  notes: string[];
}

const NO_CHOICE = { action: null, path: null, thought: false, reasons: [], scores: [], interrupted: [], notes: [] };

/** What a character did on its latest tick, and why. */
export function explainCharacter(character: Character | undefined): CharacterExplanation {
  if (!character?.mind) return { ...NO_CHOICE, text: character ? 'the game drives it' : 'it has no brain' };
  const choice = character.mind.why();
  const others = [...character.stage.activities.values()].flatMap((activity) => activity.why?.(character) ?? []);
  const notes = [...others, ...sayTroubles(character)];
  return { ...choice, notes, text: sentence(choice.action ?? 'nothing', [...clausesOf(choice), ...notes]) };
}

/** What held it up or stopped it on its latest tick. */
function sayTroubles({ state: { trouble, journey, mover }, view, ways }: Character): string[] {
  const step = journey?.walkedAt === view.tick ? journey.step : null;
  const obstacle = journey && step?.type === 'stuck' ? ways.explain(journey.follower.goal) : undefined;
  return [
    trouble && obstacle ? `${trouble}: ${obstacle}` : trouble,
    step?.type === 'wait' && `waiting for ${step.for} to leave the ${step.way}`,
    step?.type === 'cross' && `taking the ${step.way} to ${Math.floor(step.to.x)},${Math.floor(step.to.y)}`,
    mover && explainHindrance(mover),
  ].filter((phrase) => typeof phrase === 'string');
}
