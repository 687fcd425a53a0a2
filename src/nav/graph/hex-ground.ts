import type { Box, Point } from '../../core/geometry.ts';
import { HexLayout, type Stagger } from '../../level/hex-layout.ts';
import { Terrain } from '../../level/level.ts';
import { hexRadius, HexSweep, type HexWalls } from '../hex/hex-sweep.ts';
import { EDGES_PER_CELL, FIRST_LEAP, Ground, type GroundPlan } from './ground.ts';

/** The axial steps from a point's cell to each of the hexes under a body of some span. */
function shapeOf(span: number): [dq: number, dr: number][] {
  const [long, short] = [span >> 1, (span - 1) >> 1];
  const steps: [number, number][] = [];
  for (let dq = -short; dq <= long; dq++) {
    for (let dr = -long; dr <= short; dr++) if (dq + dr <= long && dq + dr >= -short) steps.push([dq, dr]);
  }
  return steps;
}

/**
 * A level's hexes as points of a graph. Each owns the edges in its first three directions.
 *
 * A body needs a patch of hexes as many across as its span: 1, 3, 7, 12 and so on. When the span is even, it stands on
 * a corner of its point's hex.
 */
export class HexGround extends Ground {
  override readonly hexes: HexLayout;
  override readonly extent: Point;
  readonly sweep: HexSweep;
  private readonly corner: Point;
  private readonly shapes = new Map<number, [dq: number, dr: number][]>();

  constructor(plan: GroundPlan, stagger: Stagger) {
    super(plan);
    this.hexes = new HexLayout(stagger);
    this.extent = this.hexes.extent;
    this.sweep = new HexSweep(this.hexes);
    const [first, , , , , last] = this.hexes.directions;
    this.corner = { x: (first.x + last.x) / 3, y: (first.y + last.y) / 3 };
  }

  override positionOf(cell: number, inset: number): Required<Point> {
    const { hexes, width, corner } = this;
    const y = (cell / width) | 0;
    const x = cell - y * width;
    const share = inset === 0 ? 1 : 0;
    return { x: hexes.centreX(x, y) + share * corner.x, y: hexes.centreY(x, y) + share * corner.y, z: 0 };
  }

  override cellAt({ x, y }: Point): number {
    return this.hexes.indexAt(x, y);
  }

  override tileAt(point: Point): Point {
    return this.hexes.cellAt(point);
  }

  override cellsInBox(box: Box): number[] {
    return this.hexes.indicesUnder(box);
  }

  /** The points whose positions are within `dx` and `dy` of a place, in rising order. */
  pointsNear({ x, y }: Point, inset: number, dx: number, dy = dx): number[] {
    const share = inset === 0 ? 1 : 0;
    return this.hexes.indicesNear({ x: x - share * this.corner.x, y: y - share * this.corner.y }, dx, dy);
  }

  override canSweep(isSolid: HexWalls['isSolid'], box: Box, to: Point): boolean {
    return this.sweep.isClear({ isSolid }, box, to, hexRadius(box.w));
  }

  /** -1 for each that is off the map. */
  override cellsUnder(point: number, span: number): number[] {
    let shape = this.shapes.get(span);
    if (shape === undefined) this.shapes.set(span, (shape = shapeOf(span)));
    return shape.map(([dq, dr]) => this.hexes.offset(point, dq, dr));
  }

  override costUnder(point: number, span: number): number {
    const { costs } = this.plan;
    if (costs === null) return 1;
    return span === 1 ? costs[point] : Math.max(...this.cellsUnder(point, span).map((cell) => costs[cell]));
  }

  override edgeBetween(a: number, b: number, leap: boolean): number {
    const way = this.hexes.wayBetween(a, b);
    return (way < 3 ? a : b) * EDGES_PER_CELL + (leap ? FIRST_LEAP : 0) + (way % 3);
  }

  override isDiagonal(): boolean {
    return false;
  }

  override cellsOfEdge(edge: number): [number, number] {
    const cell = Math.floor(edge / EDGES_PER_CELL);
    return [cell, this.hexes.neighbour(cell, edge % FIRST_LEAP)];
  }

  override firstTowards(from: number, to: number): number {
    return this.hexes.neighbour(from, this.hexes.wayBetween(from, to));
  }

  /** The largest span, up to `most`, that no wall stops from standing at a point. */
  widestAt(point: number, most: number): number {
    const isOpen = (cell: number): boolean => cell >= 0 && !(this.terrain[cell] & Terrain.solid);
    let span = 0;
    while (span < most && this.cellsUnder(point, span + 1).every(isOpen)) span++;
    return span;
  }

  protected override gather(
    footprints: Int32Array,
    span: number,
    left: number,
    top: number,
    right: number,
    bottom: number,
  ): void {
    const { width, height } = this;
    if (span > width + height) return void footprints.fill(Terrain.solid);
    const bitsOf = (cell: number): number => (cell < 0 ? Terrain.solid : this.bitsAt(cell % width, (cell / width) | 0));
    for (let y = top; y <= bottom; y++) {
      for (let x = left, point = y * width + left; x <= right; x++, point++) {
        let bits = this.bitsAt(x, y);
        if (span > 1) for (const cell of this.cellsUnder(point, span)) bits |= bitsOf(cell);
        footprints[point] = bits;
      }
    }
  }
}

export function createGround(plan: GroundPlan): Ground {
  return plan.hexes ? new HexGround(plan, plan.hexes) : new Ground(plan);
}
