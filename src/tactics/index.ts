export { createTactics, type Tactics, type TacticsOptions } from './tactics.ts';
export type { Missile, Stance, TacticsSettings } from './settings.ts';
export type { Obstacle } from './bake/probe.ts';
export { loadTactics, saveTactics } from './stored.ts';

export { type Exposure, exposureTo, findSafeRoute, type Wariness, waryFinder } from './exposure.ts';
export { controlMap, type Force, type InfluenceMap, threatMap } from './influence.ts';
export { type Choice, explainChoice, type Preference, type Requirement } from './choose/judge.ts';
export type { MeasureName, Situation } from './choose/measures.ts';
export { choosePosition, coverQuery, type PositionQuery } from './choose/query.ts';

export { type Arc, pointOnArc } from './bake/arcs.ts';
export { findThrow, isInBlast, type ThrowOptions, type ThrowResult } from './throws.ts';

export { type AreaSearch, createAreaSearch, type Searcher, stepAreaSearch } from './squad/area-search.ts';
export { askToAttack, type AttackTurns } from './squad/attack-turns.ts';
export type { Bound } from './squad/bound.ts';
export { type FormationShape, formationSlot } from './squad/formation.ts';
export {
  endBound,
  type Leaper,
  type Leapfrog,
  type LeapfrogOptions,
  leaveLeapfrog,
  stepLeapfrog,
} from './squad/leapfrog.ts';

export { arcShapes, coverShapes, exposureShapes, influenceShapes } from './shapes.ts';
