import type { Cast } from '../character/cast/cast.ts';
import type { CrossIntent, MoveIntent } from '../character/world/intents.ts';
import { norm } from '../core/geometry.ts';

/** A slanting stride is kept this far within the limit, so that no way of measuring it rounds to more. */
const TRIM = 1 - 1e-10;

/** A body's top speed on this tick, in cells a second. */
export function speedOf({ runtime: { world, ground } }: Cast, id: string): number {
  const row = world.thing(String(id));
  return row ? ground.movers.speedOf(row.index) : 0;
}

/** The share of a move, in the game's units, that a body's speed allows in one tick. */
function allowedShare(cast: Cast, id: string, dx: number, dy: number): number {
  const { frame, hz } = cast.scenario;
  const limit = (speedOf(cast, id) / hz) * (dx !== 0 && dy !== 0 ? TRIM : 1);
  return Math.min(1, limit / norm(dx / frame.cellWidth, dy / frame.cellHeight));
}

/** Moves a body seen from above, whatever was asked: never faster than its kind's speed unless it is thrown, and never into a wall. */
export function moveBody(cast: Cast, { id, dx, dy, isForced }: MoveIntent): void {
  if (cast.kindOf(id) === undefined || !Number.isFinite(dx + dy) || (dx === 0 && dy === 0)) return;
  const allowed = allowedShare(cast, id, dx, dy);
  // The cast's own moves are within the limit but for rounding, and go to the bit as they do in bulk.
  const share = allowed > TRIM || isForced ? 1 : allowed;
  cast.slide(id, dx * share, dy * share);
}

/** Carries a body straight along a link, over whatever lies under it, and ends the crossing when it is there. */
export function crossBody(cast: Cast, intent: CrossIntent): void {
  const { id, to, instant } = intent;
  const body = cast.entity(id);
  if (!body) return;
  const [dx, dy] = [to.x - body.x, to.y - body.y];
  const share = instant ? 1 : allowedShare(cast, id, dx, dy);
  cast.observe(id, share < 1 ? { x: body.x + dx * share, y: body.y + dy * share } : to);
  if (!(share < 1)) cast.finish(intent);
}
