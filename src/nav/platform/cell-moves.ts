import type { Box } from '../../core/geometry.ts';
import { Terrain } from '../../level/level.ts';
import { bears, firstCell, lastCell, type Scene, SLIVER, terrainUnder } from './scene.ts';

/** False when a wall stopped it. */
export function acrossCells(body: Box, dx: number, level: Scene['level']): boolean {
  if (dx === 0) return true;
  const { x, y, w, h } = body;
  const way = dx > 0 ? 1 : -1;
  const edgeCell = dx > 0 ? lastCell : firstCell;
  for (let column = edgeCell(x, w) + way, last = edgeCell(x + dx, w); (last - column) * way >= 0; column += way) {
    if (!(terrainUnder(level, column + 0.5, y, 1, h) & Terrain.solid)) continue;
    body.x = dx > 0 ? column - w / 2 : column + 1 + w / 2;
    return false;
  }
  body.x = x + dx;
  return true;
}

/** False when a floor or a ceiling stopped it. */
export function uprightInCells(body: Box, dy: number, level: Scene['level'], dropping: boolean): boolean {
  const { y, h } = body;
  if (dy > 0) {
    for (let row = lastCell(y, h) + 1; row <= y + h / 2 + dy + SLIVER; row++) {
      if (!bears(level, body, row, dropping)) continue;
      body.y = row - h / 2;
      return false;
    }
  } else {
    for (let row = firstCell(y, h) - 1, last = firstCell(y + dy, h); row >= last; row--) {
      if (!bears(level, body, row, true)) continue;
      body.y = row + 1 + h / 2;
      return false;
    }
  }
  body.y = y + dy;
  return true;
}
