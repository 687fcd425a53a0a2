import { act, fail, invert, steps, succeed, timeout, wait } from '../../nodes.ts';
import type { Mind } from '../../mind.ts';
import type { Outcome, TreeNode } from '../../tree.ts';
import { type Flow, priority, type Result } from '../flow.ts';
import { getInput, type Key, write } from './blackboard.ts';
import { fork, list, parallel, parallelAll, switchOn, tryCatch } from './composites.ts';
import { eachItem, ifUpdated, loop, precondition, runOnce, untilFailure } from './decorators.ts';
import type { Port, Ports } from './ports.ts';
import { inTypeOf, numberOf, truthOf } from './values.ts';

export interface Making {
  ports: Ports;
  children: TreeNode[];
  /** Whether any child can be skipped, which the runtime's own composites would not notice. */
  maySkip: boolean;
  /** The node as a flow. `tests` are conditions to put before its children. */
  flow(flow: Flow<Result>, tests?: TreeNode[]): TreeNode;
}

export interface BuiltIn {
  children: readonly [least: number, most: number];
  ports: readonly string[];
  make(making: Making): TreeNode;
  /** Whether it can be skipped though no child is. */
  skips?: boolean;
}

type Make = BuiltIn['make'];

const leaf = (ports: string[], make: Make): BuiltIn => ({ children: [0, 0], ports, make });
export const decorator = (ports: string[], make: Make): BuiltIn => ({ children: [1, 1], ports, make });
const composite = (ports: string[], make: Make, least = 1, most = Infinity): BuiltIn => ({
  children: [least, most],
  ports,
  make,
});
const skipping = (builtIn: BuiltIn): BuiltIn => ({ ...builtIn, skips: true });

function listOf(onward: Outcome, style: 'plain' | 'reactive', native: (children: TreeNode[]) => TreeNode): BuiltIn {
  return composite([], ({ children, maySkip, flow }) => (maySkip ? flow(list(onward, style)) : native(children)));
}

function switchOf(cases: number): BuiltIn {
  const ports = ['variable', ...Array.from({ length: cases }, (_, index) => `case_${index + 1}`)];
  return composite(ports, (making) => making.flow(switchOn(making.ports, cases + 1)), cases + 1, cases + 1);
}

function loopOver(convert: (text: string) => unknown): BuiltIn {
  return skipping(decorator(['queue', 'value', 'if_empty'], ({ ports, flow }) => flow(eachItem(ports, convert))));
}

function instant(name: string, effect: (mind: Mind) => unknown): TreeNode {
  return act(name, (_agent, _dt, mind) => {
    effect(mind);
    return 'success';
  });
}

export function setBlackboard(ports: Ports, keyOf: Port<Key>): TreeNode {
  const written = ports.text('value');
  return instant('SetBlackboard', (mind) => {
    const value = getInput(mind, ports.args, 'value');
    if (value === undefined) throw new ReferenceError(`${written} is not on the blackboard.`);
    const key = keyOf(mind);
    write(mind, key, inTypeOf(key.initial, value));
  });
}

function unsetBlackboard({ ports }: Making): TreeNode {
  const keyOf = ports.namedKey('key');
  return instant('UnsetBlackboard', (mind) => write(mind, keyOf(mind), null));
}

export const BUILT_INS: Record<string, BuiltIn> = {
  Sequence: listOf('success', 'plain', (children) => ({ type: 'steps', children })),
  Fallback: listOf('failure', 'plain', (children) => ({ type: 'tries', children })),
  ReactiveSequence: listOf('success', 'reactive', (children) => ({ type: 'seq', children })),
  ReactiveFallback: listOf('failure', 'reactive', priority),
  AsyncSequence: composite([], ({ flow }) => flow(list('success', 'async'))),
  AsyncFallback: composite([], ({ flow }) => flow(list('failure', 'async'))),
  SequenceWithMemory: composite([], ({ flow }) => flow(list('success', 'memory'))),
  Parallel: composite(['success_count', 'failure_count'], ({ ports, children, flow }) =>
    flow(parallel(ports, children.length)),
  ),
  ParallelAll: composite(['max_failures'], ({ ports, children, flow }) => flow(parallelAll(ports, children.length))),
  IfThenElse: composite([], ({ flow }) => flow(fork(false)), 2, 3),
  WhileDoElse: composite([], ({ flow }) => flow(fork(true)), 2, 3),
  TryCatch: composite(['catch_on_halt'], ({ ports, flow }) => flow(tryCatch(ports)), 2),
  ...Object.fromEntries([2, 3, 4, 5, 6].map((cases) => [`Switch${cases}`, switchOf(cases)])),

  Inverter: decorator([], ({ children }) => invert(children[0])),
  ForceSuccess: decorator([], ({ children }) => succeed(children[0])),
  ForceFailure: decorator([], ({ children }) => fail(children[0])),
  Repeat: decorator(['num_cycles'], ({ ports, flow }) => flow(loop(ports.whole('num_cycles', -1), 'success'))),
  RetryUntilSuccessful: decorator(['num_attempts'], ({ ports, flow }) =>
    flow(loop(ports.whole('num_attempts', -1), 'failure')),
  ),
  KeepRunningUntilFailure: decorator([], ({ flow }) => flow(untilFailure)),
  Timeout: decorator(['msec'], ({ ports, children }) => timeout(ports.seconds('msec', Infinity), children[0])),
  Delay: decorator(['delay_msec'], ({ ports, children }) => steps(wait(ports.seconds('delay_msec')), children[0])),
  RunOnce: skipping(decorator(['then_skip'], ({ ports, flow }) => flow(runOnce(ports.flag('then_skip', true))))),
  Precondition: skipping(
    decorator(['if', 'else'], ({ ports, flow }) =>
      flow(precondition(ports.result('else', 'failure')), [ports.condition('if')]),
    ),
  ),
  SkipUnlessUpdated: skipping(decorator(['entry'], ({ ports, flow }) => flow(ifUpdated(ports, 'skipped')))),
  WaitValueUpdate: decorator(['entry'], ({ ports, flow }) => flow(ifUpdated(ports, 'running'))),
  LoopInt: loopOver(numberOf),
  LoopDouble: loopOver(numberOf),
  LoopBool: loopOver(truthOf),
  LoopString: loopOver(String),

  AlwaysSuccess: leaf([], () => succeed()),
  AlwaysFailure: leaf([], () => fail()),
  Sleep: leaf(['msec'], ({ ports }) => wait(ports.seconds('msec'))),
  Script: leaf(['code'], ({ ports }) => instant('Script', ports.script('code'))),
  ScriptCondition: leaf(['code'], ({ ports }) => ports.condition('code')),
  SetBlackboard: leaf(['output_key', 'value'], ({ ports }) => setBlackboard(ports, ports.namedKey('output_key'))),
  UnsetBlackboard: leaf(['key'], unsetBlackboard),
  WasEntryUpdated: leaf(['entry'], ({ ports, flow }) => flow(ifUpdated(ports, 'failure'))),
};
