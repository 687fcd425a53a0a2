import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { bundledScenarios } from '../../src/cli/bundled.ts';
import { loadScenario, readDefinitions } from '../../src/sim/index.ts';
import { setAt } from '../../studio/src/files/edits.ts';
import { NAMED_SECTIONS, renameIn, usesIn } from '../../studio/src/files/uses.ts';
import { editText } from '../../studio/src/files/yaml/edit-text.ts';
import { filesOf } from '../support/runs.ts';

// The library gives these their meaning, so they keep their names.
const BUILT_IN = ['crouched', 'name'];

test.each([...bundledScenarios()])('in %s, anything can be renamed, and it still loads', async (_, main) => {
  const { data, files } = await readDefinitions(main, { read: filesOf() });
  for (const section of NAMED_SECTIONS) {
    for (const name of Object.keys(data[section] ?? {}).filter((one) => !BUILT_IN.includes(one))) {
      const texts = files.map((file) => {
        const text = readFileSync(file, 'utf8');
        return [file, renameIn(text, usesIn(text, section, name, data), name, 'renamed')];
      });
      const { definition } = await loadScenario(main, { read: filesOf(Object.fromEntries(texts)) });
      expect(
        ['renamed', name].map((one) => one in definition[section]),
        `${section}.${name}`,
      ).toEqual([true, false]);
    }
  }
});

test('renaming leaves prose, and other things of the same name, alone', () => {
  const text = `actions:
  open: { requires: "state != 'open' and can(open)", verify: [{ that: true, else: It will not open. }], effects: { state: open } } # open
kinds: { cat: { can: [open], brain: { open: door } } }`;
  const uses = usesIn(text, 'actions', 'open', { attributes: { state: { values: ['open'] } } });
  expect(renameIn(text, uses, 'open', 'X')).toBe(`actions:
  X: { requires: "state != 'open' and can(X)", verify: [{ that: true, else: It will not open. }], effects: { state: open } } # open
kinds: { cat: { can: [X], brain: { X: door } } }`);
});

test('renaming tells the world’s attributes, and a word’s types and parameters, from others of the same name', () => {
  const text = `attributes: { alarm: {}, number: {} }
world: { alarm: { type: number } }
words: { values: { fear: { type: number, params: { alarm: number }, standIn: alarm + number, dependsOn: [alarm] } } }
actions: { ring: { effects: { world.alarm: world.alarm + alarm, alarm: 0 } } }
kinds: { cat: { speed: 3 * alarm } }`;
  const renamed = (section, name) => renameIn(text, usesIn(text, section, name, parse(text)), name, 'X');
  expect(renamed('world', 'alarm')).toBe(text.replaceAll(/(?<=world(\.|: \{ ))alarm/g, 'X'));
  expect(renamed('attributes', 'alarm')).toBe(text.replaceAll(/(?<=^attributes: \{ |\[|[+*,] )alarm/g, 'X'));
  expect(renamed('attributes', 'number')).toBe(text.replaceAll(/(?<=[+,] )number/g, 'X'));
});

test.each([...bundledScenarios()])('an edit to %s adds its own lines and changes no other', (_, file) => {
  const text = readFileSync(file, 'utf8');
  const changed = editText(text, setAt(['attributes', 'mood', 'max'], 3));
  expect(parse(changed).attributes.mood).toEqual({ max: 3 });
  const added = /^( {2}mood:| {4}max: 3|attributes:)$/;
  const others = (some) => some.split('\n').filter((line) => !added.test(line));
  expect(others(changed)).toEqual(others(text));
});

test('renaming follows an action into jobs, and leaves a stored tree of the same name', () => {
  const text = `attributes: { ripe: {} }
actions: { pick: { takes: { target.ripe: 6 } } }
trees: { pick: { claim: { what: bush, take: { ripe: 6 } }, do: { use: pick } } }
jobs: { forage: { do: { steps: [{ subtree: pick }, { invert: pick }, { pick: target }] } } }`;
  const renamed = (section, name) => renameIn(text, usesIn(text, section, name, parse(text)), name, 'X');
  expect(renamed('actions', 'pick')).toBe(text.replaceAll(/(?<!trees: \{ |subtree: )pick/g, 'X'));
  expect(renamed('attributes', 'ripe')).toBe(text.replaceAll('ripe', 'X'));
});
