import { PerspectiveCamera, Vector3 } from 'three';
import { expect } from 'vitest';
import { chromiumTest } from '../support/chromium.ts';
import { expectEnd, look, play, restart } from './player.ts';
import { playExample } from './support.ts';

const standInTheOpen = (cast, { spot }) => window.steerTo(cast, 'player', spot);

chromiumTest('plain page: one who stands in the open is caught, and one who keeps clear gets the gold', () =>
  playExample('plain-page', async (page) => {
    await play(page, 2, standInTheOpen, { memory: { spot: { x: 8.5, y: 3.5 } } });
    await look(page, 'plain');
    await play(page, 120);
    await expectEnd(page, 'Caught');
    await restart(page);
    await play(page, 60, (cast) => window.steerTo(cast, 'player', 'gold-1'));
    await expectEnd(page, 'You won');
    await look(page, 'plain-won');
  }),
);

chromiumTest('stealth: one who stands in the open is caught, and one who waits for the door and slings wins', () =>
  playExample('phaser-stealth', async (page) => {
    await play(page, 4, standInTheOpen, { memory: { spot: { x: 9.5, y: 8.5 } } });
    await look(page, 'stealth');
    await play(page, 120);
    await expectEnd(page, 'Caught');
    await restart(page);
    await play(page, 30, (cast) => [
      ...window.steerTo(cast, 'player', 'gold-1'),
      ...(cast.tick % 10 === 0 && cast.evaluate('distance(guard) < 5', 'player') ? ['Space'] : []),
    ]);
    await expectEnd(page, 'You won');
  }),
);

chromiumTest('stealth: a guard who hears a click goes there once, looks round, and goes back to his round', () =>
  playExample('phaser-stealth', async (page) => {
    await play(page, 1);
    await page.locator('canvas').click({ position: { x: 8.5 * 32, y: 8.5 * 32 } });
    const watch = (cast, seen) => {
      const { action, x, y } = cast.entity('guard-2');
      if (action !== seen.actions.at(-1)) seen.actions.push(action);
      seen.nearest = Math.min(seen.nearest, Math.hypot(x / 32 - 8.5, y / 32 - 8.5));
      return [];
    };
    const { actions, nearest } = await play(page, 12, watch, { memory: { actions: [], nearest: 99 } });
    expect(actions).toEqual(['patrol', 'listen', 'patrol']);
    expect(nearest).toBeLessThan(1.2);
  }),
);

/** Each leg of a way over the roofs is an x in tiles, and whether to jump there. */
const ROOF_RUN = [
  [4.5, 'jump'],
  [5, 'run'],
  [8, 'jump'],
  [11.5, 'jump'],
  [13.7, 'run'],
  [18.5, 'jump'],
  [19.9, 'run'],
  [26.5, 'jump'],
];

function runLegs(cast, { legs }) {
  const { body, x } = window.host.spriteOf('player');
  const [to, how] = legs[0];
  const isThere = Math.abs(to - x / 32) < 0.1;
  const run = isThere ? [] : [to > x / 32 ? 'ArrowRight' : 'ArrowLeft'];
  if (how === 'jump' && !body.blocked.down) legs[0][1] = 'run';
  if (how === 'run' && isThere && body.blocked.down) legs.shift();
  return how === 'jump' ? [...run, 'ArrowUp'] : run;
}

chromiumTest('platformer: one who stands still is caught, and one who runs over the roofs gets the rings', () =>
  playExample('phaser-platformer', async (page) => {
    await page.keyboard.press('ArrowDown');
    await play(page, 3);
    await look(page, 'platformer');
    await play(page, 20);
    await expectEnd(page, 'Caught');
    await restart(page);
    await play(page, 20, runLegs, { memory: { legs: ROOF_RUN } });
    await expectEnd(page, 'You won');
  }),
);

