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

/** The cells that have some terrains and, unless `covers` is null, those that shut things cover. */
class CellWalls implements Walls {
  private readonly terrain: Uint16Array;
  private readonly width: number;
  private readonly height: number;
  private readonly mask: number;
  private readonly covers: Uint16Array | null;

  constructor({ terrain, width, height }: Ground, mask: number, covers: Uint16Array | null) {
    [this.terrain, this.width, this.height, this.mask, this.covers] = [terrain, width, height, mask, covers];
  }

  isSolid(x: number, y: number): boolean {
    if (!(x >= 0 && y >= 0 && x < this.width && y < this.height)) return true;
    const cell = (y * this.width + x) | 0;
    return (this.terrain[cell] & this.mask) !== 0 || (this.covers !== null && this.covers[cell] > 0);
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
  /** How many shut things cover each cell. */
  private readonly covers: Uint16Array;
  private readonly byMask = new Map<number, Walls>();
  private readonly canShut: boolean;
  /** How often something has shut, less the graph's revisions that only opened a door. */
  private shuttings = 0;

  /** `canShut`: whether the game has any kind of thing that can. */
  constructor(graph: Graph, canShut: boolean) {
    this.canShut = canShut;
    this.graph = graph;
    this.ground = groundOf(graph);
    this.covers = new Uint16Array(this.ground.cellCount);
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
    const walls = this.byMask.get(mask) ?? new CellWalls(this.ground, mask, this.canShut ? this.covers : null);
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
    for (const { x, y } of cells) this.covers[this.indexOf(x, y)] += shut ? 1 : -1;
    if (shut) this.shuttings++;
    if (shut) this.shut.set(thing, cells);
    else this.shut.delete(thing);
  }

  /** The shut thing on a cell; of several, the one with the lowest id. */
  shutAt(x: number, y: number): Thing | undefined {
    if (!(this.covers[this.indexOf(x, y)] > 0)) return undefined;
    let found: Thing | undefined;
    for (const [thing, cells] of this.shut) {
      if ((!found || thing.id < found.id) && cells.some((cell) => cell.x === x && cell.y === y)) found = thing;
    }
    return found;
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

  private indexOf(x: number, y: number): number {
    const { width, height } = this.ground;
    return x >= 0 && y >= 0 && x < width && y < height ? y * width + x : -1;
  }
}
