export type { BrainNode, MachineDefinition, UtilityDefinition } from '../decide/file/brain-node.ts';
export { brain, define } from './builders.ts';
export { type Cast, type CastOptions, createCast } from './cast.ts';
export type { Entity, Percept } from './percepts.ts';
export type { Actor } from './character.ts';
export type {
  ActionEvent,
  CastEvent,
  CrossIntent,
  CustomIntent,
  DriveIntent,
  FaceIntent,
  Intent,
  MoveIntent,
  PoseIntent,
  ThrowIntent,
  UseIntent,
} from './intents.ts';
export type { Belief } from './knowledge.ts';
export type { MenuEntry, Order } from './menu.ts';
export type { Save } from './save.ts';
export type { Scenario, WordSummary } from './scenario.ts';
export type { KindDefinition, ScenarioDefinition } from './schema.ts';
export type { Sentence } from './social/sentence.ts';
export type { Exchange } from './social/speech.ts';
export type { Draft } from './social/talk.ts';
export type { CharacterExplanation } from './why.ts';
export type { GameWords } from './words/game-words.ts';
export type { Intentions, TrialPlan } from './inspect.ts';
export { type Overlay, OVERLAYS, type ShapeOptions } from './overlays.ts';
export { type LoadReport, sayReport } from './patch.ts';
export { type Call, record, type Recording } from './recording.ts';
