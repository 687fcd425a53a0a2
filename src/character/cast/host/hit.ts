import type { Point } from '../../../core/geometry.ts';
import { describe } from '../../../rules/wording.ts';
import { hitsOf } from '../../plugins/combat/hit-system.ts';
import type { Character } from '../../tasks/character.ts';
import { placeInCells } from './percepts.ts';

/** A blow that the game has dealt, in its own units. With none of `stagger`, `stun` and `knockback`, it interrupts nothing. */
export interface Hit {
  /** The id of who struck. The character then knows where that was, seen or not. */
  by?: string;
  /** Where it came from. By default, where the striker is. */
  from?: Point;
  /** How much it counts for, as a threat and against the kind's `poise`. 1 unless given. No attribute is changed. */
  damage?: number;
  /** Cancels the action that it is at. */
  stagger?: boolean;
  /** Also stops its brain for so many seconds. */
  stun?: number;
  /** Also throws it this far from `from`, by `move` intents. */
  knockback?: number;
}

const MOST = 1e6;

/** If any part is refused, none is taken. */
export function hitCharacter(character: Character, { by, from, damage = 1, stagger, stun, knockback = 0 }: Hit): void {
  const { frame, things } = character.runtime.world;
  for (const [name, value] of Object.entries({ damage, stun: stun ?? 0, knockback }))
    if (!(typeof value === 'number' && value >= 0 && value <= MOST))
      throw new RangeError(`A hit's "${name}" must be a number from 0 to ${MOST}, not ${describe(value)}.`);
  if (from && !(Number.isFinite(from.x) && Number.isFinite(from.y)))
    throw new RangeError(`A hit's "from" must be a finite point, not ${from.x}, ${from.y}.`);
  // The striker may have died while its arrow flew.
  const striker = by !== undefined && things.has(String(by)) ? String(by) : null;
  hitsOf(character).land(character, {
    by: striker,
    from: from ? placeInCells(frame, from) : null,
    damage,
    stun: stun ?? (stagger ? 0 : null),
    knockback: knockback / frame.cellWidth,
  });
}
