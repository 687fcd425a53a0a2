import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { jumpers, ROWS } from '../../examples/phaser-platformer/rules.ts';
import { arcadeStep } from '../../src/adapters/phaser/arcade-step.ts';
import { textLevel } from '../../src/level/index.ts';
import { Key } from '../../src/nav/index.ts';
import { openRecording } from '../../src/sim/index.ts';
import { chromiumTest } from '../support/chromium.ts';
import { projectRoot } from '../support/corpus.ts';
import { playExample } from './support.ts';

/** Gives the page `frames(seconds, isDone)`, which runs frames of very uneven lengths. */
async function takeLoop(page) {
  await page.evaluate(() => {
    const lengths = [16, 7, 45, 16, 120, 3, 33];
    let [now, frame] = [performance.now(), 0];
    window.frames = (seconds, isDone = () => false) => {
      for (const end = now + seconds * 1000; now < end && !isDone();) {
        const length = lengths[frame++ % lengths.length];
        window.game.headlessStep((now += length), length);
      }
      return isDone();
    };
    window.put = (id, x, y) => window.host.spriteOf(id).body.reset(32 * x, 32 * y);
  });
}

chromiumTest('Phaser: guards patrol, unlock, hear, chase and take cover, and the recording replays', () =>
  playExample('phaser-stealth', async (page) => {
    await takeLoop(page);
    const comesTo = (action, seconds = 10) =>
      page.evaluate(
        ([one, time]) => window.frames(time, () => window.host.cast.entity('guard-2').action === one),
        [action, seconds],
      );
    expect(await page.evaluate(() => window.frames(20, () => window.host.cast.entity('guard-1').x > 24 * 32))).toBe(
      true,
    );
    expect(await page.evaluate(() => window.host.cast.entity('door-1').attributes.locked)).toBe(false);
    expect(await comesTo('patrol', 0)).toBe(true);
    await page.locator('canvas').click({ position: { x: 14 * 32, y: 9 * 32 } });
    expect(await comesTo('listen', 1)).toBe(true);
    await page.evaluate(() => window.put('player', 14.5, 8.5));
    expect(await comesTo('chase')).toBe(true);
    await page.keyboard.press('Space');
    expect(await comesTo('takeCover', 1)).toBe(true);
    await page.evaluate(() => window.frames(0.5));

    const counts = await page.evaluate(() => {
      const { host, frames, game } = window;
      const guards = () => host.cast.entities().filter(({ kind }) => kind === 'guard').length;
      const [{ physics }, { tick }] = [game.scene.scenes[0], host.cast];
      physics.pause();
      frames(2);
      const whilePaused = host.cast.tick - tick;
      physics.resume();
      const id = host.add('guard', { x: 100, y: 400 });
      const withMore = guards();
      host.spriteOf(id).destroy();
      frames(0.5);
      return [whilePaused, withMore, guards()];
    });
    expect(counts).toEqual([0, 3, 2]);

    const saved = page.waitForEvent('download');
    await page.keyboard.press('r');
    const hash = await page.evaluate(() => window.host.cast.hash());
    const playback = await openRecording(JSON.parse(readFileSync(await (await saved).path(), 'utf8')));
    while (playback.step());
    expect([playback.partedAt, playback.cast.hash()]).toEqual([null, hash]);
  }),
);

test('Phaser: the command line sweeps the stealth game, with its own word and rules', () => {
  const cwd = join(projectRoot, 'examples/phaser-stealth');
  const { scripts } = JSON.parse(readFileSync(join(cwd, 'package.json'), 'utf8'));
  const words = [join(projectRoot, 'dist/cli/main.js'), ...scripts.sweep.split(' ').slice(1), '--json'];
  const { groups, findings, warnings } = JSON.parse(execFileSync(process.execPath, words, { cwd, encoding: 'utf8' }));
  expect([findings, warnings]).toEqual([[], []]);
  // The further ahead a guard aims, the sooner the player is near enough to go for.
  const [near, middle, far] = groups.map(({ time }) => time.guard.cutOff);
  expect([near > middle, middle > far, far > 0]).toEqual([true, true, true]);
  for (const { won, lost } of groups) expect(Math.min(won, lost)).toBeGreaterThan(0);
});

