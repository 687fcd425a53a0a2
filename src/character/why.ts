import type { Reason } from '../decide/explain.ts';
import { explainHindrance } from '../nav/crowd/mover.ts';
import type { Character } from './character.ts';

/** What a character did on its latest tick, and why, in one sentence. */
export function sayWhy(character: Character): string {
  const { mind } = character;
  if (!mind) return 'the game drives it';
  const { action, reasons } = mind.why();
  const others = [...character.stage.activities.values()].flatMap((activity) => activity.why?.(character) ?? []);
  const because = [...reasons.map(sayReason), ...others, ...sayTroubles(character)];
  return (action ?? 'nothing') + (because.length > 0 ? `: ${because.join('; ')}` : '');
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

function sayReason(reason: Reason): string {
  if (reason.type === 'condition') return reason.held ? reason.name : `not (${reason.name})`;
  if (reason.type === 'passedOver') return `passed over ${reason.name}`;
  const { state, entered } = reason;
  return entered ? `in ${state}, entered from ${entered.from} when ${entered.when}` : `in ${state}`;
}
