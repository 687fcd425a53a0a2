import { toNumber } from '../../../level/parse/entry.ts';
import type { Outcome } from '../../tree.ts';
import { type Flow, type Result, sideBySide } from '../flow.ts';
import { lookUp } from '../supplied.ts';
import { getInput } from './blackboard.ts';
import type { Ports } from './ports.ts';
import { isSame, textOf } from './values.ts';

/**
 * `reactive` starts from its first child on every tick, and the others resume. `async` gives up the tick after a child
 * that ends at once. So does `memory`, which also keeps its place when it fails or is halted. Version 3's `star`
 * never gives up the tick, and keeps its place only when it fails.
 */
export type ListStyle = 'plain' | 'reactive' | 'async' | 'memory' | 'star';

/** A sequence goes `onward` at a success, and a fallback at a failure. It is skipped when all its children are. */
export function list(onward: Outcome, style: ListStyle): Flow<Result> {
  return ({ children, cell }) => {
    const [place, skipped, busy] = ['place', 'skipped', 'busy'].map(cell);
    const pauses = style === 'async' || style === 'memory';
    return {
      start(mind) {
        if (style !== 'memory' && style !== 'star') place.set(mind, 0);
        skipped.set(mind, 0);
        busy.set(mind, 0);
      },
      tick(mind, dt) {
        const before = place.get(mind);
        if (style === 'reactive') skipped.set(mind, 0);
        for (let index = style === 'reactive' ? 0 : before; index < children.length; index++) {
          const wasBusy = busy.get(mind);
          const result = children[index].tick(mind, dt);
          place.set(mind, index);
          busy.set(mind, Number(result === 'running'));
          if (result === 'running' && index < before) children[before].halt(mind);
          if (result === 'skipped') skipped.set(mind, skipped.get(mind) + 1);
          else if (result !== onward) return result;
          else if (pauses && !wasBusy && index + 1 < children.length) {
            place.set(mind, index + 1);
            return 'running';
          }
        }
        place.set(mind, 0);
        return skipped.get(mind) === children.length ? 'skipped' : onward;
      },
      halt(mind) {
        if (style === 'star') place.set(mind, 0);
      },
    };
  };
}

/** A negative count is from the end: -1 is all the children. */
export function among(count: number, all: number): number {
  return count < 0 ? Math.max(0, all + count + 1) : count;
}

export function parallel(ports: Ports, count: number): Flow<Result> {
  const toSucceed = ports.whole('success_count', -count - 1, count, -1);
  const toFail = ports.whole('failure_count', -count - 1, count, 1);
  return sideBySide('each', ({ successes, failures, skipped, all }, mind) => {
    const needed = among(toSucceed(mind), all);
    if (successes + (toSucceed(mind) < 0 ? skipped : 0) >= needed) return 'success';
    if (all - failures < needed || failures === among(toFail(mind), all)) return 'failure';
    return skipped === all ? 'skipped' : 'running';
  });
}

export function parallelAll(ports: Ports, count: number): Flow<Result> {
  const toFail = ports.whole('max_failures', -count - 1, count, 1);
  return sideBySide('last', ({ successes, failures, skipped, all }, mind) => {
    if (skipped === all) return 'skipped';
    if (successes + failures + skipped < all) return 'running';
    return failures >= among(toFail(mind), all) ? 'failure' : 'success';
  });
}

/** The first child chooses between the second and the third: once, or `again` on every tick. */
export function fork(again: boolean): Flow<Result> {
  return ({ children, cell }) => {
    const side = cell('side');
    return {
      start: (mind) => side.set(mind, 0),
      tick(mind, dt) {
        if (again || side.get(mind) === 0) {
          const answer = children[0].tick(mind, dt);
          if (answer === 'running') return answer;
          side.set(mind, answer === 'success' ? 1 : 2);
          children[3 - side.get(mind)]?.halt(mind);
        }
        return children[side.get(mind)]?.tick(mind, dt) ?? 'failure';
      },
    };
  };
}

/** Runs the child of the first case that equals the variable, or else the last child. Version 3 compares only text. */
export function switchOn(ports: Ports, count: number, readsNumbers = true): Flow<Result> {
  const { args, context } = ports;
  const cases = Array.from({ length: count - 1 }, (_, index) => `case_${index + 1}`);
  const numberIn = (value: unknown): number | undefined =>
    lookUp(context.enums, String(value)) ?? toNumber(textOf(value));
  const matches = (a: unknown, b: unknown): boolean => {
    if (a === undefined || b === undefined) return false;
    const [x, y] = [numberIn(a), numberIn(b)];
    return textOf(a) === textOf(b) || (readsNumbers && x !== undefined && y !== undefined && isSame(x, y));
  };
  return ({ children }) => ({
    tick(mind, dt) {
      const variable = getInput(mind, args, 'variable');
      const found = cases.findIndex((port) => matches(variable, getInput(mind, args, port)));
      const chosen = children[found < 0 ? cases.length : found];
      for (const child of children) if (child !== chosen) child.halt(mind);
      return chosen.tick(mind, dt);
    },
  });
}

/** A sequence of all but the last child. If that fails, the last child cleans up, and then it fails. */
export function tryCatch(ports: Ports): Flow<Result> {
  const catchesHalt = ports.flag('catch_on_halt', false);
  return ({ children, cell }) => {
    const attempt = list('success', 'plain')({ children: children.slice(0, -1), cell });
    const cleanUp = children[children.length - 1];
    const caught = cell('caught');
    return {
      start(mind) {
        attempt.start?.(mind);
        caught.set(mind, 0);
      },
      tick(mind, dt) {
        const result = caught.get(mind) ? 'failure' : attempt.tick(mind, dt);
        if (result !== 'failure') return result;
        caught.set(mind, 1);
        return cleanUp.tick(mind, dt) === 'running' ? 'running' : 'failure';
      },
      halt(mind) {
        if (!caught.get(mind) && catchesHalt(mind)) cleanUp.once(mind);
      },
    };
  };
}
