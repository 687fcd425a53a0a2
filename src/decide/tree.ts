import type { SourcePosition } from '../core/errors.ts';
import type { Curve } from './curves.ts';
import type { Mind } from './mind.ts';

export type Outcome = 'success' | 'failure';

export type Status = Outcome | 'running';

/** What a tree says beside a leaf's name. */
export type Args = Readonly<Record<string, unknown>>;

export type Condition<Agent> = (agent: Agent, mind: Mind, args: Args) => boolean;

/** `dt` is what was passed to `Mind.tick`, in seconds. */
export type Tick<Agent> = (agent: Agent, dt: number, mind: Mind, args: Args) => Status;

export interface ActionHooks<Agent> {
  /** Asked before the action starts. When it is false the action fails, and interrupts nothing. */
  available?(agent: Agent, mind: Mind, args: Args): boolean;
  start?(agent: Agent, mind: Mind, args: Args): void;
  tick(agent: Agent, dt: number, mind: Mind, args: Args): Status;
  /** Called when the action is interrupted; never when it finishes by itself. */
  halt?(agent: Agent, mind: Mind, args: Args): void;
  /** Asked when it starts over another. If true, it interrupts that only once it has not failed. A plain function may have one too. @internal */
  isTrying?(agent: Agent): boolean;
  /** All that `tick` can return. It is only for `Brain.check`, which otherwise assumes anything. */
  returns?: readonly Status[];
}

export type Action<Agent> = Tick<Agent> | ActionHooks<Agent>;

/** Seconds, a count or a weight. A function is asked each time that its node starts. */
export type Amount<Agent> = number | ((agent: Agent, mind: Mind) => number);

export interface Marks {
  /** Names a branch in drawings and reports, and for `whyNot`. */
  label?: string;
  /** Where it was written, for errors. */
  at?: SourcePosition;
}

export interface ConditionNode<Agent = unknown> extends Marks {
  type: 'con';
  name: string;
  test?: Condition<Agent>;
  args?: Args;
  /** In place of a test: it holds when the message of this name is heard. */
  hears?: string;
  /** Takes the place of `test` in a mind that is watched, to report what it reads to `Mind.saw`. */
  probe?: Condition<Agent>;
  /** For `Brain.check`: its one answer, or `'steady'` if its answer changes only when an action has run. */
  answer?: boolean | 'steady';
}

/** A condition, or its name. */
export type Question<Agent> = string | ConditionNode<Agent>;

export interface ActionNode<Agent = unknown> extends Marks {
  type: 'act';
  name: string;
  action?: Action<Agent>;
  args?: Args;
}

export interface State<Agent = unknown> extends Marks {
  /** Runs on every tick, and starts again when it ends. */
  do?: TreeNode<Agent>;
  /** These two get one tick each. */
  enter?: TreeNode<Agent>;
  exit?: TreeNode<Agent>;
  /** Tells `Brain.check` that it is not meant to be left. */
  final?: boolean;
}

/** It is taken when all of `when`, `on`, `after` and `done` that it has are met; with none, as its state is entered. */
export interface Transition<Agent = unknown> extends Marks {
  /** A state, several, or `'*'` for all but `to`. `'A.b'` is the state `b` of the machine that `A` runs. */
  from: string | readonly string[];
  to?: string;
  /** Keeps the state that is left on the machine's stack. */
  push?: boolean;
  /** In place of `to`: back to the top of the stack. It is not taken while the stack is empty. */
  pop?: boolean;
  when?: Question<Agent>;
  /** A message's name. */
  on?: string;
  /** Seconds since the state was entered. */
  after?: Amount<Agent>;
  /** How the state's tree ended; `true` for either way. */
  done?: Outcome | true;
}

export interface MachineNode<Agent = unknown> extends Marks {
  type: 'machine';
  /** Defaults to the first state. */
  initial?: string;
  /** After an interruption it comes back to the state that it was in. */
  history?: boolean;
  /** A state that is `'success'` or `'failure'` ends the machine. */
  states: Record<string, TreeNode<Agent> | State<Agent> | Outcome>;
  /** Tried in order at the start of each tick. */
  transitions: readonly Transition<Agent>[];
}

