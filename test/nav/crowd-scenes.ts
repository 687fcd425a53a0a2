import { type Box, createRandom, type Point, type Random, randomFloat, randomInt } from '../../src/core/index.ts';
import { createCrowd, type Crowd } from '../../src/nav/crowd/index.ts';
import { createGrid } from '../../src/nav/grid.ts';

export const openRows = (width: number, height: number): string[] => Array(height).fill('.'.repeat(width));

/** Two rooms of 10 × 11, joined from row 5 by a passage. */
export const twoRooms = (width: number, length: number) =>
  openRows(10, 11).map((room, y) => room + (y >= 5 && y < 5 + width ? '.' : '#').repeat(length) + room);

/** Hands out the centres of a rectangle's cells in random order. */
export function places(random: Random, left: number, top: number, width: number, height: number) {
  const free = Array.from({ length: width * height }, (_, cell) => ({
    x: left + (cell % width) + 0.5,
    y: top + Math.floor(cell / width) + 0.5,
  }));
  return (): Point => free.splice(randomInt(random, free.length), 1)[0];
}

/** Two groups that swap rooms. With no `size`, each member has its own size and speed. */
export function doorway(seed: number, { width = 1, length = 1, each = 8, size = 0 }) {
  const rows = twoRooms(width, length);
  const crowd = createCrowd(createGrid(rows));
  const random = createRandom(seed);
  for (const [from, to] of [
    [0, 13 + length],
    [10 + length, 0],
  ]) {
    const [start, goal] = [places(random, from, 0, 10, 11), places(random, to, 0, 7, 11)];
    for (let count = 0; count < each; count++) {
      const body = size ? { w: size } : { w: 0.4 + 0.55 * randomFloat(random), speed: 2 + 3 * randomFloat(random) };
      crowd.add({ ...start(), ...body, goal: goal(), within: 0.5 });
    }
  }
  return { rows, crowd };
}

/** Throws if a box is in a wall or two discs overlap, by looking at every cell and every pair. */
export function checkClear(rows: string[], bodies: readonly Box[]) {
  bodies.forEach((a, index) => {
    for (let y = Math.floor(a.y - a.h / 2 + 1e-9); y < a.y + a.h / 2 - 1e-9; y++) {
      for (let x = Math.floor(a.x - a.w / 2 + 1e-9); x < a.x + a.w / 2 - 1e-9; x++) {
        if (rows[y]?.[x] !== '.') throw new Error(`Body ${index} is in the wall at (${x}, ${y}).`);
      }
    }
    for (let other = 0; other < index; other++) {
      const b = bodies[other];
      const depth = (Math.max(a.w, a.h) + Math.max(b.w, b.h)) / 2 - Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);
      if (!(depth < 1e-6)) throw new Error(`Bodies ${index} and ${other} overlap by ${depth}.`);
    }
  });
}

/** The seconds until nobody is on the way to a goal, or Infinity. Every step is checked. */
export function secondsToArrive({ rows, crowd }: { rows: string[]; crowd: Crowd }, hz = 30, most = 90) {
  for (let tick = 1; tick <= most * hz; tick++) {
    crowd.step(1 / hz);
    checkClear(rows, crowd.members);
    if (crowd.members.every(({ status }) => status === 'arrived' || status === 'free')) return tick / hz;
  }
  return Infinity;
}

export const seeds = (count: number) => Array.from({ length: count }, (_, seed) => seed);
