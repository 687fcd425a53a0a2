import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { levelRows, loadLevel, surveyLevel } from '../../src/level/index.ts';
import { corpusPath, corpusTest } from '../support/corpus.ts';
import { fuzz, JSON_PIECES } from '../support/fuzz.ts';
import { csvLayer, entities, intGrid, ldtkLevel, load, picture, refusal, solid, tmx } from './support.ts';

const things = `<objectgroup><object id="1" x="24" y="8"><properties><property name="to" type="object" value="1"/></properties></object></objectgroup>`;
const MAPS = {
  'maps/a.tmx': tmx(csvLayer('Walls', '1,0,0,0,0,0') + things),
  'maps/b.tmx': tmx(csvLayer('Walls', '0,0,0,0,0,2') + things),
};
const WORLD = {
  type: 'world',
  maps: [
    { fileName: 'maps/a.tmx', x: 0, y: 0 },
    { fileName: 'maps\\b.tmx', x: -48, y: 16 },
  ],
};

describe('a Tiled world', () => {
  const files = { 'w.world': WORLD, ...MAPS };

  test('is one level, solid where no map lies, whose objects keep their places and references', async () => {
    const level = await load(files);
    expect([picture(level), level.origin]).toEqual(['####../....../..####', { x: -3, y: 0 }]);
    expect(level.objects.map(({ id, x, y, fields }) => [id, x, y, fields.to.ref])).toEqual([
      ['maps/a:1', 4.5, 0.5, 'maps/a:1'],
      ['maps/b:1', 1.5, 1.5, 'maps/b:1'],
    ]);
    expect(picture(await load(files, solid('tiles:2')))).toBe('###.../....../..####');
  });

  test('gives one map by its name', async () => {
    for (const name of ['b', 'b.tmx', 'maps/b', 'maps/b.tmx'])
      expect(picture(await load(files, {}, `w.world#${name}`))).toBe('.../..#');
    expect(await refusal(load(files, {}, 'w.world#maps/c'))).toMatch(/has no map "maps\/c"/);
    expect(await refusal(load({ 'w.world': WORLD }))).toMatch(/^w.world:4:3 {2}cannot read "maps\/a.tmx"/);
  });

  test('finds the maps of its patterns, or says that it cannot', async () => {
    const pattern = { regexp: 'm_(-?\\d+)_(-?\\d+)\\.tmx', multiplierX: 48, multiplierY: 32 };
    const files = {
      'w.world': JSON.stringify({ patterns: [pattern] }),
      'm_0_0.tmx': MAPS['maps/a.tmx'],
      'm_1_0.tmx': MAPS['maps/b.tmx'],
    };
    const read = Object.assign((path) => Buffer.from(files[path]), { list: () => Object.keys(files) });
    expect(picture(await loadLevel('w.world', { read }))).toBe('#...../.....#');
    expect((await surveyLevel('w.world', { read })).levels).toEqual(['m_0_0', 'm_1_0']);
    expect(await refusal(load(files))).toContain('"read" has no "list"');
    expect(picture(await load(files, {}, 'w.world#m_1_0.tmx'))).toBe('.../..#');
    files['w.world'] = JSON.stringify({ patterns: [{ regexp: '(a+)+(b)' }] });
    expect(await refusal(loadLevel('w.world', { read }))).toContain('no group may repeat');
  });

  test('that is damaged gives a sound level or a located error', () =>
    fuzz(
      'w.world',
      JSON.stringify(WORLD),
      async (text) => {
        const level = await load({ 'w.world': text, ...MAPS });
        expect(level.terrain).toHaveLength(level.width * level.height);
      },
      JSON_PIECES,
    ));

  corpusTest('of a real game is its two maps, one above the other', async () => {
    const rows = async (name) =>
      levelRows(await loadLevel(corpusPath('spaces/world/sourceoftales/maps', name), { read: readFileSync }));
    expect(await rows('outside.world')).toEqual([
      ...(await rows('mountainwatch/main.tmx')),
      ...(await rows('outside.world#goldenfields')),
    ]);
  });
});

describe('an LDtk world', () => {
  const level = (name, worldX, worldY, more = {}) => ({
    ...ldtkLevel(
      name,
      intGrid('Walls', 16, 4, [1, 0, 0, 0, 0, 0, 0, 0]),
      entities({
        __identifier: 'Guard',
        iid: name,
        px: [16, 0],
        fieldInstances: [{ __identifier: 'post', __value: { cx: 2, cy: 1 } }],
      }),
    ),
    ...{ worldX, worldY, ...more },
  });

  test('is one level under its name, and the first level with none', async () => {
    const files = {
      'a.ldtk': { levels: [level('A', 0, 0), level('B', 64, 16), level('Cellar', 0, 0, { worldDepth: -1 })] },
    };
    const world = await load(files, {}, 'a.ldtk#World');
    expect(picture(world)).toBe('#...####/....#.../####....');
    expect(world.objects[1]).toMatchObject({ id: 'B', x: 5.5, y: 1.5, fields: { post: { x: 6.5, y: 2.5 } } });
    expect(world.notes[0]).toContain('"Cellar"');
    expect(picture(await load(files))).toBe('#.../....');
  });

  test('with a linear layout has its levels side by side', async () => {
    const levels = [level('A', -1, -1), level('B', -1, -1)];
    const worlds = ['Horizontal', 'Vertical'].map((identifier) => ({
      identifier,
      worldLayout: `Linear${identifier}`,
      levels,
    }));
    expect(picture(await load({ 'a.ldtk': { worlds } }, {}, 'a.ldtk#Horizontal'))).toBe('#...#.../........');
    expect(picture(await load({ 'a.ldtk': { worlds } }, {}, 'a.ldtk#Vertical'))).toBe('#.../..../#.../....');
  });

  test('that is damaged gives a sound level or a located error', () =>
    fuzz(
      'a.ldtk',
      JSON.stringify({ levels: [level('A', 0, 0), level('B', 64, 16)] }),
      (text) => load({ 'a.ldtk': text }, {}, 'a.ldtk#World'),
      JSON_PIECES,
    ));

  corpusTest('of a real game holds each of its levels where the editor has it', async () => {
    const path = corpusPath('levels/ldtk/Typical_2D_platformer_example.ldtk');
    const world = await loadLevel(`${path}#World`, { read: readFileSync });
    for (const { identifier, worldX, worldY } of JSON.parse(readFileSync(path, 'utf8')).levels) {
      const own = await loadLevel(`${path}#${identifier}`, { read: readFileSync });
      const [left, top] = [worldX / 16 - world.origin.x, worldY / 16 - world.origin.y];
      expect(
        levelRows(world)
          .slice(top, top + own.height)
          .map((row) => row.slice(left, left + own.width)),
      ).toEqual(levelRows(own));
    }
  });
});
