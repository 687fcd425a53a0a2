import { type MeshPoint, type NavMesh, TOUCH } from './nav-mesh.ts';

const MOST_WALLS = 32;

/** Moves along the surface of a navmesh, which keep to the storey that they start on. They make no garbage. */
export class Surface {
  readonly mesh: NavMesh;
  /** Where the last `slide` ended. */
  x = 0.5;
  y = 0.5;
  /** The polygons that the last query went through, in `queue` up to here. */
  visited = 0;
  readonly queue: Int32Array;
  /** What `findWalls` found: for each, the unit vector that leads straight away from it, and how far off it is. */
  readonly walls = new Float64Array(3 * MOST_WALLS);
  private readonly marks: Int32Array;
  private mark = 0;

  constructor(mesh: NavMesh) {
    this.mesh = mesh;
    this.queue = new Int32Array(mesh.polygonCount);
    this.marks = new Int32Array(mesh.polygonCount);
  }

  /**
   * The polygon in which a straight walk ends, or -1 if a wall stops it. It may run along a wall or graze a corner: it
   * takes every edge that the line touches, not just one way out of each polygon.
   */
  walk(start: number, fromX: number, fromY: number, toX: number, toY: number): number {
    const { mesh, queue, marks } = this;
    const { x, y, firstEdge, twin, polygonOf } = mesh;
    const dx = toX - fromX;
    const dy = toY - fromY;
    const squared = dx * dx + dy * dy;
    const slack = 2 * TOUCH * Math.sqrt(squared);
    const mark = this.begin(start);
    for (let head = 0; head < this.visited; head++) {
      const polygon = queue[head];
      if (mesh.holds(polygon, toX, toY)) return polygon;
      const first = firstEdge[polygon];
      let to = first;
      let toSide = dx * (y[to] - fromY) - dy * (x[to] - fromX);
      for (let edge = firstEdge[polygon + 1] - 1; edge >= first; to = edge--) {
        const side = dx * (y[edge] - fromY) - dy * (x[edge] - fromX);
        const otherSide = toSide;
        toSide = side;
        if ((side > slack && otherSide > slack) || (side < -slack && otherSide < -slack) || twin[edge] < 0) continue;
        const beyond = polygonOf[twin[edge]];
        if (marks[beyond] === mark) continue;
        // The stretch of the line that the edge touches must overlap the walk.
        let low = dx * (x[edge] - fromX) + dy * (y[edge] - fromY);
        let high = dx * (x[to] - fromX) + dy * (y[to] - fromY);
        const isOn = Math.abs(side) <= slack;
        const isOtherOn = Math.abs(otherSide) <= slack;
        if (!isOn && !isOtherOn) low = high = low + ((high - low) * side) / (side - otherSide);
        else if (!isOn) low = high;
        else if (!isOtherOn) high = low;
        const isMet = Math.max(low, high) >= -slack && Math.min(low, high) <= squared + slack;
        // A line that crosses at a shallow angle may do so far from an end that is touching the edge.
        if (!isMet && mesh.squaredGap(edge, fromX, fromY) > 4 * TOUCH * TOUCH) continue;
        marks[beyond] = mark;
        queue[this.visited++] = beyond;
      }
    }
    return -1;
  }

  /** Whether a straight walk leads from one point to another, and not to a floor above or below it. */
  reaches(from: MeshPoint, to: MeshPoint): boolean {
    const end = this.walk(from.polygon, from.x, from.y, to.x, to.y);
    if (end < 0 || end === to.polygon) return end >= 0;
    this.spread(end, to.x, to.y, 2 * TOUCH);
    return this.marks[to.polygon] === this.mark;
  }

