import { clamp } from '../../core/maths.ts';
import { Terrain } from '../../level/level.ts';
import { firstCell, lastCell, type PlatformBody, type Scene, SLIVER, terrainAt } from '../../nav/platform/scene.ts';

/** The pixels in a cell, and the deepest overlap in pixels that is still pushed back. */
export interface Tiles {
  cellWidth: number;
  cellHeight: number;
  bias: number;
}

/**
 * Moves a body as Arcade does: along both axes at once, and then back out of each tile. At a corner the shallower overlap
 * is undone, so a body that only clips a ledge slides off it.
 */
export function moveAndSeparate(body: PlatformBody, dt: number, level: Scene['level'], tiles: Tiles): void {
  const { vx, vy, w, h } = body;
  const [wayX, wayY] = [Math.sign(vx), Math.sign(vy)];
  const isOpen = (column: number, row: number): boolean =>
    !(terrainAt(level, column, row) & (Terrain.solid | Terrain.oneWay));
  const stopAcross = (x: number): void => void ([body.x, body.vx] = [x, 0]);
  const stopUpright = (y: number): void => void ([body.y, body.vy, body.onSurface] = [y, 0, wayY > 0]);

  const [x, y] = [body.x + vx * dt, body.y + vy * dt];
  [body.x, body.y] = [clamp(x, w / 2, level.width - w / 2), clamp(y, h / 2, level.height - h / 2)];
  body.onSurface = false;
  if (body.x !== x) stopAcross(body.x);
  if (body.y !== y) stopUpright(body.y);

  const [left, right] = [firstCell(body.x, w), lastCell(body.x, w)];
  for (let row = firstCell(body.y, h), bottom = lastCell(body.y, h); row <= bottom; row++) {
    for (let column = left; column <= right; column++) {
      if (isOpen(column, row)) continue;
      const [fromX, fromY] = [body.x - column - 0.5, body.y - row - 0.5];
      const [reachX, reachY] = [(1 + w) / 2, (1 + h) / 2];
      const [overX, overY] = [reachX - Math.abs(fromX), reachY - Math.abs(fromY)];
      if (overX <= SLIVER || overY <= SLIVER) continue;
      const isSolid = (terrainAt(level, column, row) & Terrain.solid) !== 0;
      const stopsAcross =
        isSolid && isOpen(column - wayX, row) && (reachX + wayX * fromX) * tiles.cellWidth <= tiles.bias;
      const stopsUpright =
        (isSolid || wayY > 0) && isOpen(column, row - wayY) && (reachY + wayY * fromY) * tiles.cellHeight <= tiles.bias;
      if (stopsAcross && (!stopsUpright || overX * tiles.cellWidth < overY * tiles.cellHeight))
        stopAcross(column + 0.5 - wayX * reachX);
      else if (stopsUpright) stopUpright(row + 0.5 - wayY * reachY);
    }
  }
}
