import { TOUCH } from './nav-mesh.ts';
import type { Surface } from './surface.ts';
import type { Waypoints } from './waypoints.ts';

const NEAR = 2 * TOUCH;

/**
 * Finds the waypoints to which a point can walk straight and then turn, by triangular expansion: a cone of directions is
 * narrowed by each edge that it passes through.
 */
export class View {
  /** What the last `look` found, up to `count`. */
  readonly found: Int32Array;
  count = 0;
  /** The cones that it followed. */
  cones = 0;
  private readonly surface: Surface;
  private readonly waypoints: Waypoints;
  private readonly seen: Int32Array;
  private mark = 0;
  private fromX = 0.5;
  private fromY = 0.5;
  /** For each cone, the edge that it enters by, and the directions of its right and left sides. */
  private entries = new Int32Array(256);
  private sides = new Float64Array(4 * 256);
  /** The latest cone to enter by each edge. */
  private readonly latest: Int32Array;

  constructor(surface: Surface, waypoints: Waypoints) {
    this.surface = surface;
    this.waypoints = waypoints;
    this.found = new Int32Array(waypoints.count);
    this.seen = new Int32Array(waypoints.count);
    this.latest = new Int32Array(surface.mesh.x.length);
  }

  /** Without `withGiven` it finds only corners. */
  look(start: number, fromX: number, fromY: number, withGiven: boolean): void {
    const { surface, waypoints } = this;
    const { mesh } = surface;
    const { x, y, next, twin, firstEdge, polygonOf, normalX, normalY } = mesh;
    const { atCorner, firstOn, nextOn } = waypoints;
    if (++this.mark === 0x3fffffff) {
      this.seen.fill(0);
      this.mark = 1;
    }
    this.count = this.cones = 0;
    this.fromX = fromX;
    this.fromY = fromY;
    surface.spread(start, fromX, fromY, NEAR);
    for (let head = 0; head < surface.visited; head++) {
      const polygon = surface.queue[head];
      for (let point = withGiven ? firstOn[polygon] : -1; point >= 0; point = nextOn[point]) this.note(point);
      for (let edge = firstEdge[polygon]; edge < firstEdge[polygon + 1]; edge++) {
        const dx = x[edge] - fromX;
        const dy = y[edge] - fromY;
        if (atCorner[edge] >= 0) this.note(atCorner[edge]);
        if (twin[edge] < 0) continue;
        const depth = -dx * normalX[edge] - dy * normalY[edge];
        if (depth <= NEAR && (depth <= 0 || mesh.squaredGap(edge, fromX, fromY) <= NEAR * NEAR)) continue;
        const at = 4 * this.cones;
        this.sides[at] = dx;
        this.sides[at + 1] = dy;
        this.sides[at + 2] = x[next[edge]] - fromX;
        this.sides[at + 3] = y[next[edge]] - fromY;
        this.push(-1, twin[edge]);
      }
    }
    for (let cone = 0; cone < this.cones; cone++) {
      const { sides } = this;
      const entry = this.entries[cone];
      const rightX = sides[4 * cone];
      const rightY = sides[4 * cone + 1];
      const leftX = sides[4 * cone + 2];
      const leftY = sides[4 * cone + 3];
      for (let point = withGiven ? firstOn[polygonOf[entry]] : -1; point >= 0; point = nextOn[point]) {
        const dx = waypoints.x[point] - fromX;
        const dy = waypoints.y[point] - fromY;
        const slack = TOUCH * (Math.abs(rightX) + Math.abs(rightY) + Math.abs(leftX) + Math.abs(leftY));
        if (rightX * dy - rightY * dx >= -slack && dx * leftY - dy * leftX >= -slack) this.note(point);
      }
      // The far edges run from right to left.
      let edge = next[entry];
      let aX = x[edge] - fromX;
      let aY = y[edge] - fromY;
      let aPastRight = rightX * aY - rightY * aX;
      while (edge !== entry) {
        const end = next[edge];
        const bX = x[end] - fromX;
        const bY = y[end] - fromY;
        const bPastRight = rightX * bY - rightY * bX;
        if (bPastRight >= 0) {
          const bShortOfLeft = bX * leftY - bY * leftX;
          if (bShortOfLeft >= 0 && atCorner[end] >= 0) this.note(atCorner[end]);
          if (twin[edge] >= 0 && aX * bY - aY * bX > 0) {
            const at = 4 * this.cones;
            const spare = this.sides;
            spare[at] = aPastRight > 0 ? aX : rightX;
            spare[at + 1] = aPastRight > 0 ? aY : rightY;
            spare[at + 2] = bShortOfLeft > 0 ? bX : leftX;
            spare[at + 3] = bShortOfLeft > 0 ? bY : leftY;
            this.push(cone, twin[edge]);
          }
          if (bShortOfLeft < 0) break;
        }
        edge = end;
        aX = bX;
        aY = bY;
        aPastRight = bPastRight;
      }
    }
  }

  private note(waypoint: number): void {
    if (this.seen[waypoint] === this.mark) return;
    const { waypoints } = this;
    this.seen[waypoint] = this.mark;
    if (waypoints.isTangent(waypoint, waypoints.x[waypoint] - this.fromX, waypoints.y[waypoint] - this.fromY))
      this.found[this.count++] = waypoint;
  }

  /**
   * Takes the cone whose sides were written after the last one's. Cones that parted round a vertex in open floor become
   * one again, or open floor would split them without end.
   */
  private push(current: number, entry: number): void {
    const { sides, cones } = this;
    const at = 4 * cones;
    if (!(sides[at] * sides[at + 3] - sides[at + 1] * sides[at + 2] > 0)) return;
    const other = this.latest[entry];
    if (other > current && other < cones && this.entries[other] === entry)
      for (let side = 0; side <= 2; side += 2) {
        const own = 4 * other + side;
        if (sides[own] !== sides[at + 2 - side] || sides[own + 1] !== sides[at + 3 - side]) continue;
        sides[own] = sides[at + side];
        sides[own + 1] = sides[at + side + 1];
        return;
      }
    // No sound mesh needs so many, but one that folds over itself could pass a cone round for ever.
    if (cones > 64 * this.latest.length) return;
    this.entries[cones] = entry;
    this.latest[entry] = cones;
    if (++this.cones === this.entries.length) this.grow();
  }

  private grow(): void {
    const { entries, sides } = this;
    (this.entries = new Int32Array(2 * entries.length)).set(entries);
    (this.sides = new Float64Array(2 * sides.length)).set(sides);
  }
}
