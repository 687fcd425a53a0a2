import { hashWords } from './hash.ts';

/** A stream of random numbers (sfc32). It is plain data: copy it to save it. */
export type Random = [number, number, number, number];

/**
 * A seeded random stream, as plain data. Streams with different names are independent, so adding a character leaves the
 * others' numbers as they were.
 */
export function createRandom(seed: number, name = ''): Random {
  return hashWords([seed, name]);
}

/** From 0 up to, but not including, 1. */
export function randomFloat(stream: Random): number {
  const [a, b, c, counter] = stream;
  const result = (a + b + counter) >>> 0;
  stream[0] = (b ^ (b >>> 9)) >>> 0;
  stream[1] = (c + (c << 3)) >>> 0;
  stream[2] = (((c << 21) | (c >>> 11)) + result) >>> 0;
  stream[3] = (counter + 1) >>> 0;
  return result / 0x1_0000_0000;
}

/** A whole number from 0 up to, but not including, `count`. */
export function randomInt(stream: Random, count: number): number {
  return Math.floor(randomFloat(stream) * count);
}

/** One of the items, which must not be empty. */
export function randomItem<T>(stream: Random, items: ArrayLike<T>): T {
  return items[randomInt(stream, items.length)];
}