/** `target` is undefined for an option that has no targets. */
export type Input<Agent> = { of(agent: Agent, target: unknown, mind: Mind): number }['of'];

/** Each target is text, a number, or an object whose `id` is one. */
export type Targets<Agent> = (agent: Agent, mind: Mind) => readonly unknown[];

export interface Consideration<Agent = unknown> {
  /** Without `input`, the brain looks it up by this name. */
  name: string;
  input?: Input<Agent>;
  /** The inputs that stand for 0 and for 1. With neither `range` nor `curve`, the input counts as it is. */
  range?: readonly [number, number];
  curve?: Curve;
}

export interface Option<Agent = unknown> extends Marks {
  name: string;
  do: TreeNode<Agent>;
  /** Its score is this, 1 unless given, times each of its considerations. */
  weight?: number;
  considerations?: readonly Consideration<Agent>[];
  /** A list, or its name. The option is scored once for each target. */
  targets?: string | Targets<Agent>;
}

export interface UtilityNode<Agent = unknown> extends Marks {
  type: 'utility';
  options: readonly Option<Agent>[];
  /** A rival must beat the current choice by more than this share of its score. */
  inertia?: number;
}

/** What a game's own composite or decorator is built from. */
export interface ControlParts {
  args: Args;
  children: readonly {
    tick(mind: Mind, dt: number): Status;
    /** Gives it one tick, whatever guards say, and halts it if it is still running. For entry and exit hooks. */
    once(mind: Mind): void;
    halt(mind: Mind): void;
  }[];
  /** A number that each mind keeps and saves. It is 0 at first, and only `set` changes it. */
  cell(name: string): { get(mind: Mind): number; set(mind: Mind, value: number): void };
}

/** Called once for each use in a tree. Children that are running when the node ends or is halted are halted for it. */
export type Control<Agent> = (parts: ControlParts) => ActionHooks<Agent>;

/** A tree that is stored by name, or a function from its parameters to one. */
export type StoredTree<Agent> = TreeNode<Agent> | { make(params: Args): TreeNode<Agent> }['make'];

type Children<Agent> = { children: readonly TreeNode<Agent>[] };
type Child<Agent> = { child: TreeNode<Agent> };

export type TreeNode<Agent = unknown> = Marks &
  (
    | ConditionNode<Agent>
    | ActionNode<Agent>
    | MachineNode<Agent>
    | UtilityNode<Agent>
    | { type: 'ask'; name: string }
    | { type: 'wait'; seconds: Amount<Agent> }
    | { type: 'subtree'; name: string; params?: Args; tree?: TreeNode<Agent> }
    | { type: 'branch'; condition: ConditionNode<Agent>; yes: TreeNode<Agent>; no: TreeNode<Agent> }
    | ({ type: 'seq' | 'steps' | 'tries' } & Children<Agent>)
    /** With `haltsLate`, the running child is halted only after an earlier one has run or succeeded. */
    | ({ type: 'sel'; haltsLate?: boolean } & Children<Agent>)
    | ({ type: 'parallel'; successes: number; failures: number } & Children<Agent>)
    | ({ type: 'pick'; weights: readonly Amount<Agent>[] } & Children<Agent>)
    | ({ type: 'control'; name: string; args?: Args; control?: Control<Agent> } & Children<Agent>)
    | ({ type: 'invert' | 'succeed' | 'fail' } & Child<Agent>)
    | ({ type: 'repeat' | 'retry'; times?: Amount<Agent> } & Child<Agent>)
    | ({ type: 'cooldown'; seconds: Amount<Agent> } & Child<Agent>)
    | ({ type: 'timeout'; seconds: Amount<Agent>; ends: Outcome } & Child<Agent>)
    | ({ type: 'while' | 'until'; condition: ConditionNode<Agent>; ends: Outcome } & Child<Agent>)
  );
