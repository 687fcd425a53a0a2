import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createSimulator, loadScenario } from '../../src/index.ts';
import { createSceneWatcher } from '../../src/stage/index.ts';
import { projectRoot } from '../support/corpus.ts';

export const BUNDLED = readdirSync(join(projectRoot, 'scenarios'), { recursive: true })
  .filter((path) => /^\w+\/\w+\.yaml$/.test(path))
  .filter((path) => /^summary:/m.test(readFileSync(join(projectRoot, 'scenarios', path), 'utf8')))
  .map((path) => path.replace('.yaml', ''));

export const readerOf = (files) => (path) => {
  if (!(path in files)) throw new Error('there is no such file.');
  return new TextEncoder().encode(files[path]);
};

export const bundled = (name) => loadScenario(join(projectRoot, `scenarios/${name}.yaml`), { read: readFileSync });

export const written = (text, level = '#########\n#@.....E#\n#########', options = {}) =>
  loadScenario('game/a.yaml', { read: readerOf({ 'game/a.yaml': text, 'game/a.txt': level }), ...options });

/** Plays a scenario, and gives the scene of each tick. */
export function play(scenario, ticks, onTick = () => undefined) {
  const [{ cast, run }, watcher] = [createSimulator({ scenario, seed: 1 }), createSceneWatcher(scenario)];
  const scenes = [watcher.scene(cast)];
  run(ticks, () => (scenes.push(watcher.scene(cast)), onTick(scenes.at(-1), cast)));
  return { cast, watcher, scenes, figure: (id, tick = 0) => scenes.at(tick).figures.find((one) => one.id === id) };
}
