import type { Expression } from '../rules/schema.ts';

/** A word with its arguments, such as `{ chase: 'player' }`. `as` renames what the character is said to be doing. */
export type WordNode = { [word: string]: Expression | null | Record<string, Expression> };

export interface MachineDefinition {
  /** Defaults to the first state. */
  initial?: string;
  /** A state that is `success` or `failure` ends the machine. */
  states: Record<string, BrainNode>;
  transitions?: { from: string; to: string; when: Expression }[];
}

/** A part of a brain, as a file has it. Text alone is a word with no argument. */
export type BrainNode =
  | string
  | { priority: BrainNode[] }
  | { sel: BrainNode[] }
  | { seq: BrainNode[] }
  | { steps: BrainNode[] }
  | { con: Expression }
  | { act: BrainNode }
  | { if: Expression; then: BrainNode; else?: BrainNode }
  | { when?: Expression; until?: Expression; for?: Expression; timeout?: Expression; do: BrainNode }
  | { machine: MachineDefinition }
  | WordNode;
