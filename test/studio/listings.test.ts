import { expect, test } from 'vitest';
import { scenarioJsonSchema } from '../../src/sim/index.ts';
import { BUNDLED_LISTINGS, isScenario } from '../../studio/src/files/listings.ts';

test('the schema that init writes is no scenario', () => {
  const schema = JSON.stringify(scenarioJsonSchema(), null, 2);
  expect([isScenario('scenario.schema.json', schema), isScenario('mine.json', '{"kinds":{}}')]).toEqual([false, true]);
});

test('the showcase comes first in the gallery', () => {
  expect(BUNDLED_LISTINGS[0].path).toBe('keep/heist.yaml');
});
