import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from 'vitest';
import { chromiumTest, screenshot } from '../support/chromium.ts';
import { projectRoot } from '../support/corpus.ts';
import { inStudio } from './support.ts';

const PATIENT = { timeout: 60_000 };

chromiumTest('a designer mends a breakpoint, changes the past, and has the old future back', () =>
  inStudio({}, async ({ page, button, field, shows, enter, tick, url }) => {
    await page.goto(`${url}#scenario=dungeon/machine&tick=700&who=ogre-1`);
    await expect.poll(tick, PATIENT).toBe(700);
    await enter('Break when', 'state == "RETRET"');
    await shows('"RETRET" is not a state');
    expect(await field('Break when').inputValue()).toBe('state == "RETRET"');
    await enter('Break when', 'state == "RETREAT"');
    await button('Remove breakpoint state == "RETREAT"').waitFor();
    await field('Go to tick').fill('0');
    await field('Speed').selectOption('16');
    await button('Play').click();
    await shows('Stopped at: state == "RETREAT" (ogre-1)');
    await field('Why not').selectOption('ATTACK');
    await enter('energy', '100');
    await shows('This is a branch');
    await screenshot(page, 'branch');
    await button('Back to the other future').click();
    await expect.poll(() => field('Go to tick').getAttribute('max'), PATIENT).toBe('700');
  }),
);

chromiumTest('Down in "Do…" does nothing yet, liking changes at once, and a rewind ends a talk', () =>
  inStudio({}, async ({ page, open, button, field, shows, tab, tick }) => {
    await open('village/intrigue');
    await button('Step').click();
    await expect.poll(tick, PATIENT).toBe(1);
    await field('Do').press('ArrowDown');
    await page.keyboard.press('Escape');
    expect([await tick(), await button('Play').count()]).toEqual([1, 1]);
    await button('Step').click();
    await expect.poll(tick, PATIENT).toBe(2);
    await field('Character').selectOption({ label: 'Mara' });
    await field('Talk to').selectOption({ label: 'Mara' });
    await button('Insult').waitFor();
    await screenshot(page, 'talk-why');
    await tab('Society');
    await tab('Liking');
    await button('Insult').click();
    await shows('dislikes -30');
    await field('Go to tick').fill('1');
    await page.getByLabel('Conversation').waitFor({ state: 'detached' });
  }),
);

chromiumTest("a lost run in a sweep's report opens in the studio at its end, with its value", () =>
  inStudio({}, async ({ page, folder, url, shows, field }) => {
    const gumption = (...words) =>
      execFileSync(process.execPath, [join(projectRoot, 'dist/cli/main.js'), ...words], { cwd: folder });
    gumption('init');
    gumption(
      'sweep',
      'guard.yaml',
      '--runs',
      '4',
      '--ticks',
      '300',
      '--vary',
      'kinds.guard.speed=1,6',
      '--workers',
      '1',
      '--out',
      'sweep',
      '--studio',
      url,
    );
    await page.goto(String(pathToFileURL(join(folder, 'sweep/report.html'))));
    await screenshot(page, 'report');
    const link = page
      .locator('tr', { has: page.getByText('lost', { exact: true }) })
      .last()
      .getByRole('link')
      .last();
    const [, seed, end] = /seed (\d+) at (\d+)/.exec(await link.innerText());
    await page.goto(await link.getAttribute('href'));
    await shows(`${end} lost`);
    await shows('kinds.guard.speed=6', 'Set values');
    expect(await field('Seed').inputValue()).toBe(seed);
    await screenshot(page, 'from-report');
  }),
);
