import { expect } from 'vitest';
import { chromiumTest, onPage } from '../../support/chromium.ts';
import { firefoxTest, onFirefoxPage } from '../../support/firefox.ts';
import { withStudio } from '../support.ts';
import { CAT, FILES } from './cat.ts';

/** One visit, by the pointer and the keys, in the calls that both drivers have. */
async function visit(page, { get, put }) {
  const until = (holds, value) => page.waitForFunction(holds, ...(page.getByRole ? [value] : [{}, value]));
  const shows = (text) => until((wanted) => document.body.innerText.includes(wanted), text);
  const click = async (selector, text = '') => {
    const found = await until(
      ([all, name]) => {
        const one = [...document.querySelectorAll(all)].find(({ innerText }) => innerText.trim().startsWith(name));
        const box = one?.getBoundingClientRect();
        return box && !one.matches(':disabled') && [box.x + box.width / 2, box.y + box.height / 2];
      },
      [selector, text],
    );
    await page.mouse.click(...(await found.jsonValue()));
  };
  const control = async (key) => {
    await page.keyboard.down('Control');
    await page.keyboard.press(key);
    await page.keyboard.up('Control');
  };
  const drift = '[aria-label="Drift"]';
  const driftIs = (value) => until(([box, wanted]) => document.querySelector(box)?.value === wanted, [drift, value]);
  const tickIs = (tick) => until((wanted) => parseInt(document.querySelector('output')?.innerText) === wanted, tick);

  // The gallery's shelves come one by one and move the cards, so this one is opened from the keyboard.
  await until(() => {
    const card = [...document.querySelectorAll('button')].find(({ innerText }) => innerText.trim().startsWith('cat'));
    card?.focus();
    return card !== undefined;
  });
  await page.keyboard.press('Enter');
  await tickIs(0);
  await click('[role=tab]', 'Rules');
  await click('[role=tab]', 'Attributes');
  await click(drift);
  await control('a');
  await page.keyboard.type('7');
  await page.keyboard.press('Enter');
  await shows('unsaved');
  await control('z');
  await driftIs('5');
  await control('y');
  await driftIs('7');

  await click('[role=tab]', 'Text');
  await click('.cm-line', 'summary');
  await page.keyboard.press('End');
  await page.keyboard.type(' It');
  put('cat.yaml', `# Theirs.\n${CAT.replace('speed: 2', 'speed: 4')}`);
  await shows('speed: 4');
  await page.keyboard.type(' naps.');
  await shows('summary: A cat. It naps.');

  await until(() => !document.querySelector('[role=progressbar]'));
  for (const tick of [1, 2, 3]) {
    await click('button', 'Step');
    await tickIs(tick);
  }
  await until(() => location.hash.includes('tick=3'));
  await page.reload();
  await shows('summary: A cat. It naps.');
  await tickIs(3);
  await control('s');
  await shows('Saved cat.yaml.');
  expect(get('cat.yaml')).toBe(
    `# Theirs.\n${CAT.replace('speed: 2', 'speed: 4').replace('drift: 5', 'drift: 7').replace('A cat.', 'A cat. It naps.')}`,
  );
}

const NAME = 'edits outlive Undo, another editor and a reload, and are saved';

chromiumTest(`in Chromium, ${NAME}`, () =>
  withStudio(FILES, (studio) => onPage(studio.url, (page) => visit(page, studio))),
);

firefoxTest(`in Firefox, ${NAME}`, () =>
  withStudio(FILES, (studio) => onFirefoxPage(studio.url, (page) => visit(page, studio))),
);
