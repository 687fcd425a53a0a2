import type { Point } from '../../core/geometry.ts';
import { checkAmount, checkCount, checkPosition, misuse } from '../checks.ts';
import { checkMover, createMover, explainHindrance, type Mover, type MoverOptions } from './mover.ts';
import type { Route } from './route.ts';

const STATUSES = ['free', 'moving', 'arrived', 'no-route'] as const;

/** One of a crowd. It is plain data. */
export interface Member extends Mover {
  /** `free` has no goal, and goes by its `preferred` velocity. */
  status: (typeof STATUSES)[number];
  goal: Point | null;
  /** How near to its goal is near enough. */
  within: number;
  /** Once it has arrived, the route's aim is where it came to rest. */
  route: Route | null;
  /** Seconds until it next looks along its route. */
  looksIn: number;
}

export interface MemberOptions extends Omit<MoverOptions, 'id'> {
  /** `member-1`, `member-2` and so on unless given. */
  id?: string;
  goal?: Point;
  /** How near to the goal is near enough. 0.1 unless given. */
  within?: number;
}

export const NEAR_ENOUGH = 0.1;

export function createMember(options: MoverOptions): Member {
  return Object.assign(createMover(options), {
    status: 'free' as const,
    goal: null,
    within: NEAR_ENOUGH,
    route: null,
    looksIn: 0,
  });
}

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
export function copyMember(source: Member): Member {
  checkPosition('A member', source);
  checkMover(source);
  const { id, status, goal, route } = source;
  if (!STATUSES.includes(status)) throw misuse(`${id}.status`, STATUSES.join(', or '), status);
  const copy = createMember(source);
  copy.approaching = source.approaching ?? null;
  copy.velocity = copyPoint(id, source.velocity);
  copy.escape = source.escape ? { ...source.escape } : null;
  copy.hindrance = source.hindrance ?? null;
  copy.hinderedBy = source.hinderedBy ?? null;
  for (const name of ['waited', 'freeFor', 'stalledFor', 'side'] as const) copy[name] = source[name];
  for (const name of ['within', 'looksIn'] as const) copy[name] = checkAmount(`${id}.${name}`, source[name]);
  copy.status = status;
  copy.goal = goal ? copyPoint(`${id}.goal`, goal) : null;
  copy.route = route ? copyRoute(`${id}.route`, route) : null;
  return copy;
}

/** What a member is doing, and what holds it up. */
export function explainMember(member: Member): string {
  const { status, goal, preferred } = member;
  const place = goal && `(${goal.x}, ${goal.y})`;
  const doing = {
    free: preferred.x === 0 && preferred.y === 0 ? 'standing' : 'moving',
    moving: `going to ${place}`,
    arrived: `has arrived at ${place}`,
    'no-route': `has no route to ${place} that its body fits`,
  }[status];
  const hindrance = explainHindrance(member);
  return hindrance === null ? doing : `${doing}: ${hindrance}`;
}
