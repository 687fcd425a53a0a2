import type { Cast } from '../../character/cast/cast.ts';
import type { KindDefinition } from '../../character/cast/compile/schema.ts';
import { BoxIndex } from '../../core/box-index.ts';
import { type Box, gap, norm, type Point } from '../../core/geometry.ts';
import { cellsUnder } from '../../level/level.ts';
import { USUAL_RUN_SPEED } from '../../nav/platform/physics.ts';
import { Cursor, sourceFromData } from '../../rules/cursor.ts';
import { inherit } from '../../rules/inherit.ts';
import { speedOf } from '../bodies.ts';

/** A thing as a player sees it, in cells. */
export interface Body extends Box {
  readonly id: string;
  readonly kind: string;
  /** Its kind as written, with what that inherits. */
  readonly traits: KindDefinition;
  /** In cells a second; sideways, for one seen from the side. */
  topSpeed: number;
  /** Its longer side. */
  size: number;
  /** Its move in the latest tick. */
  dx: number;
  dy: number;
  action: string | null;
  isHeld: boolean;
  /** What it plays while it is carried along a link, over whatever lies under it. */
  crossing: string | null;
  /** The tick on which it appeared, or was last moved further than it could have gone. */
  placedAt: number;
  /** The tick of its latest action that worked, or of its latest words. */
  actedAt: number;
  seenAt: number;
}

export interface Fault {
  /** What the body does, as the rest of a sentence that starts with its id. */
  does: string;
  other?: Body;
}

/** Gives a function to call after each tick, which says when one body has shown a fault. */
export type Detector = (body: Body, scene: Scene) => () => Fault | undefined;

function topSpeedOf({ id, traits: { physics, speed } }: Body, cast: Cast): number {
  if (physics === undefined) return speedOf(cast, id);
  const runSpeed = (typeof physics === 'object' && physics.runSpeed) || USUAL_RUN_SPEED;
  return speed === undefined ? runSpeed : Math.min(runSpeed, speedOf(cast, id));
}

/** A cast from outside, tick by tick. */
export class Scene {
  readonly cast: Cast;
  readonly hz: number;
  readonly bodies = new Map<string, Body>();
  solids = new BoxIndex<Body>([]);
  lifts = new BoxIndex<Body>([]);
  private doors = new BoxIndex<Body>([]);
  private readonly kinds: Record<string, KindDefinition>;
  /** The ways that keep to the rules of the ground. */
  private readonly plainWays: string[];
  /** The doors that were asked about on this tick. */
  private readonly shut = new Map<Body, boolean>();

  constructor(cast: Cast) {
    this.cast = cast;
    this.hz = cast.scenario.hz;
    const hasDoorLink = cast.scenario.level.objects.some(
      ({ type, shape }) => /^door$/i.test(type) && shape === 'polyline',
    );
    this.plainWays = ['swim', 'fly', ...(hasDoorLink ? [] : ['door'])];
    this.kinds = inherit(cast.scenario.definition.kinds ?? {}, new Cursor(sourceFromData(null)));
  }

  get tick(): number {
    return this.cast.tick;
  }

  /** So many seconds in ticks, but at least `fewest`, since at a low rate things take ticks and not time. */
  ticksIn(seconds: number, fewest: number): number {
    return Math.max(fewest, Math.round(seconds * this.hz));
  }

  update(): void {
    const { cast, bodies, tick } = this;
    const { frame } = cast.scenario;
    const [solids, lifts, doors]: Body[][] = [[], [], []];
    for (const entity of cast.entities()) {
      const { x, y, z } = frame.toCells(entity);
      const known = bodies.get(entity.id);
      const body = known?.kind === entity.kind ? known : this.add(entity.id, entity.kind, x, y);
      body.dx = x - body.x;
      body.dy = y - body.y;
      body.x = x;
      body.y = y;
      if (z !== undefined) body.z = z;
      body.w = entity.w / frame.cellWidth;
      body.h = entity.h / frame.cellHeight;
      body.size = Math.max(body.w, body.h);
      body.action = entity.action;
      body.isHeld = Boolean(entity.attributes.holder);
      body.seenAt = tick;
      body.topSpeed = topSpeedOf(body, cast);
      if (body.action !== body.crossing) body.crossing = null;
      const stride = isSideOn(body) ? Math.abs(body.dx) : norm(body.dx, body.dy);
      if (body.isHeld || stride > (2 * body.topSpeed) / this.hz + body.size / 2) body.placedAt = tick;
      if (body.traits.solid && !body.isHeld) solids.push(body);
      if (body.traits.lift) lifts.push(body);
      if (body.traits.blocks !== undefined) doors.push(body);
    }
    for (const body of bodies.values()) if (body.seenAt !== tick) bodies.delete(body.id);
    for (const event of cast.events) {
      const body = 'by' in event ? bodies.get(event.by) : undefined;
      if (body && (event.type === 'say' || (event.type === 'action' && event.ok))) body.actedAt = tick;
      if (body && event.type === 'cross' && !this.plainWays.includes(event.way)) body.crossing = event.animation;
    }
    [this.solids, this.lifts, this.doors] = [solids, lifts, doors].map((some) => new BoxIndex(some));
    this.shut.clear();
  }

  /** Whether a box overlaps any of some terrains, as the level now is. Off the level there are none. */
  meetsTerrain(box: Box, terrains: readonly string[]): boolean {
    const { graph, scenario, runtime } = this.cast;
    const { cells, barriers } = runtime.world.space;
    if (cells.shape !== 'square') {
      const mask = terrains.reduce((bits, name) => bits | (1 << scenario.level.terrainNames.indexOf(name)), 0);
      return !barriers.terrainOnly(mask).isClear(box, box);
    }
    const { width, height } = scenario.level;
    const isOnLevel = ({ x, y }: Point): boolean => x >= 0 && y >= 0 && x < width && y < height;
    return cellsUnder(box).some(
      (cell) => isOnLevel(cell) && terrains.some((name) => graph.attribute(cell.y * width + cell.x, name) === true),
    );
  }

  /** Whether a body can go straight to a place in 3D, where a box round the whole way would count as a wider body. */
  canWalk(body: Box, to: Point): boolean {
    return this.cast.runtime.world.space.barriers.terrainOnly(0).isClear(body, to);
  }

  /** A thing that blocks the way now and overlaps a box, other than `except`. */
  shutDoorAt(box: Box, except: Body): Body | undefined {
    const { cells, barriers } = this.cast.runtime.world.space;
    const overlaps = (door: Body): boolean =>
      cells.shape === 'hex' ? barriers.shutOnWay(box, box).some(({ id }) => id === door.id) : gap(box, door) < -1e-6;
    return this.doors.near(box).find((door) => door !== except && overlaps(door) && this.isShut(door));
  }

  private isShut(door: Body): boolean {
    const isShut = this.shut.get(door) ?? this.cast.evaluate(String(door.traits.blocks), door.id) === true;
    this.shut.set(door, isShut);
    return isShut;
  }

  private add(id: string, kind: string, x: number, y: number): Body {
    const traits = this.kinds[kind];
    const body: Body = {
      id,
      kind,
      traits,
      topSpeed: 0,
      x,
      y,
      w: 0,
      h: 0,
      size: 0,
      dx: 0,
      dy: 0,
      action: null,
      isHeld: false,
      crossing: null,
      placedAt: this.tick,
      actedAt: -1,
      seenAt: this.tick,
    };
    this.bodies.set(id, body);
    return body;
  }
}

export function isSideOn({ traits }: Body): boolean {
  return traits.physics !== undefined;
}
