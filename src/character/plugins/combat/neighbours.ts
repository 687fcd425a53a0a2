import type { Character } from '../../tasks/character.ts';
import type { Row } from '../../world/row.ts';

/** The other characters and solid things within a range along both axes, oldest first. */
export function charactersNear({ self, runtime: { world, minds } }: Character, range: number): Row[] {
  const index = world.table.index();
  const rows = Array.from({ length: index.around(self.index, range) }, (_, slot) => index.found[slot]);
  const counts = (row: number): boolean =>
    row !== self.index && (minds.character[row] !== null || !world.table.isGhost[row]);
  return rows
    .filter(counts)
    .sort((a, b) => a - b)
    .map((row) => world.rows[row]);
}
