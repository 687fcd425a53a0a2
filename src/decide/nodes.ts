export type Outcome = 'success' | 'failure';

export type Status = Outcome | 'running';

export type Condition<Agent> = (agent: Agent) => boolean;

/** `dt` is what was passed to `Mind.tick`, in seconds. */
export type Tick<Agent> = (agent: Agent, dt: number) => Status;

export interface ActionHooks<Agent> {
  /** Asked before the action starts. When it is false the action fails, and interrupts nothing. */
  available?(agent: Agent): boolean;
  start?(agent: Agent): void;
  tick(agent: Agent, dt: number): Status;
  /** Called when the action is interrupted; never when it finishes by itself. */
  halt?(agent: Agent): void;
}

export type Action<Agent> = Tick<Agent> | ActionHooks<Agent>;

export interface ConditionNode<Agent = unknown> {
  type: 'con';
  name: string;
  test?: Condition<Agent>;
}

export interface ActionNode<Agent = unknown> {
  type: 'act';
  name: string;
  action?: Action<Agent>;
}

export interface Transition<Agent = unknown> {
  from: string;
  to: string;
  /** A condition, or its name. */
  when: string | ConditionNode<Agent>;
}

export interface MachineNode<Agent = unknown> {
  type: 'machine';
  /** Defaults to the first state. */
  initial?: string;
  /** Each state runs a tree, again and again. A state that is `'success'` or `'failure'` ends the machine. */
  states: Record<string, TreeNode<Agent> | 'success' | 'failure'>;
  /** Tried in order at the start of each tick. At most one is taken in a tick. */
  transitions: readonly Transition<Agent>[];
}

export type TreeNode<Agent = unknown> =
  | ConditionNode<Agent>
  | ActionNode<Agent>
  | { type: 'sel' | 'seq' | 'steps'; children: readonly TreeNode<Agent>[] }
  | { type: 'branch'; condition: ConditionNode<Agent>; yes: TreeNode<Agent>; no: TreeNode<Agent> }
  | { type: 'timeout'; seconds: number | ((agent: Agent) => number); child: TreeNode<Agent>; ends: Outcome }
  | { type: 'repeat'; child: TreeNode<Agent> }
  | MachineNode<Agent>;

/** A condition. Without `test`, the brain looks it up by name. */
export function con<Agent = unknown>(name: string, test?: Condition<Agent>): ConditionNode<Agent> {
  return { type: 'con', name, test };
}

/** An action. Without `action`, the brain looks it up by name. */
export function act<Agent = unknown>(name: string, action?: Action<Agent>): ActionNode<Agent> {
  return { type: 'act', name, action };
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

/** A decision tree's fork, decided again on every tick. If the chosen side fails, the other is not tried. */
export function branch<Agent = unknown>(
  condition: string | ConditionNode<Agent>,
  yes: TreeNode<Agent>,
  no: TreeNode<Agent>,
): TreeNode<Agent> {
  return { type: 'branch', condition: typeof condition === 'string' ? con(condition) : condition, yes, no };
}

/** Halts its child once it has run for that long, and then `ends`. A function is asked each time it starts. */
export function timeout<Agent = unknown>(
  seconds: number | ((agent: Agent) => number),
  child: TreeNode<Agent>,
  ends: Outcome = 'failure',
): TreeNode<Agent> {
  return { type: 'timeout', seconds, child, ends };
}

/** Starts its child again on the tick after each success, and fails when it does. */
export function repeat<Agent = unknown>(child: TreeNode<Agent>): TreeNode<Agent> {
  return { type: 'repeat', child };
}

export function machine<Agent = unknown>(definition: Omit<MachineNode<Agent>, 'type'>): TreeNode<Agent> {
  return { type: 'machine', ...definition };
}
