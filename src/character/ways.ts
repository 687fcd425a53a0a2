import type { Box, Point } from '../core/geometry.ts';
import { clamp } from '../core/maths.ts';
import type { Graph } from '../nav/graph/graph.ts';
import type { Access, RouteResult, Traveller } from '../nav/graph/types.ts';
import { canSweep, type Walls } from '../nav/sweep.ts';
import type { Thing } from '../rules/thing.ts';
import { groundOf } from './barriers.ts';
import { canOpen } from './doors.ts';
import type { World } from './world.ts';

/** Where one body can go: by its size and abilities, the doors that it can open, and the map that it has. */
export class Ways {
  readonly graph: Graph;
  private readonly world: World;
  private readonly body: Thing;

  constructor(world: World, body: Thing, graph = world.graph) {
    this.world = world;
    this.body = body;
    this.graph = graph;
  }

  traveller(): Traveller {
    const { abilities, bias } = this.world.travelOf(this.body);
    return { size: Math.max(this.body.w, this.body.h), abilities, bias };
  }

  /** `boxes` are more things to keep clear of. */
  access(boxes: readonly Box[] = []): Access {
    const { world, graph } = this;
    const access = { keys: [] as string[], avoid: { doors: [] as string[], boxes: [...boxes] } };
    for (const door of world.barriers.shut.keys()) {
      const isEdge = graph.doorState(door.id) !== undefined && world.isAtHome(door);
      if (canOpen(world, this.body, door)) access.keys.push(door.id);
      else if (isEdge) access.avoid.doors.push(door.id);
      else access.avoid.boxes.push(door);
    }
    return access;
  }

  /** A place off the level counts as the nearest on it. */
  onLevel({ x, y }: Point): Point {
    const { width, height } = groundOf(this.graph);
    return { x: clamp(x, 0, width - 1e-6), y: clamp(y, 0, height - 1e-6) };
  }

  routeTo(goal: Point): RouteResult {
    return this.graph.find(this.onLevel(this.body), this.onLevel(goal), this.traveller(), this.access());
  }

  /** What stops it from reaching a goal, as a phrase; undefined if nothing does. It costs a search of the level. */
  explain(goal: Point): string | undefined {
    return this.graph.explain(this.onLevel(this.body), this.onLevel(goal), this.traveller(), this.access())?.text;
  }

  /** Whether going straight to a point would cross other ground than it stands on, which may cost it more. */
  isDearerTowards(to: Point): boolean {
    const { plan, terrain, width } = groundOf(this.graph);
    const own = Math.floor(this.body.y) * width + Math.floor(this.body.x);
    const differs = (cell: number): boolean =>
      terrain[cell] !== terrain[own] || plan.costs?.[cell] !== plan.costs?.[own];
    return !canSweep({ isSolid: (x, y) => differs(y * width + x) }, this.body, to);
  }

  /** The cells that it cannot simply move onto, even after opening a door. */
  walls(): Walls {
    const { world, body } = this;
    const { stoppers } = world.travelOf(body);
    const { terrain, width, height } = groundOf(this.graph);
    const barred = new Set<number>();
    for (const [door, cells] of world.barriers.shut) {
      if (!canOpen(world, body, door)) for (const { x, y } of cells) barred.add(y * width + x);
    }
    const stops = (cell: number): boolean => (terrain[cell] & stoppers) !== 0 || (barred.size > 0 && barred.has(cell));
    return { isSolid: (x, y) => x < 0 || y < 0 || x >= width || y >= height || stops(y * width + x) };
  }
}
