export { createGrid, type Grid, type GridOptions, type Heading, type LegendEntry, type PortalOptions } from './grid.ts';
export { createHexGrid, type HexGrid, type HexGridOptions } from './hex/hex-grid.ts';
export type { Path, PathResult } from './path-result.ts';
export { createPathfinder, type Pathfinder, type PathfinderOptions } from './pathfinder.ts';
export type { FindOptions, GoalOptions } from './search/path-search.ts';
export type { Finder, Position } from './search/space.ts';

export { createGraph, type Graph, type GraphOptions } from './graph/graph.ts';
export { bakeGraph, type DoorDefinition, type LevelGraphOptions } from './graph/level-graph.ts';
export type * from './graph/types.ts';
export { bakeGeometry, type GeometryGraphOptions } from './graph/geometry-graph.ts';

export { findAway } from './queries/away.ts';
export { createFlowField, type FlowField, type FlowFieldOptions } from './queries/flow-field.ts';
export { findReachable, type Reached } from './queries/movement-range.ts';
export { findNearest, findPath } from './queries/find-path.ts';
export {
  cancelSearch,
  createSearchQueue,
  queueSearch,
  runSearchQueue,
  type SearchQueue,
} from './queries/search-queue.ts';
export { smoothPath } from './queries/smooth-path.ts';
export { continueSearch, peekSearch, type SlicedSearch, startSearch } from './queries/sliced-search.ts';

export { type Bake, bakeLevel, type BakeParts, loadBake, type LoadBakeOptions, saveBake } from './bake/bake.ts';
export { flowShapes, graphShapes, pathShapes } from './shapes.ts';
export * from './steering/index.ts';
export * from './crowd/index.ts';
export * from './follow/index.ts';
export * from './platform/index.ts';
