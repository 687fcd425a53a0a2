import { layoutOf } from '../../../level/layout.ts';
import type { Level } from '../../../level/level.ts';
import type { Cursor } from '../../../rules/cursor.ts';
import type { MoveRules } from './lattice.ts';
import type { TurnsDefinition } from './schema.ts';

export function moveRulesOf({ moves = {} }: TurnsDefinition): MoveRules {
  const {
    directions = 8,
    diagonal = 1,
    cutCorners = false,
  } = typeof moves === 'number' ? { directions: moves } : moves;
  return { directions, diagonal, cutCorners };
}

/** Reports moves that the level's cells cannot have. */
export function checkCells({ turns, moves }: TurnsDefinition, level: Level, at: Cursor): void {
  if (!turns && moves === undefined) return;
  const where = at.at(turns ? 'turns' : 'moves');
  if (level.mesh) where.report('a 3D level has no cells to go by. Use a square, isometric or hex map.', 'key');
  else if (moveRulesOf({ moves }).directions === 6 && !layoutOf(level).hexes)
    at.at('moves').report(`6 directions need a hex map, and "${level.name}" has square cells. Use 4 or 8.`);
}

/** What a save's edition holds of these fields. */
export function movesEdition({ turns, moves }: TurnsDefinition): Record<string, unknown> {
  return { ...(turns && { 'cells.turns': turns }), ...(moves !== undefined && { 'cells.moves': moves }) };
}
