import type { FieldValue, LevelObject } from '../level.ts';
import { hintsAtWalls, isBackdrop, isTurned, meansWalkable } from '../guess/names.ts';
import type { Layer } from './layers.ts';
import { isFalse, isTrue } from './properties.ts';
import type { Tileset } from './tilesets.ts';

/** A property as a rule would write it, if it hints at a wall: `collides`, `walkable=false`, `solid=1` or `type=wall`. */
function wallProperty(name: string, value: FieldValue): string[] {
  if (isTrue(value)) return hintsAtWalls(name) ? [name] : [];
  if (isFalse(value)) return meansWalkable(name) ? [`${name}=false`] : [];
  if (value !== null && typeof value === 'object') return [];
  const isWall = /^(1|yes|)$/i.test(String(value))
    ? hintsAtWalls(name)
    : /^(type|kind|class|terrain|tile)/i.test(name) && hintsAtWalls(String(value));
  return isWall ? [`${name}=${value}`] : [];
}

/** Rules for the layers, tiles and objects that are marked as walls in any way. */
export function wallHints(
  layers: readonly Layer[],
  tilesets: readonly Tileset[],
  objects: readonly LevelObject[],
): string[] {
  const ruleKinds = new Map([
    ['tilelayer', 'layer'],
    ['objectgroup', 'objects'],
  ]);
  const byLayer = layers.flatMap(({ entry, within, isScenery, isLikeWalls }) => {
    const [kind, name] = [ruleKinds.get(entry.text('type')), entry.text('name', '')];
    return kind && isLikeWalls && !isScenery && !isBackdrop(within) && !isTurned(name) ? [`${kind}:${name}`] : [];
  });
  // The maps of a world share their tilesets.
  const tiles = tilesets.flatMap((tileset) => tileHints(tileset.tiles));
  const shapes = objects.filter(({ w, h }) => w > 0 || h > 0);
  const byClass = [...new Set(shapes.map(({ type }) => type))].filter(hintsAtWalls).map((type) => `class:${type}`);
  const byProperty = shapes.flatMap(({ fields }) => Object.entries(fields).flatMap((field) => wallProperty(...field)));
  return [...new Set([...byLayer, ...tiles, ...byClass, ...byProperty.map((one) => `object-property:${one}`)])];
}

const known = new WeakMap<Tileset['tiles'], string[]>();

function tileHints(tiles: Tileset['tiles']): string[] {
  const hints = known.get(tiles) ?? [
    ...new Set(
      [...tiles.values()].flatMap(({ type, properties }) => [
        ...(hintsAtWalls(type) ? [`class:${type}`] : []),
        ...[...properties].flatMap((property) => wallProperty(...property)).map((one) => `property:${one}`),
      ]),
    ),
  ];
  known.set(tiles, hints);
  return hints;
}
