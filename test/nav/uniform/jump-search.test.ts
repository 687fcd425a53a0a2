import { expect, test } from 'vitest';
import { createRandom, randomInt } from '../../../src/core/random.ts';
import { BitGrid } from '../../../src/nav/uniform/bit-grid.ts';
import { JumpSearch } from '../../../src/nav/uniform/jump-search.ts';
import { corpusTest } from '../../support/corpus.ts';
import { bitsOf, expectPublishedLengths, expectShortest, openCells, randomBits } from './oracle.ts';

test('a new grid is open inside and solid outside, at every width round a word', () => {
  for (const width of [1, 29, 30, 31, 32, 33, 62, 63, 64]) {
    const bits = new BitGrid(width, 3);
    expect(openCells(bits)).toHaveLength(width * 3);
    expect([bits.isSolid(-1, 0), bits.isSolid(width, 0), bits.isSolid(0, 99)]).toEqual([true, true, true]);
    expect(new JumpSearch(bits).find(width - 1, 2, 0, 2)?.length).toBe(width - 1);
  }
});

test('the version rises only when a cell changes', () => {
  const bits = new BitGrid(2, 2);
  bits.setSolid(1, 1, false);
  expect(bits.version).toBe(0);
  bits.setSolid(1, 1, true);
  bits.setSolid(1, 1, true);
  expect(bits.version).toBe(1);
});

test('a diagonal cuts no corner', () => {
  expect(new JumpSearch(bitsOf(['.#', '#.'])).find(0, 0, 1, 1)).toBeNull();
  expect(new JumpSearch(bitsOf(['.#', '..'])).find(0, 0, 1, 1)?.length).toBe(2);
  expect(new JumpSearch(bitsOf(['....', '.#..', '....'])).find(0, 0, 3, 2)?.length).toBe(3 + Math.SQRT2);
});

test('earlier searches do not change a path', () => {
  const random = createRandom(2);
  for (let round = 0; round < 30; round++) {
    const bits = randomBits(random, 40);
    const cells = openCells(bits);
    const used = new JumpSearch(bits);
    for (let count = 0; count < Math.min(10, cells.length); count++) {
      const [a, b] = [cells[randomInt(random, cells.length)], cells[randomInt(random, cells.length)]];
      expect(used.find(a.x, a.y, b.x, b.y)).toEqual(new JumpSearch(bits).find(a.x, a.y, b.x, b.y));
    }
  }
});

test('jump search equals Dijkstra on seeded random grids, as cells change', () => {
  const random = createRandom(1);
  for (let round = 0; round < 300; round++) {
    const bits = randomBits(random, round % 3 ? 20 : 80);
    const search = new JumpSearch(bits);
    for (let edit = 0; edit < 3; edit++) {
      expectShortest(bits, search, random, 30);
      const [x, y] = [randomInt(random, bits.width), randomInt(random, bits.height)];
      bits.setSolid(x, y, !bits.isSolid(x, y));
    }
  }
});

corpusTest('jump search gives every published length', () => expectPublishedLengths((bits) => new JumpSearch(bits)));
