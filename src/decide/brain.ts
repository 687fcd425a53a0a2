import { type BrainOptions, compile, type Program } from './compile.ts';
import { currentState, explain, type Explanation } from './explain.ts';
import type { Status, TreeNode } from './nodes.ts';
import { NONE } from './program.ts';
import { haltLane, runLane } from './run.ts';

/** A mind's whole state, as plain data. It holds names, so it outlives edits to other parts of the tree. */
export type SavedMind = Record<string, string | number>;

/** One character's place in a brain. */
export class Mind<Agent> {
  readonly agent: Agent;
  private readonly program: Program<Agent>;
  private readonly slots: number[];

  /** @internal */
  constructor(program: Program<Agent>, agent: Agent, slots: number[]) {
    this.agent = agent;
    this.program = program;
    this.slots = slots;
  }

  /** `dt` is the time that this tick stands for, in seconds. Only timers need it. */
  tick(dt = 0): Status {
    return runLane(this.program.root, this.agent, dt, this.slots);
  }

  /** Halts whatever is running. The next tick starts afresh. */
  halt(): void {
    haltLane(this.program.root, this.agent, this.slots);
  }

  /** The state of the outermost machine that is running, if there is one. */
  get state(): string | null {
    return currentState(this.program.root, this.slots);
  }

  why(): Explanation {
    return explain(this.program.root, this.slots);
  }

  save(): SavedMind {
    const saved: SavedMind = {};
    this.program.slots.forEach(({ name, values }, index) => {
      const value = this.slots[index];
      if (value !== NONE) saved[name] = values ? values[value] : value;
    });
    return saved;
  }
}

/** A compiled tree. It never changes, so any number of characters can share it. */
export interface Brain<Agent> {
  /** With `saved`, the mind goes on where that one was, and no hook is called. */
  spawn(agent: Agent, saved?: SavedMind): Mind<Agent>;
}

export function createBrain<Agent>(tree: TreeNode<Agent>, options: BrainOptions<Agent> = {}): Brain<Agent> {
  const program = compile(tree, options);
  const fresh = program.slots.map(() => NONE);
  const restore = (saved: SavedMind): number[] =>
    program.slots.map(({ name, values }) => {
      const value = saved[name];
      if (values) return values.indexOf(String(value));
      return typeof value === 'number' ? value : NONE;
    });
  return { spawn: (agent, saved) => new Mind(program, agent, saved ? restore(saved) : fresh.slice()) };
}
