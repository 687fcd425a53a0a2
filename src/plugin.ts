// What a plugin is made with. The built-in ones take nothing else from the runtime or the rules.
import './core/no-eval.ts';

export * as z from 'zod';

export type { DefinitionWith, KindNeeds, Plugin, PluginSchema, PluginSetting } from './character/plugins/plugin.ts';
export type { Character, CharacterKind, Progress, Runtime, System } from './character/tasks/character.ts';
export type { Arrival, Noise } from './character/tasks/runtime.ts';
export type { Row } from './character/world/row.ts';
export type { Archetype, World } from './character/world/world.ts';
export type { Locomotion, MoveOptions, MoveStatus } from './character/locomotion/locomotion.ts';

export type { Cells } from './character/space/cells.ts';
export type { Layout } from './character/space/layout.ts';
export type { Space } from './character/space/space.ts';

// Words
export {
  amount,
  type Ask,
  type Condition,
  expression,
  forgetNote,
  kindName,
  measure,
  noteOf,
  number,
  ownAction,
  type Parameter,
  place,
  seconds,
  sleeping,
  speed,
  thing,
  type Word,
  word,
  type Wrapper,
} from './character/tasks/word.ts';

// Moving
export {
  canGoStraight,
  isStanding,
  maySearch,
  moveTo,
  onFloor,
  paceOf,
  sightOf,
  turnTo,
} from './character/tasks/moving.ts';
export { exploreStep, findEdge } from './character/tasks/words/roaming.ts';
export { type CellBarriers, groundOf } from './character/space/cell-barriers.ts';
export { SpaceChart } from './character/space/chart.ts';
export { moveIntent } from './character/world/move-intent.ts';
export { boxOf, placeOf } from './core/geometry.ts';
export { routeBetween } from './character/space/space.ts';
export { accessOf, obstacleOf, travellerOf } from './character/space/query-filter.ts';

// The rules' actions
export { saySeconds } from './character/tasks/say-time.ts';
export { livesOf } from './character/tasks/actions/action-life.ts';
export { askFor } from './character/tasks/actions/blow.ts';
export { sequelOf } from './character/tasks/sequel.ts';
export { answerTo, executeStep, noProgress, workAt } from './character/tasks/actions/action-execution.ts';
export { forgetFailures, isBarred, noteFailure } from './character/tasks/actions/failed-attempts.ts';
export { pauseActions } from './character/tasks/actions/progress.ts';
export { perform } from './character/tasks/actions/perform.ts';
export { canTry } from './character/tasks/actions/rule-action.ts';
export { inReach, isReady, reachOf, storedValue, whyItFails, whyNotOffered } from './rules/attempt.ts';

// Reservations
export { type Claim, type ClaimRequest, HOST_USE } from './character/tasks/claims.ts';
export { claimsOf, RESERVATIONS, Reservations } from './character/tasks/reservations.ts';

// Things
export { holdersOf } from './rules/holding.ts';
export { roomFor } from './rules/stock.ts';
export { USUAL_SIZE } from './rules/rules.ts';
export { compareNearness, createThing, isAtHome, isMoving, isSameValue, setVector } from './rules/thing.ts';
export { touches, TOUCHING } from './rules/vocabulary.ts';

// Reading a scenario
export { Cursor, isMap, sourceFromData } from './rules/cursor.ts';
export { compileExpression } from './rules/expression.ts';
export { checkName, checkNames, mapItems } from './rules/lists.ts';
export { duration, expression as expressionSchema, feelings, named, oneOrMore } from './rules/schema.ts';
export { toSeconds } from './rules/time.ts';
export { described, fields, numberFrom, optional, positive, wholeFrom } from './rules/fields.ts';
export { soundPart } from './rules/shape.ts';
export { namesIn } from './rules/syntax.ts';
export { missing, withNames } from './rules/terms.ts';
export { situationVocabulary } from './rules/vocabulary.ts';
