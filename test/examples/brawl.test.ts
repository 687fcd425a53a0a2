import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { chromiumTest } from '../support/chromium.ts';
import { projectRoot } from '../support/corpus.ts';
import { takeControls } from './brawl-player.ts';
import { expectEnd, look } from './player.ts';
import { playExample } from './support.ts';

const folder = join(projectRoot, 'examples/phaser-brawl');
const read = (file) => readFileSync(join(folder, file), 'utf8');
const most = Number(/most: (\d+)/.exec(read('public/brawl.yaml'))[1]);

async function pressEnter(page) {
  await page.keyboard.press('Enter');
  await page.evaluate(() => window.play(0.05));
}

const playBrawl = (play) =>
  playExample('phaser-brawl', async (page) => {
    await page.evaluate(takeControls);
    await pressEnter(page);
    await play(page);
  });

test('the brawl touches Gumption in one file of at most 25 lines, and its rules change nothing', () => {
  const sources = readdirSync(folder, { recursive: true }).filter((file) => /^(?!node_modules).*\.ts$/.test(file));
  expect(sources.filter((file) => /from 'gumption|\bcast\./.test(read(file)))).toEqual(['ai.ts']);
  const lines = read('ai.ts').split('\n');
  expect(lines.filter((line) => !/^\s*($|\/\/|\/\*\*)/.test(line)).length).toBeLessThanOrEqual(25);
  const actions = Object.values(parse(read('public/brawl.yaml')).actions);
  expect(actions.filter(({ effects, hit }) => effects ?? hit)).toEqual([]);
});

chromiumTest('Phaser: a hero who stands still falls to grunts who warn him and take turns, and can start again', () =>
  playBrawl(async (page) => {
    const seen = await page.evaluate(async () => {
      const { room, play } = window;
      const grunts = room.monsters().filter(({ kind }) => kind === 'grunt');
      const [swingers, warned, warnings] = [new Set(), new Map(), []];
      let mostAtOnce = 0;
      await play(90, () => {
        let atOnce = 0;
        for (const grunt of grunts.filter(({ active }) => active)) {
          const { phase, at, since } = grunt.move ?? {};
          const isStriking = grunt.anims.getName() === 'grunt-strike';
          const isAtHero = at && Math.hypot(at.x - room.hero.x, at.y - room.hero.y) < 4;
          if (phase === 'windup' && isAtHero) warned.set(grunt, since);
          if (!warned.has(grunt)) continue;
          if (phase === 'windup') atOnce++;
          else if (isStriking) warnings.push(room.now - warned.get(grunt));
          if (isStriking) swingers.add(grunt);
          if (phase !== 'windup') warned.delete(grunt);
        }
        mostAtOnce = Math.max(mostAtOnce, atOnce);
        return room.stage === 'over';
      });
      return { mostAtOnce, swingers: swingers.size, warnings };
    });
    await look(page, 'brawl-lost');
    await expectEnd(page, 'You fell');
    expect(seen.mostAtOnce).toBe(most);
    expect(seen.swingers).toBeGreaterThan(most);
    for (const ms of seen.warnings) expect(Math.abs(ms - 500)).toBeLessThan(40);

    await pressEnter(page);
    expect(await page.locator('#banner').isVisible()).toBe(false);
    expect(await page.evaluate(() => [window.room.hero.health, window.room.hound.health])).toEqual([12, 5]);
  }),
);

/** Plays until the game is over, and says what happened on the way. */
async function playThrough() {
  const { room, play, fight } = window;
  const isOver = () => room.stage === 'over';
  const story = { wasShut: !room.dungeon.isOpen, bossActions: [] };
  const firstHound = room.hound;
  await play(120, () => isOver() || room.progress.depth === 1, fight);
  // A character that is adopted gets its sprite on the next tick.
  await play(0.05);
  const { hound, hero } = room;
  Object.assign(story, { isNewSprite: hound !== firstHound, left: firstHound.health, came: hound.health });
  story.gap = Math.hypot(hound.x - hero.x, hound.y - hero.y);
  const boss = room.monsters().find(({ kind }) => kind === 'boss');
  const watch = () => {
    const action = boss?.move?.action;
    if (action && !story.bossActions.includes(action)) story.bossActions.push(action);
    story.hasBitten ||= hound.anims.getName() === 'hound-strike';
    return isOver();
  };
  await play(120, watch, fight);
  return { ...story, hasWon: isOver() && hero.health > 0 };
}

chromiumTest('Phaser: a hero who fights wins both rooms, and his hound comes with him, wounds and all', () =>
  playBrawl(async (page) => {
    // The fight can be lost, and the hound can come through the first room unhurt. Each attempt has its own seed.
    let story = await page.evaluate(playThrough);
    for (let attempt = 1; attempt < 6 && !(story.hasWon && story.left < 5); attempt++) {
      await pressEnter(page);
      story = await page.evaluate(playThrough);
    }
    await look(page, 'brawl-won');
    await expectEnd(page, 'You won');
    expect(story).toMatchObject({ wasShut: true, isNewSprite: true, came: story.left, hasBitten: true });
    expect(story.left).toBeLessThan(5);
    expect(story.gap).toBeLessThan(32);
    expect(story.bossActions).toEqual(['slam', 'charge']);
  }),
);
