import type { Level } from 'gumption';
import { loadArcadeScenario } from 'gumption/phaser';
import { jumpers, scenario } from './rules.ts';

addEventListener('message', async ({ data: level }: MessageEvent<Level>) => {
  postMessage((await loadArcadeScenario(scenario, level, { jumpers })).bake());
});
