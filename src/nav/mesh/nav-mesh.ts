import type { Point3 } from '../../level/mesh.ts';
import { BucketGrid, fineBuckets } from './bucket-grid.ts';
import { fanOf, FloorHeights } from './floor-heights.ts';
import { type JoinOptions, joinPolygons } from './join.ts';

/** A place this many metres outside a polygon is still on it, so that a body can walk along a wall. */
export const TOUCH = 1e-6;

/** How far a place may be from the mesh, in metres, and still stand for the nearest point on it. */
const SNAP = 2;

/** A place this little above or below a floor is on that floor, even if the edge of another is nearer. */
const UNDERFOOT = 0.5;

/** One polygon of a floor, with the triangles that follow its height more closely, as corners in threes. */
export interface FloorPolygon {
  outline: readonly Point3[];
  detail?: readonly Point3[];
}

/** A point on a navmesh. */
export interface MeshPoint extends Point3 {
  polygon: number;
}

/**
 * Convex polygons on which a point can walk; z is up. Corners and edges share their numbers: edge e runs from corner e
 * to corner `next[e]`, with its polygon on the left.
 */
export class NavMesh {
  readonly polygonCount: number;
  /** Polygon p has the edges from `firstEdge[p]` up to `firstEdge[p + 1]`. */
  readonly firstEdge: Int32Array;
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly z: Float64Array;
  /** The unit vector from each edge into its polygon. */
  readonly normalX: Float64Array;
  readonly normalY: Float64Array;
  readonly next: Int32Array;
  readonly polygonOf: Int32Array;
  /** The same edge in the polygon across it, or -1 for a wall. */
  readonly twin: Int32Array;
  /** Polygons have the same region if one can walk between them. */
  readonly region: Int32Array;
  readonly regionCount: number;
  /** Which of the given polygons each one is, or is a part of. */
  readonly source: Int32Array;
  readonly given: readonly FloorPolygon[];
  readonly heights: FloorHeights;
  readonly grid: BucketGrid;
  /** The height of the floor that `polygonAt` last found. */
  foundHeight = 0.5;

