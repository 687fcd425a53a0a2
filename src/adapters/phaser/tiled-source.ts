import type Phaser from 'phaser';

type Tilemap = Phaser.Tilemaps.Tilemap;

/** The parts of a Tiled file that are looked at here. */
interface Written {
  id?: number;
  name?: string;
  x?: number;
  y?: number;
  type?: string;
  class?: string;
  properties?: unknown;
  firstgid?: number;
  objectalignment?: string;
  layers?: Written[];
  objects?: Written[];
  tilesets?: Written[];
  tiles?: Written[];
}

export function asProperties(values: unknown = {}): unknown {
  return Array.isArray(values) ? values : Object.entries(values as object).map(([name, value]) => ({ name, value }));
}

function objectsIn({ layers = [], objects = [] }: Written): Written[] {
  return [...objects, ...layers.flatMap(objectsIn)];
}

/**
 * The file that a map was made from, if it is in the cache. Phaser drops Tiled 1.9's classes and a tileset's alignment,
 * and keeps no key, so the file is known by its tilesets and its objects.
 */
function sourceOf(map: Tilemap): Written {
  const cache = map.scene?.cache?.tilemap;
  const objects = new Map(map.objects.flatMap((layer) => layer.objects).map((object) => [object.id, object]));
  const names = new Set([...map.tilesets, ...(map.imageCollections ?? [])].map(({ name }) => name));
  let [best, most]: [Written, number] = [{}, -1];
  for (const key of cache?.getKeys() ?? []) {
    const file = (cache.get(key) as { data?: Written & { width?: number } }).data;
    if (file?.width !== map.width || !file.tilesets?.every(({ name = '' }) => names.has(name))) continue;
    const written = objectsIn(file);
    if (written.length !== objects.size || !written.every(({ id = 0, name }) => objects.get(id)?.name === name))
      continue;
    const inPlace = written.filter(({ id = 0, x, y }) => objects.get(id)?.x === x && objects.get(id)?.y === y).length;
    if (inPlace > most) [best, most] = [file, inPlace];
  }
  return best;
}

/** A map's tilesets and object layers in Tiled's JSON form, with their classes. The objects are moved by `shift`. */
export function tiledParts(map: Tilemap, shift: { x: number; y: number }): { tilesets: unknown[]; layers: unknown[] } {
  const source = sourceOf(map);
  const sets = map.tilesets.map((tileset) => ({
    tileset,
    tiles: new Map<number, Written>(),
    objectalignment: 'unspecified',
  }));
  const setOf = (gid: number): (typeof sets)[number] | undefined =>
    sets.reduce<(typeof sets)[number] | undefined>(
      (found, set) =>
        set.tileset.firstgid <= gid && set.tileset.firstgid >= (found?.tileset.firstgid ?? 0) ? set : found,
      undefined,
    );
  for (const { firstgid = 1, tiles, objectalignment = 'unspecified' } of source.tilesets ?? []) {
    Object.assign(setOf(firstgid) ?? {}, { objectalignment });
    for (const tile of Array.isArray(tiles) ? tiles : []) {
      const gid = firstgid + (tile.id ?? 0);
      const set = setOf(gid);
      if (!set) continue;
      set.objectalignment = objectalignment;
      set.tiles.set(gid - set.tileset.firstgid, { type: tile.class ?? tile.type, properties: tile.properties });
    }
  }
  const tilesets = sets.map(({ tileset: { firstgid, name, tileProperties, tileData }, tiles, objectalignment }) => {
    for (const [id, { type }] of Object.entries<Written>({ ...tileData }))
      if (type) tiles.set(Number(id), { ...tiles.get(Number(id)), type });
    for (const [id, properties] of Object.entries({ ...tileProperties }))
      tiles.set(Number(id), { ...tiles.get(Number(id)), properties: asProperties(properties) });
    return {
      firstgid: Math.max(1, firstgid),
      name,
      objectalignment,
      tiles: [...tiles].map(([id, tile]) => ({ id, ...tile })),
    };
  });
  const classes = new Map(objectsIn(source).map((object) => [object.id, object.class]));
  const layers = map.objects.map(({ name, objects }) => ({
    type: 'objectgroup',
    name,
    objects: objects.map((object) => ({
      ...object,
      type: object.type || classes.get(object.id),
      x: (object.x ?? 0) + shift.x,
      y: (object.y ?? 0) + shift.y,
    })),
  }));
  return { tilesets, layers };
}
