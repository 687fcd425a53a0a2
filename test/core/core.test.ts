import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { suggest } from '../../src/core/suggest.ts';
import { readText, resolvePath } from '../../src/core/files.ts';
import { Heap } from '../../src/core/heap.ts';
import { createRandom, direction, hash, randomInt } from '../../src/core/index.ts';

test('the heap gives items in sorted order, ties by item', () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 0, max: 9 }), { maxLength: 300, size: 'max' }), (priorities) => {
      const heap = new Heap();
      priorities.forEach((priority, item) => heap.push(item, priority));
      const sorted = [...priorities.keys()].sort((a, b) => priorities[a] - priorities[b] || a - b);
      expect(priorities.map(() => heap.pop())).toEqual(sorted);
    }),
    { seed: 1 },
  );
});

test('direction agrees with the engine to rounding, and is exact at right angles', () => {
  for (let degrees = -720; degrees <= 720; degrees += 0.7) {
    expect(direction(degrees).x).toBeCloseTo(Math.cos((degrees * Math.PI) / 180), 13);
    expect(direction(degrees).y).toBeCloseTo(Math.sin((degrees * Math.PI) / 180), 13);
  }
  expect([0, 90, 180, 270].map(direction).map(({ x, y }) => [x, y])).toEqual([
    [1, 0],
    [0, 1],
    [-1, 0],
    [0, -1],
  ]);
});

describe('random streams', () => {
  const draw = (stream, count) => Array.from({ length: count }, () => randomInt(stream, 10));

  test('a copy goes on as the original does, and another name or seed does not', () => {
    const stream = createRandom(7, 'a');
    const copy = JSON.parse(JSON.stringify(stream));
    const drawn = draw(stream, 20);
    expect(draw(copy, 20)).toEqual(drawn);
    expect(draw(createRandom(7, 'b'), 20)).not.toEqual(drawn);
    expect(draw(createRandom(8, 'a'), 20)).not.toEqual(drawn);
  });

  test('the first draws of neighbouring seeds pass a chi-squared test', () => {
    const counts = new Array(10).fill(0);
    for (let seed = 0; seed < 10_000; seed++) counts[randomInt(createRandom(seed), 10)]++;
    expect(counts.reduce((sum, count) => sum + (count - 1000) ** 2 / 1000, 0)).toBeLessThan(27.9);
  });
});

test('a hash survives JSON and key order, and tells near values apart', () => {
  const state = { b: [1, -0, 'x'], a: null, gone: undefined };
  expect(hash(state)).toBe(hash({ a: null, ...JSON.parse(JSON.stringify(state)) }));
  const near = [1, '1', [1], [[1]], [1, []], { 1: 1 }, 1 + Number.EPSILON, true, false, null, '', [], {}];
  expect(new Set(near.map(hash)).size).toBe(near.length);
});

test('an unknown name gets the nearest known one, or the choices', () => {
  expect(suggest('RETRET', ['REST', 'RETREAT'])).toBe('Did you mean "RETREAT"?');
  expect(suggest('banana', ['REST', 'RETREAT'])).toBe('Choose from "REST", "RETREAT".');
});

test.each([
  ['maps/a.tmx', '../sets/b.tsx', 'sets/b.tsx'],
  ['a.tmx', '..\\sets\\b.tsx', '../sets/b.tsx'],
  ['/maps/a.tmx', './b.tsx', '/maps/b.tsx'],
  ['https://example.test/maps/a.tmx', '../b.tsx', 'https://example.test/b.tsx'],
  ['maps/a.tmx', 'C:\\sets\\b.tsx', 'C:/sets/b.tsx'],
])('in %s, %s means %s', (file, reference, path) => {
  expect(resolvePath(file, reference)).toBe(path);
});

test('text loses its byte-order mark, and other encodings are refused by name', async () => {
  expect(await readText(() => Buffer.from('\ufeffé'), 'a')).toBe('é');
  await expect(readText(() => Buffer.from('\ufeffé', 'utf16le'), 'a')).rejects.toThrow('a:1:1  this is not UTF-8');
});
