import type { Point } from '../../core/geometry.ts';
import type { MoveIntent } from './intents.ts';
import type { World } from './world.ts';

/** A move of a row by so many cells, in the game's axes and units. In 3D it rises and falls with the floor. */
function moveInGame({ table, frame, space }: World, row: number, x: number, y: number): Point {
  if (!table.hasHeight) return frame.vectorToGame({ x, y });
  const height = table.z[row];
  const z = x === 0 && y === 0 ? 0 : space.floorAt(table.x[row] + x, table.y[row] + y, height) - height;
  return frame.vectorToGame({ x, y, z });
}

/** The `move` intent, in the game's units, for one tick's move in cells. */
export function moveIntent(world: World, row: number, across: number, down: number, animation: string): MoveIntent {
  const { frame, hz } = world;
  const id = world.table.id[row];
  if (frame.isAligned) {
    const dx = across * frame.cellWidth;
    const dy = down * frame.cellHeight;
    return { type: 'move', id, dx, dy, vx: dx * hz, vy: dy * hz, animation };
  }
  const { x: dx, y: dy, z: dz } = moveInGame(world, row, across, down);
  return dz === undefined
    ? { type: 'move', id, dx, dy, vx: dx * hz, vy: dy * hz, animation }
    : { type: 'move', id, dx, dy, dz, vx: dx * hz, vy: dy * hz, vz: dz * hz, animation };
}
