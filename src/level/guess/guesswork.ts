import { listNames } from '../../core/suggest.ts';
import { chooseWalls } from './choose-walls.ts';
import { terrainConvention } from './conventions.ts';
import type { Draft, Feature } from '../draft.ts';
import { writeRules } from '../terrain/terrain-rules.ts';

// An editor's file does not say what is a wall or a ladder. Only a game with such a level fetches this.
export { firstPalette, firstReading } from '../first-release/reading.ts';

/** Those of the `free` features that are of a terrain, going by their names. Notes say what was assumed. */
export function guessTerrain(draft: Draft, name: string, free: Feature[], notes: string[]): Feature[] {
  if (name === 'solid') return chooseWalls({ ...draft, features: free }, notes);
  const isFree = new Set(free);
  const features = terrainConvention(draft, name).filter((feature) => isFree.has(feature));
  if (features.length > 0) notes.push(`By convention, ${name} is ${listNames(writeRules(features))}.`);
  return features;
}
