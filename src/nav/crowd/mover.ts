import type { Box, Point } from '../../core/geometry.ts';
import { checkAmount, checkPosition, misuse } from '../checks.ts';

/** Why a mover is not going at its preferred velocity. */
export type Hindrance = 'wall' | 'avoiding' | 'blocked' | 'giving-way';

/**
 * A body among others, in cells and seconds: a box against walls, and a disc as wide as its longer side against other
 * bodies. It is plain data, and avoidance remembers nothing else.
 */
export interface Mover extends Box {
  id: string;
  /** The fastest that it goes, also when it steps aside. */
  speed: number;
  /** The velocity that it would take if it were alone. */
  preferred: Point;
  /** If false, it keeps its preferred velocity, walls allowing, and the others do all the avoiding. */
  givesWay: boolean;
  /** The id of a body that it walks right up to, rather than round. */
  approaching: string | null;

  /** The safe velocity that avoidance last gave it. */
  velocity: Point;
  hindrance: Hindrance | null;
  /** The id of the body behind the hindrance. */
  hinderedBy: string | null;
  /** Seconds since it ran into the jam that it is in, or 0. Whoever has waited longest has right of way. */
  waited: number;
  /** Seconds for which it has moved freely since that jam. */
  freeFor: number;
  /** Seconds for which right of way has got it nowhere. */
  stalledFor: number;
  /** The way that it turns to get round those who do not give way: 1 is to its right, -1 to its left. */
  side: number;
  /** Its way out of a corner: a direction, the seconds at full speed still to go, and the seconds since it began. */
  escape: (Point & { left: number; age: number }) | null;
}

export interface MoverOptions extends Point {
  id: string;
  /** 0.8 unless given. */
  w?: number;
  /** The same as `w` unless given. */
  h?: number;
  /** 4 unless given. */
  speed?: number;
  preferred?: Point;
  givesWay?: boolean;
}

/** A body for local avoidance, as plain data. By default it is 0.8 cells wide, and moves at up to 4 cells a second. */
export function createMover(options: MoverOptions): Mover {
  checkPosition('A mover', options);
  const { id, x, y, w = 0.8, h = w, speed = 4, preferred = { x: 0, y: 0 }, givesWay = true } = options;
  const mover: Mover = {
    id,
    x,
    y,
    w,
    h,
    speed,
    preferred: { x: preferred.x, y: preferred.y },
    givesWay,
    approaching: null,
    velocity: { x: 0, y: 0 },
    hindrance: null,
    hinderedBy: null,
    waited: 0,
    freeFor: 0,
    stalledFor: 0,
    side: 1,
    escape: null,
  };
  checkMover(mover);
  return mover;
}

/** Throws a `RangeError` that names the first field that is wrong. */
export function checkMover(mover: Mover): void {
  const { id, escape } = mover;
  if (typeof id !== 'string') throw misuse("A mover's id", 'text', id);
  checkPosition(id, mover);
  checkPosition(`${id}.preferred`, mover.preferred);
  checkPosition(`${id}.velocity`, mover.velocity);
  if (escape) {
    checkPosition(`${id}.escape`, escape);
    for (const name of ['left', 'age'] as const) checkAmount(`${id}.escape.${name}`, escape[name]);
  }
  for (const name of ['w', 'h'] as const) {
    if (!(Number.isFinite(mover[name]) && mover[name] > 0))
      throw misuse(`${id}.${name}`, 'a number above 0', mover[name]);
  }
  for (const name of ['speed', 'waited', 'freeFor', 'stalledFor'] as const) checkAmount(`${id}.${name}`, mover[name]);
  if (mover.side !== 1 && mover.side !== -1) throw misuse(`${id}.side`, '1 or -1', mover.side);
  if (typeof mover.givesWay !== 'boolean') throw misuse(`${id}.givesWay`, 'true or false', mover.givesWay);
}

/** Why a mover was slowed or turned on its last step, as a phrase. Null if it was not. */
export function explainHindrance({ hindrance, hinderedBy }: Pick<Mover, 'hindrance' | 'hinderedBy'>): string | null {
  if (hindrance === 'wall') return 'slowed by a wall';
  if (hindrance === 'avoiding') return `steering round ${hinderedBy}`;
  if (hindrance === 'blocked') return `blocked by ${hinderedBy}`;
  return hindrance === 'giving-way' ? `giving way to ${hinderedBy}` : null;
}
