import type { Point } from '../core/geometry.ts';
import { BLOCKS_WALKING, cellsUnder, type Level, Terrain } from '../level/level.ts';
import type { Walls } from '../nav/sweep.ts';
import type { Thing } from '../rules/thing.ts';
import { clearLine } from '../sense/sight.ts';

/** What stops bodies and sight at this moment: the level's terrain, and things such as doors while they are shut. */
export class Barriers {
  readonly toBodies: Walls = { isSolid: (x, y) => this.stops(x, y, BLOCKS_WALKING) };
  readonly toSight: Walls = { isSolid: (x, y) => this.stops(x, y, Terrain.solid) };
  /** The things that are shut, with the cells of the level that each covers. */
  readonly shut = new Map<Thing, Point[]>();
  private readonly level: Level;
  /** How many shut things cover each cell. */
  private readonly covers: Uint16Array;

  constructor(level: Level) {
    this.level = level;
    this.covers = new Uint16Array(level.terrain.length);
  }

  setShut(thing: Thing, shut: boolean): void {
    if (shut === this.shut.has(thing)) return;
    const cells = this.shut.get(thing) ?? cellsUnder(thing).filter(({ x, y }) => this.indexOf(x, y) >= 0);
    for (const { x, y } of cells) this.covers[this.indexOf(x, y)] += shut ? 1 : -1;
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
    return this.level.terrain[this.indexOf(Math.floor(x), Math.floor(y))] ?? Terrain.solid;
  }

  private stops(x: number, y: number, terrains: number): boolean {
    const cell = this.indexOf(x, y);
    return cell < 0 || (this.level.terrain[cell] & terrains) !== 0 || this.covers[cell] > 0;
  }

  private indexOf(x: number, y: number): number {
    const { width, height } = this.level;
    return x >= 0 && y >= 0 && x < width && y < height ? y * width + x : -1;
  }
}
