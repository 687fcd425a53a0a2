import { expect, test } from 'vitest';
import { distance, type Point } from '../../../src/core/geometry.ts';
import { createRandom, type Random, randomFloat, randomInt } from '../../../src/core/random.ts';
import { AnyAngleSearch } from '../../../src/nav/uniform/any-angle-search.ts';
import type { BitGrid } from '../../../src/nav/uniform/bit-grid.ts';
import { corpusPath, corpusTest } from '../../support/corpus.ts';
import { mapNames, readAnyAngle, readMap } from '../../support/moving-ai.ts';
import { bitsOf, randomBits } from './oracle.ts';

const TINY = 1e-9;

function fits(bits: BitGrid, side: number, { x, y }: Point) {
  const margin = side ? TINY : -TINY;
  const solids = [];
  for (let row = Math.floor(y + margin); row < y + side - margin; row++) {
    for (let column = Math.floor(x + margin); column < x + side - margin; column++) {
      solids.push(bits.isSolid(column, row));
    }
  }
  return side ? !solids.includes(true) : solids.includes(false);
}

function pinched(bits: BitGrid, { x, y }: Point) {
  const [column, row] = [Math.round(x), Math.round(y)];
  if (distance({ x, y }, { x: column, y: row }) > TINY) return false;
  const round = [0, 1, 2, 3].map((cell) => +bits.isSolid(column - (cell & 1), row - (cell >> 1))).join('');
  return round === '1001' || round === '0110';
}

/** Cuts a segment wherever it crosses a grid line, and tries the middle of each piece and each cut. */
function isFree(bits: BitGrid, side: number, a: Point, b: Point) {
  const cuts = [0, 1];
  for (const axis of ['x', 'y'] as const) {
    for (let line = Math.floor(Math.min(a[axis], b[axis])) + 1; line < Math.max(a[axis], b[axis]); line++) {
      cuts.push((line - a[axis]) / (b[axis] - a[axis]));
    }
  }
  cuts.sort((p, q) => p - q);
  const at = (share: number) => ({ x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share });
  return cuts
    .slice(1)
    .every(
      (cut, index) =>
        fits(bits, side, at((cut + cuts[index]) / 2)) && (side > 0 || cut === 1 || !pinched(bits, at(cut))),
    );
}

/** Dijkstra over the visibility graph of every grid point, corner or not. Gives the distance to any position. */
function bruteForce(bits: BitGrid, side: number, from: Point) {
  const waiting = [{ ...from, cost: 0 }];
  for (let y = 0; y <= bits.height; y++) {
    for (let x = 0; x <= bits.width; x++) {
      if (fits(bits, side, { x, y }) && (side > 0 || !pinched(bits, { x, y }))) waiting.push({ x, y, cost: Infinity });
    }
  }
  const done: typeof waiting = [];
  const relax = (a: (typeof done)[0], b: (typeof done)[0]) => {
    if (a.cost + distance(a, b) < b.cost - TINY && isFree(bits, side, a, b)) b.cost = a.cost + distance(a, b);
  };
  while (waiting.length > 0) {
    const nearest = waiting.sort((a, b) => (a.cost < b.cost ? 1 : -1)).pop()!;
    done.push(nearest);
    for (const other of waiting) relax(nearest, other);
  }
  return (to: Point) => {
    const goal = { ...to, cost: Infinity };
    for (const point of done) relax(point, goal);
    return goal.cost;
  };
}

/** On a grid line, midway between two, at a tenth or anywhere, for each axis. */
function randomPosition(random: Random, bits: BitGrid) {
  const along = (cells: number) => {
    const parts = [1, 1, 2, 10, 0][randomInt(random, 5)];
    return parts ? randomInt(random, cells * parts + 1) / parts : randomFloat(random) * cells;
  };
  return { x: along(bits.width), y: along(bits.height) };
}

