import { distance, placeOf, planDistance, type Point } from '../../../core/geometry.ts';
import { shareAlong } from '../../../core/maths.ts';
import type { Shape } from '../../../core/shapes.ts';
import type { Kind } from '../../../rules/rules.ts';
import { setVector, type Thing } from '../../../rules/thing.ts';
import type { Runtime } from '../../tasks/character.ts';
import { perform } from '../../tasks/actions/perform.ts';
import { along, distanceToSegment, radiusOf, towards } from './geometry.ts';
import type { Teams } from './teams.ts';

export interface ProjectileKind {
  range: number;
  does: string;
}

export interface Flight {
  id: string;
  /** Who sent it, and the team that it passes through. */
  by: string;
  team: string | null;
  way: Point;
  speed: number;
  /** In cells. */
  left: number;
}

const USUAL_SIZE = 0.25;

/** What aimed actions have sent, while it flies in a straight line. */
export class Projectiles {
  flights: Flight[] = [];
  private readonly runtime: Runtime;
  private readonly kinds: ReadonlyMap<string, ProjectileKind>;
  private readonly teams: Teams;

  constructor(runtime: Runtime, kinds: ReadonlyMap<string, ProjectileKind>, teams: Teams) {
    [this.runtime, this.kinds, this.teams] = [runtime, kinds, teams];
  }

  /** `hasSize` is whether its kind gives one. */
  send(shooter: Thing, kind: string, aim: Point, speed: number, hasSize: boolean): void {
    const { runtime } = this;
    const { size, attributes } = runtime.world.rules.kinds.get(kind) as Kind;
    const box = { ...placeOf(shooter), w: USUAL_SIZE, h: USUAL_SIZE, ...(hasSize && size) };
    const thing = runtime.add(kind, box, attributes);
    const way = towards(shooter, aim, shooter.facing);
    if (shooter.z !== undefined) way.z = ((aim.z ?? shooter.z) - shooter.z) / (planDistance(shooter, aim) || 1);
    setVector(thing.facing, way.x, way.y);
    const left = this.kinds.get(kind)?.range ?? 0;
    this.flights.push({ id: thing.id, by: shooter.id, team: this.teams.of(shooter) ?? null, way, speed, left });
  }

  fly(): void {
    if (this.flights.length === 0) return;
    const { runtime } = this;
    const { world } = runtime;
    for (const flight of this.flights) {
      const thing = world.thing(flight.id);
      if (!thing) continue;
      const step = Math.min(flight.left, flight.speed * world.dt);
      const [from, to] = [placeOf(thing), along(thing, flight.way, step)];
      const does = this.kinds.get(thing.kind)?.does ?? '';
      const victim = this.firstHit(flight, thing, to, does);
      const end = victim ? along(from, flight.way, step * shareAlong(from, to, victim)) : to;
      const isStopped = !world.clearLine(from, end);
      flight.left -= step;
      if (!isStopped) world.place(thing, { ...end, w: thing.w, h: thing.h });
      setVector(thing.velocity, flight.way.x * flight.speed, flight.way.y * flight.speed);
      if (victim && !isStopped) perform(runtime, { type: 'use', id: thing.id, action: does, target: victim.id });
      if (victim || isStopped || flight.left <= 0) runtime.remove(thing);
    }
    this.flights = this.flights.filter(({ id }) => world.things.has(id));
  }

  shapes(): Shape[] {
    return this.flights.flatMap(({ id, by, way, left }): Shape[] => {
      const thing = this.runtime.world.thing(id);
      const points = thing ? [0, Math.min(left, 2)].map((length) => along(thing, way, length)) : [];
      return thing ? [{ type: 'line', role: 'arc', owner: by, points }] : [];
    });
  }

  private firstHit({ by, team }: Flight, thing: Thing, to: Point, does: string): Thing | null {
    const { world } = this.runtime;
    const from = placeOf(thing);
    const targets = world.rules.actions.get(does)?.targets ?? [];
    const widest = world.archetypes.reduce((most, one) => Math.max(most, one.widest), 0);
    const index = world.table.index();
    const found: Thing[] = [];
    for (let slot = index.near(from.x, from.y, distance(from, to) + widest); slot-- > 0;) {
      const other = world.rows[index.found[slot]];
      if (other.id === by || !targets.includes(other.kind) || !world.has(other)) continue;
      const isTouched = distanceToSegment(from, to, other) <= radiusOf(other) + radiusOf(thing);
      if (isTouched && (team === null || this.teams.of(other) !== team)) found.push(other);
    }
    return found.sort((a, b) => distance(from, a) - distance(from, b) || (a.id < b.id ? -1 : 1))[0] ?? null;
  }
}
