import { degreesOf } from '../../core/maths.ts';
import type { MeshPoint, NavMesh } from './nav-mesh.ts';

/** The sine of an angle, or so many degrees, that is rounding error. */
const ROUNDING = 1e-5;

/** The only places at which a shortest route turns: the corners that jut into a navmesh, and then some given points. */
export class Waypoints {
  readonly count: number;
  readonly cornerCount: number;
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly z: Float64Array;
  readonly polygon: Int32Array;
  /** The waypoint at each corner of the mesh, or -1. */
  readonly atCorner: Int32Array;
  /** The given points on each polygon, as a chain that ends with -1. */
  readonly firstOn: Int32Array;
  readonly nextOn: Int32Array;
  /** The unit vectors along each one's two walls. They are 0 where a route may turn any way. */
  private readonly walls: Float64Array;

  constructor(mesh: NavMesh, given: readonly MeshPoint[]) {
    const { x, y, z, twin, next, polygonOf, normalX, normalY } = mesh;
    const points: MeshPoint[] = [];
    const walls: number[] = [];
    this.atCorner = new Int32Array(x.length).fill(-1);
    for (let arriving = 0; arriving < x.length; arriving++) {
      if (twin[arriving] >= 0) continue;
      // Go round the end of this wall, polygon by polygon, to the next wall.
      const fan: number[] = [];
      let degrees = 0;
      for (let edge = arriving; edge >= 0; edge = twin[next[edge]]) {
        const leaving = next[edge];
        const cosine = normalX[edge] * normalX[leaving] + normalY[edge] * normalY[leaving];
        degrees +=
          180 - Math.abs(degreesOf(cosine, normalX[edge] * normalY[leaving] - normalY[edge] * normalX[leaving]));
        fan.push(leaving);
      }
      // Those in a straight wall count too, as rounding can make one hide what is beyond it.
      if (degrees < 180 - ROUNDING) continue;
      const last = fan[fan.length - 1];
      for (const corner of fan) this.atCorner[corner] = points.length;
      points.push({ x: x[last], y: y[last], z: z[last], polygon: polygonOf[last] });
      // The post of a spiral stair has floor all round it.
      if (degrees > 360 - ROUNDING) walls.push(0, 0, 0, 0);
      else walls.push(-normalY[arriving], normalX[arriving], normalY[last], -normalX[last]);
    }
    this.cornerCount = points.length;
    this.count = points.length + given.length;
    const all = [...points, ...given];
    this.x = Float64Array.from(all, (point) => point.x);
    this.y = Float64Array.from(all, (point) => point.y);
    this.z = Float64Array.from(all, (point) => point.z);
    this.polygon = Int32Array.from(all, (point) => point.polygon);
    this.walls = new Float64Array(4 * this.count);
    this.walls.set(walls);
    this.firstOn = new Int32Array(mesh.polygonCount).fill(-1);
    this.nextOn = new Int32Array(this.count).fill(-1);
    for (let point = this.count - 1; point >= this.cornerCount; point--) {
      this.nextOn[point] = this.firstOn[this.polygon[point]];
      this.firstOn[this.polygon[point]] = point;
    }
  }

  /** Whether a line through a waypoint has both its walls on one side, as a tight route must. */
  isTangent(waypoint: number, dx: number, dy: number): boolean {
    const { walls } = this;
    const first = walls[4 * waypoint] * dy - walls[4 * waypoint + 1] * dx;
    const second = walls[4 * waypoint + 2] * dy - walls[4 * waypoint + 3] * dx;
    return (
      first * second >= 0 || Math.min(Math.abs(first), Math.abs(second)) <= ROUNDING * (1 + Math.abs(dx) + Math.abs(dy))
    );
  }

  pointOf(waypoint: number): MeshPoint {
    return { x: this.x[waypoint], y: this.y[waypoint], z: this.z[waypoint], polygon: this.polygon[waypoint] };
  }
}
