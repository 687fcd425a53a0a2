import { expect } from 'vitest';
import { createSimulator, record } from '../../../dist/index.js';
import { chromiumTest } from '../../support/chromium.ts';
import { bundled } from '../../support/runs.ts';
import { inStudio } from '../support.ts';

const PATIENT = { timeout: 60_000 };

/** Reloads once the tab has noted the run at this tick. */
async function reloadAt({ page, tick }, goal) {
  const noted = () =>
    new Promise((resolve) => {
      indexedDB.open('gumption-studio-tabs').onsuccess = ({ target: { result } }) => {
        const request = result.transaction('memories').objectStore('memories').get(`${sessionStorage.tab} run`);
        request.onsuccess = () => resolve(request.result?.value?.tick);
      };
    });
  await expect.poll(() => page.evaluate(noted), PATIENT).toBe(goal);
  await page.reload();
  await expect.poll(tick, PATIENT).toBe(goal);
}

chromiumTest('a reload keeps the steering, a value set by hand and the future, and a link does not', () =>
  inStudio({}, async (studio) => {
    const { page, url, tick, enter, field, button, shows } = studio;
    const link = `${url}#scenario=dungeon/machine&tick=20&who=hero`;
    await page.goto(link);
    await expect.poll(tick, PATIENT).toBe(20);
    await enter('health', '77');
    await page.getByRole('application').focus();
    await page.keyboard.down('ArrowDown');
    await expect.poll(tick, PATIENT).toBeGreaterThan(40);
    await page.keyboard.up('ArrowDown');
    await button('Pause').click();
    await field('Go to tick').fill('35');
    await expect.poll(tick, PATIENT).toBe(35);
    const seen = async () => [
      await field('health').inputValue(),
      await page.getByLabel('Why', { exact: true }).innerText(),
      await field('Go to tick').getAttribute('max'),
    ];
    const before = await seen();
    expect(before.slice(0, 2)).toEqual(['77', expect.stringContaining('steer')]);
    await reloadAt(studio, 35);
    await expect.poll(seen, PATIENT).toEqual(before);

    await page.goto('about:blank');
    await page.goto(link);
    await shows('chase ogre', 'Why');
    expect(await field('health').inputValue()).toBe('500');
  }),
);

chromiumTest('a reload keeps an open recording, and an open save', async () => {
  const { cast, run } = createSimulator({ scenario: await bundled('dungeon/machine'), seed: 5 });
  const take = record(cast);
  run(120);
  await inStudio({}, async (studio) => {
    const { page, shows, field, tick, button } = studio;
    const upload = (data) =>
      page
        .locator('input[type=file]')
        .first()
        .setInputFiles({ name: 'game.json', mimeType: 'text/plain', buffer: Buffer.from(JSON.stringify(data)) });
    await upload(take());
    await field('Go to tick').fill('70');
    await reloadAt(studio, 70);
    await shows('Recording of dungeon/machine');

    await button('‹ Gallery').click();
    await shows('Bundled scenarios');
    await upload(cast.save());
    await expect.poll(tick, PATIENT).toBe(120);
    await button('Step').click();
    await reloadAt(studio, 121);
    expect(await field('Go to tick').getAttribute('min')).toBe('120');
  });
});
