import { inputError } from '../../core/errors.ts';
import { hash } from '../../core/hash.ts';
import { levelPrints } from '../../level/fingerprints.ts';
import type { Level } from '../../level/level.ts';
import { planLevel } from '../../level/plan-level.ts';
import { misuse } from '../checks.ts';
import { declareEdgeTypes } from '../graph/edge-types.ts';
import type { Graph } from '../graph/graph.ts';
import { bakeGraph, type LevelGraphOptions, withDefaults } from '../graph/level-graph.ts';
import type { Geometry } from '../graph/types.ts';
import { createGrid, type Grid } from '../grid.ts';
import { createPathfinder, type Pathfinder } from '../pathfinder.ts';
import { type NumberArray, pack, unpack } from './container.ts';
import { renewBake } from './renew.ts';
import { loadGraph, type StoredGraph, storeGraph } from './stored-graph.ts';
import { loadFinder, loadGrid, type StoredFinder, type StoredGrid, storeFinder, storeGrid } from './stored-grid.ts';

export interface BakeParts {
  graph?: Graph;
  /** They must share one grid, which is stored with them. */
  finders?: readonly Pathfinder[];
  /** What they were made from, so that loading can tell when it has changed. */
  level?: Level;
  options?: LevelGraphOptions;
  /** @internal What platform links were proven with. */
  physics?: Fingerprints;
}

export interface Bake {
  graph?: Graph;
  grid?: Grid;
  finders: Pathfinder[];
  /** @internal */
  physics?: Fingerprints;
  /** Whether it was of the level as the first release read it, and has been worked out again. @internal */
  isRenewed?: boolean;
}

export interface LoadBakeOptions {
  /** Each of these that is given must be as it was for the bake. */
  level?: Level;
  options?: LevelGraphOptions;
  /** For a graph that was baked from geometry, which cannot be stored. */
  geometry?: Geometry;
  /** The name to use in errors. */
  file?: string;
}

/** A hash for each part of what was baked, under the name that an error gives it. */
type Fingerprints = Record<string, string>;

interface StoredBake {
  level?: Fingerprints;
  options?: Fingerprints;
  physics?: Fingerprints;
  graph?: StoredGraph;
  grid?: StoredGrid;
  finders: StoredFinder[];
}

function optionPrints(options: LevelGraphOptions): Fingerprints {
  const { doors, edgeTypes, jump, vault } = withDefaults(options);
  return {
    doors: hash(doors.map(({ id, box: { x, y, w, h }, state }) => [id, x, y, w, h, state])),
    'edge types': hash(Object.fromEntries(declareEdgeTypes(edgeTypes))),
    leaps: hash([jump, vault]),
  };
}

/** One buffer that holds a graph and finders as they are now, with whatever `prepare` has worked out for them. */
export function saveBake(parts: BakeParts): Uint8Array {
  const { graph, finders = [], level, options, physics } = parts;
  const grid: Grid | undefined = finders[0]?.grid;
  if (finders.some((finder) => finder.grid !== grid))
    throw new RangeError('The finders of a bake must share one grid.');
  const arrays: NumberArray[] = [];
  const data: StoredBake = {
    level: level && levelPrints(level),
    options: options && optionPrints(options),
    physics,
    graph: graph && storeGraph(graph, arrays),
    grid: grid && storeGrid(grid, arrays),
    finders: finders.map((finder) => storeFinder(finder, arrays)),
  };
  return pack({ data, arrays });
}

/** The usual bake: a level's graph and, unless it is of hexes, an 8-way finder, both prepared. */
export function bakeLevel(level: Level, options: LevelGraphOptions = {}): Uint8Array {
  const graph = bakeGraph(level, options);
  const finders = level.orientation === 'hexagonal' ? [] : [createPathfinder(createGrid(planLevel(level)))];
  for (const part of [graph, ...finders]) part.prepare();
  return saveBake({ graph, finders, level, options });
}

/** Throws an `InputError` that names the cause when the bytes are no whole bake, or the level has changed since. */
export function loadBake(
  bytes: Uint8Array | ArrayBuffer,
  { level, options, geometry, file = 'bake' }: LoadBakeOptions = {},
): Bake {
  if (!(bytes instanceof ArrayBuffer) && !ArrayBuffer.isView(bytes))
    throw misuse('A bake', 'a Uint8Array or an ArrayBuffer', typeof bytes);
  const { data, arrays } = unpack<StoredBake>(ArrayBuffer.isView(bytes) ? bytes : new Uint8Array(bytes), file);
  const requireSame = (what: string, now: Fingerprints, then: Fingerprints | undefined): void => {
    if (then === undefined)
      throw inputError(file, `this bake does not record ${what}, so it cannot be checked. Bake it again.`);
    const changed = Object.keys(then).filter((part) => then[part] !== now[part]);
    if (changed.length > 0)
      throw inputError(file, `this bake is out of date: ${what} changed in ${changed.join(' and ')}. Bake it again.`);
  };
  const formerly = level?.formerly?.parts;
  const isFormer = formerly !== undefined && hash(formerly) === hash(data.level);
  const hasMoved = isFormer && level !== undefined && formerly.objects !== levelPrints(level).objects;
  if (level && !isFormer) requireSame(`the level "${level.file}"`, levelPrints(level), data.level);
  if (options && !hasMoved) requireSame("the graph's options", optionPrints(options), data.options);
  if (level && isFormer) {
    const renewed = renewBake(data, arrays, level, hasMoved && options);
    if (renewed.graph) renewed.graph.data.geometry = geometry;
    return { ...renewed, physics: data.physics, isRenewed: true };
  }

  const graph = data.graph && loadGraph(data.graph, arrays);
  if (graph) graph.data.geometry = geometry;
  const grid = data.grid && loadGrid(data.grid, arrays);
  const finders = grid ? data.finders.map((finder) => loadFinder(finder, grid, arrays)) : [];
  return { graph, grid, finders, physics: data.physics };
}
