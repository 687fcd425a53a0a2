import { expect } from 'vitest';
import { chromiumTest, screenshot } from '../support/chromium.ts';
import { inStudio } from './support.ts';

chromiumTest('the skirmish is played by turns to its end, and a rewind says whose turn it was and why', () =>
  inStudio({}, async ({ page, open, playTo, field, shows }) => {
    await open('skirmish/hex');
    await field('Character').selectOption({ index: 1 });
    await playTo(3000);
    const clock = page.getByLabel('Tick', { exact: true });
    expect(await clock.innerText()).toMatch(/won|lost/);
    await field('Go to tick').fill('42');
    await shows(/round 2/, 'Tick');
    await shows(/the runner-up was/);
    await screenshot(page, 'skirmish');
  }),
);
