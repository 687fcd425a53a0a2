import { once } from 'node:events';
import { chmodSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { expect } from 'vitest';
import { chromiumTest, launchChromium, screenshot } from '../../support/chromium.ts';
import { handlesOf, inStudio, withStudio } from '../support.ts';
import { CAT, FILES } from './cat.ts';

chromiumTest('a clash takes no keystroke from the text, and answering it finishes the Save', () =>
  inStudio(FILES, async ({ page, open, button, tab, shows, get, put, folder }) => {
    await open('cat');
    await tab('Text');
    await page.getByText('summary').click();
    await page.keyboard.press('End');
    await page.keyboard.type(' Mine');
    put('cat.yaml', CAT.replace('A cat.', 'A cat. Theirs.'));
    await shows('cat.yaml differs on disk');
    await page.keyboard.type(' and more.');
    await page.keyboard.press('Control+s');
    await shows('Nothing is saved yet');
    await screenshot(page, 'clash');
    await button('Keep mine').click();
    await shows('Saved cat.yaml.');
    expect([get('cat.yaml'), get('cat.clash-1.yaml')]).toEqual(
      ['Mine and more.', 'Theirs.'].map((words) => CAT.replace('A cat.', `A cat. ${words}`)),
    );

    rmSync(join(folder, 'yard.txt'));
    await shows('Removed from disk: yard.txt');
    await button('Write it back').click();
    await shows('Saved yard.txt.');

    await button('Save as…').click();
    await page.getByLabel('The copy’s name').waitFor();
    await page.keyboard.type('pets/tom');
    await shows('This makes pets/tom.yaml');
    await screenshot(page, 'save-as');
    await page.keyboard.press('Enter');
    await shows('Saved pets/tom.yaml.');
    expect(get('pets/tom.yaml')).toBe(get('cat.yaml').replace('yard.txt', '../yard.txt'));
    await page.waitForURL(/scenario=pets\/tom\.yaml/);
  }),
);

chromiumTest('edits outlive a page that is killed, and can be downloaded once the server has stopped', () =>
  withStudio(FILES, async ({ url, server }) => {
    const browser = await launchChromium();
    try {
      const context = await browser.newContext({ viewport: { width: 1366, height: 650 }, colorScheme: 'dark' });
      context.setDefaultTimeout(Number(process.env.GUMPTION_PATIENCE ?? 60_000));
      const first = handlesOf(await context.newPage());
      await first.page.goto(`${url}#scenario=cat&panel=text&seed=7&tick=12`);
      await expect.poll(first.tick, { timeout: 60_000 }).toBe(12);
      await first.page.getByText('summary').click();
      await first.page.keyboard.press('End');
      await first.page.keyboard.type('!');

      const { page, button, shows, tab } = handlesOf(await context.newPage());
      await page.goto(url);
      await shows('Bundled scenarios');
      await first.page.close();
      await page.reload();
      await button('Go on with cat.yaml').waitFor();
      await screenshot(page, 'left-unsaved');
      await button('Go on with cat.yaml').click();
      await page.getByLabel('Tick', { exact: true }).waitFor();
      await tab('Text');
      await shows('A cat.!');

      server.kill();
      await once(server, 'exit');
      await shows('the studio’s server has stopped');
      await button('Save').click();
      await shows('Not saved: cat.yaml: the studio’s server has stopped');
      await screenshot(page, 'stopped');
      const [download] = await Promise.all([page.waitForEvent('download'), button('Download them').click()]);
      expect(strFromU8(unzipSync(readFileSync(await download.path()))['cat.yaml'])).toContain('A cat.!');
    } finally {
      await browser.close();
    }
  }),
);

chromiumTest('a read-only file is not written, the alert can be dismissed, and an outside edit takes no box away', () =>
  inStudio(FILES, async ({ page, open, button, field, tab, shows, get, put, folder }) => {
    const theirs = CAT.replace('attributes:\n', 'attributes:\n  age: {}\n');
    await open('cat');
    await tab('Rules');
    await tab('Attributes');
    await field('Drift').fill('1');
    put('cat.yaml', theirs);
    await button('age').waitFor();
    chmodSync(join(folder, 'cat.yaml'), 0o444);
    await page.keyboard.type('2');
    // The browser logs the refusal.
    page.removeAllListeners('console');
    await page.keyboard.press('Control+s');
    await shows('Not saved: cat.yaml: it is read-only.');
    await button('Dismiss', page.getByLabel('Not saved')).click();
    await page.getByLabel('Not saved').waitFor({ state: 'detached' });
    expect(get('cat.yaml')).toBe(theirs);
    chmodSync(join(folder, 'cat.yaml'), 0o644);
    await page.keyboard.press('Control+s');
    await shows('Saved cat.yaml.');
    expect(get('cat.yaml')).toBe(theirs.replace('drift: 5', 'drift: 12'));
  }),
);
