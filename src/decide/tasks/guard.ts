import type { Mind } from '../mind.ts';
import { COASTING, IN_HOOK, type Lane, NONE, type Task, type Test } from '../program.ts';
import { haltLane, holds, runLane } from '../run.ts';
import type { Outcome } from '../tree.ts';

/** A `while` or an `until`. Its condition is a step of its own, just before its task. */
export interface Guard {
  question: Test;
  /** The answer that lets its child go on. */
  wants: boolean;
  /** Holds one of the values below while its child is being ticked. */
  slot: number;
}

const CHECKED = 0;
const STALE = 1;
const BROKEN = 2;

/**
 * The test before each leaf under some guards, outermost first. It asks again those that an action may have changed.
 * When one is broken, every lane under it is suspended, which brings the tick back up to that guard.
 */
export class Gate {
  private readonly guards: readonly Guard[];
  private readonly beforeAction: boolean;

  constructor(guards: readonly Guard[], beforeAction: boolean) {
    this.guards = guards;
    this.beforeAction = beforeAction;
  }

  opens(mind: Mind): boolean {
    const { guards, beforeAction } = this;
    const { slots } = mind;
    const asks = (mind.mode & IN_HOOK) === 0;
    for (let index = 0; asks && index < guards.length; index++) {
      const { question, wants, slot } = guards[index];
      if (slots[slot] === STALE) slots[slot] = Boolean(holds(question, mind)) === wants ? CHECKED : BROKEN;
      if (slots[slot] === BROKEN) return false;
    }
    for (let index = 0; index < guards.length && beforeAction; index++) {
      if (slots[guards[index].slot] === CHECKED) slots[guards[index].slot] = STALE;
    }
    return true;
  }
}

export function guardTask({ slot }: Guard, lane: Lane, ends: Outcome): Task {
  return {
    tick(_, dt, mind) {
      mind.slots[slot] = mind.mode & COASTING ? STALE : CHECKED;
      const status = runLane(lane, mind, dt);
      const broken = mind.slots[slot] === BROKEN;
      mind.slots[slot] = NONE;
      if (broken) haltLane(lane, mind);
      return broken ? ends : status;
    },
    halt: (_, mind) => haltLane(lane, mind),
  };
}
