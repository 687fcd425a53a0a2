import type {
  Action,
  ActionNode,
  Amount,
  Args,
  Condition,
  ConditionNode,
  Control,
  MachineNode,
  Outcome,
  Question,
  TreeNode,
  UtilityNode,
} from './tree.ts';

/** A condition. Without a test, the brain looks it up by name, and passes it the arguments. */
export function con<Agent = unknown>(name: string, given?: Condition<Agent> | Args): ConditionNode<Agent> {
  return typeof given === 'function' ? { type: 'con', name, test: given } : { type: 'con', name, args: given };
}

/** An action. Without a function or hooks, the brain looks it up by name, and passes it the arguments. */
export function act<Agent = unknown>(name: string, given?: Action<Agent> | Args): ActionNode<Agent> {
  const isCode = [given, ...Object.values(given ?? {})].some((value) => typeof value === 'function');
  return isCode ? { type: 'act', name, action: given as Action<Agent> } : { type: 'act', name, args: given as Args };
}

/** Asks the body for one of its actions. It succeeds if that is then running, or has run and succeeded. */
export function ask<Agent = unknown>(name: string): TreeNode<Agent> {
  return { type: 'ask', name };
}

/** Holds on the tick on which a message of that name is heard. */
export function heard<Agent = unknown>(message: string): ConditionNode<Agent> {
  return { type: 'con', name: `heard ${message}`, hears: message };
}

/** Runs for so many seconds, and then succeeds. */
export function wait<Agent = unknown>(seconds: Amount<Agent>): TreeNode<Agent> {
  return { type: 'wait', seconds };
}

/** Tries its children from the first on every tick, until one does not fail. */
export function sel<Agent = unknown>(...children: TreeNode<Agent>[]): TreeNode<Agent> {
  return { type: 'sel', children };
}

/** Runs its children from the first on every tick, until one does not succeed. */
export function seq<Agent = unknown>(...children: TreeNode<Agent>[]): TreeNode<Agent> {
  return { type: 'seq', children };
}

/** Runs its children one after another, resuming at the one that is running. */
export function steps<Agent = unknown>(...children: TreeNode<Agent>[]): TreeNode<Agent> {
  return { type: 'steps', children };
}

/** Tries its children one after another until one succeeds, resuming at the one that is running. */
export function tries<Agent = unknown>(...children: TreeNode<Agent>[]): TreeNode<Agent> {
  return { type: 'tries', children };
}

/** Runs its children side by side. It succeeds when all have, and fails as soon as one does. */
export function parallel<Agent = unknown>(...children: TreeNode<Agent>[]): TreeNode<Agent> {
  return { type: 'parallel', children, successes: children.length, failures: 1 };
}

/** Runs its children side by side. It succeeds as soon as one does, and fails when all have. */
export function race<Agent = unknown>(...children: TreeNode<Agent>[]): TreeNode<Agent> {
  return { type: 'parallel', children, successes: 1, failures: children.length };
}

/** Draws one child by weight, and ends as it does. It fails when no weight is above 0. */
export function pick<Agent = unknown>(...choices: [weight: Amount<Agent>, child: TreeNode<Agent>][]): TreeNode<Agent> {
  return { type: 'pick', weights: choices.map(([weight]) => weight), children: choices.map(([, child]) => child) };
}

export function toCondition<Agent>(question: Question<Agent>): ConditionNode<Agent> {
  return typeof question === 'string' ? con(question) : question;
}

/** A decision tree's fork, decided again on every tick. If the chosen side fails, the other is not tried. */
export function branch<Agent = unknown>(
  condition: Question<Agent>,
  yes: TreeNode<Agent>,
  no: TreeNode<Agent>,
): TreeNode<Agent> {
  return { type: 'branch', condition: toCondition(condition), yes, no };
}

/** Succeeds when its child fails, and fails when it succeeds. */
export function invert<Agent = unknown>(child: TreeNode<Agent>): TreeNode<Agent> {
  return { type: 'invert', child };
}

/** Succeeds however its child ends; with no child, at once. */
export function succeed<Agent = unknown>(child?: TreeNode<Agent>): TreeNode<Agent> {
  return child ? { type: 'succeed', child } : seq();
}

/** Fails however its child ends; with no child, at once. */
export function fail<Agent = unknown>(child?: TreeNode<Agent>): TreeNode<Agent> {
  return child ? { type: 'fail', child } : sel();
}

/** Starts its child again on the tick after each success, up to `times` in all, and fails when it does. */
export function repeat<Agent = unknown>(child: TreeNode<Agent>, times?: Amount<Agent>): TreeNode<Agent> {
  return { type: 'repeat', child, times };
}

/** Starts its child again on the tick after each failure, up to `times` in all, and succeeds when it does. */
export function retry<Agent = unknown>(child: TreeNode<Agent>, times?: Amount<Agent>): TreeNode<Agent> {
  return { type: 'retry', child, times };
}

/** Fails for that long after its child has succeeded or been interrupted. */
export function cooldown<Agent = unknown>(seconds: Amount<Agent>, child: TreeNode<Agent>): TreeNode<Agent> {
  return { type: 'cooldown', seconds, child };
}

/** Halts its child once it has run for that long, and then `ends`. */
export function timeout<Agent = unknown>(
  seconds: Amount<Agent>,
  child: TreeNode<Agent>,
  ends: Outcome = 'failure',
): TreeNode<Agent> {
  return { type: 'timeout', seconds, child, ends };
}

/** Halts its child and `ends` when the condition is false. It is tested on each tick, and again after each action. */
export function asLongAs<Agent = unknown>(
  condition: Question<Agent>,
  child: TreeNode<Agent>,
  ends: Outcome = 'failure',
): TreeNode<Agent> {
  return { type: 'while', condition: toCondition(condition), child, ends };
}

/** Halts its child and `ends` when the condition is true. It is tested on each tick, and again after each action. */
export function until<Agent = unknown>(
  condition: Question<Agent>,
  child: TreeNode<Agent>,
  ends: Outcome = 'success',
): TreeNode<Agent> {
  return { type: 'until', condition: toCondition(condition), child, ends };
}

/** One of the brain's stored trees. */
export function subtree<Agent = unknown>(name: string, params?: Args): TreeNode<Agent> {
  return { type: 'subtree', name, params };
}

/** A game's own composite or decorator. Without a function, the brain looks it up by name. */
export function control<Agent = unknown>(
  name: string,
  children: readonly TreeNode<Agent>[],
  given?: Control<Agent> | Args,
): TreeNode<Agent> {
  return { type: 'control', name, children, ...(typeof given === 'function' ? { control: given } : { args: given }) };
}

/** Gives a branch a name, for drawings, reports and `whyNot`. */
export function named<Agent = unknown>(label: string, node: TreeNode<Agent>): TreeNode<Agent> {
  return { ...node, label };
}

/** A finite state machine, whose states are nodes. */
export function machine<Agent = unknown>(definition: Omit<MachineNode<Agent>, 'type'>): TreeNode<Agent> {
  return { type: 'machine', ...definition };
}

/** Scores its options on every tick, and runs the best that does not fail. A tie goes to the first. */
export function utility<Agent = unknown>(definition: Omit<UtilityNode<Agent>, 'type'>): TreeNode<Agent> {
  return { type: 'utility', ...definition };
}
