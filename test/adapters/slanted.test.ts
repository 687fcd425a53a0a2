import { describe, expect } from 'vitest';
import { chromiumTest } from '../support/chromium.ts';
import { bundle, sharedPage } from './page.ts';
import { folderOf, versionOf } from './peers.ts';
import { definePlay } from './phaser-page.ts';

const HEX = { orientation: 'hexagonal', hexsidelength: 7 };
const MAPS = [
  { orientation: 'isometric' },
  { orientation: 'staggered', staggeraxis: 'y', staggerindex: 'odd' },
  ...['x', 'y'].flatMap((staggeraxis) =>
    ['odd', 'even'].map((staggerindex) => ({ ...HEX, staggeraxis, staggerindex })),
  ),
];

describe.each(['phaser-oldest', 'phaser'].map((peer) => [versionOf(peer), peer]))('Phaser %s', (_, peer) => {
  const inPage = sharedPage(async (page) => {
    await page.addScriptTag({ path: `${folderOf(peer)}/dist/phaser.min.js` });
    await page.addScriptTag({ content: await bundle("export * from './adapters/phaser.ts';") });
    await page.evaluate(definePlay);
  });

  for (const layout of MAPS)
    chromiumTest(`a guard keeps to the open tiles of a moved and scaled map: ${Object.values(layout)}`, async () => {
      const { off, walls, last } = await inPage(
        (settings) =>
          window.play({}, async ({ scene, frames, makeMap, tiled, spawners, CHASE }) => {
            const rows = ['..........', '..........', '..........', '....#.....', '....#.....', '....#.....'];
            const { map, layer } = makeMap({ ...tiled({ rows }), ...settings });
            layer.setScale(3, 2).setPosition(-37, 101);
            const centreOf = ({ pixelX, pixelY }) => ({ x: layer.x + (pixelX + 8) * 3, y: layer.y + (pixelY + 8) * 2 });
            const tiles = layer.layer.data.flat();
            const host = await window.G.addCast(scene, { scenario: CHASE, map, spawn: spawners(layer).plain });
            host.add('player', { id: 'player', ...centreOf(tiles[47]) });
            host.add('guard', { id: 'guard', ...centreOf(tiles[41]) });
            const { cells, graph } = host.cast.runtime.world.space;
            const { frame } = host.cast.scenario;
            const away = (a, b) => Math.hypot((a.x - b.x) / 3, (a.y - b.y) / 2);
            const cellOf = (tile) => cells.at(frame.toCells(centreOf(tile)));
            const sprite = host.spriteOf('guard');
            const nearest = () =>
              tiles.reduce((a, b) => (away(sprite, centreOf(b)) < away(sprite, centreOf(a)) ? b : a));
            const path = Array.from({ length: 70 }, () => (frames(4), nearest()));
            return {
              off: tiles.filter(
                (tile) =>
                  away(frame.toGame(cells.centreOf(cellOf(tile))), centreOf(tile)) > 1e-6 ||
                  Boolean(graph.attribute(cellOf(tile), 'solid')) !== (tile.index === 1),
              ).length,
              walls: path.filter(({ index }) => index === 1).length,
              last: away(sprite, centreOf(tiles[47])),
            };
          }),
        layout,
      );
      expect([off, walls]).toEqual([0, 0]);
      expect(last).toBeLessThan(16);
    });
});

describe.each(['excalibur-oldest', 'excalibur'].map((peer) => [versionOf(peer), peer]))('Excalibur %s', (_, peer) => {
  const entry = `export { createCast, loadScenario } from './index.ts';
    export * from './adapters/excalibur.ts'; export * as ex from 'excalibur';`;
  const inPage = sharedPage(async (page) =>
    page.addScriptTag({ content: await bundle(entry, { excalibur: folderOf(peer) }) }),
  );

  chromiumTest('a guard goes round the solid tiles of an isometric map and of a tile map', async () => {
    const runs = await inPage(async () => {
      const { ex, ...G } = window.G;
      ex.Flags.useCanvasGraphicsContext();
      const game = new ex.Engine({ width: 64, height: 64, suppressPlayButton: true, suppressConsoleBootMessage: true });
      const clock = game.debug.useTestClock();
      await game.start();
      const results = [];
      for (const Tiles of [ex.IsometricMap, ex.TileMap]) {
        const map = new Tiles({ pos: ex.vec(250, -30), tileWidth: 64, tileHeight: 32, columns: 9, rows: 6 });
        const flag = 'isSolid' in map.getTile(0, 0) ? 'isSolid' : 'solid';
        for (const y of [2, 3, 4, 5]) map.getTile(4, y)[flag] = true;
        const guard = { speed: 4, knows: ['player'], brain: { chase: 'player' } };
        const things = { player: { kind: 'player', at: [7, 4] }, guard: { kind: 'guard', at: [1, 4] } };
        const scenario = await G.loadScenario(
          { things, kinds: { player: {}, guard } },
          { level: G.levelFromTileMap(map) },
        );
        const cast = G.createCast({ scenario });
        const host = G.addCast(game.currentScene, cast, { spawn: ({ x, y }) => new ex.Actor({ x, y }) });
        const overlay = G.addOverlay(game.currentScene, cast);
        const path = Array.from({ length: 50 }, (_, step) => {
          const { x, y, [flag]: solid } = map.getTileByPoint(host.spriteOf('guard').pos);
          clock.run(4, 1000 / 60);
          if (step === 0) overlay.kill();
          return { x, y, solid };
        });
        results.push({ path, left: overlay.pos.x });
      }
      return results;
    });
    expect(runs.map(({ left }) => left)).toEqual([250 - 6 * 32, 250]);
    for (const { path } of runs) {
      expect(path[0]).toMatchObject({ x: 1, y: 4 });
      expect(path.filter(({ solid }) => solid)).toEqual([]);
      expect(Math.hypot(path.at(-1).x - 7, path.at(-1).y - 4)).toBeLessThan(1.5);
    }
  });
});