chromiumTest('squad: it falls if it attacks unarmed, and wins with grenades, whose blast fades', () =>
  playExample('three-squad', async (page) => {
    const hz = 30;
    await page.keyboard.press('Space');
    await play(page, 60, () => [], { hz });
    await expectEnd(page, 'You lost');
    await restart(page);
    await page.keyboard.press('o');
    await play(page, 4, (cast) => (cast.entity('flag-1').z > 2 ? ['ArrowUp'] : []), { hz });
    expect((await page.getByRole('status').innerText()).match(/with grenades/g)).toHaveLength(3);
    await look(page, 'squad');
    await page.keyboard.press('Space');
    const readNews = (cast, { news }) => {
      const latest = document.getElementById('status').textContent.split(' · ').at(-1);
      if (latest !== news.at(-1)) news.push(latest);
      return [];
    };
    const { news } = await play(page, 60, readNews, { hz, memory: { news: [] } });
    await expectEnd(page, 'You won');
    expect(news.join(' ')).toMatch(/takes the ladder.*opens the door.*grenade of soldier-\d lands/);
    const isFlashing = () => page.evaluate(() => window.scene.getObjectByName('Flash') !== undefined);
    expect(await isFlashing()).toBe(true);
    await page.evaluate(() => window.clock.frame(250).then(() => window.clock.frame(250)));
    expect(await isFlashing()).toBe(false);
    await look(page, 'squad-won');
  }),
);

chromiumTest('squad: sent to the edge of the upper floor, or between the crates, all stand on a floor', () =>
  playExample('three-squad', async (page) => {
    await play(page, 0.1, () => [], { hz: 30 });
    const camera = new PerspectiveCamera(35, 2);
    camera.position.set(9, 19, 27);
    camera.lookAt(14, 1.2, 6);
    camera.updateMatrixWorld();
    const isInCrate = ({ x, z }) => x > 17.5 && x < 18.3 && Math.abs(Math.abs(z - 6) - 3) < 1.5;
    for (const goal of [new Vector3(9.2, 3, 11.8), new Vector3(17.9, 3, 4.7)]) {
      const { x, y } = goal.clone().project(camera);
      await page.locator('canvas').click({ position: { x: 480 * (1 + x), y: 240 * (1 - y) } });
      await play(page, 12, () => [], { hz: 30 });
      const squad = await page.evaluate(() => window.host.cast.entities().filter(({ kind }) => kind === 'soldier'));
      expect(Math.min(...squad.map((one) => goal.distanceTo(one)))).toBeLessThan(2);
      for (const one of squad) {
        expect(one.y).toBeCloseTo(3, 1);
        expect([one.x >= 9 && one.z <= 12, isInCrate(one)]).toEqual([true, false]);
      }
    }
  }),
);

const inVillage = (page, seconds, choose, memory) => play(page, seconds, choose, { hz: 30, memory });
const walkUpTo = (page, id) =>
  inVillage(
    page,
    30,
    (cast, { id }) => (cast.evaluate(`distance(${id}) < 1.2`, 'visitor') ? null : window.steerTo(cast, 'visitor', id)),
    { id },
  );

/** Moves along the menu from wherever the focus is, and presses Enter. */
async function pick(page, text, next = 'ArrowRight') {
  const focus = () =>
    page.evaluate(() => {
      const texts = [...document.querySelectorAll('#menu button')].map(({ textContent }) => textContent);
      return { texts, at: texts.indexOf(document.activeElement.textContent) };
    });
  const { texts, at } = await focus();
  expect(texts).toContain(text);
  expect(at).not.toBe(-1);
  const steps = texts.indexOf(text) - at;
  const key = steps > 0 ? next : next === 'Tab' ? 'Shift+Tab' : 'ArrowLeft';
  for (let step = 0; step < Math.abs(steps); step++) await page.keyboard.press(key);
  await page.keyboard.press('Enter');
}

chromiumTest('village: a gift is answered and a blow loses; a lie ends the talk as Mara runs off, and wins', () =>
  playExample('excalibur-village', async (page) => {
    const log = () => page.getByRole('log').innerText();
    await walkUpTo(page, 'mara');
    await inVillage(page, 0.2);
    await pick(page, 'give Mara the honey cake', 'Tab');
    expect(await log()).toContain('Mara: For me?');
    await inVillage(page, 0.2);
    await look(page, 'village');
    await pick(page, 'hit Mara', 'Tab');
    await inVillage(page, 1);
    await expectEnd(page, 'You lost');

    await restart(page);
    await inVillage(page, 0.2);
    await pick(page, 'Talk to Mara', 'Tab');
    for (const text of ['Tell', 'that … is …', 'the cellar', 'on fire']) await pick(page, text);
    await inVillage(page, 4);
    expect(await log()).toMatch(/Mara walks away[^]*Mara: Fire!|Mara: Fire![^]*Mara walks away/);
    expect(await page.getByRole('button', { name: 'Tell' }).count()).toBe(0);
    await inVillage(page, 20, (cast) => window.steerTo(cast, 'visitor', 'cellar'));
    await expectEnd(page, 'You won');
  }),
);
