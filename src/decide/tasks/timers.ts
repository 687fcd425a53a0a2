import type { Compiler } from '../compile.ts';
import type { Mind } from '../mind.ts';
import type { PartOf, Place } from '../outline.ts';
import { type Lane, NONE, type Task } from '../program.ts';
import { haltLane, runLane } from '../run.ts';
import type { Amount } from '../tree.ts';

/** Ticks of 0.1 s must add up to 2 s, also days into a game. */
export const ROUNDING = 1e-6;

/** From 0 up, and finite, so that JSON can hold it. */
export function amountOf(amount: Amount<unknown>, mind: Mind): number {
  const value = typeof amount === 'number' ? amount : amount(mind.agent, mind);
  return value > 0 ? Math.min(value, Number.MAX_SAFE_INTEGER) : 0;
}

/** A moment on each mind's own clock. */
export class Timer {
  private readonly seconds: Amount<unknown>;
  private readonly slot: number;

  constructor(seconds: Amount<unknown>, place: Place, compiler: Compiler) {
    compiler.checkAmount(seconds, 'the time', place);
    compiler.needClock();
    this.seconds = seconds;
    this.slot = compiler.slot('due', place);
    compiler.timers.push(this.slot);
  }

  set(mind: Mind): void {
    mind.slots[this.slot] = mind.time + amountOf(this.seconds, mind);
  }

  isSet(mind: Mind): boolean {
    return mind.slots[this.slot] !== NONE;
  }

  /** One that was never set is due. */
  isDue(mind: Mind): boolean {
    return mind.time + ROUNDING >= mind.slots[this.slot];
  }

  left(mind: Mind): number {
    return mind.slots[this.slot] - mind.time;
  }
}

export function waitTask({ seconds }: PartOf<'wait'>, place: Place, compiler: Compiler): Task {
  const timer = new Timer(seconds, place, compiler);
  return {
    start: (_, mind) => timer.set(mind),
    tick: (_, __, mind) => (timer.isDue(mind) ? 'success' : 'running'),
  };
}

export function timeoutTask({ seconds, ends }: PartOf<'timeout'>, lane: Lane, place: Place, compiler: Compiler): Task {
  const timer = new Timer(seconds, place, compiler);
  return {
    start: (_, mind) => timer.set(mind),
    tick(_, dt, mind) {
      if (!timer.isDue(mind)) return runLane(lane, mind, dt);
      mind.journal?.passedOver(place, 'its time is up');
      haltLane(lane, mind);
      return ends;
    },
    halt: (_, mind) => haltLane(lane, mind),
  };
}

export function cooldownTask({ seconds }: PartOf<'cooldown'>, lane: Lane, place: Place, compiler: Compiler): Task {
  const timer = new Timer(seconds, place, compiler);
  return {
    available(_, mind) {
      if (timer.isDue(mind)) return true;
      mind.journal?.passedOver(place, `it is cooling down for ${Math.round(timer.left(mind) * 100) / 100} s more`);
      return false;
    },
    tick(_, dt, mind) {
      const status = runLane(lane, mind, dt);
      if (status === 'success') timer.set(mind);
      return status;
    },
    halt(_, mind) {
      timer.set(mind);
      haltLane(lane, mind);
    },
  };
}
