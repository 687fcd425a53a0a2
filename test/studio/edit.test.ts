import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { expect } from 'vitest';
import { chromiumTest, onPage, screenshot } from '../support/chromium.ts';
import { projectRoot } from '../support/corpus.ts';
import { handlesOf, inStudio } from './support.ts';

const CAT = `# The cat, by day.
summary: A cat called <img src=x onerror=alert(1)>
level:   { file: yard.txt, spawn: { c: cat } }   # spaced as I like it

attributes:
  hunger: {min: 0, max: 100, drift: 5}

kinds:
  cat:
    attributes: { hunger: 0 }
    brain:
      machine:
        states:
          NAP: idle # most of the day
          PROWL:
            utility:
              options:
                roam: { score: [{ of: hunger, range: [0, 100] }] }
        transitions:
          # It wakes when it is hungry.
          - { from: NAP, to: PROWL, when: "hunger > 5" }
`;
const FILES = { 'cat.yaml': CAT, 'yard.txt': '........\n..c.....\n........\n' };

chromiumTest('a new attribute, object and action are made in the forms, and a villager uses them', () =>
  inStudio({}, async ({ page, open, button, field, enter, tab, shows }) => {
    await open('village/life');
    await tab('Rules');
    await tab('Attributes');
    await enter('New attribute', 'thirst');
    await page.getByLabel('The attribute thirst').waitFor();
    for (const [name, value] of Object.entries({ Least: '0', Most: '100', Drift: '4' })) await enter(name, value);
    await tab('Objects');
    await enter('New object', 'well');
    await page.getByLabel('The object well').waitFor();
    await enter('How many', '4');
    await button('villager').click();
    await enter('Add attribute', 'thirst');
    await enter('Add motive', 'watered');
    await enter('motive watered', 'thirst < 80');
    await screenshot(page, 'object');
    await tab('Actions');
    await enter('New action', 'drink');
    await page.getByLabel('The action drink').waitFor();
    await page.getByLabel('Done to').getByLabel('well').click();
    await enter('Reach', 'touch');
    await enter('Add requirement', 'thirst > 0');
    await enter('Add check', 'hunger < 100');
    await enter('Message of check 1', 'Too weak to draw water.');
    await enter('Add effect', 'thirst');
    await enter('effect thirst', '0');
    await field('Speed').selectOption('16');
    await button('Play').click();
    await shows(/villager-\d+: drink well-\d/, 'Events');
    await button('Pause').click();
    await enter('Goal', 'thirst == 0 and hunger < 100');
    await shows(/drink well-\d|holds already/, 'Try it');
    await screenshot(page, 'action');

    await tab('Attributes');
    await button('thirst').click();
    await enter('Name', 'dryness');
    await button('Delete…').click();
    await shows('effects: { dryness: 0 }');
    await shows('watered: dryness < 80');
    await screenshot(page, 'delete');
    await button('Cancel').click();
    expect(await page.getByLabel('Problems').count()).toBe(0);
  }),
);

chromiumTest('a transition is dragged in the graph, and saving changes no other line', () =>
  inStudio(
    { ...FILES, 'cat.yaml': `\uFEFF${CAT.replaceAll('\n', '\r\n')}` },
    async ({ page, open, button, enter, tab, shows, get, playTo }) => {
      await shows('A cat called <img src=x onerror=alert(1)>');
      await open('cat');
      await tab('Brain');
      const handle = (state, side) =>
        page.locator('.react-flow__node', { hasText: state }).locator(`.react-flow__handle-${side}`);
      await handle('PROWL', 'right').dragTo(handle('NAP', 'left'), { steps: 5 });
      await enter('when', 'hunger > 10');
      await button('hunger > 10').waitFor();
      await screenshot(page, 'transition');
      await page.keyboard.press('Control+s');
      await shows('Saved cat.yaml.');
      expect(get('cat.yaml')).toBe(
        `\uFEFF${CAT}          - { from: PROWL, to: NAP, when: hunger > 10 }\n`.replaceAll('\n', '\r\n'),
      );
      await playTo(70, '4');
      await shows('PROWL → NAP', 'Events');
    },
  ),
);

