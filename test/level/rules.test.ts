import { expect, test } from 'vitest';
import { textLevel } from '../../src/level/index.ts';
import { csvLayer, load, picture, refusal, solid, tmx } from './support.ts';

const map = (...layers: string[]) => ({ 'a.tmx': tmx(layers.join('\n')) });
const keep = map(csvLayer('Walls', '1,0,0,0,0,0'), csvLayer('Mud', '0,1,1,0,0,0'), csvLayer('Spikes', '0,0,1,1,0,0'));

test("rules combine, and a game's own terrain takes the next bit", async () => {
  const level = await load(keep, { terrain: { solid: ['layer:Walls', 'layer:Spikes'], mud: 'layer:Mud' } });
  expect([picture(level), picture(level, 'mud'), level.terrain[1]]).toEqual(['#.#/#..', '.##/...', 128]);
});

test('the dearest cost wins, and a cost may be under 1', async () => {
  expect([...(await load(keep, { costs: { hazard: 5, 'layer:Mud': 0.5 } })).costs!]).toEqual([1, 0.5, 5, 5, 1, 1]);
  expect((await load(keep, { costs: { water: 5 } })).costs).toBeNull();
});

test('all bad rules are reported at once, where they were written, with the nearest name', async () => {
  const message = await refusal(
    load(keep, {
      terrain: { solid: ['layer:Wals', 'layr:Walls', 'Walls', 'intgrid:A=1'], oneway: 'objects:Mud' },
      costs: { hazzard: 2, water: -1 },
      ruleAt: (rule) => ({ file: 's.yaml', line: rule.length, column: 3 }),
    }),
  );
  const endings = [
    /^s.yaml:10:3 .*mean "Walls"/,
    /mean "layer"/,
    /mean "layer:Walls"/,
    /is a Tiled map/,
    /written "oneWay"/,
  ];
  const all = [...endings, /mean "layer:Mud"/, /mean "hazard"/, /above 0, not -1/];
  expect(message.split('\n')).toEqual(all.map((pattern) => expect.stringMatching(pattern)));
});

test('rules for another level can be skipped, but malformed ones cannot', async () => {
  const options = { terrain: { solid: 'intgrid:Collisions=1', mud: 'layer:Bog' }, rooms: 'Halls', skipUnmatched: true };
  const level = await load(keep, options);
  expect([picture(level), level.notes.filter((note) => note.startsWith('Left out')).length]).toEqual(['#../...', 3]);
  expect(picture(textLevel('#.', options))).toBe('#.');
  expect(await refusal(load(keep, { ...solid('lair:X'), skipUnmatched: true }))).toMatch(/not a kind of rule/);
});

test('conventions say what they chose', async () => {
  expect((await load(keep)).notes).toEqual([
    'No solid rule was given, so by convention the walls are "layer:Walls".',
    'By convention, hazard is "layer:Spikes".',
  ]);
});

test('conventions pass over decoration, other terrains and unused properties', async () => {
  const unused =
    '<tileset firstgid="1"><tile id="7"><properties><property name="solid" value="true"/></properties></tile></tileset>';
  const layers = [
    csvLayer('Wall shadows', '1,1,1,1,1,1'),
    csvLayer('OneWayCollision', '0,1,0,0,0,0'),
    csvLayer('walls_2', '0,0,1,0,0,0'),
  ];
  const level = await load(map(unused, ...layers));
  expect([picture(level), picture(level, 'oneWay')]).toEqual(['..#/...', '.#./...']);
});

test('with no convention, the error lists rules to choose from', async () => {
  const files = map(csvLayer('Trees', '1,0,0,0,0,0'), '<objectgroup name="Props"/>');
  expect(await refusal(load(files))).toMatch(/"layer:Trees", "objects:Props", or "none"/);
  expect(picture(await load(files, solid('none')))).toBe('.../...');
});

test('regions come from a layer or type such as "Rooms", or from the one that is asked for', async () => {
  const files = map(
    '<objectgroup name="ROOMS"><object name="Hall" width="32" height="16"/><object name="A point"/></objectgroup>',
    '<objectgroup name="Halls"><object type="Zone" x="16" width="16" height="32"/></objectgroup>',
  );
  const names = async (rooms?: string) =>
    (await load(files, { ...solid('none'), rooms })).regions.map(({ name }) => name);
  expect([await names(), await names('Halls')]).toEqual([['Hall', 'region-1'], ['region-1']]);
  expect(await refusal(names('Hals'))).toMatch(/Did you mean "Halls"/);
});
