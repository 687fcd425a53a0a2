import { createCast, type ReadFile } from 'gumption';
import type { Level } from 'gumption/level';
import { createSceneWatcher, type Scene } from 'gumption/stage';
import type { GameState } from '../files/disk.ts';
import { loadSource, type Source } from './loading.ts';

/** The page would take too long to draw more. */
const MOST_CELLS = 1_000_000;

export interface FirstScene {
  level: Level;
  scene: Scene;
}

/** A scenario as it begins, for its card. Null if its level is too large. */
export async function firstScene(source: Source, read: ReadFile, game: GameState | null): Promise<FirstScene | null> {
  const { scenario } = await loadSource(source, read, game);
  const { level } = scenario;
  if (level.width * level.height > MOST_CELLS) return null;
  return { level, scene: createSceneWatcher(scenario).scene(createCast({ scenario })) };
}
