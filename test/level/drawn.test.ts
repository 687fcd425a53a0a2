import { describe, expect, test } from 'vitest';
import { createRandom, randomFloat } from '../../src/core/random.ts';
import { levelRows } from '../../src/level/index.ts';
import { bakeGraph } from '../../src/nav/index.ts';
import { clearLine } from '../../src/sense/sight.ts';
import { csvLayer, intGrid, ldtkLevel, load, picture, refusal, solid, tmj, tmx } from './support.ts';

const objects = (inner, options = {}, size = 'width="6" height="4"') =>
  load({ 'a.tmx': tmx(`<objectgroup name="Collision">${inner}</objectgroup>`, size) }, options);
const tileset = (side, inner = '', more = '') =>
  `<tileset firstgid="1" tilewidth="${side}" tileheight="${side}" ${more}>${inner}</tileset>`;
const shaped = (shape) => `<tile id="0"><objectgroup>${shape}</objectgroup></tile>`;
const map = (body, options = {}) => load({ 'a.tmx': tmx(body, 'width="4" height="3"') }, options);
const oneTile = (gid = 1, name = 'Walls') => csvLayer(name, `0,0,0,0,0,${gid},0,0,0,0,0,0`);
const count = (level) => picture(level).replace(/[^#]/g, '').length;

describe('thin walls', () => {
  test('no route and no line of sight crosses a line or a narrow box, at any angle', async () => {
    const random = createRandom(1, 'walls');
    const any = (least, most) => least + (most - least) * randomFloat(random);
    for (let round = 0; round < 150; round++) {
      const points = [0, any(10, 90), any(100, 150), 160].map((y) => [any(40, 120), y]);
      const shape = [
        `<object><polyline points="${points.join(' ')}"/></object>`,
        `<object><polygon points="${[...points, ...points.map(([x, y]) => [x + 2, y]).reverse()].join(' ')}"/></object>`,
        `<object x="80" y="-20" width="${any(0, 15)}" height="220" rotation="${any(-12, 12)}"/>`,
        `<object x="80" y="-40" width="${any(1, 9)}" height="260" rotation="${any(-9, 9)}"><ellipse/></object>`,
      ][round % 4];
      const level = await objects(shape, { subdivide: 1 + (round % 3) }, 'width="10" height="10"');
      const { width, height, terrain } = level;
      const walls = { isSolid: (x, y) => terrain[y * width + x] !== 0 };
      expect(bakeGraph(level).find({ x: 0.5, y: 0.5 }, { x: width - 0.5, y: 0.5 }, { size: 0.1 }).status, shape).toBe(
        'none',
      );
      for (let y = 0.5; y < height; y++)
        expect(clearLine(walls, { x: 0.5, y }, { x: width - 0.5, y: height - y }), shape).toBe(false);
    }
  });

  test('a line takes one row of cells, and a gap that is drawn in it stays open', async () => {
    const level = await objects(
      '<object x="0" y="30" width="32" height="3"/><object x="48" y="31"><polyline points="0,0 48,0"/></object>',
    );
    expect(picture(level)).toBe('....../##.###/....../......');
  });

  test('a small rock takes one cell wherever it lies, and less on a finer grid', async () => {
    for (let x = 20; x < 40; x += 3) {
      const rock = `<object x="${x}" y="${x}" width="12" height="12"><ellipse/></object>`;
      expect(count(await objects(rock))).toBe(1);
      expect(count(await objects(rock, { subdivide: 8 })) / 64).toBeCloseTo(Math.PI * 0.375 * 0.375, 0.8);
    }
  });

  test('on a finer grid a tile is its own shapes, flipped as it is, and objects stay where they are', async () => {
    const tiles = tileset(16, shaped('<object width="8" height="4"/>'));
    const corner = async (flips) =>
      levelRows(await map(tiles + oneTile(1 + flips * 2 ** 29), { subdivide: 4 }))
        .slice(4, 8)
        .map((row) => row.slice(4, 8))
        .join('/');
    expect(await Promise.all([0, 4, 2, 1, 5].map(corner))).toEqual([
      '##../..../..../....',
      '..##/..../..../....',
      '..../..../..../##..',
      '#.../#.../..../....',
      '...#/...#/..../....',
    ]);
    const level = await objects('<object x="16" y="16" width="16" height="32"/>', { subdivide: 2 });
    expect(level).toMatchObject({ width: 12, cellWidth: 8, objects: [{ x: 3, y: 4, w: 2, h: 4 }] });
    expect(await refusal(objects('', { subdivide: 1.5 }))).toContain('a whole number from 1 to 16');
  });

  test('a line is a wall on an isometric map too', async () => {
    const level = await objects(
      '<object x="24"><polyline points="0,0 0,48"/></object>',
      {},
      'width="3" height="3" orientation="isometric"',
    );
    expect(picture(level)).toBe('.#./.#./.#.');
  });
});

describe('where the editor draws things', () => {
  test.each([
    ['a large tile', tileset(32) + oneTile(), '.##./.##./....'],
    [
      'a large tile drawn at the size of the grid',
      tileset(32, '', 'tilerendersize="grid"') + oneTile(),
      '..../.#../....',
    ],
    [
      "a large tile's trunk",
      tileset(32, shaped('<object x="18" y="18" width="12" height="12"/>')) + oneTile(),
      '..../..#./....',
    ],
    ["a tileset's offset", tileset(16, '<tileoffset x="16" y="-16"/>') + oneTile(), '..#./..../....'],
    [
      'the offsets of groups',
      `<group offsetx="32"><group offsetx="-16" offsety="14">${oneTile()}</group></group>`,
      '..../..../..#.',
    ],
    [
      'a tile object that is stretched, flipped and turned',
      tileset(16, shaped('<object width="8" height="16"/>')) +
        `<objectgroup><object gid="${2 ** 31 + 1}" x="16" y="16" width="32" height="32" rotation="90"/></objectgroup>`,
      '..../..../.##.',
    ],
  ])('%s', async (_, body, expected) => expect(picture(await map(body))).toBe(expected));

  test('a tile object that becomes a thing is no wall', async () => {
    const body =
      tileset(16, shaped('<object width="16" height="16"/>')) +
      '<objectgroup><object type="Coin" gid="1" y="16"/></objectgroup>';
    expect(count(await map(body))).toBe(1);
    expect(count(await map(body, { isThing: ({ type }) => type === 'Coin' }))).toBe(0);
  });

  test('a turned circle keeps its size, and a turned ellipse its outline', async () => {
    const round = (width) => `<object x="40" width="${width}" height="16" rotation="45"><ellipse/></object>`;
    const [circle, ellipse] = (await objects(round(16) + round(64))).objects;
    expect([circle.w, circle.h]).toEqual([1, 1]);
    expect(ellipse.w).toBeCloseTo(Math.sqrt((16 + 1) / 2), 1);
  });

  test('a tile with a shape and a one-way property is one-way alone', async () => {
    const property = '<properties><property name="oneWay" type="bool" value="true"/></properties>';
    const level = await map(
      tileset(16, shaped('<object width="16" height="4"/>').replace('<objectgroup>', `${property}$&`)) +
        oneTile(1, 'Map'),
    );
    expect([count(level), picture(level, 'oneWay')]).toEqual([0, '..../.#../....']);
  });
});

describe('conventions', () => {
  const values = (identifier, ...names) => ({
    identifier,
    intGridValues: names.map((identifier, index) => ({ value: index + 1, identifier })),
  });
  const ldtk = (layers, defs, options = {}) =>
    load({ 'a.ldtk': { defs, levels: [ldtkLevel('One', ...layers)] } }, options);
  const grid = (name, ...top) => intGrid(name, 16, 4, [...top, 0, 0, 0, 0]);

  test.each(['NoCollision', 'non_solid', 'ignoreWalls', 'Walkable', 'CollisionOff', 'Passable walls', 'nocollide'])(
    '"%s" is not taken for walls',
    async (name) => {
      const tiled = await map(oneTile(1, name) + csvLayer('Walls', '1,0,0,0,0,0,0,0,0,0,0,0'));
      expect(picture(tiled)).toBe('#.../..../....');
      for (const [layer, value] of [
        [name, undefined],
        ['Zones', name],
      ]) {
        const level = await ldtk([grid(layer, 1, 0, 0, 0)], { layers: [values(layer, value)] }).catch((error) => ({
          notes: [error.message],
        }));
        expect(level.terrain?.some(Boolean)).toBeFalsy();
        expect(level.notes.join()).toContain(`"intgrid:${layer}=1"`);
      }
    },
  );

  test.each(['NotWalkable', 'non_walkable', 'Impassable'])('"%s" is', async (name) => {
    expect(count(await map(oneTile(1, name)))).toBe(1);
    expect(count(await ldtk([grid('Zones', 1, 2, 0, 0)], { layers: [values('Zones', name, 'grass')] }))).toBe(1);
  });

  test('walls in the background are left open, and a note lists them', async () => {
    const layers = [grid('Terrain', 1, 0, 0, 0), grid('Background', 0, 1, 0, 0)];
    const level = await ldtk(layers, { layers: [values('Terrain', 'walls'), values('Background', 'Walls')] });
    expect([picture(level), level.notes[1]]).toEqual(['#.../....', expect.stringContaining('"intgrid:Background=1"')]);
    const tiled = await map(
      `<group name="Background">${oneTile()}</group>${csvLayer('Blocks', '1,0,0,0,0,0,0,0,0,0,0,0')}`,
    );
    expect([count(tiled), tiled.notes[1]]).toEqual([1, expect.stringContaining('"layer:Walls"')]);
  });

  test("LDtk's groups and enum tags name terrain", async () => {
    const layer = values('Collisions', 'dirt', 'stone', 'grass', 'fire');
    layer.intGridValues.forEach((value, index) => (value.groupUid = [1, 1, 2, 3][index]));
    layer.intGridValuesGroups = ['walls', 'meadow', 'hazards'].map((identifier, index) => ({
      uid: index + 1,
      identifier,
    }));
    const grouped = await ldtk(
      [grid('Collisions', 1, 2, 3, 4)],
      { layers: [layer] },
      { terrain: { mud: 'intgrid:Collisions=meadow' } },
    );
    expect(['solid', 'mud', 'hazard'].map((name) => picture(grouped, name))).toEqual([
      '##../....',
      '..#./....',
      '...#/....',
    ]);

    const gridTiles = [5, 6, 7].map((t, index) => ({ t, px: [16 * index, 0] }));
    const tiles = [
      { __identifier: 'Tiles', __type: 'Tiles', __gridSize: 16, __tilesetDefUid: 9, __pxTotalOffsetY: 16, gridTiles },
    ];
    const enumTags = ['Solid', 'Ladder', 'Ice'].map((enumValueId, index) => ({ enumValueId, tileIds: [5 + index] }));
    const tagged = await ldtk(tiles, { tilesets: [{ uid: 9, enumTags }] });
    expect([picture(tagged), picture(tagged, 'ladder')]).toEqual(['..../#...', '..../.#..']);
    expect(picture(await ldtk(tiles, { tilesets: [{ uid: 9, enumTags }] }, solid('tag:Ice')))).toBe('..../..#.');
  });
});

test('a wrong field of a JSON map is refused at its own line and column', async () => {
  const layer = { type: 'tilelayer', name: 'Walls', data: [0, 0, 0, 0, 0, 1] };
  for (const wrong of [
    { tilewidth: 'BAD' },
    { orientation: 'BAD' },
    { layers: [{ ...layer, offsetx: 'BAD' }] },
    { layers: [{ ...layer, data: 'BAD' }] },
    { layers: [layer, { type: 'objectgroup', objects: [{ x: 1, y: 'BAD' }] }] },
    { tilesets: [{ firstgid: 1, source: 'BAD' }] },
  ]) {
    for (const indent of [0, 2]) {
      const text = JSON.stringify(tmj({ layers: [layer], ...wrong }), null, indent);
      const before = text.slice(0, text.indexOf('"BAD"')).split('\n');
      expect(await refusal(load({ 'a.tmj': text }))).toContain(`a.tmj:${before.length}:${before.at(-1).length + 1} `);
    }
  }
});
