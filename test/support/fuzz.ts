import { expect } from 'vitest';
import { createRandom, InputError, randomInt, randomItem } from '../../src/core/index.ts';

const TOKENS = [
  '',
  '0',
  '-1',
  '0.5',
  '1e15',
  '1e400',
  'null',
  'true',
  '[]',
  '{}',
  '[[]]',
  '[{}]',
  '""',
  '"__proto__"',
  '__proto__',
  '<',
  '(',
  ')',
  '\n',
  'constructor',
];
const RUNS = Number(process.env.GUMPTION_FUZZ_RUNS ?? 400);

/** Damages a sample in many seeded ways. `read` must give a value or throw a located error, and each must happen. */
export async function fuzz(name, sample, read, pieces = /\w+|./gs) {
  const random = createRandom(1, name);
  const outcomes = new Set();
  await read(sample);
  for (let run = 0; run < RUNS; run++) {
    const parts = sample.match(pieces);
    const solid = parts.flatMap((part, index) => (part.trim() ? index : []));
    for (let edits = 1 + randomInt(random, 2); edits > 0; edits--)
      parts[randomItem(random, solid)] = run % 3 ? randomItem(random, TOKENS) : parts[randomItem(random, solid)];
    try {
      await read(parts.join(''));
      outcomes.add('value');
    } catch (error) {
      if (!(error instanceof InputError)) throw new Error(parts.join('').slice(0, 4000), { cause: error });
      expect(error.message).toMatch(/^[^\n]+:[1-9]\d*:[1-9]\d* {2}\S/);
      outcomes.add('error');
    }
  }
  expect(outcomes.size).toBe(2);
}

export const JSON_PIECES = /\[[^[\]]*\]|"[^"]*"|[\w.-]+|./gs;