  /** Goes as near to a place as the walls allow, sliding along them. Sets `x` and `y`, and gives the polygon there. */
  slide(start: number, fromX: number, fromY: number, toX: number, toY: number): number {
    const { mesh, queue } = this;
    const { x, y, next, firstEdge, twin } = mesh;
    let best = this.walk(start, fromX, fromY, toX, toY);
    this.x = toX;
    this.y = toY;
    if (best >= 0) return best;
    // Every place that is a step forward lies in the circle of which the move is a diameter.
    let least = (toX - fromX) * (toX - fromX) + (toY - fromY) * (toY - fromY);
    this.spread(start, (fromX + toX) / 2, (fromY + toY) / 2, Math.sqrt(least) / 2 + 2 * TOUCH);
    best = start;
    this.x = fromX;
    this.y = fromY;
    for (let head = 0; head < this.visited; head++) {
      const polygon = queue[head];
      if (mesh.holds(polygon, toX, toY)) {
        this.x = toX;
        this.y = toY;
        return polygon;
      }
      for (let edge = firstEdge[polygon]; edge < firstEdge[polygon + 1]; edge++) {
        if (twin[edge] >= 0) continue;
        const share = mesh.shareOf(edge, toX, toY);
        const onX = x[edge] + (x[next[edge]] - x[edge]) * share;
        const onY = y[edge] + (y[next[edge]] - y[edge]) * share;
        const squared = (onX - toX) * (onX - toX) + (onY - toY) * (onY - toY);
        if (squared >= least) continue;
        least = squared;
        best = polygon;
        this.x = onX;
        this.y = onY;
      }
    }
    return best;
  }

  /** Lists the walls within reach of a place, each by its nearest point, and gives how many there are. */
  findWalls(start: number, atX: number, atY: number, reach: number): number {
    const { mesh, queue, walls } = this;
    const { x, y, next, firstEdge, twin, normalX, normalY } = mesh;
    let count = 0;
    this.spread(start, atX, atY, reach);
    for (let head = 0; head < this.visited; head++)
      for (let edge = firstEdge[queue[head]]; edge < firstEdge[queue[head] + 1] && count < MOST_WALLS; edge++) {
        if (twin[edge] >= 0) continue;
        const depth = (atX - x[edge]) * normalX[edge] + (atY - y[edge]) * normalY[edge];
        if (depth < -2 * TOUCH || depth > reach) continue;
        const share = mesh.shareOf(edge, atX, atY);
        const awayX = atX - x[share > 0 ? next[edge] : edge];
        const awayY = atY - y[share > 0 ? next[edge] : edge];
        const toEnd = Math.sqrt(awayX * awayX + awayY * awayY);
        const isFacing = (share > 0 && share < 1) || toEnd <= 2 * TOUCH;
        if (!isFacing && toEnd > reach) continue;
        walls[3 * count] = isFacing ? normalX[edge] : awayX / toEnd;
        walls[3 * count + 1] = isFacing ? normalY[edge] : awayY / toEnd;
        walls[3 * count++ + 2] = isFacing ? Math.max(0, depth) : toEnd;
      }
    return count;
  }

  /** Fills `queue` with the polygons that are joined to one through edges within reach of a place. */
  spread(start: number, x: number, y: number, reach: number): void {
    const { mesh, queue, marks } = this;
    const { firstEdge, twin, polygonOf, normalX, normalY } = mesh;
    const mark = this.begin(start);
    for (let head = 0; head < this.visited; head++)
      for (let edge = firstEdge[queue[head]]; edge < firstEdge[queue[head] + 1]; edge++) {
        if (twin[edge] < 0 || (x - mesh.x[edge]) * normalX[edge] + (y - mesh.y[edge]) * normalY[edge] > reach) continue;
        const beyond = polygonOf[twin[edge]];
        if (marks[beyond] === mark || mesh.squaredGap(edge, x, y) > reach * reach) continue;
        marks[beyond] = mark;
        queue[this.visited++] = beyond;
      }
  }

  private begin(start: number): number {
    if (++this.mark === 0x3fffffff) {
      this.marks.fill(0);
      this.mark = 1;
    }
    this.queue[0] = start;
    this.visited = 1;
    return (this.marks[start] = this.mark);
  }
}
