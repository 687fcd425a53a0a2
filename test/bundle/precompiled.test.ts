import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { threeD } from '../../src/3d/index.ts';
import { bundledScenarios, findScenario } from '../../src/cli/bundled.ts';
import { createCast, loadPrecompiled, loadScenario, precompileScenario } from '../../src/index.ts';
import { simulateTick } from '../../src/sim/index.ts';
import { throughJson } from '../support/json.ts';

function played(scenario, ticks = 30) {
  const cast = createCast({ scenario, seed: 3, standIn: true });
  for (let tick = 0; tick < ticks; tick++) simulateTick(cast);
  return cast;
}

test.each([...bundledScenarios().keys()])('%s plays and saves the same when precompiled', async (name) => {
  const { file } = findScenario(name);
  const options = { read: readFileSync, load3d: async () => ({ threeD }) };
  const loaded = await loadScenario(file, options);
  const data = throughJson(await precompileScenario(file, options));
  const precompiled = await loadPrecompiled(data, { plugins: loaded.gamePlugins });
  expect(played(precompiled).save()).toEqual(played(loaded).save());
});

describe('a precompiled scenario', () => {
  const filesOf = (rest) => {
    const files = { 'keep.yaml': `level: { file: yard.txt, spawn: { G: guard } }\n${rest}`, 'yard.txt': 'G...\n' };
    return { read: (name) => Buffer.from(files[name]) };
  };
  const precompile = (rest, options?) => precompileScenario('keep.yaml', { ...filesOf(rest), ...options });

  test('has its faults told when it is made, with their lines', async () => {
    await expect(precompile('kinds: { guard: { brain: patroll } }')).rejects.toThrow(/keep.yaml:2.*"patrol"/);
  });

  test('is refused once it has been edited, or if it is something else', async () => {
    const text = JSON.stringify(await precompile('kinds: { guard: { speed: 3 } }'));
    const edited = JSON.parse(text.replace('"speed":3', '"speed":"fast"'));
    await expect(loadPrecompiled(edited, { file: 'keep.json' })).rejects.toThrow(/keep.json.*has been changed/);
    for (const other of [{}, null, 'keep.json'])
      await expect(loadPrecompiled(other)).rejects.toThrow('not a Gumption precompiled scenario');
  });

  test("runs the game's words, and asks for those that it is not given", async () => {
    let dances = 0;
    const words = {
      actions: { dance: { params: { by: 'number' }, tick: (_, { by }) => ((dances += by), 'running') } },
    };
    const data = await precompile('kinds: { guard: { brain: { dance: 2 } } }', { words });
    played(await loadPrecompiled(data, { words }), 5);
    expect(dances).toBe(10);
    await expect(loadPrecompiled(data)).rejects.toThrow('"dance"');
  });

  test("asks for the game's plugins", async () => {
    const plugins = [{ name: 'smell', compile: () => null }];
    await expect(loadPrecompiled(await precompile('kinds: { guard: {} }', { plugins }))).rejects.toThrow('"smell"');
  });

  test('still checks a tree that replaces a stored one', async () => {
    const data = await precompile('trees: { duty: patrol }\nkinds: { guard: { brain: { subtree: duty } } }');
    const cast = played(await loadPrecompiled(data));
    expect(() => cast.replaceTree('duty', { machine: { states: { a: 'patrol' }, inital: 'a' } })).toThrow('"initial"');
  });
});

test('a precompiled scenario draws and tries goals only with its tools', async () => {
  const { file } = findScenario('manor/keys');
  const data = await precompileScenario(file, { read: readFileSync });
  const scenarios = [
    loadPrecompiled(data),
    loadPrecompiled(data, { tools: true }),
    loadScenario(file, { read: readFileSync }),
  ];
  const [bare, equipped, loaded] = (await Promise.all(scenarios)).map((scenario) => played(scenario));
  const { id } = loaded.entities().find(({ kind }) => loaded.scenario.brains.has(kind));
  for (const ask of [(cast) => cast.shapes({ overlays: ['cover'] }), (cast) => cast.tryGoal(id, 'true')]) {
    expect(() => ask(bare)).toThrow('tools: true');
    expect(ask(equipped)).toEqual(ask(loaded));
  }
});
