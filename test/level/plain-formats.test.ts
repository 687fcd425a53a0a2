import { describe, expect, test } from 'vitest';
import { levelRows, textLevel } from '../../src/level/index.ts';
import { DUNGEON, load, picture, refusal } from './support.ts';

describe('text levels', () => {
  test('letters are terrain or things on open ground', () => {
    const level = textLevel(['#H-^', '=~_.', '+@+🐉']);
    const terrains = ['solid', 'ladder', 'oneWay', 'hazard', 'lowWall', 'water', 'pit'];
    expect(terrains.map((name) => picture(level, name).replaceAll('/', '').indexOf('#'))).toEqual([
      0, 1, 2, 3, 4, 5, 6,
    ]);
    expect(level.objects.map(({ id }) => id)).toEqual(['+-1', '@-1', '+-2', '🐉-1']);
    expect(level.objects[1]).toMatchObject({ type: '@', x: 1.5, y: 2.5, w: 1, h: 1, source: { line: 3, column: 2 } });
  });

  test.each(['#.#\r\n.@#\r\n', '\uFEFF#.#\n.@#', '\n\n    #.#  \n    .@#\t\n  \n\n', '\t#.#\r\t.@#', '#.#\n.@'])(
    '%j is the same as a clean level',
    (text) => {
      const level = textLevel(text);
      expect([levelRows(level), level.objects.map(({ cell }) => cell)]).toEqual([['#.#', '..#'], [{ x: 1, y: 1 }]]);
    },
  );

  test('a level drawn with spaces is open where its rows stop short', () => {
    expect(picture(textLevel('  G\n\n@\n####'))).toBe('..../..../..../####');
  });

  test('what has no clear meaning is refused at its place', async () => {
    expect(await refusal(() => textLevel('\n #.#\n #\t#'))).toMatch(/^level:3:3 {2}a tab/);
    expect(await refusal(() => textLevel('#.#\n\n#.#'))).toMatch(/^level:2:1 {2}this blank line/);
    expect(await refusal(() => textLevel([]))).toMatch(/empty/);
    expect(await refusal(() => textLevel('#'.repeat(5000) + '\n#'.repeat(5000)))).toMatch(/The limit/);
    expect(() => textLevel([[0, 1]] as never)).toThrow(TypeError);
  });

  test('a letter that a rule names is ground, unless it is one of the standard things', () => {
    const level = textLevel('X#m+', {
      terrain: { solid: ['letter:X', 'letter:#'] },
      costs: { 'letter:m': 3, 'letter:+': 2, 'letter:z': 9 },
    });
    expect([picture(level), [...level.costs!], level.objects.map(({ type }) => type)]).toEqual([
      '##..',
      [1, 1, 3, 2],
      ['+'],
    ]);
  });
});

describe('Moving AI maps', () => {
  const map = (rows: string) => ({ 'a.MAP': `type octile\r\nwidth 4\r\nheight\t2\r\nmap\r\n${rows}` });

  test('only ".", "G" and "S" are open, unless a rule gives a letter another terrain', async () => {
    expect(picture(await load(map('.GS@\r\nOTW.\r\n\r\n')))).toBe('...#/###.');
    const level = await load(map('.GS@\nOTW.'), { terrain: { water: 'letter:W' } });
    expect([picture(level), picture(level, 'water')]).toEqual(['...#/##..', '..../..#.']);
  });

  test('rows that disagree with the header are refused', async () => {
    expect(await refusal(load(map('....\n...')))).toMatch(/^a.MAP:6:4 {2}this row has 3 cells/);
    expect(await refusal(load(map('....\n')))).toMatch(/ends after 1 rows/);
    expect(await refusal(load(map('....\n....\n....')))).toMatch(/^a.MAP:7:1 .*here is another/);
    expect(await refusal(load({ 'a.map': '#..#' }))).toMatch(/not part of a header/);
  });
});

describe('dungeons', () => {
  test('the level is the box round its tiles, and what none covers is solid', async () => {
    const level = await load({ 'a.xml': DUNGEON });
    expect([level.origin, picture(level)]).toEqual([{ x: -2, y: -1 }, '...##./....../...#..']);
    expect([picture(level, 'pit'), picture(level, 'hazard')]).toEqual(['.#..../....../......', '....../....../....##']);
    expect(level.regions).toEqual([
      { name: 'floor-1', x: 0, y: 0, width: 3, height: 3 },
      { name: 'floor-2', x: 4, y: 1, width: 2, height: 2 },
    ]);
    expect(level.objects.map(({ id, x, y, w, fields }) => [id, x, y, w, fields])).toEqual([
      ['door-1', 3.5, 1.5, 1, { State: 2, KeyID: 7 }],
      ['finish-1', 5.5, 0.5, 1, {}],
      ['hero-1', 4.5, 1.25, 0, { CurrentHealth: 100, CurrentEnergy: 80, Attacks: ['Sword'] }],
      ['ogre-1', 0.5, 2.5, 0, { CurrentHealth: 50.5, CurrentEnergy: 100, Mood: 'sour', Attacks: ['Longbow', 'Smash'] }],
      ['key-1', 2.5, 1.5, 0, { DoorID: 7 }],
      ['gold-1', 2, 1, 0, { Value: 20 }],
    ]);
  });

  test.each([
    ['Width="3.0"', 'Width="3.5"', /^a.xml:5:5 {2}"Width" is "3.5". It must be a whole number/],
    ['State="2"', 'State="5"', /^a.xml:6:5 .*0 \(open\)/],
    ['X="2.5"', 'X="2,5"', /^a.xml:12:3 {2}"X" is "2,5"/],
    [' Y="1.5"', '', /"Y" is missing/],
    ['Width="3.0"', 'Width="99999999"', /The limit/],
    ['</Map>', '', /^a.xml:19:\d+ {2}this is not valid XML/],
    ['<Game>', '<!DOCTYPE Game [<!ENTITY a "b">]><Game>', /entities are not read/],
  ])('%s written as %s is refused', async (good, bad, message) => {
    expect(await refusal(load({ 'a.xml': DUNGEON.replace(good, bad) }))).toMatch(message);
  });
});

test('a file that is no level says what it is not', async () => {
  expect(await refusal(load({ 'a.png': '' }))).toMatch(/not a kind of level/);
  expect(await refusal(load({ 'a.json': { name: 'x' } }))).toMatch(/this JSON is not a level/);
  expect(await refusal(load({ 'a.json': '{\n "layers": [1 2]}' }))).toMatch(/^a.json:2:15 .*comma expected/);
  expect(await refusal(load({ 'a.xml': '<tileset/>' }))).toMatch(/<tileset> is not a level/);
  expect(await refusal(load({ 'a.txt': '#' }, {}, 'a.txt#One'))).toMatch(/Remove "#One"/);
});
