import type { Box } from '../../core/geometry.ts';
import { Terrain } from '../../level/level.ts';
import { cutAtCells, encloses, type LevelOutline, type Shaped, wholeCells, windingOf } from '../../level/shaped.ts';
import { type Scene, SLIVER, terrainUnder } from './scene.ts';

/** The part of an outline's edge that is in one cell, from left to right. */
export interface Edge {
  x0: number;
  y0: number;
  x1: number;
  y1: number;
  /** How far it goes down for each cell to the right. Infinity for an upright one. */
  grade: number;
  /** The height of the whole edge that it was cut from. */
  height: number;
  isOneWay: boolean;
  /** For a one-way edge, the highest one-way edges that go on from its left end and from its right. */
  before?: Edge;
  after?: Edge;
}

/** An edge that a body is this far into is still ahead of it. */
export const CONTACT = 10 * SLIVER;

/** The highest point of an edge between two x. Infinity if it has none there. */
export function topOf({ x0, y0, x1, y1, grade }: Edge, left: number, right: number): number {
  if (x1 < left || x0 > right) return Infinity;
  if (grade === Infinity) return Math.min(y0, y1);
  return y0 + grade * ((grade > 0 ? Math.max(x0, left) : Math.min(x1, right)) - x0);
}

/** The lowest. -Infinity if it has none there. */
export function bottomOf({ x0, y0, x1, y1, grade }: Edge, left: number, right: number): number {
  if (x1 < left || x0 > right) return -Infinity;
  if (grade === Infinity) return Math.max(y0, y1);
  return y0 + grade * ((grade > 0 ? Math.min(x1, right) : Math.max(x0, left)) - x0);
}

/** The first x of an edge between two y, for one who goes a `way` of 1 or -1. NaN if it has none there. */
export function sideFacing({ x0, y0, x1, y1, grade }: Edge, top: number, bottom: number, way: number): number {
  if (Math.max(y0, y1) < top || Math.min(y0, y1) > bottom) return NaN;
  if (grade === 0 || grade === Infinity) return way > 0 ? x0 : x1;
  const x = x0 + ((grade * way > 0 ? top : bottom) - y0) / grade;
  return way > 0 ? Math.max(x0, x) : Math.min(x1, x);
}

/** One-way edges whose ends round to the same part of a cell are joined. */
const JOINT = 1 / 16;

function joinEnds(edges: readonly Edge[]): void {
  const keyOf = (x: number, y: number): string => `${Math.round(x / JOINT)} ${Math.round(y / JOINT)}`;
  const [starting, ending] = [new Map<string, Edge>(), new Map<string, Edge>()];
  for (const edge of edges) {
    const [start, end] = [keyOf(edge.x0, edge.y0), keyOf(edge.x1, edge.y1)];
    // One that is shorter than a joint is a part of it.
    if (start === end) continue;
    if (edge.grade < (starting.get(start)?.grade ?? Infinity)) starting.set(start, edge);
    if (edge.grade > (ending.get(end)?.grade ?? -Infinity)) ending.set(end, edge);
  }
  for (const edge of edges) {
    const [before, after] = [ending.get(keyOf(edge.x0, edge.y0)), starting.get(keyOf(edge.x1, edge.y1))];
    if (before && before.x0 < edge.x0) edge.before = before;
    if (after && after.x1 > edge.x1) edge.after = after;
  }
}

const NO_EDGES: readonly Edge[] = [];

/** A level's outlines, by cell, and the whole cells that are left beside them. */
export class Surfaces {
  readonly whole: Scene['level'];
  /** Whether any outline is one-way. */
  readonly hasOneWay: boolean;
  /** For each cell, its place in `edges` and `polygons`. 0 for a cell with none. */
  private readonly slots: Int32Array;
  private readonly edges: Edge[][] = [[]];
  private readonly polygons: LevelOutline[][] = [[]];