function flipCells(random: Random, bits: BitGrid, count: number) {
  for (let edit = 0; edit < count; edit++) {
    const [x, y] = [randomInt(random, bits.width), randomInt(random, bits.height)];
    bits.setSolid(x, y, !bits.isSolid(x, y));
  }
}

test.each([0, 1, 2, 3])('paths for a body of side %i equal a brute-force visibility graph', (side) => {
  const random = createRandom(side);
  let turns = 0;
  for (let round = 0; round < 400; round++) {
    const bits = randomBits(random, 13 + 2 * side);
    const search = new AnyAngleSearch(bits, side);
    for (let start = 0; start < 3; start++, flipCells(random, bits, 1)) {
      const from = randomPosition(random, bits);
      expect(search.contains(from.x, from.y)).toBe(fits(bits, side, from));
      if (!fits(bits, side, from)) continue;
      const shortestTo = bruteForce(bits, side, from);
      for (let goal = 0; goal < 25; goal++) {
        const to = randomPosition(random, bits);
        const path = search.find(from.x, from.y, to.x, to.y);
        const where = JSON.stringify({ round, from, to, path });
        expect(path?.length ?? Infinity, where).toBeCloseTo(fits(bits, side, to) ? shortestTo(to) : Infinity, 6);
        if (!path) continue;
        const legs = path.points.slice(1).map((point, index) => [path.points[index], point] as const);
        expect([path.points[0], path.points.at(-1)]).toEqual([from, to]);
        expect(legs.filter((leg) => !isFree(bits, side, ...leg))).toEqual([]);
        expect(legs.reduce((sum, leg) => sum + distance(...leg), 0)).toBeCloseTo(path.length, 9);
        if (legs.length > 1) turns++;
      }
    }
  }
  expect(turns).toBeGreaterThan(200);
});

test.each([0, 2])('after edits, a prepared search for side %i gives the very paths of a new one', (side) => {
  const random = createRandom(side, 'edits');
  for (let round = 0; round < 60; round++) {
    const bits = randomBits(random, 70);
    const used = new AnyAngleSearch(bits, side);
    for (const edits of [1, 1, 3, 1, 10, 64, 65, 1]) {
      used.prepare();
      flipCells(random, bits, edits);
      const fresh = new AnyAngleSearch(bits, side);
      for (let count = 0; count < 15; count++) {
        const [from, to] = [randomPosition(random, bits), randomPosition(random, bits)];
        expect(used.find(from.x, from.y, to.x, to.y)).toEqual(fresh.find(from.x, from.y, to.x, to.y));
      }
    }
  }
});

test('a point does not squeeze between walls that meet at a corner', () => {
  const search = new AnyAngleSearch(bitsOf(['.#', '#.']));
  expect(search.find(0.5, 0.5, 1.5, 1.5)).toBeNull();
  expect(search.find(0, 1, 2, 1)).toBeNull();
  expect(search.find(1, 0, 1, 2)).toBeNull();
  expect(search.find(0, 0, 1, 1)?.length).toBe(Math.SQRT2);
});

test('a square body slides round the bend of a corridor that it fits exactly', () => {
  const bits = bitsOf(['.....', '.....', '###..', '###..', '###..']);
  expect(new AnyAngleSearch(bits, 2).find(0, 0, 3, 3)?.points).toEqual([
    { x: 0, y: 0 },
    { x: 3, y: 0 },
    { x: 3, y: 3 },
  ]);
});

corpusTest('any-angle paths are within 0.01% of every published length', () => {
  const folder = corpusPath('grids');
  const names = mapNames(folder, '.anyangle.tsv');
  expect(names).not.toEqual([]);
  for (const name of names) {
    const search = new AnyAngleSearch(bitsOf(readMap(folder, name)));
    const wrong = readAnyAngle(folder, name).filter(({ from, to, length }) => {
      const found = search.find(from.x, from.y, to.x, to.y)?.length ?? Infinity;
      return Math.abs(found - length) > length * 1e-4;
    });
    expect(wrong).toEqual([]);
  }
});
