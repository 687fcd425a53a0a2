import type { Mind } from '../../mind.ts';
import type { Outcome } from '../../tree.ts';
import { type Flow, MOST_ROUNDS, type Result } from '../flow.ts';
import { getInput, setOutput, updatesOf } from './blackboard.ts';
import type { Port, Ports } from './ports.ts';
import type { Script } from './script.ts';

/** Goes round `again`, for ever if `times` is -1. If it `pauses`, it gives up the tick after a round that ended at once. */
export function loop(times: Port<number>, again: Outcome, pauses = true): Flow<Result> {
  return ({ children: [child], cell }) => {
    const [rounds, busy] = ['rounds', 'busy'].map(cell);
    const isOver = (mind: Mind): boolean => times(mind) !== -1 && rounds.get(mind) >= times(mind);
    const reset = (mind: Mind): void => {
      rounds.set(mind, 0);
      busy.set(mind, 0);
    };
    const goRound = (mind: Mind, dt: number): Result => {
      for (let round = 1; !isOver(mind); round++) {
        const wasBusy = busy.get(mind);
        const result = child.tick(mind, dt);
        busy.set(mind, Number(result === 'running'));
        if (result !== again) return result;
        rounds.set(mind, rounds.get(mind) + 1);
        if ((pauses ? !wasBusy : round === MOST_ROUNDS) && !isOver(mind)) return 'running';
      }
      return again;
    };
    return {
      tick(mind, dt) {
        const result = goRound(mind, dt);
        if (result === 'success' || result === 'failure') reset(mind);
        return result;
      },
      halt: reset,
    };
  };
}

export const untilFailure: Flow<Result> = ({ children: [child] }) => ({
  tick: (mind, dt) => (child.tick(mind, dt) === 'failure' ? 'failure' : 'running'),
});

export function runOnce(thenSkips: Port<boolean>): Flow<Result> {
  return ({ children: [child], cell }) => {
    const [succeeded, failed] = ['succeeded', 'failed'].map(cell);
    return {
      tick(mind, dt) {
        const ended = succeeded.get(mind) ? 'success' : failed.get(mind) ? 'failure' : undefined;
        if (ended) return thenSkips(mind) ? 'skipped' : ended;
        const result = child.tick(mind, dt);
        succeeded.set(mind, Number(result === 'success'));
        failed.set(mind, Number(result === 'failure'));
        return result;
      },
    };
  };
}

/** Starts its second child once its first holds, and does not ask again while that runs. */
export function precondition(otherwise: Port<Result>): Flow<Result> {
  return ({ children: [test, child], cell }) => {
    const passed = cell('passed');
    return {
      start: (mind) => passed.set(mind, 0),
      tick(mind, dt) {
        if (!passed.get(mind) && test.tick(mind, dt) !== 'success') return otherwise(mind);
        passed.set(mind, 1);
        return child.tick(mind, dt);
      },
    };
  };
}

/** Runs its child, or with none succeeds, if the entry has been written since it last looked. */
export function ifUpdated(ports: Ports, otherwise: Result): Flow<Result> {
  const key = ports.key('entry');
  return ({ children: [child], cell }) => {
    const [seen, passed] = ['seen', 'passed'].map(cell);
    return {
      start: (mind) => passed.set(mind, 0),
      tick(mind, dt) {
        if (!passed.get(mind)) {
          if (mind.get(key) === null || updatesOf(mind, key) === seen.get(mind)) return otherwise;
          seen.set(mind, updatesOf(mind, key));
          passed.set(mind, 1);
        }
        return child?.tick(mind, dt) ?? 'success';
      },
    };
  };
}

/** Runs its child once for each item of a queue: a text with semicolons, or a list on the blackboard that it uses up. */
export function eachItem(ports: Ports, convert: (text: string) => unknown): Flow<Result> {
  const { args } = ports;
  const ifEmpty = ports.result('if_empty', 'success');
  ports.text('queue');
  return ({ children: [child], cell }) => {
    const [taken, busy] = ['taken', 'busy'].map(cell);
    const take = (mind: Mind): unknown => {
      const queue = getInput(mind, args, 'queue') ?? '';
      if (Array.isArray(queue)) {
        if (queue.length > 0) setOutput(mind, args, 'queue', queue.slice(1));
        return queue[0];
      }
      const item = String(queue).split(';').filter(Boolean)[taken.get(mind)];
      taken.set(mind, taken.get(mind) + 1);
      return item === undefined ? undefined : convert(item);
    };
    return {
      start(mind) {
        taken.set(mind, 0);
        busy.set(mind, 0);
      },
      tick(mind, dt) {
        if (!busy.get(mind)) {
          const item = take(mind);
          if (item === undefined) return ifEmpty(mind);
          setOutput(mind, args, 'value', item);
        }
        const result = child.tick(mind, dt);
        busy.set(mind, Number(result === 'running'));
        return result === 'failure' ? 'failure' : 'running';
      },
    };
  };
}

/** The conditions that any node can have, in the order in which they are asked, and what each makes of it. */
export const PRECONDITIONS: Record<string, Result> = {
  _failureIf: 'failure',
  _successIf: 'success',
  _skipIf: 'skipped',
  _while: 'skipped',
};

export const POSTCONDITIONS = ['_onSuccess', '_onFailure', '_post', '_onHalted'];

/** Its children are the conditions that `asked` names, and then the node that has them. */
export function scripted(ports: Ports, asked: readonly string[]): Flow<Result> {
  const [onSuccess, onFailure, post, onHalted] = POSTCONDITIONS.map((port): Script | undefined =>
    ports.has(port) ? ports.script(port) : undefined,
  );
  return ({ children, cell }) => {
    const child = children[asked.length];
    const busy = cell('busy');
    const decide = (mind: Mind, dt: number): Result => {
      for (let index = 0; index < asked.length; index++) {
        const isWhile = asked[index] === '_while';
        if ((busy.get(mind) && !isWhile) || (children[index].tick(mind, dt) === 'success') === isWhile) continue;
        child.halt(mind);
        if (busy.get(mind)) onHalted?.(mind);
        return PRECONDITIONS[asked[index]];
      }
      busy.set(mind, 1);
      return child.tick(mind, dt);
    };
    return {
      start: (mind) => busy.set(mind, 0),
      tick(mind, dt) {
        const result = decide(mind, dt);
        if (result === 'running' || result === 'skipped') return result;
        (result === 'success' ? onSuccess : onFailure)?.(mind);
        post?.(mind);
        return result;
      },
      halt: (mind) => void onHalted?.(mind),
    };
  };
}