  constructor(level: Scene['level'], shaped: Shaped) {
    const { width, height, terrain } = level;
    this.whole = { width, height, terrain: wholeCells(terrain, shaped, Terrain) };
    this.hasOneWay = shaped.outlines.some((outline) => outline.terrain === 'oneWay');
    this.slots = new Int32Array(terrain.length);
    // A cell that has lost its terrain since the level was read has lost its part of the outlines.
    const felled = (name: LevelOutline['terrain']): Set<number> =>
      new Set(shaped[name].filter((cell) => !(terrain[cell] & Terrain[name])));
    const gone = { solid: felled('solid'), oneWay: felled('oneWay') };
    for (const outline of shaped.outlines) this.add(outline, gone[outline.terrain]);
    joinEnds(this.edges.flat().filter(({ isOneWay }) => isOneWay));
  }

  /** The edges in the cells that a rectangle touches. */
  near(left: number, top: number, right: number, bottom: number): readonly Edge[] {
    const { width, height } = this.whole;
    const first = Math.max(0, Math.floor(left - CONTACT));
    const last = Math.min(width - 1, Math.floor(right + CONTACT));
    const end = Math.min(height - 1, Math.floor(bottom + CONTACT));
    let found = NO_EDGES;
    for (let row = Math.max(0, Math.floor(top - CONTACT)); row <= end; row++) {
      for (let column = first; column <= last; column++) {
        const slot = this.slots[row * width + column];
        if (slot !== 0) found = found === NO_EDGES ? this.edges[slot] : found.concat(this.edges[slot]);
      }
    }
    return found;
  }

  /** Whether any of a box is in something solid. */
  overlaps({ x, y, w, h }: Box): boolean {
    if (terrainUnder(this.whole, x, y, w, h) & Terrain.solid) return true;
    const [left, top] = [x - w / 2 + CONTACT, y - h / 2 + CONTACT];
    const [right, bottom] = [x + w / 2 - CONTACT, y + h / 2 - CONTACT];
    const isMet = (edge: Edge): boolean => topOf(edge, left, right) < bottom && bottomOf(edge, left, right) > top;
    if (this.near(left, top, right, bottom).some((edge) => !edge.isOneWay && isMet(edge))) return true;
    const slot = this.slots[Math.floor(y) * this.whole.width + Math.floor(x)];
    return this.polygons[slot].some((polygon) => encloses(polygon, { x, y }));
  }

  private add(outline: LevelOutline, gone: ReadonlySet<number>): void {
    const isOneWay = outline.terrain === 'oneWay';
    const winding = windingOf(outline);
    cutAtCells(outline, this.whole, (cell, from, to, height) => {
      const isUpright = Math.abs(to.x - from.x) < SLIVER * SLIVER;
      if (gone.has(cell) || (isOneWay && (isUpright || (to.x - from.x) * winding < 0))) return;
      const [{ x: x0, y: y0 }, { x: x1, y: y1 }] = from.x <= to.x ? [from, to] : [to, from];
      const slot = (this.slots[cell] ||= this.edges.push([]) - 1);
      const grade = isUpright ? Infinity : (y1 - y0) / (x1 - x0);
      this.edges[slot].push({ x0, y0, x1, y1, grade, height, isOneWay, before: undefined, after: undefined });
      const polygons = (this.polygons[slot] ??= []);
      if (!isOneWay && winding !== 0 && polygons.at(-1) !== outline) polygons.push(outline);
    });
  }
}

const known = new WeakMap<Scene['level'], Surfaces>();

/** Undefined for a level of whole cells. */
export function surfacesOf(level: Scene['level']): Surfaces | undefined {
  if (!level.shaped) return undefined;
  let surfaces = known.get(level);
  if (!surfaces) known.set(level, (surfaces = new Surfaces(level, level.shaped)));
  return surfaces;
}

export function isInWall(level: Scene['level'], box: Box): boolean {
  return surfacesOf(level)?.overlaps(box) ?? (terrainUnder(level, box.x, box.y, box.w, box.h) & Terrain.solid) !== 0;
}
