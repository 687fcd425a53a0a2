import { expect } from 'vitest';
import { chromiumTest, screenshot } from '../support/chromium.ts';
import { inStudio } from './support.ts';

chromiumTest('the skirmish is played by turns to its end, and a rewind gives the round and the runner-up', () =>
  inStudio({}, async ({ page, open, playTo, field, shows }) => {
    await open('skirmish/hex');
    await field('Character').selectOption({ index: 1 });
    await playTo(3000);
    const clock = page.getByLabel('Tick', { exact: true });
    expect(await clock.innerText()).toMatch(/won|lost/);
    await field('Go to tick').fill('42');
    await shows(/rd 2/, 'Tick');
    await shows(/the runner-up was/);
    await screenshot(page, 'skirmish');
  }),
);
