import { expect } from 'vitest';
import { screenshot } from '../support/chromium.ts';

/**
 * The arrows that take someone towards a cell, by a way that keeps clear of guards. None while there is no way. It uses
 * nothing outside itself, so a page can be given it too.
 */
export function steerTo(cast, id, goal) {
  const { level, frame } = cast.scenario;
  const cellOf = ({ x, y }) => Math.floor(y) * level.width + Math.floor(x);
  const centreOf = (cell) => ({ x: (cell % level.width) + 0.5, y: Math.floor(cell / level.width) + 0.5 });
  const things = cast.entities().map((thing) => ({ ...thing, ...frame.toCells(thing) }));
  const me = things.find((thing) => thing.id === id);
  const target = typeof goal === 'string' ? things.find((thing) => thing.id === goal) : goal;
  const locked = things.filter(({ attributes }) => attributes.locked).map(cellOf);
  const guards = things.filter(({ kind }) => kind === 'guard');
  const dangerAt = ({ x, y }) =>
    guards.reduce((sum, guard) => sum + 6 * Math.max(0, 3.5 - Math.hypot(guard.x - x, guard.y - y)), 0);

  const ways = new Map([[cellOf(target), { cost: 0, next: target }]]);
  const open = [cellOf(target)];
  for (const cell of open) {
    const cost = ways.get(cell).cost + 1 + dangerAt(centreOf(cell));
    for (const other of [cell - 1, cell + 1, cell - level.width, cell + level.width]) {
      if (level.terrain[other] !== level.terrain[cellOf(me)] || locked.includes(other)) continue;
      if (ways.get(other)?.cost <= cost) continue;
      ways.set(other, { cost, next: centreOf(cell) });
      open.push(other);
    }
  }
  const { x, y } = ways.get(cellOf(me))?.next ?? me;
  return [
    ...(Math.abs(x - me.x) > 0.14 ? [x > me.x ? 'ArrowRight' : 'ArrowLeft'] : []),
    ...(Math.abs(y - me.y) > 0.14 ? [y > me.y ? 'ArrowDown' : 'ArrowUp'] : []),
  ];
}

export async function changeKeys(page, held, wanted) {
  for (const key of held) if (!wanted.includes(key)) await page.keyboard.up(key);
  for (const key of wanted) if (!held.includes(key)) await page.keyboard.down(key);
}

/**
 * Plays on the page's clock, with real key presses. Before each frame `choose(cast, memory)` runs in the page, and gives
 * the keys to hold, or null to stop. Play also stops when the game ends, or the seconds are up.
 */
export async function play(page, seconds, choose = () => [], { hz = 60, memory = {} } = {}) {
  await page.evaluate(
    `void (window.bot = { choose: ${choose}, memory: ${JSON.stringify(memory)}, frames: ${seconds * hz} })`,
  );
  const playUntilKeysChange = async ([held, ms]) => {
    const { bot, clock, host } = window;
    for (; bot.frames > 0 && document.getElementById('banner').hidden; bot.frames--) {
      bot.keys ??= bot.choose(host.cast, bot.memory);
      if (String(bot.keys) !== String(held)) return bot.keys;
      bot.keys = undefined;
      await clock.frame(ms);
    }
    return null;
  };
  for (let held = []; held;) {
    const wanted = await page.evaluate(playUntilKeysChange, [held, 1000 / hz]);
    await changeKeys(page, held, wanted ?? []);
    held = wanted;
  }
  return page.evaluate(() => window.bot.memory);
}

export async function look(page, name) {
  await page.evaluate(() => window.clock?.draw());
  await screenshot(page, name);
}

export async function expectEnd(page, title) {
  expect(await page.locator('#banner:visible h2').allTextContents()).toEqual([title]);
}

/** Presses Enter, and waits for the new game. */
export async function restart(page) {
  await Promise.all([page.waitForEvent('load'), page.keyboard.press('Enter')]);
  await page.evaluate(() => window.clock?.load());
  expect(await page.locator('#banner').isVisible()).toBe(false);
}
