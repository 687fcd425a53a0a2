import type { Expression } from '../../rules/schema.ts';
import type { Curve } from '../curves.ts';

/** A word with its arguments, such as `{ chase: 'player' }`. `as` renames what the character is said to be doing. */
export type WordNode = { [word: string]: Expression | null | Record<string, Expression> };

export interface TransitionDefinition {
  /** A state, several, or `any`. */
  from: string | string[];
  to?: string;
  push?: boolean;
  pop?: boolean;
  when?: Expression;
  on?: string;
  after?: Expression;
  done?: 'success' | 'failure' | true;
}

export interface MachineDefinition {
  /** Defaults to the first state. */
  initial?: string;
  history?: boolean;
  /** A state that is `success` or `failure` ends the machine. */
  states: Record<string, BrainNode | { do?: BrainNode; onEnter?: BrainNode; onExit?: BrainNode; final?: boolean }>;
  transitions?: TransitionDefinition[];
}

export type ScoreDefinition = Expression | { of: Expression; range?: [number, number]; curve?: Curve };

export interface UtilityDefinition {
  inertia?: number;
  options: Record<
    string,
    { do: BrainNode; weight?: number; targets?: string; score?: ScoreDefinition | ScoreDefinition[] }
  >;
}

export type Modifiers = Partial<
  Record<'when' | 'while' | 'until' | 'for' | 'timeout' | 'cooldown' | 'repeat' | 'retry', Expression>
>;

/** A part of a brain, as a file has it. Text alone is a word with no argument. */
export type BrainNode =
  | string
  | WordNode
  | ({ label?: string } & (
      | { priority: BrainNode[] }
      | { sel: BrainNode[] }
      | { seq: BrainNode[] }
      | { steps: BrainNode[] }
      | { tries: BrainNode[] }
      | { parallel: BrainNode[] }
      | { race: BrainNode[] }
      | { random: (BrainNode | { weight: Expression; do: BrainNode })[] }
      | { con: Expression }
      | { act: BrainNode }
      | { invert: BrainNode }
      | { succeed: BrainNode }
      | { fail: BrainNode }
      | { if: Expression; then: BrainNode; else?: BrainNode }
      | (Modifiers & { do: BrainNode })
      | { subtree: string; with?: Record<string, Expression> }
      | { ask: string }
      | { machine: MachineDefinition }
      | { utility: UtilityDefinition }
    ));
