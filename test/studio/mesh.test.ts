import { expect } from 'vitest';
import { glbOf, GUARDS, HOUSE } from '../3d/support.ts';
import { chromiumTest, screenshot } from '../support/chromium.ts';
import { inStudio } from './support.ts';

chromiumTest('a 3D scenario opens from above, and plays', async () =>
  inStudio({ 'house.yaml': GUARDS, 'house.glb': await glbOf(HOUSE) }, async ({ page, open, shows, playTo, tick }) => {
    await open('house');
    await playTo(150);
    await screenshot(page, 'studio-3d');
    await shows('guard-1');
    await shows(/shown from above/);
    expect(await tick()).toBeGreaterThanOrEqual(150);
  }),
);
