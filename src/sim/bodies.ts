import type { Cast } from '../character/cast/cast.ts';
import type { CrossIntent, MoveIntent } from '../character/world/intents.ts';
import { norm, type Point } from '../core/geometry.ts';

/** A slanting stride is kept this far within the limit, so that no way of measuring it rounds to more. */
const TRIM = 1 - 1e-10;

/** A body's top speed on this tick, in cells a second. */
export function speedOf({ runtime: { world, ground } }: Cast, id: string): number {
  const row = world.thing(String(id));
  return row ? ground.movers.speedOf(row.index) : 0;
}

/** The share of a move, in the game's units, that a body's speed allows in one tick. Height counts only if it `climbs`. */
function allowedShare(cast: Cast, id: string, move: Point, climbs = false): number {
  const { frame, hz } = cast.scenario;
  const { x, y, z = 0 } = frame.vectorToCells(move);
  const limit = (speedOf(cast, id) / hz) * ((x !== 0 && y !== 0) || !frame.isAligned ? TRIM : 1);
  return Math.min(1, limit / (climbs ? norm(norm(x, y), z) : norm(x, y)));
}

/** Moves a body seen from above, whatever was asked: never faster than its kind's speed unless it is thrown, and never into a wall. */
export function moveBody(cast: Cast, { id, dx, dy, dz, isForced, to }: MoveIntent): void {
  if (cast.kindOf(id) === undefined || !Number.isFinite(dx + dy) || (dx === 0 && dy === 0 && !dz)) return;
  const allowed = allowedShare(cast, id, { x: dx, y: dy, z: dz });
  // The cast's own moves are within the limit but for rounding, and go to the bit as they do in bulk.
  const share = allowed > TRIM * TRIM || isForced || to ? 1 : allowed;
  if (dz === undefined) cast.slide(id, dx * share, dy * share);
  else cast.slide(id, dx * share, dy * share, dz * share);
}

/** Carries a body straight along a link, over whatever lies under it, and ends the crossing when it is there. */
export function crossBody(cast: Cast, intent: CrossIntent): void {
  const { id, to, instant } = intent;
  const body = cast.entity(id);
  if (!body) return;
  const way = { x: to.x - body.x, y: to.y - body.y, z: (to.z ?? 0) - (body.z ?? 0) };
  const share = instant ? 1 : allowedShare(cast, id, way, true);
  const height = body.z !== undefined && { z: body.z + way.z * share };
  cast.observe(id, share < 1 ? { x: body.x + way.x * share, y: body.y + way.y * share, ...height } : to);
  if (!(share < 1)) cast.finish(intent);
}
