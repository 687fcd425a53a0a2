export { type BoardKey, boardKey } from './blackboard.ts';
export { type Brain, createBrain } from './brain.ts';
export type { Finding } from './check.ts';
export { type CheckedNodes, nodesFor } from './checked-nodes.ts';
export { type Curve, CURVES, respond } from './curves.ts';
export { type Diagram, diagramOf } from './draw/diagram.ts';
export { drawMermaid } from './draw/mermaid.ts';
export { drawBrain, layOutDiagram } from './draw/svg.ts';
export { BrainError } from './errors.ts';
export { generateModule, type ModuleOptions } from './generate.ts';
export { createGroup, type Group, type SavedGroup } from './group.ts';
export type { Message, SendOptions } from './mail.ts';
export type { Mind } from './mind.ts';
export { act, ask, con, heard, wait } from './nodes.ts';
export { branch, control, machine, parallel, pick, race, sel, seq, steps, tries, utility } from './nodes.ts';
export { asLongAs, cooldown, fail, invert, named, repeat, retry, subtree, succeed, timeout, until } from './nodes.ts';
export type { BodyAction, BrainOptions, Pose } from './options.ts';
export type { Precompiled } from './precompiled.ts';
export type { SavedMind } from './save.ts';
export type {
  Action,
  ActionHooks,
  Args,
  Condition,
  Control,
  ControlParts,
  Status,
  StoredTree,
  TreeNode,
} from './tree.ts';
export type { Consideration, Option, State, Transition } from './tree.ts';
export { type Coverage, createCoverage } from './why/coverage.ts';
export type { Explanation, Reason, Score } from './why/explain.ts';
export type { WhyNot } from './why/why-not.ts';
export { sayReason, sayScore } from './why/sentence.ts';
