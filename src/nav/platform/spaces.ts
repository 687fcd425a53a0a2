import type { Point } from '../../core/geometry.ts';
import { Terrain } from '../../level/level.ts';
import type { Rig } from './rig.ts';
import { surfacesOf } from './surfaces.ts';

/** Among outlines, room is looked for at so many points along each side of a cell. */
const FINE = 2;

/** For each seed, a number that it shares with those that open cells join it to. 0 for one that is shut. */
function label(width: number, height: number, isOpen: (cell: number) => boolean, seeds: readonly number[]): number[] {
  const labels = new Int32Array(width * height);
  return seeds.map((seed, index) => {
    for (const stack = [seed]; stack.length > 0;) {
      const cell = stack.pop() as number;
      if (labels[cell] !== 0 || !isOpen(cell)) continue;
      labels[cell] = index + 1;
      stack.push(cell - width, cell + width);
      if (cell % width > 0) stack.push(cell - 1);
      if ((cell + 1) % width > 0) stack.push(cell + 1);
    }
    return labels[seed];
  });
}

/** For each spot, a number that it shares with those that no wall parts it from. */
export function labelSpaces({ footing: { spots }, model }: Rig): number[] {
  const { level } = model;
  const surfaces = surfacesOf(level);
  if (!surfaces) {
    const seeds = spots.map(({ x, y }) => Math.floor(y) * level.width + Math.floor(x));
    return label(level.width, level.height, (cell) => !(level.terrain[cell] & Terrain.solid), seeds);
  }
  const width = level.width * FINE;
  // It fits at the point nearest to wherever the body does, and is too large to slip between two points.
  const [w, h] = [model.w, model.h].map((side) => Math.max(1.01 / FINE, side - 1 / FINE));
  const isOpen = (cell: number): boolean =>
    !surfaces.overlaps({ x: ((cell % width) + 0.5) / FINE, y: (Math.floor(cell / width) + 0.5) / FINE, w, h });
  const seedOf = ({ x, y }: Point): number => {
    const own = Math.floor(y * FINE) * width + Math.floor(x * FINE);
    return [own, own - width, own - width - 1, own - width + 1, own - 1, own + 1].find(isOpen) ?? own;
  };
  return label(width, level.height * FINE, isOpen, spots.map(seedOf));
}
