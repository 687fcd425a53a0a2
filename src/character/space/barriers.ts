import type { Point } from '../../core/geometry.ts';
import { BLOCKS_WALKING, cellsUnder, Terrain } from '../../level/level.ts';
import type { Graph } from '../../nav/graph/graph.ts';
import type { GraphData } from '../../nav/graph/graph-data.ts';
import type { Ground } from '../../nav/graph/ground.ts';
import type { Walls } from '../../nav/sweep.ts';
import type { Thing } from '../../rules/thing.ts';
import { clearLine } from '../../sense/sight.ts';

/** The terrains that a body with some abilities cannot simply move onto. */
export function stoppersFor(abilities: readonly string[]): number {
  if (abilities.includes('fly')) return Terrain.solid;
  return (
    BLOCKS_WALKING |
    (abilities.includes('swim') ? 0 : Terrain.water) |
    (abilities.includes('ladder') ? 0 : Terrain.ladder)
  );
}

/** The cells of a graph that was baked from a level, as they are now. */
export function groundOf(graph: Graph): Ground {
  return graph.data.ground as Ground;
}

/** What stops bodies and sight at this moment: the terrain, and things such as doors while they are shut. */
export class Barriers {
  readonly toSight: Walls;
  /** The things that are shut, with the cells of the level that each covers. */
  readonly shut = new Map<Thing, Point[]>();
  private readonly data: GraphData;
  private readonly ground: Ground;
  /** How many shut things cover each cell. */
  private readonly covers: Uint16Array;
  private readonly byStoppers = new Map<number, Walls>();
  private shuttings = 0;

  constructor(graph: Graph) {
    this.data = graph.data;
    this.ground = groundOf(graph);
    this.covers = new Uint16Array(this.ground.cellCount);
    this.toSight = this.against(Terrain.solid);
  }

  /** Grows whenever a cell may have become blocked. */
  get revision(): number {
    return this.data.revisions + this.shuttings;
  }

  /** Shut things, and some terrains. */
  against(stoppers: number): Walls {
    const {
      covers,
      ground: { terrain, width, height },
    } = this;
    const walls = this.byStoppers.get(stoppers) ?? {
      isSolid: (x, y) => {
        if (!(x >= 0 && y >= 0 && x < width && y < height)) return true;
        const cell = (y * width + x) | 0;
        return (terrain[cell] & stoppers) !== 0 || (this.shut.size > 0 && covers[cell] > 0);
      },
    };
    this.byStoppers.set(stoppers, walls);
    return walls;
  }

  setShut(thing: Thing, shut: boolean): void {
    if (shut === this.shut.has(thing)) return;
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
