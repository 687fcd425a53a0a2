import type { Point } from '../../core/geometry.ts';
import { direction } from '../../core/maths.ts';
import type { Cursor } from '../../rules/cursor.ts';
import type { Rules } from '../../rules/rules.ts';
import { describe } from '../../rules/wording.ts';

/** Two names for each quarter turn, clockwise from east. */
const QUARTERS = ['east', 'right', 'south', 'down', 'west', 'left', 'north', 'up'];

/** Parts a thing's `facing` from its attributes. A scenario's own attribute of that name stays an attribute. */
export function splitFacing(
  given: Record<string, unknown>,
  rules: Rules,
): { facing?: unknown; attributes: Record<string, unknown> } {
  const { facing, ...attributes } = given;
  return rules.attributes.has('facing') ? { attributes: given } : { facing, attributes };
}

/** The unit vector for a direction's name, or for degrees. Undefined if none is given, or it is faulty. */
export function facingOf(written: unknown, at: Cursor): Point | undefined {
  const text = String(written ?? '').toLowerCase();
  if (text === '') return undefined;
  const degrees = QUARTERS.includes(text) ? (QUARTERS.indexOf(text) >> 1) * 90 : Number(text);
  if (Number.isFinite(degrees)) return direction(degrees);
  at.report(`"facing" must be east, south, west, north or a number of degrees, not ${describe(written)}.`);
  return undefined;
}
