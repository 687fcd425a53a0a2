export type { BrainNode, MachineDefinition, UtilityDefinition } from '../decide/file/brain-node.ts';
export { brain, define } from './cast/builders.ts';
export type { Cast, CastOptions } from './cast/cast.ts';
export type { RangeCell, Turn, TurnOptions, WalkResult } from './cast/host/turn-calls.ts';
export { createCast } from './cast/create-cast.ts';
export type { AdoptOptions } from './cast/transfer/adopt.ts';
export type { ExportedCharacter } from './cast/transfer/format.ts';
export type { Point } from '../core/geometry.ts';
export type { AttributeValue, Thing } from '../rules/thing.ts';
export type { Hit } from './cast/host/hit.ts';
export type { Snapshot } from './cast/snapshot.ts';
export type { Entity, Percept, Positions } from './cast/host/percepts.ts';

export type {
  ActionEvent,
  CastEvent,
  CrossIntent,
  CustomIntent,
  DriveIntent,
  FaceIntent,
  Intent,
  JobEvent,
  MoveIntent,
  PhaseIntent,
  PoseIntent,
  ThrowIntent,
  UseIntent,
} from './world/intents.ts';
export type { Belief } from './cast/host/knowledge.ts';
export type { MenuEntry, Order } from './cast/host/menu.ts';
export type { Save } from './save/format.ts';
export type { Scenario, WordSummary } from './cast/compile/scenario.ts';
export type { KindDefinition, ScenarioDefinition } from './cast/compile/schema.ts';
export type { Sentence } from './plugins/society/sentence.ts';
export type { Exchange } from './plugins/society/speech.ts';
export type { Draft } from './plugins/society/talk.ts';
export type { CharacterExplanation } from './cast/inspect/why.ts';
export type {
  Actor,
  GameAction,
  GameCondition,
  GameValue,
  GameWords,
  ParameterDeclaration,
  WordDeclarations,
} from './tasks/game-words.ts';
export type { Intentions } from './cast/inspect/inspect.ts';
export type { TrialPlan } from './cast/inspect/try-goal.ts';
export { type Overlay, OVERLAYS, type ShapeOptions } from './world/overlays.ts';
export { type LoadReport, sayReport } from './save/patch.ts';
export { type Call, record, type Recording } from './cast/recording.ts';
export type { ClaimOptions, ClaimReport, JobPosting, JobReport } from './cast/host/work.ts';
