import type { Bodies } from './bodies.ts';
import type { WallRoom } from './wall-room.ts';

/** A body is cornered when walls let it back off by less than this share of its size. */
const LEAST_RETREAT = 0.1;
/** A way out may lead towards the pusher by this cosine at most. Any nearer, and the place is a dead end. */
const MOST_TOWARDS = 0.8;
/** How far a body goes to get out, in its own sizes, if nothing slows it. */
const ESCAPE_LENGTH = 1.5;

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
  let best = -1;
  let furthest = -MOST_TOWARDS;
  let retreat = 0;
  for (let way = 0; way < 4; way++) {
    room.moveX = way === 0 ? room.reach : way === 1 ? -room.reach : 0;
    room.moveY = way === 2 ? room.reach : way === 3 ? -room.reach : 0;

    const away = (room.moveX * across + room.moveY * down) / (room.reach * apart);
    room.measure(body);
    room.cut(body, 1);
    const free = Math.abs(way < 2 ? room.moveX : room.moveY);
    retreat += Math.max(0, away) * free;
    if (free < room.reach || !(away > furthest)) continue;
    best = way;
    furthest = away;
  }
  if (best < 0 || retreat >= LEAST_RETREAT * size) return false;
  bodies.escape[body] = {
    x: best === 0 ? 1 : best === 1 ? -1 : 0,
    y: best === 2 ? 1 : best === 3 ? -1 : 0,
    left: (ESCAPE_LENGTH * size) / speed[body],
    age: 0,
  };
  bodies.hindrance[body] = 'giving-way';
  bodies.hinderedBy[body] = id[pusher];
  return true;
}
