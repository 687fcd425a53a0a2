import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { loadScenario, playtest } from 'gumption';

const scenario = await loadScenario(fileURLToPath(new URL('guard.yaml', import.meta.url)), { read: readFileSync });
const runs = Array.from({ length: 50 }, (_, index) => playtest(scenario, { seed: index + 1 }));

test('every run meets the expectations in guard.yaml, and nobody gets stuck', () => {
  for (const { seed, unmet, troubles } of runs) assert.deepEqual([...unmet, ...troubles], [], `seed ${seed}`);
});

test('the thief can win, and so can the guard', () => {
  assert.deepEqual(new Set(runs.map(({ outcome }) => outcome)), new Set(['won', 'lost']));
});
