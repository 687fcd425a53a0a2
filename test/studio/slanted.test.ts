import { expect } from 'vitest';
import { chromiumTest } from '../support/chromium.ts';
import { LAYOUTS, layoutTmx } from '../support/tiled-layouts.ts';
import { inStudio } from './support.ts';

const ROWS = ['#########', '#...#..g#', '#.g.#.~.#', '#...#.~.#', '#.....=.#', '#.......#', '#########'];
const SCENARIO = `level: { file: map.tmx, spawn: { g: guard } }
kinds: { guard: { sight: { range: 3, angle: 100 }, brain: roam } }`;

chromiumTest('the stage draws an isometric map as a diamond, and a click picks the guard where it is seen', () =>
  inStudio({ 'map.tmx': layoutTmx(LAYOUTS[0], ROWS), 'yard.yaml': SCENARIO }, async ({ page, open, shows }) => {
    await open('yard');
    const drawn = await page.waitForFunction(() => {
      const canvas = document.querySelector('.canvases canvas');
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      const box = { left: Infinity, top: Infinity, right: 0, bottom: 0, count: 0 };
      for (let pixel = 0; pixel < data.length / 4; pixel++) {
        if (data[4 * pixel + 3] === 0) continue;
        const [x, y] = [pixel % canvas.width, Math.floor(pixel / canvas.width)];
        Object.assign(box, { left: Math.min(box.left, x), top: Math.min(box.top, y) });
        Object.assign(box, { right: Math.max(box.right, x), bottom: y, count: box.count + 1 });
      }
      return box.count > 1000 && box;
    });
    const { left, top, right, bottom, count } = await drawn.jsonValue();
    const [width, height] = [right - left, bottom - top];
    expect([width / height, count / (width * height)]).toEqual([expect.closeTo(2, 1), expect.closeTo(0.5, 1)]);
    // Cell 2, 2 is 7 half tiles from the left, of 16, and 5 from the top.
    await page.getByRole('application').click({ position: { x: left + (7 / 16) * width, y: top + (5 / 16) * height } });
    await shows('guard-2');
    expect(await page.getByLabel('Character', { exact: true }).and(page.locator('select')).inputValue()).toBe(
      'guard-2',
    );
  }),
);
