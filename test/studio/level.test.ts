import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { parse } from 'yaml';
import { chromiumTest, screenshot } from '../support/chromium.ts';
import { projectRoot } from '../support/corpus.ts';
import { inStudio } from './support.ts';

const CAT = 'kinds:\n  cat: { abilities: teleport, brain: patrol } # a prowler\n';

/** Finds where the cells are on the screen by what the panel says is under the pointer. */
async function pointerOn(page) {
  const box = await page.getByRole('application').boundingBox();
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  const cellAt = async (across, down) => {
    await page.mouse.move(x + across, y + down);
    await page.evaluate(() => new Promise(requestAnimationFrame));
    return (await page.getByLabel('Cursor').innerText()).match(/\d+/g).map(Number);
  };
  const [near, far] = [await cellAt(0, 0), await cellAt(100, 0)];
  const side = 100 / (far[0] - near[0]);
  const goTo = async (cell) => {
    let offset = [0, 0];
    for (let now = near; String(now) !== String(cell); now = await cellAt(...offset))
      offset = offset.map((value, axis) => value + 0.8 * side * (cell[axis] - now[axis]));
    await cellAt(...offset);
  };
  const drag = async (from, to = from) => {
    await goTo(from);
    await page.mouse.down();
    await goTo(to);
    await page.mouse.up();
  };
  return { drag, click: drag };
}

chromiumTest('a scenario with no level gets one, with walls, a cat, its route, a room and a link', () =>
  inStudio({ 'cat.yaml': CAT }, async ({ page, button, field, enter, tab, shows, get }) => {
    await page.getByText('cat', { exact: true }).click();
    await tab('Level');
    await shows('no level yet');
    await field('New level: width').fill('16');
    await field('New level: height').fill('9');
    await button('New level').click();
    await shows('cat-level.txt');
    const { drag, click } = await pointerOn(page);
    await drag([8, 1], [8, 7]);
    await button('cat', page.getByRole('group', { name: 'Things' })).click();
    await click([2, 2]);
    await button('Route').click();
    for (const [index, stop] of [
      [3, 6],
      [12, 2],
    ].entries()) {
      await click(stop);
      await shows(`route of ${index + 1} stop`);
    }
    await button('teleport link').click();
    await drag([6, 4], [10, 4]);
    await button('Room').click();
    await drag([9, 1], [14, 7]);
    await enter('Name of room1', 'den');
    await field('Name of den').waitFor();
    await field('Resize: width').fill('18');
    await button('Resize').click();
    await button('Move').click();
    await screenshot(page, 'level-tools');
    await button('Save').click();
    await shows(/^Saved/);
    expect(get('cat-level.txt').split('\n').slice(1, 8)).toEqual(Array(7).fill('#.......#........#'));
    expect(get('cat.yaml')).toContain('# a prowler');
    expect(parse(get('cat.yaml'))).toMatchObject({
      level: {
        areas: { den: { from: [9, 1], to: [14, 7] } },
        links: { teleport1: { type: 'teleport', from: [6, 4], to: [10, 4] } },
      },
      things: {
        cat1: {
          kind: 'cat',
          at: [2, 2],
          route: [
            [3, 6],
            [12, 2],
          ],
        },
      },
    });
  }),
);

chromiumTest("by keys alone, a Tiled map's guard is moved, and the map's file stays as it is", () => {
  const map = readFileSync(join(projectRoot, 'scenarios/guards/keep.tmx'), 'utf8');
  const files = {
    'keep.tmx': map,
    'watch.yaml': 'level: { file: keep.tmx, spawn: { Guard: guard } }\nkinds: { guard: { brain: idle } }\n',
  };
  const [, id, x, y] = /<object id="(\d+)"[^>]*"Guard"[^>]* x="([\d.]+)" y="([\d.]+)"/i.exec(map);
  const cell = [x, y].map((pixels) => Math.floor(pixels / /tilewidth="(\d+)"/.exec(map)[1]));
  return inStudio(files, async ({ page, open, tab, shows, get }) => {
    await open('watch');
    await tab('Level');
    await page.getByLabel('Cursor').waitFor();
    await page.getByRole('application').focus();
    const keys = [
      ...Array(cell[0]).fill('ArrowRight'),
      ...Array(cell[1]).fill('ArrowDown'),
      'Space',
      'ArrowDown',
      'Space',
    ];
    for (const key of keys) await page.keyboard.press(key);
    await shows(`starts at ${cell[0]}, ${cell[1] + 1}`);
    await screenshot(page, 'level-tools-tiled');
    await page.keyboard.press('Control+s');
    await shows(/^Saved/);
    expect(parse(get('watch.yaml')).level.changes).toEqual({ [id]: { at: [cell[0], cell[1] + 1] } });
    expect(get('keep.tmx')).toBe(map);
  });
});