/** Starts the platformer with nothing that ends it. */
async function startEndless(page) {
  await takeLoop(page);
  await page.evaluate(() => {
    const { colliders } = window.game.scene.scenes[0].physics.world;
    for (const collider of colliders.update()) collider.active = !collider.overlapOnly;
  });
  await page.keyboard.press('ArrowDown');
}

chromiumTest('Phaser: jumps that were baked in a worker land, and the hunter touches one who stands on any ledge', () =>
  playExample('phaser-platformer', async (page) => {
    await startEndless(page);
    await page.keyboard.down('ArrowRight');
    expect(await page.evaluate(() => window.frames(1, () => window.host.cast.entity('player').x > 100))).toBe(true);
    await page.keyboard.up('ArrowRight');
    const { missed, offCourse } = await page.evaluate(() => {
      const {
        host: { cast },
        frames,
        put,
      } = window;
      const ledges = [
        [4.5, 3],
        [25.5, 3],
        [1, 7],
        [28.5, 9],
        [11.5, 4],
        [15.5, 14],
        [18.5, 4],
        [5.5, 10],
        [24.5, 6],
        [7.5, 7],
        [22.5, 10],
        [15.5, 8],
      ];
      let offCourse = 0;
      const isCaught = () => {
        offCourse += Number(cast.why('hunter').includes('off course'));
        const [player, hunter] = ['player', 'hunter'].map((id) => window.host.spriteOf(id));
        return player.scene.physics.overlap(player, hunter) && cast.evaluate('hunter.onSurface');
      };
      const places = [-0.6, -0.17, 0, 0.43].flatMap((shift) => ledges.map(([x, y]) => [x + shift, y]));
      const missed = places.flatMap(([x, y]) => {
        put('player', x, y - 0.45);
        frames(0.2);
        return frames(20, isCaught) ? [] : `${x},${y}: ${cast.why('hunter')}`;
      });
      return { missed, offCourse };
    });
    expect({ missed, offCourse }).toEqual({ missed: [], offCourse: 0 });
  }),
);

chromiumTest('Phaser: under random keys, each step of a body is the one that jumps are baked with', () =>
  playExample('phaser-platformer', async (page) => {
    await startEndless(page);
    const steps = await page.evaluate(() => {
      const { host, frames, put } = window;
      const { body } = host.spriteOf('player');
      const [steps, apply] = [[], host.cast.step.bind(host.cast)];
      let [seed, keys] = [1, []];
      const draw = (count) => (seed = (seed * 48271) % 2147483647) % count;
      host.cast.step = () => {
        if (draw(12) === 0) keys = [...[['left'], ['right'], []][draw(3)], ...(draw(3) ? ['jump'] : [])];
        host.cast.press(keys);
        const [x, y] = [(body.x + body.halfWidth) / 32, (body.y + body.halfHeight) / 32];
        const onSurface = body.blocked.down && body.velocity.y === 0;
        steps.at(-1).push({ keys, body: { x, y, vy: body.velocity.y / 32, onSurface } });
        return apply();
      };
      for (let x = 0.5; x < 30; x++) {
        put('player', x, 1);
        steps.push([]);
        frames(10);
      }
      return steps;
    });
    const [step, level] = [arcadeStep(jumpers.arcade, { cellWidth: 32, cellHeight: 32 }), textLevel(ROWS)];
    const wrong = steps.flatMap((run) =>
      run.slice(1).filter(({ body: next }, index) => {
        const body = { ...run[index].body, w: 0.625, h: 0.875 };
        const keys = run[index].keys.reduce((bits, name) => bits | Key[name], 0);
        step(body, keys, 1 / 60, { level });
        return Math.hypot(body.x - next.x, body.y - next.y, body.vy - next.vy) > 1e-4;
      }),
    );
    expect(steps.flat().length).toBeGreaterThan(15_000);
    // Phaser lets a body stand on an overlap that is only a rounding error. No link relies on that.
    const isOnAHair = ({ body: { x } }) =>
      [x - 0.3125, x + 0.3125].some((edge) => edge % 1 && Math.abs(edge - Math.round(edge)) < 1e-9);
    expect(wrong.filter((one) => !isOnAHair(one))).toEqual([]);
  }),
);
