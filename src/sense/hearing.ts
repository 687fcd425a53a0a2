import { distance, norm, type Point } from '../core/geometry.ts';
import { Heap } from '../core/heap.ts';
import type { Walls } from '../nav/sweep.ts';
import { clearLine } from './sight.ts';

/** Kept between calls: the cost to each cell, which is 0 until it is reached, and the cells to clear. */
let costs = new Float64Array(0);
const reached: number[] = [];
const open = new Heap();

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
  const start = reach * side + reach;
  while (reached.length > 0) costs[reached.pop() as number] = 0;
  if (costs.length < side * side) costs = new Float64Array(side * side);
  open.clear();
  open.push(start, 0);
  while (open.size > 0) {
    const cell = open.pop();
    const x = cell % side;
    const y = (cell - x) / side;
    const cost = costs[cell];
    if (x === endX && y === endY) return Math.max(cost, straight);
    for (let dy = -1; dy <= 1; dy++) {
      for (let dx = -1; dx <= 1; dx++) {
        const next = cell + dy * side + dx;
        const further = cost + (dx * dy === 0 ? 1 : Math.SQRT2);
        const whole = further + norm(x + dx - endX, y + dy - endY);
        if (whole > most || next === start || (costs[next] > 0 && further >= costs[next])) continue;
        if (!isOpen(x + dx, y + dy) || (dx * dy !== 0 && !(isOpen(x + dx, y) && isOpen(x, y + dy)))) continue;
        costs[next] = further;
        reached.push(next);
        open.push(next, whole);
      }
    }
  }
  return Infinity;
}
