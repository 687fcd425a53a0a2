export type { LevelOptions } from './finish.ts';
export {
  BLOCKS_WALKING,
  cellsUnder,
  type FieldValue,
  type Level,
  type LevelObject,
  levelRows,
  type Region,
  requireNavigable,
  Terrain,
  type Tiling,
} from './level.ts';
export { layoutOf, type LevelLayout } from './layout.ts';
export { planLevel } from './plan-level.ts';
export { loadLevel, type LoadOptions } from './load.ts';
export { type LevelSurvey, surveyLevel } from './guess/survey.ts';
export { findRooms, type Room, type Rooms } from './rooms.ts';
export type { LevelOutline, Shaped } from './shaped.ts';
export { drawnShapes } from './terrain/drawn-shapes.ts';
export { levelShapes } from './shapes.ts';
export { textLevel } from './text.ts';
