import type { Precompiled } from './precompiled.ts';
import type {
  Action,
  ActionHooks,
  Condition,
  Control,
  Input,
  Marks,
  Question,
  StoredTree,
  Targets,
  TreeNode,
} from './tree.ts';

/** What the game needs to show one of the body's actions. */
export interface Pose {
  name: string;
  /** By default, the action's name. */
  animation: string;
  /** Seconds over which to blend into the animation. */
  blend: number;
}

/** An action that competes for the body. It is hooks, or a tree under `do`. */
export type BodyAction<Agent> = Marks & {
  /** 0 unless given. A request replaces a running action of lower priority. */
  priority?: number;
  /** While it runs, a request of equal priority is refused. */
  holds?: boolean;
  /** Seconds between thoughts while it runs. By default the mind thinks on every tick. */
  reaction?: number | 'never';
  animation?: string;
  blend?: number;
} & (ActionHooks<Agent> | { available?: Question<Agent>; do: TreeNode<Agent> });

export interface BrainOptions<Agent> {
  conditions?: Record<string, Condition<Agent>>;
  actions?: Record<string, Action<Agent>>;
  /** What `ask` can ask for. One runs at a time. */
  body?: Record<string, BodyAction<Agent>>;
  /** What `subtree` can name. */
  trees?: Record<string, StoredTree<Agent>>;
  controls?: Record<string, Control<Agent>>;
  /** What a utility's considerations and options can name. */
  inputs?: Record<string, Input<Agent>>;
  targets?: Record<string, Targets<Agent>>;
  /** 1 unless given. With an agent's id, it makes that mind's random stream. */
  seed?: number;
  /** From 0 up to 1, in place of each mind's own stream. */
  random?(agent: Agent): number;
  /** Names an agent in errors, and seeds its stream. By default, its `id`. */
  idOf?(agent: Agent): string;
  /** Called when any machine in the brain changes state, between the old state's exit and the new one's entry. */
  onTransition?(agent: Agent, from: string, to: string): void;
  /** Called when one of the body's actions is about to start. */
  onPose?(agent: Agent, pose: Pose): void;
  /** Called whenever `Mind.target` is set. */
  onTarget?(agent: Agent, target: unknown): void;
  /** Set by a generated module. */
  precompiled?: Precompiled;
}
