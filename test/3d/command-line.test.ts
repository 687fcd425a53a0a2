import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { threeD } from '../../src/3d/index.ts';
import { createSimulator, loadLevel, loadScenario, record } from '../../src/index.ts';
import { openRecording } from '../../src/sim/index.ts';
import { get, gumption, linesOf, put } from '../cli/support.ts';
import { projectRoot } from '../support/corpus.ts';
import { glbOf, GUARDS, HOUSE, objOf, only } from './support.ts';

const files = { 'house.glb': await glbOf(HOUSE), 'house.yaml': GUARDS };
for (const [name, contents] of Object.entries(files)) put(name, contents);

test('path answers in the units of the file, and says which ability is lacking', () => {
  const large = HOUSE.filter(({ name }) => /Yard|Deck/.test(name)).map((one) => ({
    ...one,
    positions: one.positions.map((part) => 8 * part),
  }));
  const ask = (...more) =>
    gumption(
      'path',
      put('large.obj', objOf(large)),
      '--tile',
      '8',
      '--agent',
      '3.2,14.4,4,45',
      '--json',
      '--to',
      '-64,0,-120',
      ...more,
    );
  const { json } = ask('--from', '32,0,-80');
  expect(json).toMatchObject({ status: 'found', length: expect.closeTo(104, 1) });
  expect(json.points.at(-1)).toMatchObject({ x: expect.closeTo(-64), z: expect.closeTo(-120) });
  expect(ask('--from', '32,24,-80')).toMatchObject({
    status: 1,
    json: { status: 'none', why: 'there is a way with the abilities "drop"' },
  });
  expect(ask('--from', '4,4')).toMatchObject({ status: 2, stderr: expect.stringContaining('as X,Y,Z') });
});

test('with abilities given, path minds doors', async () => {
  const locked = HOUSE.map((node) => (node.name === 'Door' ? { ...node, extras: { locked: true } } : node));
  put('locked.glb', await glbOf(locked));
  const ask = (file, abilities) =>
    gumption('path', file, '--from', '2,3,-14', '--to', '8,3,-14', '--abilities', abilities).stdout;
  expect(ask('house.glb', 'walk')).toContain('no path: there is a way with the abilities "door"');
  expect(ask('house.glb', 'door')).toContain('—door→');
  expect(ask('locked.glb', 'door')).toContain('no path: the door "Door" is locked');
});

test('a run on a bake is the same run, which goes on from a save and replays from a recording', () => {
  const whole = gumption(
    'run',
    'house.yaml',
    '--ticks',
    '200',
    '--trace',
    'a.jsonl',
    '--record',
    'a.json',
    '--picture',
    'a.svg',
    '--json',
  );
  const heights = linesOf('a.jsonl').flatMap(({ entities = [] }) =>
    entities.filter(({ kind }) => kind === 'guard').map(({ y }) => y),
  );
  expect([Math.min(...heights), Math.max(...heights)]).toEqual([expect.closeTo(0, 1), expect.closeTo(3, 0.5)]);
  expect(get('a.svg')).toContain('storey 2');
  expect(gumption('bake', 'house.yaml').stdout).toContain('house.bake');
  const baked = (...more) => gumption('run', 'house.yaml', '--bake', 'house.bake', '--json', ...more);
  baked('--ticks', '80', '--save', 'half.json');
  expect(baked('--load', 'half.json', '--ticks', '200').json.hash).toBe(whole.json.hash);
  expect(gumption('why', 'a.json', '--tick', '150')).toMatchObject({
    stdout: expect.stringContaining('patrol'),
    stderr: '',
  });
});

test('level, check and sweep take a 3D level', () => {
  expect(gumption('level', 'house.glb').stdout).toMatch(
    /2 storeys[^]*1 ladder[^]*Guard "Guard.001" at -8,0,-10 \$route/,
  );
  expect(gumption('check', 'house.glb#Yard', '--tile', '50').stdout).toMatch(/wrong scale[^]*1 problem/);
  const sweep = gumption(
    'sweep',
    'guards/patrol',
    '--level',
    'house.glb',
    '--runs',
    '2',
    '--ticks',
    '60',
    '--workers',
    '1',
    '--json',
  );
  expect(sweep.json.runs.map(({ ticks }) => ticks)).toEqual([60, 60]);
});

test('without the plugin, a 3D level, scenario or recording says how to get it', async () => {
  const read = only(files);
  await expect(loadLevel('house.glb#Yard', { read })).rejects.toThrow("import { threeD } from 'gumption/3d'");
  await expect(loadScenario('house.yaml', { read })).rejects.toThrow(/house.yaml:3:9 .*plugins: \[threeD\]/);
  const { cast, run } = createSimulator({ scenario: await loadScenario('house.yaml', { read, plugins: [threeD] }) });
  const take = record(cast);
  run(30);
  await expect(openRecording(take())).rejects.toThrow('gumption/3d');
  const playback = await openRecording(take(), 'a.json', { plugins: [threeD] });
  while (playback.step());
  expect([playback.partedAt, playback.cast.entities()]).toEqual([null, cast.entities()]);
});

test('a floor is not taken for a misspelt door', async () => {
  const read = only({ ...files, 'house.glb': await glbOf([{ ...HOUSE[0], name: 'Floor' }]) });
  expect((await loadScenario('house.yaml', { read, plugins: [threeD] })).spawns).toEqual([]);
});

test('gumption reaches no 3D code, gumption/3d bundles for a browser, and the command line loads it late', async () => {
  const inputsOf = async (entry, options) => {
    const settings = {
      entryPoints: [join(projectRoot, entry)],
      bundle: true,
      write: false,
      metafile: true,
      format: 'esm',
    };
    return (await build({ ...settings, absWorkingDir: projectRoot, ...options })).metafile.inputs;
  };
  const is3d = (path) => /dist\/(3d|nav\/mesh)\/|node_modules\/(navcat|meshoptimizer)/.test(path);
  expect(Object.keys(await inputsOf('dist/index.js')).filter(is3d)).toEqual([]);
  const solid = Object.keys(await inputsOf('dist/3d/index.js'));
  expect(solid.filter((path) => /node_modules\/(navcat|three|@babylonjs)/.test(path))).toEqual([
    expect.stringContaining('navcat'),
  ]);
  const inputs = await inputsOf('dist/cli/main.js', { platform: 'node', packages: 'external' });
  const eager = new Set(['dist/cli/main.js']);
  for (const path of eager)
    for (const one of inputs[path]?.imports ?? []) if (one.kind === 'import-statement') eager.add(one.path);
  expect([...eager].filter((path) => is3d(path) || path === 'navcat')).toEqual([]);
  expect(JSON.parse(readFileSync(join(projectRoot, 'package.json'), 'utf8')).dependencies).toHaveProperty('navcat');
});
