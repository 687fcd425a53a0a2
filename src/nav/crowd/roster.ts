import type { Point } from '../../core/geometry.ts';
import { checkAmount, checkCount, checkPosition, misuse } from '../checks.ts';
import { checkMover, createMover, type Mover } from './mover.ts';
import { PathFollowers, pointsOf } from './path-follower.ts';

const STATUSES = ['free', 'moving', 'arrived', 'no-route'] as const;

/** `free` has no goal, and goes by its preferred velocity. */
export type MemberStatus = (typeof STATUSES)[number];

/** A member's way to its goal, as it is saved. */
export interface Route {
  /** The corners, from where it was planned to where it ends. */
  points: Point[];
  /** The point on the route that the member heads for, and how many cells along the route that is. */
  aim: Point;
  along: number;
  /** The cells along the whole route. */
  length: number;
}

/** Where a member is going. */
export interface Journey {
  status: MemberStatus;
  goal: Point | null;
  /** How near to its goal is near enough. */
  within: number;
  /** Once it has arrived, the route's aim is where it came to rest. */
  route: Route | null;
  /** Seconds until it next looks along its route. */
  looksIn: number;
}

/** All that there is to know of a member, as plain data. */
export type MemberState = Mover & Journey;

function copyPoint(name: string, point: Point): Point {
  checkPosition(name, point);
  return { x: point.x, y: point.y };
}

function copyRoute(name: string, { points, aim, along, length }: Route): Route {
  if (!Array.isArray(points) || points.length < 2)
    throw misuse(`${name}.points`, 'a list of two or more points', points);
  return {
    points: points.map((point) => copyPoint(`${name}.points`, point)),
    aim: copyPoint(`${name}.aim`, aim),
    along: checkCount(`${name}.along`, along, 0),
    length: checkCount(`${name}.length`, length, 0),
  };
}

/** A checked copy that shares nothing with the original. */
export function copyState(source: MemberState): MemberState {
  checkPosition('A member', source);
  checkMover(source);
  const { id, status, goal, route, escape, waited, freeFor, stalledFor, side } = source;
  if (!STATUSES.includes(status)) throw misuse(`${id}.status`, STATUSES.join(', or '), status);
  return {
    ...createMover(source),
    approaching: source.approaching ?? null,
    velocity: copyPoint(id, source.velocity),
    hindrance: source.hindrance ?? null,
    hinderedBy: source.hinderedBy ?? null,
    waited,
    freeFor,
    stalledFor,
    side,
    escape: escape ? { x: escape.x, y: escape.y, left: escape.left, age: escape.age } : null,
    status,
    goal: goal ? copyPoint(`${id}.goal`, goal) : null,
    within: checkAmount(`${id}.within`, source.within),
    route: route ? copyRoute(`${id}.route`, route) : null,
    looksIn: checkAmount(`${id}.looksIn`, source.looksIn),
  };
}

/** A crowd's bodies, with where each is going. */
export class Roster extends PathFollowers {
  readonly status: MemberStatus[] = [];
  readonly goal: (Point | null)[] = [];
  readonly within = new Float64Array(0);

  readonly looksIn = new Float64Array(0);
  /** Adds a row, which keeps the goal and escape that it is given. */
  append(mover: Mover, { status, goal, within, route, looksIn }: Journey): number {
    this.reserve(this.count + 1);
    const body = this.count++;
    this.put(body, mover);
    this.status[body] = status;
    this.goal[body] = goal;
    this.within[body] = within;
    this.looksIn[body] = looksIn;
    this.setCorridor(body, route && route.points.flatMap(({ x, y }) => [x, y]));
    if (!route) return body;
    this.moveAim(body, Math.min(route.along, this.stepsLeft[body]));
    this.aimX[body] = route.aim.x;
    this.aimY[body] = route.aim.y;
    return body;
  }

  /** It shares the row's goal and escape. */
  stateOf(body: number): MemberState {
    const mover = createMover({
      id: this.id[body],
      x: this.x[body],
      y: this.y[body],
      w: this.w[body],
      h: this.h[body],
      speed: this.speed[body],
      preferred: { x: this.preferredX[body], y: this.preferredY[body] },
      givesWay: !this.holdsCourse[body],
    });
    this.report(body, mover);
    const [corridor, along] = [this.corridor[body], this.along[body]];
    const route = corridor && {
      points: pointsOf(corridor),
      aim: { x: this.aimX[body], y: this.aimY[body] },
      along,
      length: along + this.stepsLeft[body],
    };
    return {
      ...mover,
      approaching: this.approaching[body],
      status: this.status[body],
      goal: this.goal[body],
      within: this.within[body],
      route,
      looksIn: this.looksIn[body],
    };
  }
}
