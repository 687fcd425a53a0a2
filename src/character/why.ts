import type { Reason } from '../decide/explain.ts';
import type { Character } from './character.ts';

/** What a character did on its latest tick, and why, in one sentence. */
export function sayWhy({ mind, state }: Character): string {
  if (!mind) return 'the game drives it';
  const { action, reasons } = mind.why();
  const because = [...reasons.map(sayReason), ...(state.trouble === null ? [] : [state.trouble])];
  if (state.journey?.heldUp && state.striding) because.push('others are in its way');
  return (action ?? 'nothing') + (because.length > 0 ? `: ${because.join('; ')}` : '');
}

function sayReason(reason: Reason): string {
  if (reason.type === 'condition') return reason.held ? reason.name : `not (${reason.name})`;
  if (reason.type === 'passedOver') return `passed over ${reason.name}`;
  const { state, entered } = reason;
  return entered ? `in ${state}, entered from ${entered.from} when ${entered.when}` : `in ${state}`;
}
