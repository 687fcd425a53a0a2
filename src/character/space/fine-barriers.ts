import { type Box, type MutableBox, type Point } from '../../core/geometry.ts';
import { Terrain } from '../../level/level.ts';
import type { Collider } from '../../nav/collider.ts';
import type { Bodies } from '../../nav/crowd/bodies.ts';
import { FineRoom } from '../../nav/crowd/fine-room.ts';
import { type FineGraph, scaleBox, scalePoint } from '../../nav/graph/fine-graph.ts';
import type { Graph } from '../../nav/graph/graph.ts';
import { canSweep, slide, type Walls } from '../../nav/sweep.ts';
import { compareNearness, type Thing } from '../../rules/thing.ts';
import { clearLine } from '../../sense/sight.ts';
import { Barriers } from './barriers.ts';
import { groundOf } from './cell-barriers.ts';
import { hasBit, ShutCells } from './shut-cells.ts';

/** Boxes, in tiles, among the smaller cells of a subdivided level. */
export class FineCollider implements Collider {
  private readonly fine: FineGraph;
  private readonly walls: Walls;

  constructor(fine: FineGraph, mask: number, covered: Int32Array | null) {
    const ground = groundOf(fine.graph);
    const { width, height } = ground;
    const terrain = ground.flags(mask);
    this.fine = fine;
    this.walls = {
      isSolid(x, y) {
        if (!(x >= 0 && y >= 0 && x < width && y < height)) return true;
        return hasBit(terrain, y * width + x) || (covered !== null && hasBit(covered, y * width + x));
      },
    };
  }

  /** The smaller cells as they now are. */
  get cells(): Walls {
    void this.fine.graph;
    return this.walls;
  }

  isClear(body: Box, to: Point): boolean {
    const { by } = this.fine;
    return canSweep(this.cells, scaleBox(body, by), scalePoint(to, by));
  }

  isClearBox(body: MutableBox, to: MutableBox): boolean {
    return this.isClear(body, to);
  }

  slide(body: Box, dx: number, dy: number): Point {
    if (this.isClear(body, { x: body.x + dx, y: body.y + dy })) return { x: body.x + dx, y: body.y + dy };
    const { by } = this.fine;
    const { x, y } = slide(this.cells, scaleBox(body, by), dx * by, dy * by);
    return { x: x / by, y: y / by };
  }
}

/** The barriers of a subdivided level, where a shut thing blocks each of the smaller cells that it covers. */
export class FineBarriers extends Barriers {
  private readonly fine: FineGraph;
  private readonly covered: ShutCells;
  private readonly byMask = new Map<number, FineCollider>();

  constructor(graph: Graph, fine: FineGraph) {
    super(graph);
    this.fine = fine;
    this.covered = new ShutCells(groundOf(fine.graph).cellCount);
  }

  /** How many of the smaller cells there are along a tile's side. */
  get by(): number {
    return this.fine.by;
  }

  /** In the smaller cells. */
  get toSight(): Walls {
    return this.against(Terrain.solid).cells;
  }

  against(mask: number): FineCollider {
    const collider = this.byMask.get(mask) ?? new FineCollider(this.fine, mask, this.covered.bits);
    this.byMask.set(mask, collider);
    return collider;
  }

  terrainOnly(mask: number): FineCollider {
    return new FineCollider(this.fine, mask, null);
  }

  roomFor(wallsOf: (row: number) => Collider, bodies: Bodies): FineRoom {
    return new FineRoom((row) => (wallsOf(row) as FineCollider).cells, bodies, this.by);
  }

  shutOnWay(body: Box, to: Point): Thing[] {
    const { by } = this.fine;
    const met = new Set<Thing | undefined>();
    if (this.shut.size > 0)
      canSweep({ isSolid: (x, y) => !met.add(this.shutAt(x, y)) }, scaleBox(body, by), scalePoint(to, by));
    return [...met].filter((thing) => thing !== undefined).sort((a, b) => compareNearness(body, a, b));
  }

  /** A shut door hides what is behind it, but not itself. */
  clearLine(from: Point, to: Point): boolean {
    const { toSight, fine } = this;
    const end = scalePoint(to, fine.by);
    const door = this.shutAt(Math.floor(end.x), Math.floor(end.y));
    const walls: Walls = door ? { isSolid: (x, y) => toSight.isSolid(x, y) && this.shutAt(x, y) !== door } : toSight;
    return clearLine(walls, scalePoint(from, fine.by), end);
  }

  protected cover(thing: Thing, box: Box, shut: boolean): void {
    for (const cell of groundOf(this.fine.graph).cellsInBox(scaleBox(box, this.fine.by)))
      this.covered.set(cell, thing, shut);
  }

  private shutAt(x: number, y: number): Thing | undefined {
    const { width, height } = groundOf(this.fine.graph);
    return this.covered.at(x >= 0 && y >= 0 && x < width && y < height ? y * width + x : -1);
  }
}
