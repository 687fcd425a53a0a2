export { createGrid, type Grid, type GridOptions, type Heading, type LegendEntry, type PortalOptions } from './grid.ts';
export type { Path, PathResult } from './path-result.ts';
export { createPathfinder, type Pathfinder, type PathfinderOptions } from './pathfinder.ts';
export type { FindOptions, GoalOptions } from './search/path-search.ts';
export type { Finder, Position } from './search/space.ts';
