import { describe, expect, test } from 'vitest';
import { groundPrint } from '../../src/level/fingerprints.ts';
import { surveyLevel } from '../../src/level/index.ts';
import { csvLayer, entities, intGrid, ldtkLevel, load, picture, refusal, solid, tmx } from './support.ts';

const row = (body) => tmx(body, 'width="4" height="1"');
const map = (body, options = {}) => load({ 'a.tmx': row(body) }, options);
const property = (name, value = 'true', type = 'bool') =>
  `<properties><property name="${name}" type="${type}" value="${value}"/></properties>`;
const box = (x, attributes = '', inner = '') =>
  `<object x="${16 * x}" width="16" height="16" ${attributes}>${inner}</object>`;
const objects = (name, inner) => `<objectgroup name="${name}">${inner}</objectgroup>`;
const tileset = (inner) => `<tileset firstgid="1" tilewidth="16" tileheight="16">${inner}</tileset>`;
const firstTile = (attributes, inner = '') =>
  tileset(`<tile id="1" ${attributes}>${inner}</tile>`) + csvLayer('Map', '2,1,1,1');
const WALLS = csvLayer('Walls', '0,0,0,1');

describe.each([
  ['class:wall', objects('Things', box(0, 'type="wall"') + box(1, 'type="guard"'))],
  ['object-property:collides', objects('Things', box(0, '', property('collides')) + box(1))],
  ['objects:Things', objects('Things', property('solid') + box(0))],
  ['layer:Trees', `<group name="Collision">${csvLayer('Trees', '1,0,0,0')}</group>`],
  ['layer:hitboxes', csvLayer('hitboxes', '1,0,0,0')],
  ['class:Wall', firstTile('class="Wall"')],
  ['property:walkable=false', firstTile('', property('walkable', 'false'))],
  ['property:collision=1', firstTile('', property('collision', '1', 'int'))],
  ['property:type=wall', firstTile('', property('type', 'wall', 'string'))],
])('walls that are marked as %s', (rule, body) => {
  test('are a guess when there are no others, and are offered by a survey', async () => {
    const level = await map(body);
    expect([picture(level), ...level.notes]).toEqual([
      '#...',
      expect.stringContaining(`"${rule}"`),
      expect.stringContaining('a guess. Give a solid rule'),
    ]);
    const { rules } = await surveyLevel('a.tmx', { read: () => Buffer.from(row(body)) });
    expect(rules.filter(({ isWall }) => isWall).map((one) => one.rule)).toEqual([rule]);
  });

  test('are named in a note beside plainer ones, by a rule that closes them', async () => {
    const level = await map(body + WALLS);
    expect([picture(level), level.notes[1]]).toEqual(['...#', expect.stringContaining(`walls too: "${rule}"`)]);
    expect(picture(await map(body + WALLS, solid(rule, 'layer:Walls')))).toBe('#..#');
  });
});

test('a class that no cell has is no guess, and an object that becomes a thing is no wall', async () => {
  const unused = tileset('<tile id="1" type="wall"/>') + csvLayer('Map', '1,1,1,1');
  expect(await refusal(map(unused))).toContain('nothing says which cells are solid');
  const blocks = objects('Things', box(0, 'type="block"') + box(1, 'type="block" name="pushed"'));
  expect(picture(await map(blocks, { isThing: ({ name }) => name === 'pushed' }))).toBe('#...');
});

test('sensors and ladders among collision shapes are left open, with a note, unless a rule asks for them', async () => {
  const marks = [[], ['type="ladder"'], ['', property('isSensor')], ['', property('collides', 'false')]];
  const inTiles = marks.map((mark, id) => `<tile id="${id}">${objects('', box(0, ...mark))}</tile>`);
  for (const [rule, body] of [
    ['objects:Collisions', objects('Collisions', marks.map((mark, x) => box(x, ...mark)).join(''))],
    ['shapes', tileset(inTiles.join('')) + csvLayer('Map', '1,2,3,4')],
  ]) {
    const level = await map(body);
    expect(picture(level)).toBe('#...');
    expect(level.notes.at(-1)).toContain('"ladder", "isSensor", "collides=false" are left open');
    expect(picture(await map(body, solid(rule)))).toBe('####');
  }
});

test.each([
  `<group parallaxx="0.5">${csvLayer('Castle walls', '1,0,0,0')}</group>`,
  csvLayer('Castle walls', '1,0,0,0', property('collides', 'false')),
])('a layer that is scenery whatever its name is left open, with a note: %s', async (layer) => {
  const level = await map(layer + WALLS);
  expect([picture(level), level.notes[1]]).toEqual(['...#', expect.stringContaining('"layer:Castle walls"')]);
});

test('a note says when colliding tiles are in a background layer alone', async () => {
  const notes = async (behind) =>
    (await map(tileset(`<tile id="0">${property('collides')}</tile>`) + csvLayer('Background', behind) + WALLS)).notes;
  expect((await notes('1,2,2,2'))[1]).toMatch(/"layer:Background".*"layer:Walls"/);
  expect(await notes('2,2,2,2')).toHaveLength(1);
});

describe('in LDtk', () => {
  const ldtk = (layers, defs = {}, options = {}) =>
    load({ 'a.ldtk': { defs, levels: [ldtkLevel('One', ...layers)] } }, options);

  test('entities that are named as walls are walls', async () => {
    const layer = entities({ __identifier: 'Wall', px: [16, 0], width: 32 }, { __identifier: 'Guard', px: [0, 0] });
    expect(picture(await ldtk([layer]))).toBe('.##./....');
    expect(await refusal(ldtk([layer], {}, solid('class:Wal')))).toContain('Did you mean "Wall"?');
  });

  test('a layer of an unknown type is refused, and not read as an empty one', async () => {
    const layer = { ...intGrid('Walls', 16, 4, [1, 0, 0, 0, 0, 0, 0, 0]), __type: 'intgrid' };
    expect(await refusal(ldtk([layer]))).toContain('one of IntGrid');
  });

  test("an oversized tile lies by its layer's pivot", async () => {
    const gridTiles = [{ t: 0, px: [16, 16] }];
    const layer = { __identifier: 'Walls', __type: 'Tiles', __gridSize: 16, __tilesetDefUid: 9, gridTiles };
    const defs = { tilesets: [{ uid: 9, tileGridSize: 32 }], layers: [{ identifier: 'Walls', tilePivotY: 1 }] };
    expect(picture(await ldtk([layer], defs))).toBe('.##./.##.');
  });

  test('a level keeps the cells by which its first saves know it, though their layer is a background', async () => {
    const layers = [
      intGrid('Terrain', 16, 4, [0, 0, 0, 0, 1, 0, 0, 0]),
      intGrid('Background', 8, 8, Array(32).fill(1)),
    ];
    const intGridValues = [{ value: 1, identifier: 'walls' }];
    const defs = { layers: ['Terrain', 'Background'].map((identifier) => ({ identifier, intGridValues })) };
    const level = await ldtk(layers, defs);
    expect(picture(level)).toBe('......../......../##....../##......');
    const asFirstRead = await ldtk(layers, defs, solid('intgrid:Terrain', 'intgrid:Background'));
    expect(level.formerly.ground).toBe(groundPrint(asFirstRead));
  });
});
