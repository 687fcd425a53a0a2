import { expect, test } from 'vitest';
import { floats, integers } from '../../src/plan/search/slab.ts';

test('arrays of any length, none included, start as zeros and never overlap', () => {
  const lengths = Array.from({ length: 2000 }, (_, index) => (index % 3 === 0 ? 0 : (index * 37) % 300));
  const arrays = lengths.map((length, index) => (index % 2 ? integers(length) : floats(length)));
  expect(arrays.map(({ length }) => length)).toEqual(lengths);
  expect(arrays.every((array) => array.every((value) => value === 0))).toBe(true);
  arrays.forEach((array, index) => array.fill(index));
  expect(arrays.every((array, index) => array.every((value) => value === index))).toBe(true);
});
