// Plugins whose code is fetched only for a scenario that uses them.
import { expect, test } from 'vitest';
import { BuiltIns } from '../../src/character/cast/built-ins.ts';
import { summaryOf } from '../../src/character/cast/scenario.ts';
import { OUTLINES } from '../../src/character/plugins/outlines.ts';
import { planningSchema } from '../../src/character/plugins/planning/schema.ts';
import { platformerSchema } from '../../src/character/plugins/platformer/schema.ts';
import { societySchema } from '../../src/character/plugins/society/schema.ts';
import { tacticsSchema } from '../../src/character/plugins/tactics/schema.ts';
import { turnsSchema } from '../../src/character/plugins/turns/schema.ts';
import { boardSchema } from '../../src/character/plugins/work/schema.ts';
import { createCast, loadScenario, textLevel } from '../../src/index.ts';

const SCHEMAS = {
  platformer: platformerSchema,
  turns: turnsSchema,
  tactics: tacticsSchema,
  jobs: boardSchema,
  planning: planningSchema,
  society: societySchema,
};

const load = (guard, more?, options?) =>
  loadScenario(
    { level: { spawn: { G: 'guard' } }, kinds: { guard }, ...more },
    { level: textLevel(['G...']), ...options },
  );

test("each outline has its plugin's fields", () => {
  for (const [name, { fields }] of Object.entries(OUTLINES))
    for (const part of ['scenario', 'kind', 'action'])
      expect(fields[part] ?? [], `${name}.${part}`).toEqual(Object.keys(SCHEMAS[name][part] ?? {}));
});

test('a scenario that uses no plugin sees the same of each, fetched or not', async () => {
  const { rules, definition } = await load({});
  const faceOf = (plugin) => ({
    name: plugin.name,
    words: Object.entries(plugin.words ?? {}).map(([name, word]) => [summaryOf(name, word), word.isHidden]),
    wrappers: Object.keys(plugin.wrappers ?? {}),
    attributes: plugin.attributes?.(definition) ?? {},
    functions: plugin.functions?.(definition) ?? {},
    needs: plugin.needs?.({}, definition) ?? {},
    conditions: Object.entries(plugin.conditions?.(rules) ?? {}).map(([name, one]) => [
      name,
      [one.takes, one.optional, one.gives],
    ]),
  });
  const fetched = new BuiltIns();
  fetched.wantAll();
  await fetched.fetch();
  expect(new BuiltIns().plugins.map(faceOf)).toEqual(fetched.plugins.map(faceOf));
});

test('a word, a condition or a word of the game brings its plugin', async () => {
  const systemsOf = async (...given) => [...(await load(...given)).systems.keys()];
  const words = { actions: { hide: { runs: ['takeCover'], tick: () => 'running' } } };
  expect(await systemsOf({ brain: 'patrol' })).not.toContain('tactics');
  expect(await systemsOf({ brain: { takeCover: 'guard' } })).toContain('tactics');
  expect(await systemsOf({ brain: { when: 'inBlast()', do: 'patrol' } })).toContain('tactics');
  expect(await systemsOf({ brain: 'hide' }, {}, { words })).toContain('tactics');
  expect(await systemsOf({ brain: 'work' })).toEqual(expect.arrayContaining(['gumption.jobs', 'planning']));
});

test('the words of a plugin that is not there are suggested and checked', async () => {
  await expect(load({ brain: { takeCovr: 'guard' } })).rejects.toThrow('"takeCover"');
  await expect(load({}, { trees: { unused: { takeCover: 'gaurd' } } })).rejects.toThrow('"guard"');
  const cast = createCast({ scenario: await load({ brain: { subtree: 'duty' } }, { trees: { duty: 'patrol' } }) });
  for (const tree of [{ takeCover: 'guard' }, { when: 'exposedTo(guard)', do: 'patrol' }])
    expect(() => cast.replaceTree('duty', tree)).toThrow('must be prepared at load');
});
