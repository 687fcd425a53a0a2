// Plugins whose code is fetched only for a scenario that uses them.
import { expect, test } from 'vitest';
import { BuiltIns } from '../../src/character/cast/compile/built-ins.ts';
import { summaryOf } from '../../src/character/cast/compile/scenario.ts';
import { createCast, loadScenario, textLevel } from '../../src/index.ts';
import { simulateTick } from '../../src/sim/index.ts';
import { PARTS } from '../../src/sim/load/parts/index.ts';

const load = (guard, more?, options?) =>
  loadScenario(
    { level: { spawn: { G: 'guard' } }, kinds: { guard }, ...more },
    { level: textLevel(['G...']), ...options },
  );

test('a scenario that uses no plugin sees the same of each, fetched or not', async () => {
  const { rules, definition } = await load({});
  const faceOf = (plugin) => ({
    name: plugin.name,
    words: Object.entries(plugin.words ?? {}).map(([name, word]) => [summaryOf(name, word), word.isHidden]),
    wrappers: Object.entries(plugin.wrappers ?? {}).map(([name, wrapper]) => summaryOf(name, wrapper)),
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
  await fetched.fetch(PARTS.plugins);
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

test('a host may hit and claim with or without those plugins, to the same bits', async () => {
  const guard = { brain: 'wander' };
  const [bare, open] = [await load(guard), await load(guard, { trees: { unused: 'idle' } })];
  const casts = [bare, open].map((scenario) => createCast({ scenario }));
  expect(casts.map(({ runtime }) => runtime.systems.get('combat').constructor.name)).toEqual(['HitSystem', 'Combat']);
  for (const cast of casts) {
    cast.hit('guard-1', { from: { x: 0, y: 0.5 }, knockback: 2 });
    expect([cast.claim('guard-1'), cast.claim('guard-1', { by: 'another' })]).toEqual([true, false]);
    for (let tick = 0; tick < 6; tick++) simulateTick(cast);
    expect(cast.entity('guard-1').x).toBeCloseTo(2.5);
  }
  expect(casts[0].hash()).toBe(casts[1].hash());
});

test('a tree that is put in during the game may fight and claim', async () => {
  const cast = createCast({ scenario: await load({ brain: { subtree: 'duty' } }, { trees: { duty: 'idle' } }) });
  cast.replaceTree('duty', { claim: 'self', do: { when: 'sinceHit() > 1', do: { wait: '9s' } } });
  cast.step();
  expect([cast.entity('guard-1').action, cast.claims().length]).toEqual(['wait', 1]);
});

test("a game's words are found behind a getter", async () => {
  class Words {
    get actions() {
      return { dance: () => 'running' };
    }
  }
  const cast = createCast({ scenario: await load({ brain: 'dance' }, {}, { words: new Words() }) });
  cast.step();
  expect(cast.entity('guard-1').action).toBe('dance');
});
