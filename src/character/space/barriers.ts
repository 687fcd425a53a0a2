import { type Box, boxOf, type Point } from '../../core/geometry.ts';
import type { Collider } from '../../nav/collider.ts';
import type { Bodies } from '../../nav/crowd/bodies.ts';
import type { WallRoom } from '../../nav/crowd/wall-room.ts';
import type { Graph } from '../../nav/graph/graph.ts';
import type { DoorState } from '../../nav/graph/types.ts';
import type { Thing } from '../../rules/thing.ts';

/** What stops bodies at this moment: the terrain, and things such as doors while they are shut. */
export abstract class Barriers {
  /** The things that are shut, with where each was when it was shut. */
  readonly shut = new Map<Thing, Box>();
  protected readonly graph: Graph;
  /** How often something has shut, less the graph's revisions that only opened a door. */
  private shuttings = 0;

  constructor(graph: Graph) {
    this.graph = graph;
  }

  /** Grows whenever a way may have become blocked. */
  get revision(): number {
    return this.graph.revision + this.shuttings;
  }

  setDoor(id: string, state: DoorState): void {
    const { graph } = this;
    const [before, { revision }] = [graph.doorState(id), graph];
    if (before !== undefined && before !== state) graph.setDoor(id, state);
    if (state === 'open') this.shuttings -= graph.revision - revision;
  }

  setShut(thing: Thing, shut: boolean): void {
    const was = this.shut.get(thing);
    const isSame =
      was?.x === thing.x && was.y === thing.y && was.z === thing.z && was.w === thing.w && was.h === thing.h;
    if (was && shut && isSame) return;
    if (was) {
      this.shut.delete(thing);
      this.cover(thing, was, false);
    }
    if (!shut) return;
    const box = boxOf(thing);
    this.shut.set(thing, box);
    this.shuttings++;
    this.cover(thing, box, true);
  }

  /** Shut things, and some terrains. It follows every later change. */
  abstract against(mask: number): Collider;
  /** Those terrains alone. */
  abstract terrainOnly(mask: number): Collider;
  /** Tells local avoidance of the walls near each body. `wallsOf` gives a row's collider, which `against` made. */
  abstract roomFor(wallsOf: (row: number) => Collider, bodies: Bodies): WallRoom;
  /** The shut things that a body would run into on its way to a point, nearest first. */
  abstract shutOnWay(body: Box, to: Point): Thing[];
  /** A thing has come to block a box, or has ceased to. */
  protected abstract cover(thing: Thing, box: Box, shut: boolean): void;
}
