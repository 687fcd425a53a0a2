import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { createSimulator, loadScenario } from '../../src/index.ts';
import { loadLevel } from '../../src/level/index.ts';
import { bakeGraph, loadBake } from '../../src/nav/index.ts';
import { createTactics, loadTactics, saveTactics } from '../../src/tactics/index.ts';

// The first release made the saves and bakes in this folder. It saw no thin wall, offset or slope in their levels.
const pathOf = (name) => fileURLToPath(new URL(`first-release/${name}`, import.meta.url));
const file = (name) => readFileSync(pathOf(name));
const edited = (path) => Buffer.from(readFileSync(path, 'utf8').replace('width="32"', 'width="48"'));

test.each([
  ['yard', 'guard', 64],
  ['ramp', 'frog', 48],
])('a save on the %s opens, and the %s goes on by the level as it is drawn', async (name, kind, below) => {
  const simulator = createSimulator({ scenario: await loadScenario(pathOf(`${name}.yaml`), { read: readFileSync }) });
  const save = JSON.parse(file(`${name}.save`).toString());
  simulator.cast.load(save);
  expect(simulator.cast.tick).toBeGreaterThan(0);
  let lowest = 0;
  for (let tick = 0; tick < 300; tick++) {
    simulator.step();
    lowest = Math.max(lowest, simulator.cast.entity(`${kind}-1`).y);
  }
  expect(simulator.cast.evaluate(`touches(${kind}, goal)`)).toBe(true);
  expect(lowest).toBeGreaterThan(below);
});

test('a save or a bake is still refused once its level has been edited', async () => {
  const scenario = await loadScenario(pathOf('yard.yaml'), { read: edited });
  const { cast } = createSimulator({ scenario });
  expect(() => cast.load(JSON.parse(file('yard.save').toString()))).toThrow(/other ground/);
  expect(() => loadBake(file('yard.bake'), { level: scenario.level })).toThrow(/out of date/);
});

test('bakes open, and know the walls that were missed', async () => {
  const level = await loadLevel(pathOf('yard.tmx'), { read: readFileSync });
  const ends = [
    { x: 3.5, y: 0.5 },
    { x: 7.5, y: 0.5 },
  ];
  for (const options of [undefined, {}]) {
    const { graph, finders } = loadBake(file('yard.bake'), { level, options });
    expect(graph.find(...ends).length).toBeGreaterThan(8);
    expect(finders[0].find({ x: 3, y: 0 }, { x: 7, y: 0 }).length).toBeGreaterThan(8);
  }
  expect(loadBake(file('yard.bake')).graph.find(...ends).length).toBe(4);
  const graph = bakeGraph(level);
  expect(saveTactics(loadTactics(file('yard.tactics'), graph))).toEqual(saveTactics(createTactics(graph)));

  const scenario = await loadScenario(pathOf('ramp.yaml'), { read: readFileSync });
  scenario.useBake({ frog: file('ramp.bake') });
  expect(scenario.platformsOf('frog').find({ x: 0.5, y: 4.6 }, { x: 9.5, y: 1.6 }).links).toEqual([]);
});
