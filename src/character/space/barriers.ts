import type { Box, Point } from '../../core/geometry.ts';
import { cellsUnder, Terrain } from '../../level/level.ts';
import type { Graph } from '../../nav/graph/graph.ts';
import type { Ground } from '../../nav/graph/ground.ts';
import type { DoorState } from '../../nav/graph/types.ts';
import { canSweep, type Walls } from '../../nav/sweep.ts';
import { compareNearness, type Thing } from '../../rules/thing.ts';
import { clearLine } from '../../sense/sight.ts';

/** The cells of a graph that was baked from a level, as they are now. */
export function groundOf(graph: Graph): Ground {
  return graph.data.ground as Ground;
}

function hasBit(bits: Int32Array, index: number): boolean {
  return (bits[index >> 5] & (1 << index)) !== 0;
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

/** What stops bodies and sight at this moment: the terrain, and things such as doors while they are shut. */
export class Barriers {
  readonly toSight: Walls;
  /** The things that are shut, with the cells of the level that each covers. */
  readonly shut = new Map<Thing, Point[]>();
  private readonly graph: Graph;
  private readonly ground: Ground;
  /** Where each shut thing was when it was shut. */
  private readonly boxes = new Map<Thing, Box>();
  /** The shut things on each cell that has any, and a bit for each such cell, which is far quicker to ask. */
  private readonly covers = new Map<number, Thing[]>();
  private readonly covered: Int32Array;
  private readonly byMask = new Map<number, Walls>();
  private readonly canShut: boolean;
  /** How often something has shut, less the graph's revisions that only opened a door. */
  private shuttings = 0;

  /** `canShut`: whether the game has any kind of thing that can. */
  constructor(graph: Graph, canShut: boolean) {
    this.canShut = canShut;
    this.graph = graph;
    this.ground = groundOf(graph);
    this.covered = new Int32Array(Math.ceil(this.ground.cellCount / 32));
    this.toSight = this.against(Terrain.solid);
  }

  /** Grows whenever a cell may have become blocked. */
  get revision(): number {
    return this.graph.revision + this.shuttings;
  }

  setDoor(id: string, state: DoorState): void {
    const { graph } = this;
    const [before, { revision }] = [graph.doorState(id), graph];
    if (before !== undefined && before !== state) graph.setDoor(id, state);
    if (state === 'open') this.shuttings -= graph.revision - revision;
  }

  /** Shut things, and some terrains. */
  against(mask: number): Walls {
    const walls = this.byMask.get(mask) ?? new CellWalls(this.ground, mask, this.canShut ? this.covered : null);
    this.byMask.set(mask, walls);
    return walls;
  }

  /** Those terrains alone. */
  terrainOnly(mask: number): Walls {
    return new CellWalls(this.ground, mask, null);
  }

  /** The shut things that a body would run into on its way to a point, nearest first. */
  shutOnWay(body: Box, to: Point): Thing[] {
    const met = new Set<Thing | undefined>();
    if (this.shut.size > 0) canSweep({ isSolid: (x, y) => !met.add(this.shutAt(x, y)) }, body, to);
    return [...met].filter((thing) => thing !== undefined).sort((a, b) => compareNearness(body, a, b));
  }

  setShut(thing: Thing, shut: boolean): void {
    const was = this.boxes.get(thing);
    if (was && shut && (was.x !== thing.x || was.y !== thing.y || was.w !== thing.w || was.h !== thing.h))
      this.setShut(thing, false);
    if (shut === this.shut.has(thing)) return;
    if (shut) this.boxes.set(thing, { x: thing.x, y: thing.y, w: thing.w, h: thing.h });
    else this.boxes.delete(thing);
    const cells = this.shut.get(thing) ?? cellsUnder(thing).filter(({ x, y }) => this.indexOf(x, y) >= 0);
    for (const { x, y } of cells) this.cover(this.indexOf(x, y), thing, shut);
    if (shut) this.shuttings++;
    if (shut) this.shut.set(thing, cells);
    else this.shut.delete(thing);
  }

  /** The shut thing on a cell; of several, the one with the lowest id. */
  shutAt(x: number, y: number): Thing | undefined {
    const cell = this.indexOf(x, y);
    return cell >= 0 && hasBit(this.covered, cell) ? this.covers.get(cell)?.[0] : undefined;
  }

  /** A shut door hides what is behind it, but not itself. */
  clearLine(from: Point, to: Point): boolean {
    const { toSight } = this;
    const door = this.shutAt(Math.floor(to.x), Math.floor(to.y));
    return clearLine(
      door ? { isSolid: (x, y) => toSight.isSolid(x, y) && this.shutAt(x, y) !== door } : toSight,
      from,
      to,
    );
  }

  /** The terrain bits at a point; solid off the level. */
  terrainAt({ x, y }: Point): number {
    return this.ground.terrain[this.indexOf(Math.floor(x), Math.floor(y))] ?? Terrain.solid;
  }

  private cover(cell: number, thing: Thing, shut: boolean): void {
    const { covers, covered } = this;
    const things = [...(covers.get(cell) ?? []).filter((other) => other !== thing), ...(shut ? [thing] : [])];
    things.sort((a, b) => (a.id < b.id ? -1 : 1));
    if (things.length > 0) covers.set(cell, things);
    else covers.delete(cell);
    if (hasBit(covered, cell) !== covers.has(cell)) covered[cell >> 5] ^= 1 << cell;
  }

  private indexOf(x: number, y: number): number {
    const { width, height } = this.ground;
    return x >= 0 && y >= 0 && x < width && y < height ? y * width + x : -1;
  }
}
