import { expect } from 'vitest';
import { createSimulator, loadScenario, record } from '../../src/index.ts';
import { readerOf } from '../stage/support.ts';
import { chromiumTest } from '../support/chromium.ts';
import { inStudio } from './support.ts';

const square = (colour) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><path d="M0 0h8v8H0z" fill="${colour}"/></svg>`;
const FILES = {
  'grass.svg': square('#00ff00'),
  'scout.svg': square('#ff00ff'),
  'field.tmx': `<map width="80" height="60" tilewidth="8" tileheight="8">
    <tileset firstgid="1" tilewidth="8" tileheight="8" columns="1"><image source="grass.svg"/></tileset>
    <layer name="Grass"><data encoding="csv">${Array(80 * 60).fill(1)}</data></layer></map>`,
  'field.yaml': `level: { file: field.tmx, terrain: { solid: none } }
things: { scout: { kind: walker, at: [25, 20] }, flag: { kind: goal, at: [55, 40] } }
kinds: { goal: {}, walker: { speed: 1, knows: goal, brain: { goTo: goal }, look: { sprite: scout.svg } } }`,
};

/** Of the green pixels on the lower canvas, or the magenta ones on the upper: their count, and their middle. */
const patchOn = (page, layer) =>
  page.evaluate((index) => {
    const canvas = document.querySelectorAll('.canvases canvas')[index];
    const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    let [count, x, y] = [0, 0, 0];
    for (let pixel = 0; pixel < data.length / 4; pixel++) {
      const green = data[4 * pixel + 1] - data[4 * pixel];
      if ((index === 0 ? green : -green) < 190) continue;
      [count, x, y] = [count + 1, x + (pixel % canvas.width), y + Math.floor(pixel / canvas.width)];
    }
    return {
      count,
      x: x / count,
      y: y / count,
      offCentre: Math.hypot(x / count - canvas.width / 2, y / count - canvas.height / 2),
    };
  }, layer);

chromiumTest("the stage shows a level's art and a sprite, a click picks it, and the camera follows it", () =>
  inStudio(FILES, async ({ page, open, button, field, playTo }) => {
    const until = (layer, name) => expect.poll(async () => (await patchOn(page, layer))[name], { timeout: 60_000 });
    await open('field');
    await until(0, 'count').toBeGreaterThan(100_000);
    await until(1, 'count').toBeGreaterThan(300);
    const { x, y, offCentre } = await patchOn(page, 1);
    expect(offCentre).toBeGreaterThan(50);
    await page.getByRole('application').click({ position: { x, y } });
    await expect.poll(() => field('Character').inputValue(), { timeout: 60_000 }).toBe('scout');
    await button('Follow').click();
    await playTo(90, '4');
    await until(1, 'offCentre').toBeLessThan(3);
    await field('art').uncheck();
    await until(0, 'count').toBe(0);
  }),
);

chromiumTest(
  "a recording shows the folder's art and sprites, and its end and a notice cover none of the stage",
  async () => {
    const inGame = Object.fromEntries(Object.entries(FILES).map(([name, text]) => [`public/ai/${name}`, text]));
    const { cast, run } = createSimulator({
      scenario: await loadScenario('public/ai/field.yaml', { read: readerOf(inGame) }),
    });
    const take = record(cast);
    run(5);
    const inFolder = Object.fromEntries(Object.entries(FILES).map(([name, text]) => [`levels/${name}`, text]));
    await inStudio(inFolder, async ({ page, button }) => {
      const upload = (name, text) =>
        page
          .locator('input[type=file]')
          .first()
          .setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
      await upload('game.json', JSON.stringify(take()));
      await button('Play').click();
      await expect.poll(async () => (await patchOn(page, 0)).count, { timeout: 60_000 }).toBeGreaterThan(100_000);
      await expect.poll(async () => (await patchOn(page, 1)).count, { timeout: 60_000 }).toBeGreaterThan(300);
      const stage = await page.getByRole('application').boundingBox();
      expect((await page.getByText('The recording ends here.').boundingBox()).x).toBeGreaterThanOrEqual(stage.width);
      await upload('notes.zip', 'Nothing');
      expect((await page.getByText('notes.zip cannot be opened').boundingBox()).x).toBeGreaterThanOrEqual(stage.width);
    });
  },
);

chromiumTest("the floor follows the theme, and a folder's scenario has a picture on its card", () =>
  inStudio({ 'room.txt': '...\n...', 'room.yaml': 'level: room.txt\nkinds: { goal: {} }' }, async ({ page, open }) => {
    await page.getByRole('img', { name: 'The level room', exact: true }).waitFor();
    await open('room');
    const floor = () =>
      page
        .locator('.canvases canvas')
        .first()
        .evaluate(
          (canvas) => canvas.getContext('2d').getImageData(canvas.width / 2, canvas.height / 2 + 9, 1, 1).data[1],
        );
    await expect.poll(floor, { timeout: 60_000 }).toBeGreaterThan(200);
    await page.emulateMedia({ colorScheme: 'dark' });
    await expect.poll(floor, { timeout: 60_000 }).toBeLessThan(60);
  }),
);

chromiumTest('the job board names who has each job, and the turn order whose turn it is', () =>
  inStudio({}, async ({ page, open, button, field, playTo }) => {
    await open('colony/workshop');
    await playTo(30, '4');
    await button(/\d+ jobs, \d+ claims/).click();
    const worker = button(/^worker-/, page.getByLabel('Jobs and claims')).first();
    const name = await worker.innerText();
    await worker.click();
    await expect.poll(() => field('Character').inputValue(), { timeout: 60_000 }).toBe(name);
    await button(/Gallery/).click();
    await open('skirmish/hex');
    await button('Step').click();
    expect(await page.getByLabel('Turn order').locator('[aria-current=true]').innerText()).toMatch(/-\d\s+\d points?/);
  }),
);
