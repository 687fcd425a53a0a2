import type { Point } from '../../core/geometry.ts';
import type { Point3 } from '../../level/mesh.ts';
import { BucketGrid } from './bucket-grid.ts';
import { convexParts, doubleArea, isSliver, turn } from './outline.ts';

export interface JoinOptions {
  /** Vertices this close, as seen from above, are one. 0.001 unless given. */
  weld?: number;
  /** Two edges that run along each other are joined if neither end is more than this above the other. 0.1 unless given. */
  climb?: number;
}

/** `spot` numbers its place as seen from above. `twin` begins the same edge in the polygon across it. */
export interface Corner extends Point3 {
  spot: number;
  index: number;
  twin: Corner | null;
}

/** A convex polygon, and which of the given ones it is, or is a part of. */
export interface Face {
  corners: Corner[];
  source: number;
}

const NO_BREADTH = 1e-8;

/**
 * Makes polygons into convex ones that meet edge to edge. They may be wound either way, repeat their vertices, and have
 * a corner in the middle of another's edge, as at the border of a tile.
 */
export function joinPolygons(outlines: readonly (readonly Point3[])[], options: JoinOptions = {}): Face[] {
  const { weld = 0.001, climb = 0.1 } = options;
  const welder = new Welder(weld);
  const faces = outlines.flatMap((outline, source): Face[] => {
    const welded = outline.map((point) => welder.cornerAt(point));
    const corners = welded.filter(({ spot }, index) => spot !== welded[(index + 1) % welded.length].spot);
    if (corners.length < 3 || isSliver(corners, NO_BREADTH)) return [];
    return [{ corners: doubleArea(corners) > 0 ? corners : corners.reverse(), source }];
  });
  pairEdges(faces, climb, welder.spots.length);
  splitAtJunctions(faces, weld, climb);
  const parts = faces.flatMap(({ corners, source }) =>
    convexParts(corners).map((part) => ({
      corners: part.map(({ x, y, z, spot }) => ({ x, y, z, spot, index: 0, twin: null })),
      source,
    })),
  );
  pairEdges(parts, climb, welder.spots.length);
  return parts;
}

/** Moves each point to the first that was within a tolerance of it. */
class Welder {
  readonly spots: Point[] = [];
  private readonly buckets = new Map<number, number[]>();
  private readonly tolerance: number;

  constructor(tolerance: number) {
    this.tolerance = tolerance;
  }

  cornerAt({ x, y, z }: Point3): Corner {
    const spot = this.spotAt(x, y);
    return { x: this.spots[spot].x, y: this.spots[spot].y, z, spot, index: 0, twin: null };
  }

  private spotAt(x: number, y: number): number {
    const { spots, buckets, tolerance } = this;
    const lineOf = (value: number): number => Math.floor(value / (16 * tolerance) + 0.5);
    const keyOf = (column: number, row: number): number => (Math.imul(column, 73856093) ^ row) & 0x3fffffff;
    for (let column = lineOf(x - tolerance); column <= lineOf(x + tolerance); column++)
      for (let row = lineOf(y - tolerance); row <= lineOf(y + tolerance); row++)
        for (const spot of buckets.get(keyOf(column, row)) ?? [])
          if (Math.abs(spots[spot].x - x) <= tolerance && Math.abs(spots[spot].y - y) <= tolerance) return spot;
    const key = keyOf(lineOf(x), lineOf(y));
    buckets.set(key, [...(buckets.get(key) ?? []), spots.length]);
    return spots.push({ x, y }) - 1;
  }
}

type Edge = [from: Corner, to: Corner];

function edgesOf(faces: readonly Face[]): Edge[] {
  return faces.flatMap(({ corners }) =>
    corners.map((from, index): Edge => [from, corners[(index + 1) % corners.length]]),
  );
}

/** Edges that share their vertices pair first, and then those with a step between them. */
function pairEdges(faces: readonly Face[], climb: number, spotCount: number): void {
  let edges = edgesOf(faces);
  for (const step of [0, climb / 8, climb]) {
    const waiting = new Map<number, Edge[]>();
    for (const edge of edges) {
      const [from, to] = edge;
      const match = waiting
        .get(to.spot * spotCount + from.spot)
        ?.find(([a, b]) => !a.twin && Math.abs(a.z - to.z) <= step && Math.abs(b.z - from.z) <= step);
      const key = from.spot * spotCount + to.spot;
      if (match) [from.twin, match[0].twin] = [match[0], from];
      else if (waiting.get(key)?.push(edge) === undefined) waiting.set(key, [edge]);
    }
    edges = edges.filter(([from]) => !from.twin);
  }
}

/** Gives each unpaired edge a corner wherever another unpaired edge ends on it. */
function splitAtJunctions(faces: readonly Face[], weld: number, climb: number): void {
  const ends = edgesOf(faces).flatMap((edge) => (edge[0].twin ? [] : edge));
  const grid = new BucketGrid(
    ends.flatMap(({ x, y }) => [x, y, x, y]),
    0.5,
  );
  const junctionsOn = (from: Corner, to: Corner): Corner[] => {
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    const squared = dx * dx + dy * dy;
    const found = new Map<number, [share: number, corner: Corner]>();
    const [left, top] = [Math.min(from.x, to.x) - weld, Math.min(from.y, to.y) - weld];
    for (const near of grid.within(left, top, left + Math.abs(dx) + 2 * weld, top + Math.abs(dy) + 2 * weld)) {
      const end = ends[near];
      const share = ((end.x - from.x) * dx + (end.y - from.y) * dy) / squared;
      const z = from.z + (to.z - from.z) * share;
      if (!(share > 0 && share < 1) || end.spot === to.spot || Math.abs(z - end.z) > climb) continue;
      if (Math.abs(turn(from, to, end)) <= weld * Math.sqrt(squared)) found.set(end.spot, [share, { ...end, z }]);
    }
    return [...found.values()].sort((a, b) => a[0] - b[0]).map(([, corner]) => corner);
  };
  for (const face of faces) {
    const { corners } = face;
    const isNew = ({ spot }: Corner): boolean => corners.every((corner) => corner.spot !== spot);
    face.corners = corners.flatMap((from, index) =>
      from.twin ? from : [from, ...junctionsOn(from, corners[(index + 1) % corners.length]).filter(isNew)],
    );
  }
}