  constructor(polygons: readonly FloorPolygon[], options?: JoinOptions) {
    const faces = joinPolygons(
      polygons.map(({ outline }) => outline),
      options,
    );
    const corners = faces.flatMap((face) => face.corners);
    corners.forEach((corner, index) => (corner.index = index));
    this.given = polygons;
    this.polygonCount = faces.length;
    this.x = Float64Array.from(corners, ({ x }) => x);
    this.y = Float64Array.from(corners, ({ y }) => y);
    this.z = Float64Array.from(corners, ({ z }) => z);
    this.twin = Int32Array.from(corners, ({ twin }) => twin?.index ?? -1);
    this.source = Int32Array.from(faces, ({ source }) => source);
    this.firstEdge = Int32Array.from([...faces.map((face) => face.corners[0].index), corners.length]);
    this.next = new Int32Array(corners.length);
    this.polygonOf = new Int32Array(corners.length);
    this.normalX = new Float64Array(corners.length);
    this.normalY = new Float64Array(corners.length);
    const bounds = new Float64Array(4 * faces.length);
    faces.forEach((face, polygon) => {
      let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
      face.corners.forEach(({ x, y, index }, place) => {
        const to = face.corners[(place + 1) % face.corners.length];
        const length = Math.sqrt((to.x - x) * (to.x - x) + (to.y - y) * (to.y - y));
        this.next[index] = to.index;
        this.polygonOf[index] = polygon;
        this.normalX[index] = (y - to.y) / length;
        this.normalY[index] = (to.x - x) / length;
        [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
      });
      bounds.set([left - TOUCH, top - TOUCH, right + TOUCH, bottom + TOUCH], 4 * polygon);
    });
    this.grid = new BucketGrid(bounds, fineBuckets(faces.length), (polygon, x, y, half) =>
      faces[polygon].corners.every(({ index: edge }) => {
        const [inX, inY] = [this.normalX[edge], this.normalY[edge]];
        return (x - this.x[edge]) * inX + (y - this.y[edge]) * inY + half * (Math.abs(inX) + Math.abs(inY)) >= -TOUCH;
      }),
    );
    this.heights = new FloorHeights(
      faces.map((face) => {
        const { detail } = polygons[face.source];
        return detail?.length ? detail : fanOf(face.corners);
      }),
    );
    this.region = new Int32Array(faces.length).fill(-1);
    this.regionCount = this.labelRegions();
  }

  /** Whether a polygon holds a place, as seen from above. */
  holds(polygon: number, x: number, y: number): boolean {
    const { normalX, normalY } = this;
    const end = this.firstEdge[polygon + 1];
    for (let edge = this.firstEdge[polygon]; edge < end; edge++)
      if ((x - this.x[edge]) * normalX[edge] + (y - this.y[edge]) * normalY[edge] < -TOUCH) return false;
    return true;
  }

  /** The polygon straight above or below a place whose floor is nearest to it, and within `reach`; or -1. */
  polygonAt(x: number, y: number, z: number, reach = Infinity): number {
    const { starts, items } = this.grid;
    const bucket = this.grid.bucketAt(x, y);
    const { spans } = this.heights;
    let best = -1;
    for (let at = starts[bucket], end = starts[bucket + 1]; at < end; at++) {
      const polygon = items[at];
      if (z < spans[2 * polygon] - reach || z > spans[2 * polygon + 1] + reach || !this.holds(polygon, x, y)) continue;
      const height = this.heights.at(polygon, x, y);
      const rise = Math.abs(height - z);
      if (rise > reach || (rise === reach && best >= 0)) continue;
      best = polygon;
      reach = rise;
      this.foundHeight = height;
    }
    return best;
  }

  /** The point of the mesh that stands for a place: the one underfoot, or else the nearest within `limit`. */
  nearest({ x, y, z }: Point3, limit = SNAP): MeshPoint | null {
    const under = this.polygonAt(x, y, z, Math.min(limit, UNDERFOOT));
    if (under >= 0) return { x, y, z: this.foundHeight, polygon: under };
    for (let reach = Math.min(limit, 1); ; reach = Math.min(limit, 4 * reach)) {
      let [best, least] = [null as MeshPoint | null, Infinity];
      const near = this.grid.within(x - reach, y - reach, x + reach, y + reach);
      for (const polygon of near) {
        const point = this.nearestOn(polygon, x, y);
        const squared = (point.x - x) * (point.x - x) + (point.y - y) * (point.y - y) + (point.z - z) * (point.z - z);
        if (squared < least) [best, least] = [point, squared];
      }
      if (least <= reach * reach && best) return best;
      if (!(reach < limit)) return null;
    }
  }

  /** The nearest point within `limit` as seen from above, on a floor within `reach` of a height. */
  beside(x: number, y: number, z: number, limit: number, reach: number): MeshPoint | null {
    let [best, least] = [null as MeshPoint | null, limit * limit];
    for (const polygon of this.grid.within(x - limit, y - limit, x + limit, y + limit)) {
      const point = this.nearestOn(polygon, x, y);
      const squared = (point.x - x) * (point.x - x) + (point.y - y) * (point.y - y);
      if (squared < least && Math.abs(point.z - z) <= reach) [best, least] = [point, squared];
    }
    return best;
  }

  /** The point of one polygon that is nearest to a place, as seen from above. */
  nearestOn(polygon: number, x: number, y: number): MeshPoint {
    let [bestX, bestY, least] = [x, y, this.holds(polygon, x, y) ? 0 : Infinity];
    for (let edge = this.firstEdge[polygon]; least > 0 && edge < this.firstEdge[polygon + 1]; edge++) {
      const share = this.shareOf(edge, x, y);
      const onX = this.x[edge] + (this.x[this.next[edge]] - this.x[edge]) * share;
      const onY = this.y[edge] + (this.y[this.next[edge]] - this.y[edge]) * share;
      const squared = (onX - x) * (onX - x) + (onY - y) * (onY - y);
      if (squared >= least) continue;
      bestX = onX;
      bestY = onY;
      least = squared;
    }
    return { x: bestX, y: bestY, z: this.heights.at(polygon, bestX, bestY), polygon };
  }

  /** How far along an edge its nearest point to a place is, from 0 to 1. */
  shareOf(edge: number, x: number, y: number): number {
    const dx = this.x[this.next[edge]] - this.x[edge];
    const dy = this.y[this.next[edge]] - this.y[edge];
    const share = ((x - this.x[edge]) * dx + (y - this.y[edge]) * dy) / (dx * dx + dy * dy);
    return share < 0 ? 0 : share > 1 ? 1 : share;
  }

  /** The square of the distance from a place to an edge, as seen from above. */
  squaredGap(edge: number, x: number, y: number): number {
    const share = this.shareOf(edge, x, y);
    const dx = this.x[edge] + (this.x[this.next[edge]] - this.x[edge]) * share - x;
    const dy = this.y[edge] + (this.y[this.next[edge]] - this.y[edge]) * share - y;
    return dx * dx + dy * dy;
  }

  outlineOf(polygon: number): Point3[] {
    const first = this.firstEdge[polygon];
    return Array.from({ length: this.firstEdge[polygon + 1] - first }, (_, index) => ({
      x: this.x[first + index],
      y: this.y[first + index],
      z: this.z[first + index],
    }));
  }

  private labelRegions(): number {
    const { region, firstEdge, twin, polygonOf } = this;
    let count = 0;
    for (let seed = 0; seed < region.length; seed++) {
      if (region[seed] >= 0) continue;
      region[seed] = count;
      const members = [seed];
      for (const polygon of members)
        for (let edge = firstEdge[polygon]; edge < firstEdge[polygon + 1]; edge++) {
          if (twin[edge] < 0 || region[polygonOf[twin[edge]]] >= 0) continue;
          region[polygonOf[twin[edge]]] = count;
          members.push(polygonOf[twin[edge]]);
        }
      count++;
    }
    return count;
  }
}
