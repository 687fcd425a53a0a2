import type { Mind } from '../../mind.ts';
import { fail, invert, steps, succeed, wait } from '../../nodes.ts';
import type { ActionHooks, Amount, Args, ConditionNode, Outcome, Status, TreeNode } from '../../tree.ts';
import { type Flow, flowNode, sideBySide, type Tally } from '../flow.ts';
import type { ImportOptions, SourceNode } from '../source.ts';
import { lookUp, marked, suppliedNode } from '../supplied.ts';
import { AMOUNTS, CALLBACKS } from './words.ts';

type Options = ImportOptions<unknown>;
type Range = number | [least: number, most: number];

const VERDICTS: Record<string, (tally: Tally) => Status> = {
  parallel: ({ successes, failures, all }) => (failures > 0 ? 'failure' : successes === all ? 'success' : 'running'),
  race: ({ successes, failures, all }) => (successes > 0 ? 'success' : failures === all ? 'failure' : 'running'),
  all: ({ successes, failures, all }) =>
    successes + failures < all ? 'running' : successes > 0 ? 'success' : 'failure',
};

export function translate(node: SourceNode, options: Options): TreeNode {
  return marked(node.kind === 'builtIn' ? builtIn(node, options) : leaf(node, options), node);
}

function builtIn(node: SourceNode, options: Options): TreeNode {
  const { name, args } = node;
  if (name === 'callbacks') return withCallbacks(node, options);
  const children = node.children.map((child) => translate(child, options));
  const [child] = children;
  const range = args[AMOUNTS[name]] as Range | undefined;
  switch (name) {
    case 'sequence':
      return { type: 'steps', children };
    case 'selector':
      return { type: 'tries', children };
    case 'lotto':
      return { type: 'pick', children, weights: children.map((_, index) => (args.weights as number[])?.[index] || 1) };
    case 'flip':
      return invert(child);
    case 'succeed':
      return succeed(child);
    case 'fail':
      return fail(child);
    case 'repeat':
    case 'retry':
      if (range === undefined) return { type: name, child };
      return flowNode(name, children, counted(range, name === 'repeat' ? 'success' : 'failure'));
    case 'wait':
      return wait(range === undefined ? Infinity : secondsIn(range));
    case 'while':
    case 'until': {
      const condition = { ...child, type: 'con' } as ConditionNode;
      return { type: name, condition, child: children[1], ends: args.succeedOnAbort ? 'success' : 'failure' };
    }
    default:
      return flowNode(name, children, sideBySide('last', VERDICTS[name]));
  }
}

function draw(range: Range, mind: Mind): number {
  return typeof range === 'number' ? range : range[0] + Math.floor(mind.random() * (range[1] - range[0] + 1));
}

function secondsIn(milliseconds: Range): Amount<unknown> {
  return typeof milliseconds === 'number' ? milliseconds / 1000 : (_, mind) => draw(milliseconds, mind) / 1000;
}

/** Unlike the runtime's `repeat` and `retry`, it ends on the tick after its last round. */
function counted(times: Range, again: Outcome): Flow {
  return ({ children: [child], cell }) => {
    const left = cell('left');
    return {
      start: (mind) => left.set(mind, draw(times, mind)),
      tick(mind, dt) {
        if (left.get(mind) === 0) return again;
        const status = child.tick(mind, dt);
        if (status !== again) return status;
        left.set(mind, left.get(mind) - 1);
        return 'running';
      },
    };
  };
}

function propertyIn(value: unknown): string | undefined {
  const name = (value as { $?: unknown } | null)?.$;
  return typeof name === 'string' && Object.keys(value as object).length === 1 ? name : undefined;
}

/** A call's arguments, with each `$property` read from the agent. */
function resolve({ values }: Args, agent: unknown): Args {
  const read = (value: unknown): unknown => {
    const property = propertyIn(value);
    return property === undefined ? value : (agent as Args)[property];
  };
  return { values: (values as unknown[]).map(read) };
}

function leaf(source: SourceNode, options: Options): TreeNode {
  const { name, args } = source;
  const node = suppliedNode(source, args, [], options);
  if (!(args.values as unknown[] | undefined)?.some((value) => propertyIn(value) !== undefined)) return node;
  const [test, action] = [lookUp(options.conditions, name), lookUp(options.actions, name)];
  if (node.type === 'con' && test) return { ...node, test: (agent, mind) => test(agent, mind, resolve(args, agent)) };
  if (node.type !== 'act' || !action) return node;
  const hooks = typeof action === 'function' ? { tick: action } : action;
  const resolving: ActionHooks<unknown> = {
    available: (agent, mind) => hooks.available?.(agent, mind, resolve(args, agent)) ?? true,
    start: (agent, mind) => hooks.start?.(agent, mind, resolve(args, agent)),
    tick: (agent, dt, mind) => hooks.tick(agent, dt, mind, resolve(args, agent)),
    halt: (agent, mind) => hooks.halt?.(agent, mind, resolve(args, agent)),
  };
  return { ...node, action: resolving };
}

/** Callbacks are actions whose answer is ignored. */
function withCallbacks({ children }: SourceNode, options: Options): TreeNode {
  const calls = children.slice(0, -1);
  const inner = translate(children[calls.length], options);
  // As leaves, the ones that the game lacks are reported with all the others.
  const lacking = calls.filter(({ name }) => !lookUp(options.actions, name));
  if (lacking.length > 0) return steps(...lacking.map(({ name, at }): TreeNode => ({ type: 'act', name, at })), inner);
  const [entry, step, exit] = CALLBACKS.map((role) => {
    const call = calls.find(({ label }) => label === role);
    const action = call && lookUp(options.actions, call.name);
    if (!action) return undefined;
    const hooks = typeof action === 'function' ? { tick: action } : action;
    return (mind: Mind, dt: number, ending?: Args) =>
      void hooks.tick(mind.agent, dt, mind, { ...resolve(call.args, mind.agent), ...ending });
  });
  return flowNode('callbacks', [inner], ({ children: [child] }) => ({
    start: (mind) => entry?.(mind, 0),
    tick(mind, dt) {
      step?.(mind, dt);
      const status = child.tick(mind, dt);
      if (status !== 'running') exit?.(mind, 0, { succeeded: status === 'success', aborted: false });
      return status;
    },
    halt: (mind) => exit?.(mind, 0, { succeeded: false, aborted: true }),
  }));
}
