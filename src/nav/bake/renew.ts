import type { Level } from '../../level/level.ts';
import type { Graph } from '../graph/graph.ts';
import { bakeGraph, type LevelGraphOptions } from '../graph/level-graph.ts';
import { createGrid, type Grid } from '../grid.ts';
import { createPathfinder, type Pathfinder } from '../pathfinder.ts';
import type { NumberArray } from './container.ts';
import { loadGraph, type StoredGraph } from './stored-graph.ts';
import { keep, loadGrid, type StoredFinder, type StoredGrid, storeGrid } from './stored-grid.ts';

function renewGraph(
  stored: StoredGraph,
  arrays: NumberArray[],
  level: Level,
  options: LevelGraphOptions | false | undefined,
): Graph {
  if (!stored.ground) return loadGraph(stored, arrays);
  const terrain = keep(arrays, level.terrain.slice());
  const ground = { ...stored.ground, terrain, costs: level.costs ? keep(arrays, level.costs.slice()) : undefined };
  const graph = options ? bakeGraph(level, options) : loadGraph({ ...stored, ground, landmarks: undefined }, arrays);
  if (options) graph.restore(stored.changes);
  graph.data.wasReadOtherwise = true;
  if (stored.landmarks) graph.prepare();
  return graph;
}

/**
 * A bake of a level that is now read better, with the level's walls as they are now and all else as it was stored.
 * `options` are given when the level's objects have moved too, and then place its doors and links anew.
 */
export function renewBake(
  stored: { graph?: StoredGraph; grid?: StoredGrid; finders: StoredFinder[] },
  given: readonly NumberArray[],
  level: Level,
  options: LevelGraphOptions | false | undefined,
): { graph?: Graph; grid?: Grid; finders: Pathfinder[] } {
  const arrays = [...given];
  const graph = stored.graph && renewGraph(stored.graph, arrays, level, options);
  if (!stored.grid) return { graph, finders: [] };
  const { solid, costs } = storeGrid(createGrid(level), arrays);
  const grid = loadGrid({ ...stored.grid, solid, costs }, arrays);
  const finders = stored.finders.map(({ moves, size, landmarks, tables }) => {
    const finder = createPathfinder(grid, { moves, size });
    if (landmarks ?? tables) finder.prepare();
    return finder;
  });
  return { graph, grid, finders };
}
