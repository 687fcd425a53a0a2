import type { Point } from '../../core/geometry.ts';
import type { Path, PathResult } from '../path-result.ts';
import type { Frontier } from './frontier.ts';
import type { Landmarks } from './landmarks.ts';

/** A point with an optional height above the ground plane. */
export interface Position extends Point {
  z?: number;
}

/** Takes the steps that a network offers. */
export interface Steps {
  add(node: number, cost: number): void;
}

/** Numbered nodes, and steps between them that cost 0 or more. */
export interface Network {
  readonly nodeCount: number;
  /**
   * Offers the steps that leave a node or, `backwards`, those that arrive at it. The order never varies. Told the
   * `parent` on a cheapest way to the node, it may leave out steps for which another way is as cheap.
   */
  offerSteps(node: number, backwards: boolean, steps: Steps, parent?: number): void;
}

/** A box with its lowest and highest corners. */
export interface Bounds {
  x0: number;
  y0: number;
  z0: number;
  x1: number;
  y1: number;
  z1: number;
}

/** A step that costs less than `Space.leastCost` allows for, such as a portal. */
export interface Shortcut {
  from: number;
  to: number;
  cost: number;
}

/** A grid or a graph as one body sees it: all that the queries need. `At` is how a caller names a place. */
export interface Space<P extends Path = Path, At = Point> extends Network {
  /** Working memory for searches that end within one call. */
  readonly frontier: Frontier;
  /** Changes whenever the steps may have. */
  readonly version: number;
  /** Tells apart the spaces that share a frontier. */
  readonly identity?: string;
  readonly moves?: 4 | 8 | 'any';
  /** The first nodes are these cells, row by row, each placed `inset` from its top-left corner. */
  readonly cells: { width: number; height: number } | undefined;
  readonly inset: number;
  readonly shortcuts: readonly Shortcut[];
  /** Tables that hold for the map as it is now, and what their bounds must be multiplied by. */
  readonly landmarks: Landmarks | undefined;
  readonly landmarkRate: number;

  /** Takes in the edits of the map. Every query begins with it. */
  catchUp(): void;
  /** Throws when `at` names no place on the map. */
  resolve(at: At, name: string): Position;
  /** The node where the body stands when it is at a place, or -1 when it cannot be there. */
  locate(at: At, role: 'start' | 'goal'): number;
  /** Whether the body may be at a node. */
  fits(node: number): boolean;
  /** The nodes that are not cells within a straight-line range of a position, in rising order. */
  addedWithin?(centre: Position, range: number): number[];
  /** Where cells are not laid out in rows and columns: those that may be within a range, in rising order. */
  cellsNear?(centre: Position, range: number): number[] | undefined;
  /** Where positions are not in the plan, as a hex grid's are not: the distance between two, and where one is. */
  gap?(a: Position, b: Position): number;
  planOf?(at: Position): Point;
  positionOf(node: number): Position;
  /** No way from the node into the bounds costs less than this, unless it takes a shortcut. */
  leastCost(node: number, bounds: Bounds): number;
  /** A test of which nodes can be reached from `start`. Its "no" is always right; after edits it says yes too often. */
  reachFrom(start: number): (node: number) => boolean;
  /** Makes `reachFrom` as it would be without past edits. True when that took a pass over the map. */
  refreshRegions(): boolean;
  /** The result for a chain of nodes. `to` is given when the last node stands for that place. */
  describe(nodes: number[], cost: number, from: At, to?: At): P;
}

/** Finds paths for one body on one grid or graph. Every query of this package takes one. */
export interface Finder<P extends Path = Path, At = Point> {
  /** For this package's queries only. @internal */
  readonly space: Space<P, At>;
  find(from: At, to: At): PathResult<P>;
}

export function boundsOf(positions: readonly Position[]): Bounds {
  const bounds = { x0: Infinity, y0: Infinity, z0: Infinity, x1: -Infinity, y1: -Infinity, z1: -Infinity };
  for (const { x, y, z = 0 } of positions) {
    bounds.x0 = Math.min(bounds.x0, x);
    bounds.y0 = Math.min(bounds.y0, y);
    bounds.z0 = Math.min(bounds.z0, z);
    bounds.x1 = Math.max(bounds.x1, x);
    bounds.y1 = Math.max(bounds.y1, y);
    bounds.z1 = Math.max(bounds.z1, z);
  }
  return bounds;
}

/** How far a value lies outside a range. */
export function outside(value: number, low: number, high: number): number {
  return value < low ? low - value : value > high ? value - high : 0;
}

/** The distance between two of a space's positions, whatever is in the way. */
export function gapIn(space: Pick<Space, 'gap'>, a: Position, b: Position): number {
  return space.gap ? space.gap(a, b) : separation(a, b);
}

export function separation(a: Position, b: Position): number {
  const dx = a.x - b.x;
  const dy = a.y - b.y;
  const dz = (a.z ?? 0) - (b.z ?? 0);
  return Math.sqrt(dx * dx + dy * dy + dz * dz);
}
