import type { Point } from '../../core/geometry.ts';
import type { Bodies } from './bodies.ts';
import type { WallRoom } from './wall-room.ts';

/** A body is cornered when walls let it back off by less than this share of its size. */
const LEAST_RETREAT = 0.1;
/** A way out may lead towards the pusher by this cosine at most. Any nearer, and the place is a dead end. */
const MOST_TOWARDS = 0.8;
/** How far a body goes to get out, in its own sizes, if nothing slows it. */
const ESCAPE_LENGTH = 1.5;
const ROUNDING = 1e-15;

/**
 * A body that is driven into a corner, as at a bend in a corridor, cannot leave without first coming nearer to its
 * pusher. If `body` is so placed, this sends it along the wall that leads least towards `pusher`, and says so.
 */
export function startEscape(room: WallRoom, bodies: Bodies, body: number, pusher: number): boolean {
  const { w, h, speed, id } = bodies;
  const across = bodies.across(pusher, body);
  const down = bodies.down(pusher, body);
  const apart = Math.sqrt(across * across + down * down);
  const size = Math.max(w[body], h[body]);
  room.reach = size / 2;
  let best: Point | undefined;
  let furthest = -MOST_TOWARDS;
  let retreat = 0;
  for (const way of room.ways) {
    room.moveX = way.x * room.reach;
    room.moveY = way.y * room.reach;

    const away = (room.moveX * across + room.moveY * down) / (room.reach * apart);
    room.measure(body);
    room.cut(body, 1);
    const free = room.moveX * way.x + room.moveY * way.y;
    retreat += Math.max(0, away) * free * (4 / room.ways.length);
    if (free < room.reach - ROUNDING || !(away > furthest)) continue;
    best = way;
    furthest = away;
  }
  if (!best || retreat >= LEAST_RETREAT * size) return false;
  bodies.escape[body] = {
    x: best.x,
    y: best.y,
    left: (ESCAPE_LENGTH * size) / speed[body],
    age: 0,
  };
  bodies.hindrance[body] = 'giving-way';
  bodies.hinderedBy[body] = id[pusher];
  return true;
}
