import { Barriers } from '../../character/space/barriers.ts';
import type { Box, Point } from '../../core/geometry.ts';
import type { Collider } from '../../nav/collider.ts';
import type { Bodies } from '../../nav/crowd/bodies.ts';
import { EdgeRoom } from '../../nav/crowd/edge-room.ts';
import type { Graph } from '../../nav/graph/graph.ts';
import { middleIn } from '../../nav/mesh/avoided.ts';
import { compareNearness, type Thing } from '../../rules/thing.ts';
import type { Floors } from './floors.ts';
import { MeshCollider } from './mesh-collider.ts';
import { ShutBoxes } from './shut-boxes.ts';

/** A shut thing is this many times as tall as the level's agent, to sight and throws. */
const TALLNESS = 1.4;

/** The barriers of a 3D level, where a shut thing is a box on its storey. A navmesh has no terrains, so masks are alike. */
export class MeshBarriers extends Barriers {
  readonly boxes = new ShutBoxes();
  private readonly walls: MeshCollider;
  private readonly bare: MeshCollider;
  private readonly tall: number;

  constructor(graph: Graph, floors: Floors) {
    super(graph);
    this.walls = new MeshCollider(floors, this.boxes);
    this.bare = new MeshCollider(floors, null);
    this.tall = TALLNESS * floors.data.agent.height;
  }

  against(): Collider {
    return this.walls;
  }

  terrainOnly(): Collider {
    return this.bare;
  }

  roomFor(wallsOf: (row: number) => Collider, bodies: Bodies): EdgeRoom {
    return new EdgeRoom(wallsOf, bodies);
  }

  shutOnWay(body: Box, to: Point): Thing[] {
    return this.walls
      .met(body, to)
      .map(({ thing }) => thing)
      .sort((a, b) => compareNearness(body, a, b));
  }

  /** The share of a ray at which it is in the nearest shut thing that holds neither of its ends; or Infinity. */
  shareToShut(fromX: number, fromY: number, fromZ: number, toX: number, toY: number, toZ: number): number {
    let least = Infinity;
    for (const box of this.boxes.near(fromX, fromY, toX, toY, 0)) {
      const share = middleIn(box, fromX, fromY, toX, toY);
      if (share < 0) continue;
      const above = box.z === undefined ? 0 : fromZ + (toZ - fromZ) * share - box.z;
      if (above < 0 || above > this.tall) continue;
      if (middleIn(box, fromX, fromY, fromX, fromY) < 0 && middleIn(box, toX, toY, toX, toY) < 0)
        least = Math.min(least, share);
    }
    return least;
  }

  protected cover(thing: Thing, box: Box, shut: boolean): void {
    this.boxes.set(thing, box, shut);
  }
}
