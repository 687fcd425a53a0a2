import { expect } from 'vitest';
import { type Random, randomFloat, randomInt } from '../../../src/core/random.ts';
import { BitGrid } from '../../../src/nav/uniform/bit-grid.ts';
import type { Path } from '../../../src/nav/uniform/octile.ts';
import { corpusPath } from '../../support/corpus.ts';
import { mapNames, readMap, readScenario } from '../../support/moving-ai.ts';

export interface Search {
  find(fromX: number, fromY: number, toX: number, toY: number): Path | null;
}

export function bitsOf(rows: string[]) {
  const bits = new BitGrid(rows[0].length, rows.length);
  rows.forEach((row, y) => [...row].forEach((letter, x) => bits.setSolid(x, y, letter === '#')));
  return bits;
}

/** Noise, blocks or thin walls, of any density. */
export function randomBits(random: Random, longestSide: number) {
  const bits = new BitGrid(1 + randomInt(random, longestSide), 1 + randomInt(random, longestSide));
  const { width, height } = bits;
  const style = randomInt(random, 3);
  for (let left = width * height * randomFloat(random) * 0.5; left > 0;) {
    let [across, down] = style === 0 ? [1, 1] : [1 + randomInt(random, 7), 1 + randomInt(random, 7)];
    if (style === 2) [across, down] = randomInt(random, 2) ? [1, down * 2] : [across * 2, 1];
    const [x, y] = [randomInt(random, width), randomInt(random, height)];
    for (let row = y; row < Math.min(height, y + down); row++) {
      for (let column = x; column < Math.min(width, x + across); column++) bits.setSolid(column, row, true);
    }
    left -= across * down;
  }
  return bits;
}

export function openCells(bits: BitGrid) {
  const cells = [];
  for (let y = 0; y < bits.height; y++) {
    for (let x = 0; x < bits.width; x++) if (!bits.isSolid(x, y)) cells.push({ x, y });
  }
  return cells;
}

const canStep = (bits: BitGrid, x: number, y: number, dx: number, dy: number) =>
  !bits.isSolid(x + dx, y + dy) && !bits.isSolid(x + dx, y) && !bits.isSolid(x, y + dy);

/** Plain Dijkstra: the 8-way distance from one cell to each. */
function dijkstra(bits: BitGrid, fromX: number, fromY: number) {
  const { width } = bits;
  const distances = new Array<number>(width * bits.height).fill(Infinity);
  distances[fromY * width + fromX] = 0;
  const open = new Set([fromY * width + fromX]);
  while (open.size > 0) {
    const cell = [...open].reduce((a, b) => (distances[b] < distances[a] ? b : a));
    open.delete(cell);
    for (let move = 0; move < 9; move++) {
      const [dx, dy] = [(move % 3) - 1, Math.floor(move / 3) - 1];
      const next = cell + dy * width + dx;
      const distance = distances[cell] + Math.hypot(dx, dy);
      if (!canStep(bits, cell % width, Math.floor(cell / width), dx, dy) || distance >= distances[next]) continue;
      distances[next] = distance;
      open.add(next);
    }
  }
  return distances;
}

/** What is wrong with a path, found by walking it cell by cell. */
export function faultIn(bits: BitGrid, path: Path | null, ends: number[], shortest: number, within = 1e-9) {
  if (!path) return shortest === Infinity ? undefined : 'no path';
  let [x, y] = ends;
  if (path.points[0].x !== x || path.points[0].y !== y) return 'wrong start';
  let walked = 0;
  let heading = '';
  for (const point of path.points.slice(1)) {
    const [dx, dy] = [Math.sign(point.x - x), Math.sign(point.y - y)];
    if (heading === `${dx},${dy}` || (!dx && !dy)) return 'a point that is no turn';
    heading = `${dx},${dy}`;
    for (; x !== point.x || y !== point.y; x += dx, y += dy) {
      if (!canStep(bits, x, y, dx, dy)) return `blocked at ${x},${y}`;
      walked += dx && dy ? Math.SQRT2 : 1;
    }
  }
  if (x !== ends[2] || y !== ends[3]) return 'wrong goal';
  if (Math.abs(walked - path.length) > 1e-7) return `says ${path.length} but walks ${walked}`;
  return Math.abs(walked - shortest) <= within ? undefined : `${walked} long, not ${shortest}`;
}

/** Checks the paths from one cell to many against Dijkstra. */
export function expectShortest(bits: BitGrid, search: Search, random: Random, goals: number) {
  const cells = openCells(bits);
  if (cells.length === 0) return;
  const from = cells[randomInt(random, cells.length)];
  const distances = dijkstra(bits, from.x, from.y);
  for (let count = 0; count < goals; count++) {
    const to = cells[randomInt(random, cells.length)];
    const ends = [from.x, from.y, to.x, to.y] as const;
    const fault = faultIn(bits, search.find(...ends), [...ends], distances[to.y * bits.width + to.x]);
    if (fault) expect.fail(`${ends.join()} on ${bits.width}×${bits.height}: ${fault}`);
  }
}

export function expectPublishedLengths(create: (bits: BitGrid) => Search) {
  const folder = corpusPath('grids');
  let checked = 0;
  for (const name of mapNames(folder)) {
    const bits = bitsOf(readMap(folder, name));
    const search = create(bits);
    for (const { from, to, length } of readScenario(folder, name)) {
      if (bits.isSolid(from.x, from.y) || bits.isSolid(to.x, to.y)) continue;
      const ends = [from.x, from.y, to.x, to.y] as const;
      const fault = faultIn(bits, search.find(...ends), [...ends], length, 0.0051);
      if (fault) expect.fail(`${name} ${ends.join()}: ${fault}`);
      checked++;
    }
  }
  expect(checked).toBeGreaterThan(0);
}
