import { request } from 'node:http';
import { expect, test } from 'vitest';
import { chromiumTest, screenshot } from '../support/chromium.ts';
import { inStudio, withStudio } from './support.ts';

const YARD = `level: { file: yard.txt, spawn: { S: guard } }
kinds:
  guard:
    speed: 9
    brain:
      priority:
        - { when: isNight, do: { dash: { to: post, speed: 2 } } }
        - idle
`;
const GAME = `import { textLevel } from 'gumption/level';
import { hour } from './clock.ts';
export const words = {
  conditions: { isNight: { test: () => hour() > 20, why: () => 'the bell has rung ' + textLevel(['.....']).width + ' times' } },
  values: { post: { type: 'place', get: () => ({ x: 0.5, y: 0.5 }) } },
  actions: { dash: { params: { to: 'place', speed: 'number' }, tick: (actor, { to, speed }) => actor.goTo(to, { speed }) } },
};
export const rules = {
  onTick({ cast, notes }) {
    if ((notes.ticks = (notes.ticks ?? 0) + 1) === 3) cast.add('guard', { x: 5.5, y: 2.5 });
  },
};`;
const clock = (body) => `type Hour = number;\nexport function hour(): Hour {\n  ${body};\n}`;
const FILES = {
  'yard.yaml': YARD,
  'yard.txt': '..........\n........S.\n..........\n',
  'game.ts': GAME,
  'clock.ts': clock('return 22'),
};
const FLAGS = ['--game', 'game.ts'];

async function offered({ page, tab }, typed) {
  await tab('Text');
  await page.locator('.cm-content').click();
  await page.keyboard.press('Control+End');
  await page.keyboard.type(`# ${typed}`);
  await page.locator('.cm-tooltip-autocomplete').waitFor();
  return page.locator('.cm-tooltip-autocomplete li').first().innerText();
}

chromiumTest('a module’s words and rules play, rewind, explain, complete and are in the palette', () =>
  inStudio(
    FILES,
    async (studio) => {
      const { page, open, field, shows, tab, button } = studio;
      await open('yard');
      const guards = () => field('Character').locator('option').count();
      for (const [key, tick, count] of ['.11', '.21', '.32', ',21', '.32', '.42']) {
        await page.keyboard.press(key);
        await expect.poll(async () => [await studio.tick(), (await guards()) - 1]).toEqual([+tick, +count]);
      }
      await field('Character').selectOption('guard-1');
      await shows('the bell has rung 5 times', 'Why');
      await screenshot(page, 'game-why');
      await tab('Brain');
      await page.getByText('idle', { exact: true }).first().click();
      await field('Replace with').selectOption('dash');
      await field('speed').waitFor();
      await screenshot(page, 'game-palette');
      expect(await offered(studio, 'isNi')).toContain("isNightthe game's condition");
      await screenshot(page, 'game-text');
      await button('Save').click();
      await expect.poll(() => studio.get('yard.yaml')).toMatch(/dash:\s+\{?\s*to: self,?\s+speed: 1/);
      expect(await page.getByLabel('Problems').count()).toBe(0);
    },
    FLAGS,
  ),
);

chromiumTest('a module’s faults are shown with their lines, and its edits are taken up', () =>
  inStudio(
    FILES,
    async ({ page, open, shows, put }) => {
      await open('yard');
      put('clock.ts', clock('return +'));
      await shows(/clock.ts:3:11 .*Unexpected ";"/, 'Problems');
      put('clock.ts', `${clock('return 1')}\nthrow new Error('no clock');`);
      await shows(/clock.ts:5:7 .*no clock/, 'Problems');
      await screenshot(page, 'game-fault');
      put('clock.ts', clock("throw new Error('it has stopped')"));
      await page.getByLabel('Problems').waitFor({ state: 'hidden' });
      await page.keyboard.press('.');
      await shows(/clock.ts:3:9 .*guard-1 failed at .*it has stopped/);
      await screenshot(page, 'game-throw');
    },
    FLAGS,
  ),
);

const DECLARED = `words:
  conditions: { isNight: { standIn: true } }
  values: { post: { type: place, standIn: home } }
  actions:
    dash: { params: { to: place, speed: number }, standIn: running }
`;

chromiumTest('declared words play by their stand-ins, with no module', () =>
  inStudio({ 'yard.yaml': DECLARED + YARD, 'yard.txt': FILES['yard.txt'] }, async (studio) => {
    const { page, open, field, shows } = studio;
    await open('yard');
    await page.keyboard.press('.');
    await field('Character').selectOption('guard-1');
    await shows(/stand-in/, 'Why');
    expect(await offered(studio, 'post')).toContain("the game's value");
  }),
);

const FORT = `${DECLARED}attributes: { haste: { default: 1 }, den: { type: place } }
world: { alarm: { min: 0, max: 3 } }
blackboard: { mood: { default: 2 } }
level: { file: yard.txt, spawn: { S: guard } }
kinds:
  guard:
    speed: 3 * haste
    attributes: { haste: 2, den: [1, 1] }
    brain: { priority: [{ when: world.alarm > 0, do: { goTo: den } }, idle] }
`;

chromiumTest('stats, places, the blackboard and the world are shown and edited, and the rest of the file is kept', () =>
  inStudio({ 'fort.yaml': FORT, 'yard.txt': FILES['yard.txt'] }, async (studio) => {
    const { page, open, field, enter, shows, tab, button } = studio;
    await open('fort');
    await enter('alarm', '1');
    await field('Character').selectOption('guard-1');
    expect([await field('den').inputValue(), await field('mood').inputValue()]).toEqual(['{ x: 1.5, y: 1.5 }', '2']);
    await enter('den', '{ x: 4.5, y: 0.5 }');
    await button('Step').click();
    await shows(/goTo/, 'Why');
    await screenshot(page, 'game-values');
    await tab('Rules');
    await tab('Objects');
    expect(await page.getByLabel('The object guard').getByLabel('Speed').inputValue()).toBe('3 * haste');
    await enter('Sight', '4 + haste');
    await tab('World');
    await enter('Name', 'bell');
    await page.getByLabel('The world attribute bell').waitFor();
    await screenshot(page, 'game-world');
    await button('Save').click();
    await expect.poll(() => studio.get('fort.yaml')).toContain('bell');
    expect(studio.get('fort.yaml')).toBe(`${FORT.replaceAll('alarm', 'bell')}    sight: { range: 4 + haste }\n`);
    expect(await page.getByLabel('Problems').count()).toBe(0);
  }),
);

test('the module goes only to the studio’s own page, which cannot write over it', () =>
  withStudio(
    { 'game.tsx': 'export const words = {};' },
    async ({ url, get }) => {
      const status = (path, options = {}) =>
        new Promise((answered) =>
          request(url + path, options, (response) => answered(response.resume().statusCode)).end(options.body),
        );
      expect(await status('gumption-game.js')).toBe(200);
      for (const path of ['gumption-game.js', 'game', 'game/place'])
        expect(await status(path, { headers: { 'sec-fetch-site': 'cross-site' } })).toBe(403);
      expect(await status('file?path=game.tsx', { method: 'PUT', body: 'x' })).toBe(403);
      expect(get('game.tsx')).toContain('words');
    },
    ['--game', 'game.tsx'],
  ));
