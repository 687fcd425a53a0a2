import type { Box, Point } from '../../../core/geometry.ts';
import { Terrain } from '../../../level/level.ts';
import { fieldOfView, hasLineOfSight, type SightGrid } from '../../../sense/field-of-view.ts';
import type { Cells } from '../../space/cells.ts';
import type { Space } from '../../space/space.ts';

/** A scenario's `moves`, with every default filled in. */
export interface MoveRules {
  directions: 4 | 6 | 8;
  diagonal: number;
  cutCorners: boolean;
}

const ROOT_3_HALF = Math.sqrt(3) / 2;
/** The side of a box that stands for a point. */
const SPECK = 0.01;
const ORIGIN = { x: 0, y: 0 };

/** The geometry of a level's squares or hexes: how many steps apart things are, and which cells see which. */
export class Lattice {
  readonly space: Space;
  readonly cells: Cells;
  readonly rules: MoveRules;
  readonly isHex: boolean;
  /** From a cell's centre to its neighbours' along the two axes. */
  private readonly axes: [Point, Point];

  constructor(space: Space, rules: MoveRules) {
    const { cells } = space;
    [this.space, this.cells, this.isHex] = [space, cells, cells.shape === 'hex'];
    this.rules = this.isHex ? { directions: 6, diagonal: 1, cutCorners: false } : rules;
    const { x } = cells.centreOf(0);
    const isFlatTopped = cells.neighbours(0).some((next) => Math.abs(cells.centreOf(next).x - x) < SPECK);
    const slant = this.isHex ? 0.5 : 0;
    const rise = this.isHex ? ROOT_3_HALF : 1;
    this.axes = isFlatTopped
      ? [
          { x: rise, y: slant },
          { x: 0, y: 1 },
        ]
      : [
          { x: 1, y: 0 },
          { x: slant, y: rise },
        ];
  }

  /** How many cells wide a body is. On hexes every body has one. */
  spanOf({ w, h }: Box): number {
    return this.isHex ? 1 : Math.max(1, Math.ceil(Math.max(w, h)));
  }

  /** The graph's point for a body of some span at a place. A place off the level counts as the nearest on it. */
  nodeAt(place: Point, span = 1): number {
    const shift = span % 2 === 0 ? 0.5 : 0;
    const cell = this.cells.at(shift ? { x: place.x + shift, y: place.y + shift } : place);
    return cell >= 0 ? cell : Math.max(0, this.cells.at(this.space.clamp(place)));
  }

  /** Where such a body's centre is at a node: on a corner, if its span is even. */
  placeOf(node: number, span = 1): Point {
    const centre = this.cells.centreOf(node);
    return span % 2 === 0 ? { x: centre.x - 0.5, y: centre.y - 0.5 } : centre;
  }

  /** The cells under it there. */
  footprint(node: number, span: number): number[] {
    return span === 1 ? [node] : this.cells.under({ ...this.placeOf(node, span), w: span - 0.5, h: span - 0.5 });
  }

  /** The steps between the nearest cells of two bodies, with nothing in the way. A mere place has one cell. */
  apart(a: Point | Box, b: Point | Box): number {
    const [first, second] = ['w' in a ? this.spanOf(a) : 1, 'w' in b ? this.spanOf(b) : 1];
    return this.nodesApart(this.nodeAt(a, first), first, this.nodeAt(b, second), second);
  }

  nodesApart(a: number, first: number, b: number, second: number): number {
    const [from, to] = [this.placeOf(a, first), this.placeOf(b, second)];
    if (this.isHex) {
      const { x, y } = this.offset(from, to);
      return Math.max(Math.abs(x), Math.abs(y), Math.abs(x + y));
    }
    const overlap = (first + second) / 2 - 1;
    const dx = Math.max(0, Math.abs(to.x - from.x) - overlap);
    const dy = Math.max(0, Math.abs(to.y - from.y) - overlap);
    return this.rules.directions === 4 ? dx + dy : Math.max(dx, dy);
  }

  /** It holds both ways or neither. What is in the two cells themselves hides nothing. */
  clearLine(from: Point, to: Point): boolean {
    const eye = this.placeOf(this.nodeAt(from));
    return hasLineOfSight(this.gridAround(eye), ORIGIN, this.offset(eye, this.placeOf(this.nodeAt(to))));
  }

  /** The cells that can be seen from a place within so many steps, walls included, nearest first. */
  fieldOfView(from: Point, range: number): number[] {
    const eye = this.placeOf(this.nodeAt(from));
    const seen = fieldOfView(this.gridAround(eye), ORIGIN, range);
    return seen.map(({ x, y }) => this.cellFrom(eye, x, y)).filter((cell) => cell >= 0);
  }

  /** Whether a wall or a low wall stands next to a place, on the side that faces another. */
  isInCover(place: Point, from: Point): boolean {
    const { cells } = this;
    const cell = this.nodeAt(place);
    const [here, there] = [this.placeOf(cell), this.placeOf(this.nodeAt(from))];
    const [dx, dy] = [there.x - here.x, there.y - here.y];
    const faces = ({ x, y }: Point): boolean =>
      (x - here.x) * dx + (y - here.y) * dy > (0.5 + SPECK) * Math.sqrt(dx * dx + dy * dy);
    const shelters = (next: number): boolean => (cells.terrainOf(next) & (Terrain.solid | Terrain.lowWall)) !== 0;
    return (
      this.apart(here, there) > 1 &&
      cells.neighbours(cell).some((next) => shelters(next) && faces(cells.centreOf(next)))
    );
  }

  /** The corners of a cell. */
  outline(cell: number): Point[] {
    const { x, y } = this.cells.centreOf(cell);
    const [a, b] = this.axes;
    const corners = this.isHex
      ? [
          [1, 1],
          [-1, 2],
          [-2, 1],
          [-1, -1],
          [1, -2],
          [2, -1],
        ]
      : [
          [1, 1],
          [-1, 1],
          [-1, -1],
          [1, -1],
        ];
    const parts = this.isHex ? 3 : 2;
    return corners.map(([u, v]) => ({ x: x + (u * a.x + v * b.x) / parts, y: y + (u * a.y + v * b.y) / parts }));
  }

  /** From one centre to another, in whole cells along the axes. */
  private offset(from: Point, to: Point): Point {
    const [a, b] = this.axes;
    const [dx, dy, area] = [to.x - from.x, to.y - from.y, a.x * b.y - a.y * b.x];
    return { x: Math.round((dx * b.y - dy * b.x) / area), y: Math.round((a.x * dy - a.y * dx) / area) };
  }

  private cellFrom({ x, y }: Point, u: number, v: number): number {
    const [a, b] = this.axes;
    return this.cells.at({ x: x + u * a.x + v * b.x, y: y + u * a.y + v * b.y });
  }

  private gridAround(eye: Point): SightGrid {
    return { shape: this.isHex ? 'hex' : 'square', isOpaque: (u, v) => this.isOpaque(this.cellFrom(eye, u, v)) };
  }

  private isOpaque(cell: number): boolean {
    return cell < 0 || (this.cells.terrainOf(cell) & Terrain.solid) !== 0 || this.isShut(cell);
  }

  /** Whether something such as a shut door covers a cell. */
  isShut(cell: number): boolean {
    if (this.space.barriers.shut.size === 0) return false;
    const { x, y } = this.cells.centreOf(cell);
    const speck = { x, y, w: SPECK, h: SPECK };
    return !this.space.isClear(speck, speck, 0);
  }
}
