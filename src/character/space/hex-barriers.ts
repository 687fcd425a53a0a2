import type { Box, Point } from '../../core/geometry.ts';
import { Terrain } from '../../level/level.ts';
import type { Collider } from '../../nav/collider.ts';
import type { Bodies } from '../../nav/crowd/bodies.ts';
import { EdgeRoom } from '../../nav/crowd/edge-room.ts';
import type { Graph } from '../../nav/graph/graph.ts';
import type { HexGround } from '../../nav/graph/hex-ground.ts';
import { HexCollider } from '../../nav/hex/hex-collider.ts';
import type { HexWalls } from '../../nav/hex/hex-sweep.ts';
import { compareNearness, type Thing } from '../../rules/thing.ts';
import { Barriers } from './barriers.ts';
import { hasBit, ShutCells } from './shut-cells.ts';

/** A ray has a little width, so that one which grazes a wall is not clear, whatever the rounding. */
const RAY_RADIUS = 1e-6;

/** The hexes that have some terrains and, unless `covered` is null, those that shut things cover. */
class TerrainHexes implements HexWalls {
  private readonly terrain: Int32Array;
  private readonly covered: Int32Array | null;

  constructor(terrain: Int32Array, covered: Int32Array | null) {
    this.terrain = terrain;
    this.covered = covered;
  }

  isSolid(cell: number): boolean {
    return hasBit(this.terrain, cell) || (this.covered !== null && hasBit(this.covered, cell));
  }
}

/** The barriers of a hex map, where a shut thing blocks each hex that it fills. */
export class HexBarriers extends Barriers {
  readonly toSight: HexWalls;
  private readonly ground: HexGround;
  private readonly covered: ShutCells;
  private readonly byMask = new Map<number, HexCollider>();

  constructor(graph: Graph, ground: HexGround) {
    super(graph);
    this.ground = ground;
    this.covered = new ShutCells(ground.cellCount);
    this.toSight = this.against(Terrain.solid).walls;
  }

  against(mask: number): HexCollider {
    const collider = this.byMask.get(mask) ?? this.colliderOf(mask, this.covered.bits);
    this.byMask.set(mask, collider);
    return collider;
  }

  terrainOnly(mask: number): HexCollider {
    return this.colliderOf(mask, null);
  }

  roomFor(wallsOf: (row: number) => Collider, bodies: Bodies): EdgeRoom {
    return new EdgeRoom(wallsOf, bodies);
  }

  shutOnWay(body: Box, to: Point): Thing[] {
    if (this.shut.size === 0) return [];
    const { covered, ground } = this;
    const near = new Set<Thing | undefined>();
    new HexCollider(ground.sweep, { isSolid: (cell) => !near.add(covered.at(cell)) }).isClear(body, to);
    return [...near]
      .filter((thing) => thing !== undefined)
      .filter(
        (thing) => !new HexCollider(ground.sweep, { isSolid: (cell) => covered.at(cell) === thing }).isClear(body, to),
      )
      .sort((a, b) => compareNearness(body, a, b));
  }

  /** A shut door hides what is behind it, but not itself. */
  clearLine(from: Point, to: Point): boolean {
    const { toSight, covered, ground } = this;
    const door = this.shut.size > 0 ? covered.at(ground.cellAt(to)) : undefined;
    const walls = door ? { isSolid: (cell: number) => toSight.isSolid(cell) && covered.at(cell) !== door } : toSight;
    return ground.sweep.isClear(walls, from, to, RAY_RADIUS);
  }

  /** Whether a line reaches a hex, which may itself be a wall. */
  showsHex(from: Point, cell: number): boolean {
    const { toSight, ground } = this;
    const walls = { isSolid: (other: number) => other !== cell && toSight.isSolid(other) };
    const centre = ground.positionOf(cell, 0.5);
    if (!toSight.isSolid(cell)) return ground.sweep.isClear(toSight, from, centre, RAY_RADIUS);
    // A wall shows any of the sides that it turns to the eye.
    return ground.hexes.directions.some(({ x, y }) => {
      const side = { x: centre.x + x / 2, y: centre.y + y / 2 };
      return (from.x - side.x) * x + (from.y - side.y) * y > 0 && ground.sweep.isClear(walls, from, side, RAY_RADIUS);
    });
  }

  protected cover(thing: Thing, box: Box, shut: boolean): void {
    for (const cell of this.ground.cellsInBox(box)) this.covered.set(cell, thing, shut);
  }

  private colliderOf(mask: number, covered: Int32Array | null): HexCollider {
    return new HexCollider(this.ground.sweep, new TerrainHexes(this.ground.flags(mask), covered));
  }
}
