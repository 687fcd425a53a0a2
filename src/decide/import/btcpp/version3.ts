import type { Args } from '../../tree.ts';
import type { Flow, Result } from '../flow.ts';
import { getInput } from './blackboard.ts';
import { type BuiltIn, BUILT_INS, decorator, setBlackboard } from './built-ins.ts';
import { among, list, switchOn } from './composites.ts';
import { loop } from './decorators.ts';
import type { Ports } from './ports.ts';
import { asNumber, isSame, textOf, truthOf } from './values.ts';

/** What is known of a node of version 3, beyond how it is written. */
export interface OldNode {
  ports: Args;
  /** Whether it is a subtree only since its tag is a tree's name. */
  isTreeTag: boolean;
}

/** A subtree with this port has its parent's whole blackboard. */
export const SHARED = '__shared_blackboard';

/** A node's `ports` as version 4 would have them written. A plain `SubTree` names its parent's entries without braces. */
export function portsOfVersion3(ports: Args, isPlainSubtree: boolean, isShared: boolean): Args {
  if (isShared) return { [SHARED]: true };
  const written = Object.entries(ports).map(([port, value]) => [port, String(value).replace(/^\$(?=\{.+\}$)/, '')]);
  if (!isPlainSubtree) return Object.fromEntries(written);
  return Object.fromEntries(
    written
      .filter(([, value]) => value !== '')
      .map(([port, value]) => [port, port.startsWith('_') || value.startsWith('{') ? value : `{${value}}`]),
  );
}

/** It counts afresh on each tick, so a child that ended earlier counts only once those before it have had their turn. */
function parallel(ports: Ports, count: number): Flow<Result> {
  const toSucceed = ports.whole('success_count', -count - 1, count, -1);
  const toFail = ports.whole('failure_count', -count - 1, count, 1);
  return ({ children, cell }) => {
    const ended = children.map((_, index) => cell(`ended ${index}`));
    const [SUCCEEDED, FAILED] = [1, 2];
    return {
      start: (mind) => ended.forEach((one) => one.set(mind, 0)),
      tick(mind, dt) {
        const [needed, fatal] = [among(toSucceed(mind), count), among(toFail(mind), count)];
        let [successes, failures] = [0, 0];
        for (let index = 0; index < count; index++) {
          if (!ended[index].get(mind)) {
            const result = children[index].tick(mind, dt);
            if (result === 'running') continue;
            ended[index].set(mind, result === 'failure' ? FAILED : SUCCEEDED);
          }
          if (ended[index].get(mind) === SUCCEEDED) {
            if (++successes === needed) return 'success';
          } else if (++failures > count - needed || failures === fatal) return 'failure';
        }
        return 'running';
      },
    };
  };
}

/** Asks on every tick, and halts its child once the two differ. */
function blackboardCheck(convert: (value: unknown) => unknown): BuiltIn {
  return decorator(['value_A', 'value_B', 'return_on_mismatch'], ({ ports, flow }) => {
    const otherwise = ports.result('return_on_mismatch', 'failure');
    return flow(({ children: [child] }) => ({
      tick(mind, dt) {
        const [a, b] = ['value_A', 'value_B']
          .map((port) => getInput(mind, ports.args, port))
          .map((value) => (value === undefined ? value : convert(value)));
        if (a !== undefined && b !== undefined && isSame(a, b)) return child.tick(mind, dt);
        child.halt(mind);
        return otherwise(mind);
      },
    }));
  });
}

function wholeOf(value: unknown): number | undefined {
  const number = asNumber(value);
  return number === undefined ? number : Math.trunc(number);
}

const DIFFERENT: Record<string, BuiltIn['make']> = {
  SequenceWithMemory: ({ flow }) => flow(list('success', 'star')),
  Parallel: ({ ports, children, flow }) => flow(parallel(ports, children.length)),
  Repeat: ({ ports, flow }) => flow(loop(ports.whole('num_cycles', -1), 'success', false)),
  RetryUntilSuccessful: ({ ports, flow }) => flow(loop(ports.whole('num_attempts', -1), 'failure', false)),
  SetBlackboard: ({ ports }) => {
    const key = ports.key('output_key');
    return setBlackboard(ports, () => key);
  },
};
for (const cases of [2, 3, 4, 5, 6])
  DIFFERENT[`Switch${cases}`] = ({ ports, flow }) => flow(switchOn(ports, cases + 1, false));

/** The built-in nodes as 3.8 runs them, by their names in version 4. */
export const VERSION_3: Record<string, BuiltIn> = {
  ...BUILT_INS,
  ...Object.fromEntries(Object.entries(DIFFERENT).map(([name, make]) => [name, { ...BUILT_INS[name], make }])),
  BlackboardCheckInt: blackboardCheck(wholeOf),
  BlackboardCheckDouble: blackboardCheck(asNumber),
  BlackboardCheckString: blackboardCheck(textOf),
  BlackboardCheckBool: blackboardCheck(truthOf),
};
