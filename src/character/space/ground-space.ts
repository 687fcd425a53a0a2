import type { Point } from '../../core/geometry.ts';
import { clamp } from '../../core/maths.ts';
import { groundPrint } from '../../level/fingerprints.ts';
import { BLOCKS_WALKING, type Level } from '../../level/level.ts';
import { findRooms, type Rooms } from '../../level/rooms.ts';
import { CROSSINGS } from '../../nav/graph/ground.ts';
import type { Travel } from '../scenario/travel.ts';
import { BaseSpace } from './base-space.ts';
import { groundOf } from './cell-barriers.ts';

const fingerprints = new WeakMap<Level, string>();

/** What flat levels of squares and of hexes have in common: cells of terrain that can be edited. */
export abstract class GroundSpace extends BaseSpace {
  /** The rooms, with the graph's revision and the walls that had been built or felled when they were found. */
  private known: { rooms: Rooms; revision: number; edits: string } | null = null;

  get fingerprint(): string {
    const { level } = this.scenario;
    if (!fingerprints.has(level)) fingerprints.set(level, groundPrint(level));
    return fingerprints.get(level) as string;
  }

  get hasLinks(): boolean {
    return this.graph.data.edges.length > 0;
  }

  clamp({ x, y }: Point, out: Point = { x: 0.5, y: 0.5 }): Point {
    const { width, height } = this.scenario.level;
    out.x = clamp(x, 0, width - 1e-6);
    out.y = clamp(y, 0, height - 1e-6);
    return out;
  }

  override nameOf(place: Point): string {
    const { x, y } = groundOf(this.graph).tileAt(place);
    return `${x},${y}`;
  }

  rooms(): Rooms {
    const { graph, scenario, known } = this;
    if (known?.revision === graph.revision) return known.rooms;
    const { changed, terrain, plan } = groundOf(graph);
    const isFlipped = (cell: number): boolean =>
      !(terrain[cell] & BLOCKS_WALKING) !== !(plan.terrain[cell] & BLOCKS_WALKING);
    const edits = [...changed].filter(isFlipped).join();
    const doors = scenario.navigation.doors?.map(({ box }) => box);
    const rooms =
      edits === ''
        ? scenario.rooms()
        : edits === known?.edits
          ? known.rooms
          : findRooms({ ...scenario.level, terrain }, doors);
    this.known = { rooms, revision: graph.revision, edits };
    return rooms;
  }

  isUniform({ mask, mindsTerrain }: Travel): boolean {
    const { plan, presentTerrains } = groundOf(this.graph);
    return (
      plan.costs === null &&
      !mindsTerrain &&
      (presentTerrains & CROSSINGS & ~mask) === 0 &&
      this.graph.data.closed.size === 0
    );
  }
}
