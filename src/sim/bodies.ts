import type { Cast } from '../character/cast.ts';
import type { MoveIntent } from '../character/intents.ts';
import { distance, norm, type Point } from '../core/geometry.ts';
import { runsInto, slide } from '../nav/sweep.ts';

/** A stride that rounding could make a hair too long, however it is measured, is cut to this share. */
const TRIM = 1 - 1e-10;

/**
 * Moves a body seen from above, whatever its brain asked: never faster than its kind's speed, never into a wall,
 * and, unless it squeezes, never into another solid body.
 */
export function moveBody(cast: Cast, { id, dx, dy, squeeze }: MoveIntent): void {
  const { surroundings, scenario } = cast;
  const { frame, hz } = scenario;
  const body = surroundings.body(id);
  const asked = { x: dx / frame.cellWidth, y: dy / frame.cellHeight };
  const length = norm(asked.x, asked.y);
  if (!body || !(length > 0 && length < Infinity)) return;
  const limit = scenario.speedOf(body.kind) / hz;
  const others = squeeze ? [] : surroundings.bodiesNear(body, limit);

  const share = Math.min(1, limit / length);
  const tryMove = (x: number, y: number): Point | undefined => {
    let end = slide(surroundings.walls, body, x * share, y * share);
    const slanted = end.x !== body.x && end.y !== body.y;
    if (distance(body, end) > limit * (slanted ? TRIM : 1))
      end = slide(surroundings.walls, body, x * share * TRIM, y * share * TRIM);
    return others.some((other) => runsInto(body, end, other)) ? undefined : end;
  };
  const end = tryMove(asked.x, asked.y) ?? tryMove(asked.x, 0) ?? tryMove(0, asked.y);
  if (end) cast.observe(id, frame.toGame(end));
}
