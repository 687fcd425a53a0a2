import { describe, expect } from 'vitest';
import { chromiumTest } from '../support/chromium.ts';
import { bundle, sharedPage } from './page.ts';
import { folderOf, versionOf } from './peers.ts';
import { definePlay } from './phaser-page.ts';

const ARCADE = { default: 'arcade' };
const MATTER = { default: 'matter', matter: { gravity: { x: 0, y: 0 }, enableSleeping: true } };
let script;

describe.each(['phaser-oldest', 'phaser-3', 'phaser'].map((peer) => [versionOf(peer), peer]))(
  'Phaser %s',
  (_, peer) => {
    const inPage = sharedPage(async (page) => {
      script ??= bundle("export { loadLevel } from './index.ts'; export * from './adapters/phaser.ts';");
      await page.addScriptTag({ path: `${folderOf(peer)}/dist/phaser.min.js` });
      await page.addScriptTag({ content: await script });
      await page.evaluate(definePlay);
    });

    for (const [what, physics, bodies] of [
      ['Arcade bodies', ARCADE, 'arcade'],
      ['Matter bodies', MATTER, 'matter'],
      ['no bodies, in Arcade', ARCADE, 'plain'],
      ['no bodies, in Matter', MATTER, 'plain'],
      ['no physics', {}, 'plain'],
    ])
      chromiumTest(
        `with ${what}, a guard goes round a wall at its speed on a moved and scaled layer, and pauses`,
        async () => {
          const { path, paused } = await inPage(
            ([config, kind]) =>
              window.play(config, async ({ scene, frames, chase }) => {
                const { host, cell } = await chase(kind, (layer) => layer.setScale(2, 3).setPosition(-37, 101));
                const path = Array.from({ length: 32 }, () => (frames(6), cell()));
                const [before, world] = [host.cast.tick, (scene.physics ?? scene.matter)?.world];
                (world ?? scene.scene).pause();
                frames(30);
                return { path, paused: host.cast.tick - before };
              }),
            [physics, bodies],
          );
          expect(path.filter(({ x, y }) => x > 3.8 && x < 5.2 && y > 1.8)).toEqual([]);
          expect(Math.hypot(path.at(-1).x - 7.5, path.at(-1).y - 4.5)).toBeLessThan(1.2);
          expect(Math.hypot(path[5].x - path[1].x, path[5].y - path[1].y) / 0.4).toBeCloseTo(4, 0);
          expect(paused).toBe(0);
        },
      );

    chromiumTest('walls are where Phaser collides, whatever each layer has been moved and scaled to', async () => {
      const { wrong, notes, guard } = await inPage(() =>
        window.play({}, async ({ makeMap, tiled, tileLayer }) => {
          const layers = [tileLayer('Rocks', ['#.', '.#']), tileLayer('Sky', ['..........'])];
          const objects = [{ id: 1, name: '', type: 'guard', x: 29, y: 27, point: true }];
          const made = makeMap(tiled({ layer: { offsetx: 5, offsety: 3 }, layers, objects }));
          const [walls, rocks, sky] = made.layers;
          walls.setScale(1.5).setPosition(100, -7);
          rocks.setScale(3).setPosition(100 + 5 * 24, -7 + 24);
          sky.setScale(50);
          const { terrain, width, cellWidth, cellHeight, origin, ...level } = await window.G.levelFromTilemap(made.map);
          const toWorld = ({ x, y }) => [(x + origin.x) * cellWidth, (y + origin.y) * cellHeight];
          const wrong = [...terrain].flatMap((bits, index) => {
            const at = toWorld({ x: (index % width) + 0.5, y: Math.floor(index / width) + 0.5 });
            return [walls, rocks].some((layer) => layer.getTileAtWorldXY(...at)?.collides) === (bits === 1) ? [] : [at];
          });
          rocks.x += 5;
          const { notes } = await window.G.levelFromTilemap(made.map);
          return { wrong: [terrain.length, ...wrong], notes, guard: toWorld(level.objects[0]).map(Math.round) };
        }),
      );
      expect(wrong).toEqual([60]);
      expect(guard).toEqual([136, 29]);
      expect(notes.join('\n')).toMatch(/"Rocks" is off the grid of "Walls"[^]*"Sky" is left out/);
    });

    chromiumTest(
      "a finer grid lies where its layer does, and a note says that Matter's shapes are left out",
      async () => {
        const { tiles, notes } = await inPage(
          (config) =>
            window.play(config, async ({ makeMap, tiled }) => {
              const objectgroup = { objects: [{ id: 1, x: 0, y: 8, width: 16, height: 8 }] };
              const { map, layer } = makeMap(tiled({ tileset: { tiles: [{ id: 0, objectgroup }] } }));
              layer.setScale(2).setPosition(64, 0);
              const { undivided, notes } = await window.G.levelFromTilemap(map, { subdivide: 2 });
              return { tiles: [undivided.cellWidth, undivided.origin.x], notes };
            }),
          MATTER,
        );
        expect(tiles).toEqual([32, 2]);
        expect(notes.join()).toContain('"Walls" have collision shapes');
      },
    );

    chromiumTest("objects have the file's classes, fields and places", async () => {
      const levels = await inPage(() =>
        window.play({}, async ({ makeMap, tiled }) => {
          const properties = [{ name: 'hp', type: 'int', value: 3 }];
          const tileset = {
            objectalignment: 'center',
            tiles: [
              { id: 1, type: 'Guard', properties },
              { id: 2, class: 'Chest' },
            ],
          };
          const box = { name: '', x: 32, y: 48, width: 16, height: 16 };
          const objects = [{ gid: 2 }, { gid: 0x80000002 }, { gid: 3 }, { gid: 2, type: 'Boss' }, { class: 'Exit' }];
          const file = tiled({
            tileset,
            objects: objects.map((object, index) => ({ id: index + 1, ...box, ...object })),
          });
          const read = () => new TextEncoder().encode(JSON.stringify(file));
          const both = [
            await window.G.levelFromTilemap(makeMap(file).map),
            await window.G.loadLevel('a.tmj', { read }),
          ];
          return both.map((level) => level.objects.map(({ type, x, y, fields }) => ({ type, x, y, ...fields })));
        }),
      );
      expect(levels[0].map(({ type }) => type)).toEqual(['Guard', 'Guard', 'Chest', 'Boss', 'Exit']);
      expect(levels[0]).toEqual(levels[1]);
    });

    chromiumTest('a scene that restarts or stops keeps nothing of its old casts, loaded or not', async () => {
      const told = await inPage(
        (config) =>
          window.play(config, async ({ scene, frames, makeMap, tiled, spawners, CHASE }) => {
            const file = tiled({ objects: [{ id: 1, name: '', type: 'guard', x: 24, y: 24, point: true }] });
            const scenario = { ...CHASE, level: { spawn: { guard: 'guard' } } };
            const add = () =>
              window.G.addCast(scene, { scenario, map: makeMap(file).map, spawn: spawners().plain }).catch(
                ({ name }) => name,
              );
            const [loaded, loading] = [await add(), add()];
            scene.scene.restart();
            frames(2);
            const [ticks, fresh] = [loaded.cast.tick, await add()];
            frames(60);
            const sprites = scene.children.list.filter(({ type }) => type === 'Rectangle').length;
            const [map, last] = [makeMap(file).map, add()];
            scene.scene.stop();
            frames(1);
            const late = window.G.addCast(scene, { scenario, map }).catch(({ name }) => name);
            return [await loading, await last, await late, sprites, loaded.cast.tick - ticks, fresh.cast.tick > 5];
          }),
        ARCADE,
      );
      expect(told).toEqual(['AbortError', 'AbortError', 'AbortError', 1, 0, true]);
    });

    chromiumTest('a static body goes with its sprite', async () => {
      const found = await inPage(
        (config) =>
          window.play(config, async ({ scene, frames, makeMap, spawners, CHASE }) => {
            const spawn = (entity) => scene.physics.add.existing(spawners().plain(entity), true);
            const host = await window.G.addCast(scene, { scenario: CHASE, map: makeMap().map, spawn });
            host.add('player', { id: 'player', x: 24, y: 24 });
            host.cast.observe('player', { x: 120, y: 24 });
            frames(12);
            return [24, 120].map((x) => scene.physics.overlapRect(x, 24, 1, 1, false, true).length);
          }),
        ARCADE,
      );
      expect(found).toEqual([0, 1]);
    });

    for (const [bodies, physics] of [
      ['arcade', { default: 'arcade', arcade: { gravity: { x: 0, y: 650 } } }],
      ['matter', { default: 'matter' }],
    ])
      chromiumTest(`a hunter with a body of ${bodies} jumps up to the player, and the overlay draws it`, async () => {
        const { x, y, drawn } = await inPage(
          ([config, kind]) =>
            window.play(config, async ({ scene, frames, makeMap, tiled, spawners }) => {
              const rows = [
                '..........',
                '..........',
                '.......###',
                '..........',
                '...##.....',
                '...##.....',
                '##########',
              ];
              const { map, layer } = makeMap(tiled({ rows }));
              scene.matter?.world.convertTilemapLayer(layer);
              const body = { size: [0.625, 0.875], physics: 'legs' };
              const kinds = { player: body, hunter: { ...body, knows: ['player'], brain: { chase: 'player' } } };
              const jumpers = { legs: { gravity: 650, jumpSpeed: 240, runSpeed: 110 } };
              const host = await window.G.addCast(scene, {
                scenario: { hz: 60, player: 'player', kinds },
                map,
                jumpers,
                spawn: spawners(layer)[kind],
              });
              const overlay = window.G.addOverlay(scene, host.cast);
              host.add('player', { id: 'player', x: 152, y: 20 });
              host.add('hunter', { id: 'hunter', x: 8, y: 85 });
              // Or the hunter would push the player off the ledge.
              for (const id of ['player', 'hunter']) host.spriteOf(id).setCollisionGroup?.(-1);
              frames(30);
              const drawn = overlay.commandBuffer.length;
              frames(300);
              return { x: host.spriteOf('hunter').x, y: host.spriteOf('hunter').y, drawn };
            }),
          [physics, bodies],
        );
        expect(x).toBeGreaterThan(128);
        expect(y).toBeCloseTo(25, 0);
        expect(drawn).toBeGreaterThan(10);
      });
  },
);
