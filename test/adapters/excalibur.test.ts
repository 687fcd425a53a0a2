import { describe, expect } from 'vitest';
import { chromiumTest } from '../support/chromium.ts';
import { bundle, sharedPage } from './page.ts';
import { folderOf, versionOf } from './peers.ts';

const ENTRY = `export { createCast, loadScenario, textLevel } from './index.ts';
export * from './adapters/excalibur.ts'; export * as ex from 'excalibur';`;

/** Runs in the page. `start` gives a corridor with walls, in which a guard chases the player. */
function defineStart() {
  const { ex, ...G } = window.G;
  const ready = (async () => {
    ex.Flags.useCanvasGraphicsContext();
    const game = new ex.Engine({ width: 64, height: 64, suppressPlayButton: true, suppressConsoleBootMessage: true });
    const clock = game.debug.useTestClock();
    await game.start();
    return { game, clock };
  })();
  let scenes = 0;
  window.start = async (collisions, more, before = () => undefined) => {
    const [{ game, clock }, scene] = [await ready, new ex.Scene()];
    game.addScene(`scene ${++scenes}`, scene);
    await game.goToScene(`scene ${scenes}`);
    for (const y of [8, 40])
      scene.add(new ex.Actor({ x: 96, y, width: 192, height: 16, collisionType: ex.CollisionType.Fixed }));
    const kinds = { player: {}, guard: { size: 0.75, speed: 4, knows: ['player'], brain: { chase: 'player' } } };
    const definition = { tile: 16, level: { spawn: { '@': 'player', E: 'guard' } }, player: 'player', kinds };
    const level = G.textLevel(['############', '#E........@#', '############']);
    const cast = G.createCast({ scenario: await G.loadScenario(definition, { level }) });
    const spawn = ({ kind, x, y, w, h }) => {
      const collisionType = ex.CollisionType[kind === 'guard' ? collisions : 'PreventCollision'];
      return new ex.Actor({ x, y, width: w, height: h, collisionType, ...more(ex) });
    };
    before(scene);
    const host = G.addCast(scene, cast, { spawn });
    return { scene, cast, guard: host.spriteOf('guard-1'), frames: (count) => clock.run(count, 1000 / 60) };
  };
}

describe.each(['excalibur-oldest', 'excalibur-0', 'excalibur'].map((peer) => [versionOf(peer), peer]))(
  'Excalibur %s',
  (_, peer) => {
    const inPage = sharedPage(async (page) => {
      await page.addScriptTag({ content: await bundle(ENTRY, { excalibur: folderOf(peer) }) });
      await page.evaluate(defineStart);
    });

    for (const collisions of ['Active', 'Passive'])
      chromiumTest(
        `an actor that is ${collisions} walks a corridor whatever its anchor, until it is killed`,
        async () => {
          for (const anchor of [
            [0.5, 0.5],
            [0.5, 1],
            [0, 0],
          ]) {
            const { box, body, left } = await inPage(
              async ([type, [across, down]]) => {
                const { scene, cast, guard, frames } = await window.start(type, ({ vec }) => ({
                  anchor: vec(across, down),
                }));
                const overlay = window.G.addOverlay(scene, cast);
                frames(2);
                overlay.kill();
                frames(160);
                const [{ x, y }, body] = [guard.collider.bounds.center, cast.entity('guard-1')];
                guard.kill();
                frames(12);
                return { box: { x, y }, body: { x: body.x, y: body.y }, left: cast.entities().map(({ id }) => id) };
              },
              [collisions, anchor],
            );
            expect(box.x).toBeGreaterThan(148);
            expect(box).toEqual({ x: expect.closeTo(body.x, 2), y: expect.closeTo(24, 2) });
            expect(body.y).toBeCloseTo(24, 2);
            expect(left).toEqual(['player']);
          }
        },
      );

    if (versionOf(peer).startsWith('0.')) return;

    chromiumTest('the cast pauses with the scene, and so do its actors, even those that cannot be paused', async () => {
      for (const canPause of [true, false]) {
        const told = await inPage(async (can) => {
          const { scene, cast, guard, frames } = await window.start(
            'Active',
            () => ({ canPause: can }),
            (made) => made.pause(),
          );
          const during = (act) => {
            const [x, tick] = [guard.pos.x, cast.tick];
            act();
            frames(30);
            return [guard.pos.x > x, cast.tick > tick];
          };
          return [() => undefined, () => scene.resume(), () => scene.pause(), () => scene.resume()]
            .map(during)
            .join(' ');
        }, canPause);
        expect(told).toBe('false,false true,true false,false true,true');
      }
    });
  },
);
