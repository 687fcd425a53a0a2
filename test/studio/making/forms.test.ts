import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { checkScenario, createCast } from '../../../src/index.ts';
import { inherit } from '../../../src/rules/inherit.ts';
import { scenarioJsonSchema } from '../../../src/sim/index.ts';
import {
  addEntry,
  addItem,
  renameEntry,
  setField,
  spread,
  toggleName,
} from '../../../studio/src/views/form/commands.ts';
import { faultsOf } from '../../../studio/src/views/form/faults.ts';
import { effectiveAt, giverOf, listerOf } from '../../../studio/src/views/form/inheritance.ts';
import { expressionOffers } from '../../../studio/src/views/form/names.ts';
import { schemaAt, shapeOf } from '../../../studio/src/views/form/shape.ts';
import { setCount } from '../../../studio/src/views/rules/commands.ts';
import {
  ACTION_LAYOUT,
  completed,
  JOB_LAYOUT,
  keyOf,
  KIND_LAYOUT,
  TOPICS,
} from '../../../studio/src/views/rules/layout.ts';
import { matching } from '../../../studio/src/ui/offers.ts';
import { after, bundled, load, readerOf } from './support.ts';

const SCHEMA = scenarioJsonSchema();
const LEVEL = '..........\n.w.w......\n..........\n';
const PACK = `level: { file: level.txt, spawn: { w: wolf } }
attributes:
  hunger: { min: 0, max: 100 }
  mood: { values: [calm, cross] }
world: { alarm: {} }
actions:
  howl:
    requires: hunger > 5 # or he would never stop
  bite: {}
kinds:
  beast:
    sight: { range: 12, angle: 90 }
    attributes: { hunger: 10 }
    can: bite
  wolf:
    is: beast
    brain: idle
`;

test.each([
  [[], TOPICS],
  [['kinds', 'a'], KIND_LAYOUT],
  [['actions', 'a'], ACTION_LAYOUT],
  [['jobs', 'a'], JOB_LAYOUT],
])('the form at %j has each field of the schema once, and one that it has never heard of', (path, layout) => {
  const keys = [...Object.keys(shapeOf(schemaAt(SCHEMA, path)).fields), 'scent'];
  const whole = completed(layout, keys);
  expect(Object.values(whole).flat().map(keyOf).sort()).toEqual(keys.sort());
  expect(whole.Other).toContain('scent');
});

test('a form shows for each kind what the library gives it', () => {
  const data = parse(bundled('arena/brawl.yaml'));
  const kinds = inherit(data.kinds, { at: () => ({}) });
  for (const [kind, fields] of Object.entries(kinds))
    for (const [field, value] of Object.entries(fields).filter(([key]) => key !== 'can'))
      expect(effectiveAt(data, ['kinds', kind, field]) ?? (field === 'attributes' ? {} : undefined)).toEqual(value);
  const givers = ['solid', 'sight', 'speed'].map((field) => giverOf(data, ['kinds', 'grunt', field]));
  expect(givers).toEqual(['fighter', 'monster', undefined]);
});

test('a change inside an inherited field keeps the rest of it, and leaves the ancestor alone', () => {
  const { kinds } = parse(after(PACK, setField, ['kinds', 'wolf', 'sight', 'range'], 5));
  expect([kinds.wolf.sight, kinds.beast.sight.range]).toEqual([{ range: 5, angle: 90 }, 12]);
});

test('inherited actions are told from a kind’s own, which add to them', () => {
  const can = ['kinds', 'wolf', 'can'];
  expect(['bite', 'howl'].map((name) => listerOf(parse(PACK), can, name))).toEqual(['beast', undefined]);
  const village = parse(bundled('village/life.yaml'));
  expect(listerOf(village, ['actions', 'eat', 'target'], 'food')).toBe('its offers');
  const ticked = after(PACK, toggleName, can, 'howl', ['howl', 'bite']);
  expect(ticked).toBe(`${PACK}    can: howl\n`);
  expect(after(ticked, toggleName, can, 'howl', ['howl', 'bite'])).toBe(PACK);
});

test('clearing the last field of a group removes the group, but never the definition', () => {
  const path = ['actions', 'bite', 'hit', 'damage'];
  expect(parse(after(after(PACK, setField, path, 2), setField, path, undefined, 2))).toEqual(parse(PACK));
});

test('a lone value becomes a list or a map, with its comment', () => {
  const path = ['actions', 'howl', 'requires'];
  const listed = after(PACK, addItem, path, 'hunger < 90');
  const explained = after(listed, spread, [...path, 0], schemaAt(SCHEMA, [...path, 0]));
  expect(parse(explained).actions.howl.requires).toEqual([{ that: 'hunger > 5' }, 'hunger < 90']);
  expect(explained).toContain('# or he would never stop');
});

test('a new entry starts sound, and a name that is there or inherited is refused', async () => {
  const maps = {
    'kinds/wolf/attributes': 'mood',
    'kinds/beast/motives': 'fed',
    'actions/bite/effects': 'hunger',
    things: 'grey',
    trees: 'rest',
    blackboard: 'seen',
    items: 'bones',
    'words/values': 'tide',
    'level/spawn': 'x',
  };
  for (const [map, name] of Object.entries(maps)) {
    const path = map.split('/');
    await load(after(PACK, addEntry, path, name, schemaAt(SCHEMA, [...path, name])), LEVEL);
  }
  expect(() => addEntry(parse(PACK), ['kinds', 'wolf', 'attributes'], 'hunger')).toThrow('there already');
  expect(() => renameEntry(parse(PACK), ['attributes'], 'mood', 'hunger')).toThrow('there already');
});

test('"How many" gives so many, even when the level holds some, and clearing it leaves no trace', async () => {
  const text = after(PACK, setCount, 'wolf', 5);
  expect(createCast({ scenario: await load(text, LEVEL) }).entities()).toHaveLength(5);
  expect(after(text, setCount, 'wolf', undefined)).toBe(PACK);
  expect(() => setCount({}, 'wolf', 'five')).toThrow('whole number');
});

test('each fault is traced to the field that holds it', async () => {
  const text = PACK.replace('hunger > 5', 'hunger > hungr').replace('bite: {}', 'bite: { target: [wolf, wulf] }');
  const files = new Map(Object.entries({ 'test.yaml': text, 'level.txt': LEVEL }));
  const faults = faultsOf(await checkScenario('test.yaml', { read: readerOf(files) }), files);
  expect([...new Set(faults.map(({ path }) => path.join('.')))].sort()).toEqual([
    'actions.bite.target.1',
    'actions.howl.requires',
  ]);
});

test.each([
  ['sees(wo', ['wolf', 'world']],
  ['wolf.hu', ['hunger']],
  ['world.', ['alarm']],
  ["mood == 'c", ['calm', 'cross']],
  ['hunger > 1.', []],
])('after %s, an expression is offered %j', (before, names) => {
  const { from, offers } = expressionOffers(before, parse(PACK));
  expect(matching(offers, before.slice(from)).map(({ name }) => name)).toEqual(names);
});
