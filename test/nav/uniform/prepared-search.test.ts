import { expect, test } from 'vitest';
import { createRandom } from '../../../src/core/random.ts';
import { BitGrid } from '../../../src/nav/uniform/bit-grid.ts';
import { LinkLists, Links } from '../../../src/nav/uniform/links.ts';
import { PreparedSearch } from '../../../src/nav/uniform/prepared-search.ts';
import { prepareGrid } from '../../../src/nav/uniform/prepared-tables.ts';
import { Subgoals } from '../../../src/nav/uniform/subgoals.ts';
import { corpusTest } from '../../support/corpus.ts';
import { bitsOf, expectPublishedLengths, expectShortest, faultIn, openCells, randomBits } from './oracle.ts';

const prepared = (bits: BitGrid, labels = true) => new PreparedSearch(bits, prepareGrid(bits, labels));

test.each([
  ['hub labels', true],
  ['landmarks', false],
])('a search by %s equals Dijkstra on seeded random grids', (name, labels) => {
  const random = createRandom(1, name);
  for (let round = 0; round < 500; round++) {
    const bits = randomBits(random, round % 5 ? 16 : 70);
    const search = prepared(bits, labels);
    for (let start = 0; start < 4; start++) expectShortest(bits, search, random, 40);
  }
});

test('the lists of links hold what a sweep from each cell finds', () => {
  const random = createRandom(1, 'links');
  for (let round = 0; round < 40; round++) {
    const bits = randomBits(random, 30);
    const subgoals = new Subgoals(bits, true);
    const [lists, links] = [new LinkLists(subgoals), new Links(subgoals)];
    const wrong = openCells(bits).filter(({ x, y }) => {
      lists.link(x, y, links);
      const listed = new Set(links.found.subarray(0, links.count));
      return [...listed].sort().join() !== [...subgoals.linksOf(x, y)].sort().join();
    });
    expect(wrong).toEqual([]);
  }
});

test('a search gives back the tables that it was given', () => {
  const random = createRandom(1, 'tables');
  for (let round = 0; round < 20; round++) {
    const bits = randomBits(random, 30);
    const tables = prepareGrid(bits);
    expect(new PreparedSearch(bits, structuredClone(tables)).tables).toEqual(tables);
  }
});

test('a copy of the tables gives the same paths, whatever was asked before', () => {
  const bits = bitsOf(['......#..', '.##.#....', '....#.##.', '.#.......', '...#..#.#']);
  const tables = prepareGrid(bits);
  const used = new PreparedSearch(bits, tables);
  for (const from of openCells(bits)) {
    for (const to of openCells(bits)) {
      const loaded = new PreparedSearch(bits, structuredClone(tables));
      expect(used.find(from.x, from.y, to.x, to.y)).toEqual(loaded.find(from.x, from.y, to.x, to.y));
    }
  }
});

test('a path too long for a table is still shortest', () => {
  const [width, height] = [20_000, 41];
  const bits = new BitGrid(width, height);
  for (let y = 1; y < height; y += 2) {
    for (let x = 0; x < width; x++) bits.setSolid(x, y, x !== (y % 4 === 1 ? width - 1 : 0));
  }
  const ends = [0, 0, width - 1, height - 1] as const;
  expect(faultIn(bits, prepared(bits).find(...ends), [...ends], 21 * (width - 1) + 40)).toBeUndefined();
});

test('labels serve more subgoals than 16 bits can number', () => {
  const bits = new BitGrid(528, 528);
  // Closed rooms of 3×3, each with a pillar and so with four subgoals.
  for (const { x, y } of openCells(bits))
    bits.setSolid(x, y, x % 4 === 3 || y % 4 === 3 || (x % 4 === 1 && y % 4 === 1));
  const tables = prepareGrid(bits);
  expect(tables.labelStarts.length).toBeGreaterThan(0x10000);
  const search = new PreparedSearch(bits, tables);
  expect(search.find(524, 525, 526, 525)?.length).toBe(4);
  expect(search.find(524, 525, 0, 1)).toBeNull();
});

corpusTest('a prepared search gives every published length', () => expectPublishedLengths(prepared));
