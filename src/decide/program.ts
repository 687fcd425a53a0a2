import type { Condition, Status, TreeNode } from './nodes.ts';

/**
 * A compiled tree is a jump table: each step names the step that follows its success and its failure. Steps are
 * numbered in tree order, so a subtree is a range of them. All that differs between characters is in their slots.
 */
export const SUCCEEDED = -1;
export const FAILED = -2;

/** In a slot: nothing is running, or no state is current. */
export const NONE = -1;

/** Something that can take several ticks: an action, a machine or a timeout. */
export interface Task<Agent> {
  available: Condition<Agent> | null;
  start: ((agent: Agent, slots: number[]) => void) | null;
  tick(agent: Agent, dt: number, slots: number[]): Status;
  halt: ((agent: Agent, slots: number[]) => void) | null;
  /** A plain function: only calling it tells whether it will do anything. */
  plain: boolean;
  /** The lane inside it that is current, if it holds any. */
  inner(slots: number[]): Inner<Agent> | null;
}

export interface Inner<Agent> {
  lane: Lane<Agent> | null;
  state?: string;
  /** The transition that led to `state`. */
  entered?: { from: string; when: string };
}

/** Where a node sits in its tree. */
export interface Place<Agent> {
  node: TreeNode<Agent>;
  /** Names the node in errors and saves, such as `sel/1/steps/0/walk`. */
  path: string;
  parent: Place<Agent> | null;
  /** The range of the steps in its subtree. */
  first: number;
  end: number;
}

/** One of `test`, `task` and `resume` is set, or none for a step that only passes on to `onSuccess`. */
export interface Step<Agent> {
  test: Condition<Agent> | null;
  task: Task<Agent> | null;
  /** The first step of each child of a `steps` node. */
  resume: number[] | null;
  onSuccess: number;
  onFailure: number;
  place: Place<Agent>;
}

/** A tree in which at most one task runs at a time. */
export interface Lane<Agent> {
  steps: Step<Agent>[];
  /** The slot that holds the running step. */
  running: number;
  /** The slot that holds the step that the last tick ended on, running or not. */
  last: number;
}

/** What a slot means, so that a save can hold names rather than positions. */
export interface Slot {
  name: string;
  /** What each value from 0 up stands for; null when the slot holds a quantity. */
  values: string[] | null;
}
