import { expect, test } from 'vitest';
import { bundledScenarios } from '../../src/cli/bundled.ts';
import { createSimulator } from '../../src/sim/index.ts';
import { bundled } from '../support/runs.ts';
import { gumption, put } from './support.ts';

test.each([...bundledScenarios().keys()])(
  '%s goes on in a fresh process, with cold caches, as it would have',
  async (name) => {
    const { cast, run } = createSimulator({ scenario: await bundled(name) });
    run(37);
    put('save.json', JSON.stringify(cast.save()));
    run(400);
    expect(gumption('run', name, '--load', 'save.json', '--ticks', '400', '--json').json.hash).toBe(cast.hash());
  },
);
