import { Grid } from '../grid.ts';
import type { Moves } from '../grid/grid-space.ts';
import { createPathfinder, type Pathfinder } from '../pathfinder.ts';
import { Landmarks } from '../search/landmarks.ts';
import type { Shortcut } from '../search/space.ts';
import type { PreparedTables } from '../uniform/prepared-tables.ts';
import type { NumberArray } from './container.ts';

/** Here and in the other stored forms, a field named for an array holds its index. */
export interface StoredGrid {
  width: number;
  height: number;
  solid: number;
  costs?: number;
  oneWay: [cell: number, direction: number][];
  portals: Shortcut[];
}

export interface StoredLandmarks {
  entries: number;
  scale: number;
}

export interface StoredFinder {
  moves: Moves;
  size: number;
  landmarks?: StoredLandmarks;
  tables?: Record<string, number>;
}

export function keep(arrays: NumberArray[], array: NumberArray): number {
  return arrays.push(array) - 1;
}

export function storeLandmarks(landmarks: Landmarks | undefined, arrays: NumberArray[]): StoredLandmarks | undefined {
  return landmarks && { entries: keep(arrays, landmarks.entries), scale: landmarks.scale };
}

export function loadLandmarks({ entries, scale }: StoredLandmarks, arrays: NumberArray[]): Landmarks {
  return new Landmarks(arrays[entries] as Uint16Array, scale);
}

export function storeGrid({ width, height, cells }: Grid, arrays: NumberArray[]): StoredGrid {
  const solid = new Uint8Array(width * height).map((_, cell) =>
    Number(cells.bits.isSolid(cell % width, (cell / width) | 0)),
  );
  return {
    width,
    height,
    solid: keep(arrays, solid),
    costs: cells.costs && keep(arrays, cells.costs),
    oneWay: [...cells.oneWay],
    portals: [...cells.portalsFrom.values()].flat(),
  };
}

export function loadGrid({ width, height, solid, costs, oneWay, portals }: StoredGrid, arrays: NumberArray[]): Grid {
  const grid = new Grid(width, height);
  const { cells } = grid;
  arrays[solid].forEach((bit, cell) => bit === 1 && cells.bits.setSolid(cell % width, (cell / width) | 0, true));
  if (costs !== undefined) arrays[costs].forEach((cost, cell) => cells.setCost(cell, cost));
  for (const [cell, direction] of oneWay) cells.setOneWay(cell, direction);
  for (const { from, to, cost } of portals) cells.setPortal(from, to, cost);
  return grid;
}

/** Tables that edits have outdated are left out. */
export function storeFinder({ space, prepared }: Pathfinder, arrays: NumberArray[]): StoredFinder {
  space.catchUp();
  const { moves, size } = space;
  const stored: StoredFinder = { moves, size, landmarks: storeLandmarks(space.landmarks, arrays) };
  if (prepared?.walls === space.cells.wallChanges) {
    stored.tables = Object.fromEntries(
      Object.entries(prepared.search.tables).map(([name, array]) => [name, keep(arrays, array)]),
    );
  }
  return stored;
}

export function loadFinder(stored: StoredFinder, grid: Grid, arrays: NumberArray[]): Pathfinder {
  const finder = createPathfinder(grid, stored);
  if (stored.landmarks) finder.space.measured = loadLandmarks(stored.landmarks, arrays);
  if (stored.tables) {
    const tables = Object.entries(stored.tables).map(([name, index]) => [name, arrays[index]]);
    finder.adopt(Object.fromEntries(tables) as PreparedTables);
  }
  return finder;
}
