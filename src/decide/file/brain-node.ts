import type { Expression } from '../../rules/schema.ts';
import type { Curve } from '../curves.ts';

/** A word with its arguments, such as `{ chase: 'player' }`. `as` renames what the character is said to be doing. */
export type WordNode = { [word: string]: Expression | null | Record<string, Expression> };

export interface TransitionDefinition<Test = never> {
  /** A state, several, or `any`. */
  from: string | string[];
  to?: string;
  push?: boolean;
  pop?: boolean;
  when?: Expression | Test;
  on?: string;
  after?: Expression;
  done?: 'success' | 'failure' | true;
}

export interface MachineDefinition<Test = never, Tree = never> {
  /** Defaults to the first state. */
  initial?: string;
  history?: boolean;
  /** A state that is `success` or `failure` ends the machine. */
  states: Record<
    string,
    | BrainNode<Test, Tree>
    | { do?: BrainNode<Test, Tree>; onEnter?: BrainNode<Test, Tree>; onExit?: BrainNode<Test, Tree>; final?: boolean }
  >;
  transitions?: TransitionDefinition<Test>[];
}

export type ScoreDefinition = Expression | { of: Expression; range?: [number, number]; curve?: Curve };

export interface UtilityDefinition<Test = never, Tree = never> {
  inertia?: number;
  options: Record<
    string,
    { do: BrainNode<Test, Tree>; weight?: number; targets?: string; score?: ScoreDefinition | ScoreDefinition[] }
  >;
}

export type Modifiers<Test = never> = Partial<
  Record<'when' | 'while' | 'until', Expression | Test> &
    Record<'for' | 'timeout' | 'cooldown' | 'repeat' | 'retry', Expression>
>;

export interface ClaimDefinition {
  /** A kind, or an expression that gives a thing. */
  what: string;
  where?: Expression;
  take?: Record<string, Expression>;
  put?: Record<string, Expression>;
  all?: Expression;
  wait?: Expression;
}

/** A part of a brain, as a file has it. Text alone is a word with no argument. In code, `Test` may stand for a condition and `Tree` for a node. */
export type BrainNode<Test = never, Tree = never> =
  | string
  | Tree
  | WordNode
  | ({ label?: string } & (
      | { priority: BrainNode<Test, Tree>[] }
      | { sel: BrainNode<Test, Tree>[] }
      | { seq: BrainNode<Test, Tree>[] }
      | { steps: BrainNode<Test, Tree>[] }
      | { tries: BrainNode<Test, Tree>[] }
      | { parallel: BrainNode<Test, Tree>[] }
      | { race: BrainNode<Test, Tree>[] }
      | { random: (BrainNode<Test, Tree> | { weight: Expression; do: BrainNode<Test, Tree> })[] }
      | { con: Expression | Test }
      | { act: BrainNode<Test, Tree> }
      | { invert: BrainNode<Test, Tree> }
      | { succeed: BrainNode<Test, Tree> }
      | { fail: BrainNode<Test, Tree> }
      | { if: Expression | Test; then: BrainNode<Test, Tree>; else?: BrainNode<Test, Tree> }
      | (Modifiers<Test> & { claim?: string | ClaimDefinition; do: BrainNode<Test, Tree> })
      | { schedule: readonly { hours?: string | readonly string[]; label?: string; do: BrainNode<Test, Tree> }[] }
      | { subtree: string; with?: Record<string, Expression> }
      | { ask: string }
      | { machine: MachineDefinition<Test, Tree> }
      | { utility: UtilityDefinition<Test, Tree> }
    ));
