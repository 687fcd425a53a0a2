import type { Draft, Feature } from '../draft.ts';
import { groundPrint, levelPrints, objectsPrint } from '../fingerprints.ts';
import { type Fingerprints, type Level, Terrain } from '../level.ts';
import { markAll, paintCells, type Palette } from '../terrain/paint.ts';
import { terrainConvention, wallConventions } from './conventions.ts';

function isSame(a: ArrayLike<number> | null, b: ArrayLike<number> | null): boolean {
  if (!a || !b) return a === b;
  for (let index = 0; index < a.length; index++) if (a[index] !== b[index]) return false;
  return true;
}

/** The rules that were given, with what the first release's conventions added. Undefined if it could not play the level. */
export function firstPalette(all: Draft, palette: Palette): Palette | undefined {
  if (!all.firstObjects) return undefined;
  const given = palette.terrains;
  const draft = { ...all, features: all.features.filter(({ kind }) => kind !== 'tag') };
  const terrains = new Map(given);
  const taken = new Set([...given.values()].flat());
  const isFree = (feature: Feature): boolean => !taken.has(feature);
  for (const name of Object.keys(Terrain).filter((one) => !given.has(one))) {
    const sets = name === 'solid' ? wallConventions({ ...draft, features: draft.features.filter(isFree) }) : [];
    const walls = sets.find((set) => sets.length === 1 || markAll(set, draft.layOut(set, set)).includes(1)) ?? sets[0];
    terrains.set(name, walls ?? terrainConvention(draft, name).filter(isFree));
  }
  return { ...palette, terrains };
}

/**
 * The first release took each tile for one cell, and ignored offsets and thin walls. Its saves and bakes know a level by
 * what it read, so this gives their fingerprints. Undefined when it read the same, or on another grid.
 */
export function firstReading(draft: Draft, palette: Palette | undefined, level: Level): Fingerprints | undefined {
  if (!draft.firstObjects || !palette) return undefined;
  const layout = draft.layOut(palette.terrains.get('solid') ?? [], []);
  if (layout.width !== level.width || layout.height !== level.height) return undefined;
  const objects = draft.firstObjects(layout);
  const cells = paintCells(palette, new Uint16Array(level.terrain.length), (features) =>
    features.length > 0 ? markAll(features, { ...layout, objects }) : new Uint8Array(0),
  );
  const hasMoved = objects.some((object, index) => object !== level.objects[index]);
  const isAlike = isSame(cells.terrain, level.terrain) && isSame(cells.costs, level.costs);
  if (isAlike && (!hasMoved || objectsPrint(objects) === objectsPrint(level.objects))) return undefined;
  const then = { ...level, ...cells, objects };
  return { ground: groundPrint(then), parts: levelPrints(then) };
}
