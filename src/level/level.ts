import { inputError, type SourcePosition } from '../core/errors.ts';
import type { Box, Point, Rect } from '../core/geometry.ts';
import type { MeshLevelData } from './mesh.ts';
import type { Shaped } from './shaped.ts';

/** The bits of a cell's terrain. A scenario's own terrains take the bits after these. */
export const Terrain = { solid: 1, ladder: 2, oneWay: 4, hazard: 8, lowWall: 16, pit: 32, water: 64 } as const;

/** The terrains that a body on foot cannot enter. */
export const BLOCKS_WALKING = Terrain.solid | Terrain.lowWall | Terrain.pit;

/** A field of a level's object. Points are in cells. A `ref` is the `id` of another object. */
export type FieldValue =
  null | boolean | number | string | Point | { ref: string } | FieldValue[] | { [name: string]: FieldValue };

/** Something that the level's author placed. All positions and sizes are in cells, from the level's top-left. */
export interface LevelObject {
  /** Unique in the level. */
  id: string;
  /** Tiled's class, LDtk's entity, the dungeon element's name, or a text level's letter. May be empty. */
  type: string;
  name: string;
  layer: string;
  shape: 'point' | 'rect' | 'ellipse' | 'polygon' | 'polyline';
  /** The centre of its bounding box. */
  x: number;
  y: number;
  /** The size of its bounding box; 0 for a point. */
  w: number;
  h: number;
  /** In a 3D level, the height of its foot, and how tall it is. */
  z?: number;
  tall?: number;
  /** The cell that holds its centre. */
  cell: Point;
  /** The corners of a polygon or polyline. */
  points?: (Point & { z?: number })[];
  fields: Record<string, FieldValue>;
  source: SourcePosition;
}

/** A named part of a level, in cells. */
export interface Region extends Rect {
  name: string;
  /** Its outline, when it is not the whole rectangle. */
  points?: Point[];
}

/** How an isometric, staggered or hex map is drawn. Sizes are in pixels. `layoutOf` does the sums. */
export interface Tiling {
  /** Whether every other column (`x`) or row (`y`) is pushed along, and which, in the file's own cells. */
  staggerAxis: 'x' | 'y';
  staggerIndex: 'odd' | 'even';
  /** The box round one diamond or hexagon. */
  tile: Point;
  /** From one column, and one row, to the next, as objects' positions count them. */
  step: Point;
  /** The top-left corner of the box of the file's cell 0, 0, before that is pushed along. */
  offset: Point;
}

export interface Level {
  name: string;
  file: string;
  format: 'tiled' | 'ldtk' | 'moving-ai' | 'dungeon' | 'text' | 'gltf' | 'obj' | 'mesh';
  orientation: 'orthogonal' | 'isometric' | 'staggered' | 'hexagonal';
  /** In cells. */
  width: number;
  height: number;
  /** A cell's size in the file's own units: pixels, or 1. */
  cellWidth: number;
  cellHeight: number;
  /** The file's own cell coordinates of the top-left cell. */
  origin: Point;
  /** Only an isometric, staggered or hex map has it. */
  tiling?: Tiling;
  /** In what `planLevel` made, the level as it was loaded. */
  drawn?: Level;
  /** Each cell's terrain bits, row by row. */
  terrain: Uint16Array;
  /** The name of each terrain bit, lowest first. */
  terrainNames: readonly string[];
  /** What entering each cell costs, row by row; null when every cell costs 1. */
  costs: Float64Array | null;
  objects: readonly LevelObject[];
  regions: readonly Region[];
  /** What the reader assumed, as sentences for the author: the convention that chose the walls, for one. */
  notes: readonly string[];
  /** Its slopes, thin walls and other shapes that are not whole cells, if it has any. */
  shaped?: Shaped;
  /** In a level whose tiles are cut into smaller cells: the same level with a cell to each tile, as scenarios have it. @internal */
  undivided?: Level;
  /** In that one: the terrain and costs of the smaller cells, as runs. @internal */
  fine?: { by: number; terrain: number[]; costs: number[] | null };
  /** Where nothing at all is drawn, as runs of 1 among runs of 0. @internal */
  blank?: number[];
  /** The fingerprints that the first release gave it, if that read it otherwise. @internal */
  formerly?: Fingerprints;
  /** Stands for what a scenario has added to it and changed in it. @internal */
  amended?: string;
  /** Only a 3D level has it. */
  mesh?: MeshLevelData;
}

/** The level as text: `#` for solid and `.` for all else. */
export function levelRows({ width, height, terrain }: Level): string[] {
  return Array.from({ length: height }, (_, y) =>
    Array.from(terrain.subarray(y * width, (y + 1) * width), (bits) => (bits & Terrain.solid ? '#' : '.')).join(''),
  );
}

/** Does nothing, since paths and characters work on every level. It is kept for programs that call it. */
export function requireNavigable(level: Level): void {
  void level;
}

/** Throws an `InputError` for a map that cannot be seen from the side. */
export function requireSideView({ orientation, file }: Level): void {
  if (orientation === 'orthogonal') return;
  throw inputError(file, `This map is ${orientation}. Characters with "physics" need an orthogonal map.`);
}

/** An overlap thinner than this is rounding, from turning pixels into cells. */
const SLIVER = 1e-9;

function cellSpan(centre: number, size: number): [first: number, last: number] {
  const first = Math.floor(centre - size / 2 + SLIVER);
  return [first, Math.max(first, Math.ceil(centre + size / 2 - SLIVER) - 1)];
}

/** The cells that a box in cells covers, row by row, even those off the level. A point covers its own cell. */
export function cellsUnder(box: Box): Point[] {
  const [left, right] = cellSpan(box.x, box.w);
  const [top, bottom] = cellSpan(box.y, box.h);
  const cells: Point[] = [];
  for (let y = top; y <= bottom; y++) for (let x = left; x <= right; x++) cells.push({ x, y });
  return cells;
}

/** What saves and bakes know a level by: its ground, and each of its parts. */
export interface Fingerprints {
  ground: string;
  parts: Record<string, string>;
}

/** Editors' users write `one_way`, `One way` and `oneWay` alike. */
export function plainName(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, '');
}
