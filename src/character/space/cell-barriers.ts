import type { Box, Point } from '../../core/geometry.ts';
import { Terrain } from '../../level/level.ts';
import { CellCollider, type Collider } from '../../nav/collider.ts';
import type { Bodies } from '../../nav/crowd/bodies.ts';
import { CellRoom } from '../../nav/crowd/cell-room.ts';
import type { Graph } from '../../nav/graph/graph.ts';
import type { Ground } from '../../nav/graph/ground.ts';
import { canSweep, type Walls } from '../../nav/sweep.ts';
import { compareNearness, type Thing } from '../../rules/thing.ts';
import { clearLine } from '../../sense/sight.ts';
import { Barriers } from './barriers.ts';
import { hasBit, ShutCells } from './shut-cells.ts';

/** The cells of a graph that was baked from a level, as they are now. */
export function groundOf(graph: Graph): Ground {
  return graph.data.ground as Ground;
}

/** The cells that have some terrains and, unless `covered` is null, those that shut things cover. */
class CellWalls implements Walls {
  private readonly terrain: Int32Array;
  private readonly width: number;
  private readonly height: number;
  private readonly covered: Int32Array | null;

  constructor(ground: Ground, mask: number, covered: Int32Array | null) {
    [this.terrain, this.width, this.height, this.covered] = [ground.flags(mask), ground.width, ground.height, covered];
  }

  isSolid(x: number, y: number): boolean {
    if (!(x >= 0 && y >= 0 && x < this.width && y < this.height)) return true;
    const cell = (y * this.width + x) | 0;
    return hasBit(this.terrain, cell) || (this.covered !== null && hasBit(this.covered, cell));
  }
}

/** The barriers of a square grid, where a shut thing blocks every cell that it covers. */
export class CellBarriers extends Barriers {
  readonly toSight: Walls;
  private readonly ground: Ground;
  private readonly covered: ShutCells;
  private readonly byMask = new Map<number, CellCollider>();
  private readonly canShut: boolean;

  /** `canShut`: whether the game has any kind of thing that can. */
  constructor(graph: Graph, canShut: boolean) {
    super(graph);
    this.canShut = canShut;
    this.ground = groundOf(graph);
    this.covered = new ShutCells(this.ground.cellCount);
    this.toSight = this.against(Terrain.solid).cells;
  }

  against(mask: number): CellCollider {
    const walls =
      this.byMask.get(mask) ??
      new CellCollider(new CellWalls(this.ground, mask, this.canShut ? this.covered.bits : null));
    this.byMask.set(mask, walls);
    return walls;
  }

  terrainOnly(mask: number): CellCollider {
    return new CellCollider(new CellWalls(this.ground, mask, null));
  }

  roomFor(wallsOf: (row: number) => Collider, bodies: Bodies): CellRoom {
    return new CellRoom((row) => (wallsOf(row) as CellCollider).cells, bodies);
  }

  shutOnWay(body: Box, to: Point): Thing[] {
    const met = new Set<Thing | undefined>();
    if (this.shut.size > 0) canSweep({ isSolid: (x, y) => !met.add(this.shutAt(x, y)) }, body, to);
    return [...met].filter((thing) => thing !== undefined).sort((a, b) => compareNearness(body, a, b));
  }

  /** The shut thing on a cell; of several, the one with the lowest id. */
  shutAt(x: number, y: number): Thing | undefined {
    return this.covered.at(this.indexOf(x, y));
  }

  /** A shut door hides what is behind it, but not itself. */
  clearLine(from: Point, to: Point): boolean {
    const door = this.shut.size > 0 ? this.shutAt(Math.floor(to.x), Math.floor(to.y)) : undefined;
    return clearLine(door ? this.allBut(door) : this.toSight, from, to);
  }

  protected cover(thing: Thing, box: Box, shut: boolean): void {
    for (const cell of this.ground.cellsInBox(box)) this.covered.set(cell, thing, shut);
  }

  private allBut(door: Thing): Walls {
    return { isSolid: (x, y) => this.toSight.isSolid(x, y) && this.shutAt(x, y) !== door };
  }

  private indexOf(x: number, y: number): number {
    const { width, height } = this.ground;
    return x >= 0 && y >= 0 && x < width && y < height ? y * width + x : -1;
  }
}
