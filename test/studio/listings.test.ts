import { expect } from 'vitest';
import { scenarioJsonSchema } from '../../src/sim/index.ts';
import { chromiumTest } from '../support/chromium.ts';
import { inStudio } from './support.ts';

const FILES = { 'mine.yaml': 'kinds: {}', 'scenario.schema.json': JSON.stringify(scenarioJsonSchema()) };

chromiumTest('the gallery leaves out the schema that init writes, and has the showcase first of its own', () =>
  inStudio(FILES, async ({ page, shows }) => {
    await shows('mine');
    expect(await page.locator('body').innerText()).toMatch(/\nmine\s+Bundled scenarios\s+keep\/heist\n/);
  }),
);
