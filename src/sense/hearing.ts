import { distance, type Point } from '../core/geometry.ts';
import { Heap } from '../core/heap.ts';
import type { Walls } from '../nav/sweep.ts';
import { clearLine } from './sight.ts';

/** How far a sound travels from one place to another, round walls and never through them. Infinity beyond `most`. */
export function soundDistance(walls: Walls, from: Point, to: Point, most: number): number {
  if (!(most >= 0 && most <= 1000)) throw new RangeError(`A sound carries from 0 to 1000 cells, not ${most}.`);
  const straight = distance(from, to);
  if (straight > most) return Infinity;
  if (clearLine(walls, from, to)) return straight;

  // Cells are numbered within the square that the sound can reach.
  const reach = Math.ceil(most) + 1;
  const side = 2 * reach + 1;
  const [left, top] = [Math.floor(from.x) - reach, Math.floor(from.y) - reach];
  const [endX, endY] = [Math.floor(to.x) - left, Math.floor(to.y) - top];
  const isOpen = (x: number, y: number): boolean => !walls.isSolid(left + x, top + y);
  const costs = new Map([[reach * side + reach, 0]]);
  const open = new Heap();
  open.push(reach * side + reach, 0);
  while (open.size > 0) {
    const cell = open.pop();
    const [x, y, cost] = [cell % side, Math.floor(cell / side), costs.get(cell) as number];
    if (x === endX && y === endY) return Math.max(cost, straight);
    for (let dy = -1; dy <= 1; dy++) {
      for (let dx = -1; dx <= 1; dx++) {
        if (!isOpen(x + dx, y + dy) || (dx * dy !== 0 && !(isOpen(x + dx, y) && isOpen(x, y + dy)))) continue;
        const [next, further] = [cell + dy * side + dx, cost + (dx * dy === 0 ? 1 : Math.SQRT2)];
        const whole = further + distance({ x: x + dx, y: y + dy }, { x: endX, y: endY });
        if (whole > most || further >= (costs.get(next) ?? Infinity)) continue;
        costs.set(next, further);
        open.push(next, whole);
      }
    }
  }
  return Infinity;
}
