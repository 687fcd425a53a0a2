import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { loadLevel } from '../../src/level/index.ts';
import { drawScenePicture, loadArt } from '../../src/stage/index.ts';
import { corpusPath, corpusTest } from '../support/corpus.ts';
import { readerOf } from './support.ts';

const NO_WALLS = { terrain: { solid: 'none' } };
const SHEET = `<tileset firstgid="1" tilewidth="8" tileheight="8" margin="1" spacing="2" columns="3"><image source="../art/t.png"/></tileset>`;
const layer = (data, more = '') =>
  `<layer name="a" width="2" height="2" ${more}><data encoding="csv">${data}</data></layer>`;
const map = (inside, more = 'tilewidth="8" tileheight="8"') => `<map width="2" height="2" ${more}>${inside}</map>`;

async function artOf(files, path = Object.keys(files)[0], read = readerOf(files)) {
  return loadArt(await loadLevel(path, { read, ...NO_WALLS }), { read });
}

/** Where the top left and top right corners of a tile's sprite come to be. */
const cornersOf = ({ matrix: [a, b, , , e, f], sprite }) =>
  [e, f, e + a * sprite.frame[2], f + b * sprite.frame[2]].map((one) => Math.round(one) + 0);

test("tiles are cut from the sheet past its margin and spacing, and flipped as Tiled's manual says", async () => {
  const [across, down, diagonal] = [2 ** 31, 2 ** 30, 2 ** 29];
  const { tiles } = await artOf({ 'maps/a.tmx': map(SHEET + layer([5, across + 1, down + 1, across + diagonal + 1])) });
  expect(tiles[0].sprite).toEqual({ file: 'art/t.png', frame: [11, 11, 8, 8] });
  // The last is a quarter turn clockwise.
  expect(tiles.map(cornersOf)).toEqual([
    [0, 0, 8, 0],
    [16, 0, 8, 0],
    [0, 16, 8, 16],
    [16, 8, 16, 16],
  ]);
});

test('groups hand down their offset and opacity, hidden layers are left out, and objects stand on their corner', async () => {
  const group = `<group offsetx="3" opacity="0.5">${layer([0, 1, 0, 0], 'opacity="0.5"')}${layer([1, 1, 1, 1], 'visible="0"')}</group>`;
  const objects = '<objectgroup><object id="1" gid="2" x="2" y="16" width="4" height="4"/></objectgroup>';
  const { tiles } = await artOf({ 'a.tmx': map(SHEET + group + objects) });
  expect(tiles.map((tile) => [...cornersOf(tile), tile.opacity])).toEqual([
    [11, 0, 19, 0, 0.25],
    [2, 12, 6, 12, 1],
  ]);
});

test('a tall isometric tile stands on its diamond', async () => {
  const tall = '<tileset firstgid="1"><tile id="0"><image source="t.png" width="32" height="40"/></tile></tileset>';
  const art = await artOf({
    'a.tmx': map(tall + layer([1, 1, 0, 0]), 'orientation="isometric" tilewidth="32" tileheight="16"'),
  });
  expect(art.bounds).toEqual({ x: 0, y: 0, width: 64, height: 32 });
  expect(art.tiles.map(cornersOf)).toEqual([
    [16, -24, 48, -24],
    [32, -16, 64, -16],
  ]);
});

test("a world's maps lie where it puts them", async () => {
  const maps = [
    { fileName: 'a.tmx', x: -16, y: 8 },
    { fileName: 'a.tmx', x: 0, y: 8 },
  ];
  const art = await artOf({ 'w.world': JSON.stringify({ maps }), 'a.tmx': map(SHEET + layer([1, 0, 0, 0])) });
  expect(art.bounds).toEqual({ x: -16, y: 8, width: 32, height: 16 });
  expect(art.tiles.map(cornersOf)).toEqual([
    [-16, 8, -8, 8],
    [0, 8, 8, 8],
  ]);
});

test('with its image missing, a level is drawn by its terrain', async () => {
  const read = readerOf({ 'a.tmx': map(SHEET + layer([1, 0, 0, 0])) });
  const picture = await drawScenePicture(await loadLevel('a.tmx', { read, terrain: { solid: 'layer:a' } }), { read });
  expect([picture.includes('>wall<'), picture.includes('<image')]).toEqual([true, false]);
});

corpusTest("an LDtk level has each of its visible layers' tiles, the last layer lowest", async () => {
  const file = corpusPath('levels/ldtk/Typical_2D_platformer_example.ldtk');
  const { levels } = JSON.parse(readFileSync(file, 'utf8'));
  const wanted = levels[1].layerInstances
    .toReversed()
    .filter(({ visible }) => visible)
    .flatMap((one) =>
      [...one.autoLayerTiles, ...one.gridTiles].map(({ px, src, f }) => [
        ...src,
        px[0] + one.__pxTotalOffsetX + 16 * (f & 1),
      ]),
    );
  const { tiles } = await artOf({}, `${file}#${levels[1].identifier}`, readFileSync);
  expect(wanted.length).toBeGreaterThan(100);
  expect(tiles.map(({ sprite: { frame }, matrix }) => [frame[0], frame[1], matrix[4]])).toEqual(wanted);
});

corpusTest('every cell of a real hex map has its tile', async () => {
  const { tiles } = await artOf({}, corpusPath('spaces/art/hexagonal-mini.tmx'), readFileSync);
  // Tiles of 18 stand on cells of 14 by 12, a pixel down. Odd rows are pushed 7 along, and rows are 9 apart.
  const wanted = Array.from({ length: 400 }, (_, cell) => [
    14 * (cell % 20) + 7 * (Math.floor(cell / 20) % 2),
    9 * Math.floor(cell / 20) - 5,
  ]);
  expect(tiles.map((tile) => cornersOf(tile).slice(0, 2))).toEqual(wanted);
});