chromiumTest('a curve is bent, a node is added from the palette, walls are painted, and all can be undone', () =>
  inStudio(FILES, async ({ page, open, button, field, tab, shows, get }) => {
    await open('cat');
    await tab('Brain');
    await button('PROWL').click();
    await button('roam').click();
    await page.getByRole('slider', { name: 'Point 3' }).press('ArrowUp');
    await screenshot(page, 'curve');
    await button(/^NAP/).click();
    await button('idle').click();
    await button('Put in a list').click();
    await field('Add').selectOption('wander');
    await tab('Level');
    await page.getByRole('application').press('ArrowRight');
    await page.keyboard.press('Space');
    await screenshot(page, 'level');
    await button('Save').click();
    await shows(/^Saved/);
    expect(get('cat.yaml')).toContain('curve: [[0, 0], [0.25, 0.25], [0.5, 0.55], [0.75, 0.75], [1, 1]]');
    expect(get('cat.yaml')).toContain('NAP: { priority: [idle, wander] } # most of the day');
    expect(get('yard.txt')).toBe('.#......\n..c.....\n........\n');
    for (let edit = 0; edit < 4; edit++) await button('Undo').click();
    await button('Save').click();
    await expect.poll(() => [get('cat.yaml'), get('yard.txt')], { timeout: 30_000 }).toEqual(Object.values(FILES));
  }),
);

chromiumTest('the text view completes names and shows a fault in place, while the run goes on', () =>
  inStudio(FILES, async ({ page, open, button, tab, shows, tick, playTo }) => {
    await open('cat');
    await tab('Text');
    await page.getByRole('textbox', { name: /The text of/ }).press('Control+End');
    await page.keyboard.type('lost: cat.hung');
    await page.getByRole('option', { name: /^hunger/ }).waitFor();
    await shows(/cat\.yaml:22:\d+ .*Did you mean "hunger"/, 'Problems');
    await page.locator('.cm-lintRange-error').waitFor();
    await screenshot(page, 'text');
    await playTo(10, '1');
    expect(await tick()).toBeGreaterThan(9);
    await button('Undo').click();
    await page.getByLabel('Problems').waitFor({ state: 'detached' });
  }),
);

chromiumTest('a change in another editor is taken in, and a clash loses neither side', () =>
  inStudio(FILES, async ({ page, open, button, field, enter, tab, shows, get, put }) => {
    await open('cat');
    await tab('Rules');
    await tab('Attributes');
    put('cat.yaml', CAT.replace('drift: 5', 'drift: 6'));
    await expect.poll(() => field('Drift').inputValue(), { timeout: 30_000 }).toBe('6');
    await enter('Drift', '7');
    put('cat.yaml', CAT.replace('drift: 5', 'drift: 8'));
    await shows('cat.yaml differs on disk');
    await screenshot(page, 'clash');
    await button('Keep mine').click();
    await button('Save').click();
    await shows('Saved cat.yaml.');
    expect([get('cat.yaml'), get('cat.clash-1.yaml')].map((text) => /drift: (\d)/.exec(text)[1])).toEqual(['7', '8']);
  }),
);

chromiumTest('as a static site, saving is a download', async () => {
  const types = { js: 'text/javascript', css: 'text/css', html: 'text/html' };
  const server = createServer(({ url }, response) =>
    response
      .writeHead(200, { 'content-type': types[url.split('.').at(-1)] })
      .end(readFileSync(join(projectRoot, 'dist', url))),
  );
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  await onPage(`http://127.0.0.1:${server.address().port}/studio/index.html`, async (page) => {
    const { open, tab, button, enter } = handlesOf(page);
    await open('dungeon/tree');
    await tab('Rules');
    await button('shoot').click();
    await enter('Reach', '4');
    const [download] = await Promise.all([page.waitForEvent('download'), button('Save').click()]);
    const files = unzipSync(readFileSync(await download.path()));
    expect(strFromU8(files['dungeon/dungeon.rules.yaml'])).toContain('reach: 4\n');
  }).finally(() => server.close());
});
