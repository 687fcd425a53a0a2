import type { Mind } from './mind.ts';
import type { BrainOptions } from './options.ts';
import { isLedTo, type Outline, type Place } from './outline.ts';
import type { Body } from './tasks/body.ts';
import type { Gate } from './tasks/guard.ts';
import type { ActionHooks, Args, Condition, Status, Tick, TreeNode } from './tree.ts';

/*
 * A compiled tree is a jump table: each step names the step that follows its success and its failure. Steps are
 * numbered in tree order, so a subtree is a range of them and every jump is forwards. A node that must see its
 * children end, such as a timeout or a machine, is one step, a task, with a table of its own for each child: a lane.
 * All that differs between characters is in their minds.
 */

/** Jumps that leave a lane. A suspended one is left as it is, for a guard above it to halt. */
export const SUCCEEDED = -1;
export const FAILED = -2;
export const SUSPENDED = -3;

/** In a slot: nothing. */
export const NONE = -1;

/** Bits of a mind's mode. It only goes on with what is running; it keeps a journal; it is in an entry or exit hook. */
export const COASTING = 1;
export const WATCHED = 2;
export const IN_HOOK = 4;

export const NO_ARGS: Args = Object.freeze({});

/** An action, or a node that runs lanes. */
export interface Task extends ActionHooks<unknown> {
  /** Which of its lanes speaks for it. By default, the first that is running. */
  currentLane?(mind: Mind): Lane | null;
}

/**
 * When a task halts what it takes over from: as it starts; as it starts, if a condition or an earlier step led to it
 * (a plain function, which may only be trying); or not until an action inside it starts.
 */
export type Claim = 'start' | 'ifLedTo' | 'inside';

/** A condition, with all that asking it needs. */
export interface Test {
  place: Place;
  test: Condition<unknown>;
  args: Args;
}

/** It has a `test`, a `gate`, a task or a `draw`; with none it resumes, or only passes on. One class keeps the loop quick. */
export class Step {
  test: Condition<unknown> | null = null;
  /** The task's hooks, read once. */
  tick: Tick<unknown> | null = null;
  available: Task['available'] | null = null;
  start: Task['start'] | null = null;
  halt: Task['halt'] | null = null;
  task: Task | null = null;
  args: Args = NO_ARGS;
  onSuccess = SUCCEEDED;
  onFailure = FAILED;
  /** The steps that those two number. Null for a jump that leaves the lane. */
  afterSuccess: Step | null = null;
  afterFailure: Step | null = null;
  /** For a node that goes on at the child that is running: the first step of each. */
  resume: number[] | null = null;
  /** Gives the child to start when none is running, or NONE to fail. */
  draw: ((mind: Mind) => number) | null = null;
  claim: Claim = 'inside';
  /** For a step that only looks again at the guards above it. */
  gate: Gate | null = null;
  /** Whether it, or a place between it and its lane's owner, is led to. */
  readonly isLedTo: boolean = false;
  readonly lanes: Lane[] = [];
  readonly index: number;
  readonly lane: Lane;
  readonly place: Place;

  constructor(lane: Lane, place: Place) {
    this.index = lane.steps.push(this) - 1;
    this.lane = lane;
    this.place = place;
    for (let up: Place | null = place; up && up !== lane.owner?.place; up = up.parent) this.isLedTo ||= isLedTo(up);
  }
}

/** A table in which at most one task runs at a time. */
export interface Lane {
  root: Place;
  steps: Step[];
  /** The slot that holds its position; NONE for the root's, which is a field of the mind. */
  slot: number;
  /** The task that runs it. */
  owner: Step | null;
  /** Told that an action in it is about to start. */
  onClaim: ((mind: Mind) => void) | null;
  /** Does what the table says, as code. */
  precompiled: ((mind: Mind, dt: number) => Status) | null;
}

/** What a slot means, so that a save can hold names rather than positions. */
export interface Slot {
  name: string;
  /** What each value from 0 up stands for; null when it holds a quantity. */
  values: string[] | null;
}

export interface Program {
  tree: TreeNode;
  options: BrainOptions<unknown>;
  outline: Outline;
  root: Lane;
  /** Each comes before the lanes inside it. */
  lanes: Lane[];
  slots: Slot[];
  /** A new mind's slots. */
  blank: readonly number[];
  /** The slot that holds the mind's time; NONE when nothing is timed. */
  clock: number;
  /** The slots that hold the moments at which timers are due. */
  timers: number[];
  body: Body | null;
  /** Whether a tick is no more than running the root. */
  bare: boolean;
  /** The root as code, where it is that and the program is bare. */
  direct: Lane['precompiled'];
  draws: boolean;
}

/** A lane's position is its running step; or NONE; or, below that, the step that its last tick succeeded with. */
export function positionIn({ slot }: Lane, mind: Mind): number {
  return slot === NONE ? mind.position : mind.slots[slot] | 0;
}

export function moveTo({ slot }: Lane, mind: Mind, position: number): void {
  if (slot === NONE) mind.position = position;
  else mind.slots[slot] = position;
}

/** Turns a step into the position of having ended on it, and back. NONE stays NONE. */
export function endedOn(step: number): number {
  return -2 - step;
}
