import { expect } from 'vitest';
import { parse } from 'yaml';
import { glbOf, GUARDS, HOUSE } from '../3d/support.ts';
import { chromiumTest, screenshot } from '../support/chromium.ts';
import { inStudio } from './support.ts';

chromiumTest('a 3D level is drawn in 3D, and can be turned, cut open and built on', async () =>
  inStudio({ 'house.yaml': GUARDS, 'house.glb': await glbOf(HOUSE) }, async (studio) => {
    const { page, open, shows, playTo, button, field, tab, get } = studio;
    await open('house');
    await button('Turn left').waitFor();
    await playTo(150);
    await shows('guard-1');
    await screenshot(page, 'studio-3d');
    const stage = page.getByRole('application');
    const picture = async () => (await stage.screenshot()).toString('base64');
    for (const change of [() => button('Turn left').click(), () => field('Cut at').fill('2')]) {
      const before = await picture();
      await change();
      await expect.poll(picture, { timeout: 60_000 }).not.toBe(before);
    }
    await screenshot(page, 'studio-3d-cut');

    await tab('Level');
    await button('guard', page.getByRole('group', { name: 'Things' })).click();
    await stage.click();
    await button('Save').click();
    await shows(/^Saved/);
    // With the upper storey cut away, the click finds the ground floor.
    expect(parse(get('house.yaml')).things).toEqual({
      guard1: { kind: 'guard', at: [expect.any(Number), 0, expect.any(Number)] },
    });
  }),
);
