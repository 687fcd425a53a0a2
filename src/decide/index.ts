export { type Brain, createBrain, type Mind, type SavedMind } from './brain.ts';
export type { BrainOptions } from './compile.ts';
export type { Explanation, Reason } from './explain.ts';
export { act, branch, con, machine, repeat, sel, seq, steps, timeout } from './nodes.ts';
export type { Action, ActionHooks, Condition, Status, Transition, TreeNode } from './nodes.ts';
