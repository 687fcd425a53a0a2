import type { Compiler } from '../compile.ts';
import type { PartOf, Place } from '../outline.ts';
import type { Lane, Task } from '../program.ts';
import { haltLane, runLane } from '../run.ts';
import { amountOf } from './timers.ts';

/** `repeat` goes again after a success, and `retry` after a failure. */
export function loopTask(node: PartOf<'repeat' | 'retry'>, lane: Lane, place: Place, compiler: Compiler): Task {
  const { times } = node;
  const again = node.type === 'repeat' ? 'success' : 'failure';
  const halt: Task['halt'] = (_, mind) => haltLane(lane, mind);
  if (times === undefined) {
    return {
      tick(_, dt, mind) {
        const status = runLane(lane, mind, dt);
        return status === again ? 'running' : status;
      },
      halt,
    };
  }
  compiler.checkAmount(times, 'the count', place);
  const left = compiler.slot('left', place);
  return {
    start(_, mind) {
      mind.slots[left] = Math.floor(amountOf(times, mind));
    },
    tick(_, dt, mind) {
      if (mind.slots[left] === 0) return again;
      const status = runLane(lane, mind, dt);
      return status === again && --mind.slots[left] !== 0 ? 'running' : status;
    },
    halt,
  };
}
