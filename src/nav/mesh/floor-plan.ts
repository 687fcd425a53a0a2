import type { Point3 } from '../../level/mesh.ts';
import { type Position, separation } from '../search/space.ts';
import { BucketGrid } from './bucket-grid.ts';
import type { MeshPoint, NavMesh } from './nav-mesh.ts';
import { Patches } from './patches.ts';
import { MeshRouter } from './router.ts';

/** A mesh, and the width of the widest body that uses it. */
export interface SizedMesh {
  mesh: NavMesh;
  size: number;
}

/** A walk between two floor points. */
export interface Stretch {
  from: number;
  to: number;
  via: Point3[];
  length: number;
  /** The widest body that can take it. */
  width: number;
}

/** How far the heights of two meshes of one floor may differ, in metres. */
const SAME_FLOOR = 0.75;
/** A wide body's way between neighbouring points is at most this many spacings long. */
const LONGEST_STRETCH = 3;
const STRETCH_BUDGET = 64;

/** The points and edges of a graph that covers a navmesh, about a spacing apart and joined as the mesh is. */
export class FloorPlan {
  readonly patches: Patches;
  /** One for each patch, where the widest body that fits in it can stand. */
  readonly points: MeshPoint[];
  /** The width of that body. */
  readonly widths: number[] = [];
  readonly stretches: Stretch[] = [];
  readonly index: BucketGrid;
  /** One for each size, with no links. */
  readonly routers: MeshRouter[];
  private readonly sizes: readonly SizedMesh[];

  /** The sizes rise. The patches are those of the first. */
  constructor(sizes: readonly SizedMesh[], spacing: number) {
    this.sizes = sizes;
    this.routers = sizes.map(({ mesh }) => new MeshRouter(mesh));
    const { points, neighbours } = (this.patches = new Patches(sizes[0].mesh, spacing));
    this.points = points.map((_, patch) => this.placePoint(patch));
    this.index = new BucketGrid(
      this.points.flatMap(({ x, y }) => [x, y, x, y]),
      1,
    );
    const { surface } = this.routers[0].graph;
    neighbours.forEach((beside, from) => {
      for (const to of beside) if (to > from) this.addStretch(from, to);
      const diagonals = new Set(
        beside.flatMap((side) => neighbours[side].filter((to) => to > from && this.isDiagonal(from, to))),
      );
      for (const to of diagonals)
        if (!beside.includes(to) && surface.reaches(this.points[from], this.points[to])) this.addStretch(from, to);
    });
  }

  /** The patch under a place, or the nearest within a limit; or -1. */
  patchAt({ x, y, z = 0 }: Position, limit?: number): number {
    const point = this.patches.mesh.nearest({ x, y, z }, limit);
    return point ? this.patches.at(point.polygon, point.x, point.y) : -1;
  }

  /** Which of the sizes serves a body. */
  rankOf(width: number): number {
    const rank = this.sizes.findIndex(({ size }) => size >= width);
    return rank < 0 ? this.sizes.length - 1 : rank;
  }

  /** The patches that a straight walk passes through, in order. Null if a body of that width cannot make it. */
  patchesAlong(from: Point3, to: Point3, width: number): number[] | null {
    const { patches } = this;
    const own = this.routers[this.rankOf(width)].graph;
    const [start, end] = [own.mesh.nearest(from), own.mesh.nearest(to)];
    if (!start || !end || !own.surface.reaches(start, end)) return null;
    const count = Math.ceil((4 * separation(start, end)) / patches.spacing);
    const passed: number[] = [];
    let { x, y, polygon } = start;
    for (let step = 1; step < count && polygon >= 0; step++) {
      const [nextX, nextY] = [
        start.x + ((end.x - start.x) * step) / count,
        start.y + ((end.y - start.y) * step) / count,
      ];
      polygon = own.surface.walk(polygon, x, y, nextX, nextY);
      [x, y] = [nextX, nextY];
      const patch = polygon < 0 ? -1 : this.patchAt({ x, y, z: own.mesh.heights.at(polygon, x, y) });
      if (patch >= 0 && patch !== passed.at(-1)) passed.push(patch);
    }
    return passed;
  }

  private isDiagonal(a: number, b: number): boolean {
    const { patches } = this;
    const [from, to] = [patches.points[a], patches.points[b]];
    return (['x', 'y'] as const).every((axis) => Math.abs(patches.lineOf(from[axis]) - patches.lineOf(to[axis])) === 1);
  }

  private placePoint(patch: number): MeshPoint {
    const { patches, sizes } = this;
    const point = patches.points[patch];
    for (let rank = sizes.length - 1; rank > 0; rank--) {
      const near = sizes[rank].mesh.nearest(point, patches.spacing);
      const polygon = near ? patches.mesh.polygonAt(near.x, near.y, near.z, SAME_FLOOR) : -1;
      if (!near || polygon < 0 || patches.at(polygon, near.x, near.y) !== patch) continue;
      this.widths.push(sizes[rank].size);
      return { ...near, polygon };
    }
    this.widths.push(sizes[0].size);
    return point;
  }

  /** It bends as the widest body that can take it must. */
  private addStretch(from: number, to: number): void {
    const { points, widths, routers, sizes } = this;
    const [start, end] = [points[from], points[to]];
    const straight = { from, to, via: [], length: separation(start, end), width: sizes[0].size };
    for (let rank = this.rankOf(Math.min(widths[from], widths[to])); rank >= 0; rank--) {
      if (rank === 0 && routers[0].graph.surface.reaches(start, end)) break;
      const route = routers[rank].findPath(start, end, { budget: STRETCH_BUDGET });
      if (route.status !== 'found' || (rank > 0 && route.length > LONGEST_STRETCH * this.patches.spacing)) continue;
      this.stretches.push({
        from,
        to,
        via: route.points.slice(1, -1),
        length: Math.max(route.length, straight.length),
        width: sizes[rank].size,
      });
      return;
    }
    this.stretches.push(straight);
  }
}
