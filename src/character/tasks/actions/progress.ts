import { isMap } from '../../../rules/cursor.ts';

/** How far an action has got. */
export interface Progress {
  /** Ticks spent at it before its latest pause. */
  spent: number;
  /** While it goes on: the tick from which its duration counts. */
  since?: number;
  /** Whether it has committed to it. */
  asked: boolean;
  /** When it did, for an action that has phases. */
  began?: number;
}

/** How deep in a word's note its progress may lie. */
const DEEPEST = 6;

/** Stops the clock of each action that is under way in some notes. It starts again on the action's next tick. */
export function pauseActions(notes: readonly unknown[], tick: number, depth = 0): void {
  for (const note of notes) {
    if (!isMap(note)) continue;
    if (typeof note.since === 'number' && typeof note.spent === 'number' && typeof note.asked === 'boolean') {
      note.spent = tick - note.since + 1;
      delete note.since;
    } else if (depth < DEEPEST) pauseActions(Object.values(note), tick, depth + 1);
  }
}
