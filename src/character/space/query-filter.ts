import type { Box, Point } from '../../core/geometry.ts';
import { clamp } from '../../core/maths.ts';
import { cellsUnder } from '../../level/level.ts';
import type { Graph } from '../../nav/graph/graph.ts';
import type { Access, RouteResult, Traveller } from '../../nav/graph/types.ts';
import { canSweep, type Walls } from '../../nav/sweep.ts';
import type { Thing } from '../../rules/thing.ts';
import { groundOf } from './barriers.ts';
import type { Character } from '../tasks/character.ts';
import { canOpen } from '../plugins/doors.ts';
import { isBarred } from '../plugins/planning/tried.ts';
import type { World } from '../world/world.ts';

/** Where one body can go: by its size and abilities, the doors that it can open, and the map that it has. */
export class Ways {
  readonly graph: Graph;
  private readonly world: World;
  private readonly body: Thing;

  /** One who plans goes by what it believes of doors. Others know how they are. */
  private readonly believer: Character | null;

  constructor(world: World, body: Thing, graph = world.graph, believer: Character | null = null) {
    this.believer = believer;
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
    const barred = this.barredDoors();
    for (const door of barred) {
      if (graph.doorState(door.id) !== undefined && world.isAtHome(world.thing(door.id) ?? door))
        access.avoid.doors.push(door.id);
      else access.avoid.boxes.push(door);
    }
    const doors = this.believer ? [...graph.data.doors.keys()] : [...world.barriers.shut.keys()].map(({ id }) => id);
    access.keys = doors.filter((id) => !barred.some((door) => door.id === id));
    return access;
  }

  /** Whether a thing, or a memory of one, blocks the way. */
  seemsShut(thing: Thing): boolean {
    const { world, believer } = this;
    return (
      world.kindOf(thing).blocks?.({ view: believer?.view ?? world, self: thing, target: null, tool: null }) === true
    );
  }

  /** Whether it expects to be able to open a door on its way. */
  mayOpen(door: Thing): boolean {
    const { world, body, believer } = this;
    if (!believer) return canOpen(world, body, door);
    const action = world.openingAction(door);
    const doing = { view: believer.view, self: body, target: believer.view.thing(door.id), tool: null };
    if (!action || !world.kindOf(body).can.includes(action.name) || isBarred(believer, action.name, door.id, null))
      return false;
    return (
      !doing.target || [...action.requires, ...action.verify].every((check) => check.isGuess || check.holds(doing))
    );
  }

  /** A place off the level counts as the nearest on it. */
  onLevel({ x, y }: Point): Point {
    const { width, height } = this.world.scenario.level;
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
    for (const door of this.barredDoors()) for (const { x, y } of cellsUnder(door)) barred.add(y * width + x);
    const stops = (cell: number): boolean => (terrain[cell] & stoppers) !== 0 || (barred.size > 0 && barred.has(cell));
    return { isSolid: (x, y) => x < 0 || y < 0 || x >= width || y >= height || stops(y * width + x) };
  }

  private barredDoors(): Thing[] {
    const { world, believer } = this;
    const known = believer && [...believer.memory.all()].filter((thing) => this.seemsShut(thing));
    return (known?.sort((a, b) => (a.id < b.id ? -1 : 1)) ?? [...world.barriers.shut.keys()]).filter(
      (door) => !this.mayOpen(door),
    );
  }
}
