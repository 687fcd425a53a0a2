import { resolvePath } from '../../core/files.ts';
import type { Point } from '../../core/geometry.ts';
import { Entry } from '../../level/parse/entry.ts';
import { XmlElement } from '../../level/parse/xml-element.ts';
import type { LinkedFiles } from '../../level/tiled/tilesets.ts';
import type { Sprite } from '../scene.ts';

export interface TileSprite {
  sprite: Required<Sprite>;
  offset: Point;
  fitsGrid: boolean;
  alignment: string;
}

/** The image file that a tileset, a tile or an image layer names. */
export function imageOf(owner: Entry): string | undefined {
  const source = owner instanceof XmlElement ? owner.all('image')[0]?.text('source', '') : owner.text('image', '');
  return source ? resolvePath(owner.at.file, source) : undefined;
}

function spriteOf(tileset: Entry, id: number): Required<Sprite> | undefined {
  const [width, height] = [tileset.number('tilewidth', 0), tileset.number('tileheight', 0)];
  const sheet = imageOf(tileset);
  if (sheet) {
    const [margin, spacing] = [tileset.number('margin', 0), tileset.number('spacing', 0)];
    const fitting = Math.floor((tileset.number('imagewidth', 0) - margin + spacing) / (width + spacing));
    const columns = tileset.number('columns', 0) || fitting;
    const [x, y] = [(id % columns) * (width + spacing), Math.floor(id / columns) * (height + spacing)];
    return columns > 0 ? { file: sheet, frame: [margin + x, margin + y, width, height] } : undefined;
  }
  const listed = tileset.get('tiles');
  const tile =
    listed instanceof Entry ? listed.entry(String(id)) : tileset.entries('tiles').find((one) => one.whole('id') === id);
  const file = tile && imageOf(tile);
  if (!tile || !file) return undefined;
  const side = (name: string, usual: number): number => tile.number(name, tile.number(`image${name}`, usual));
  return { file, frame: [tile.number('x', 0), tile.number('y', 0), side('width', width), side('height', height)] };
}

/** Gives what a map's global tile ids look like. One that has no image gives nothing. */
export async function tileSprites(map: Entry, files: LinkedFiles): Promise<(id: number) => TileSprite | undefined> {
  const tilesets: { firstId: number; root: Entry }[] = [];
  for (const reference of map.entries('tilesets')) {
    const isSeparate = reference.has('source') && !/^(qrc)?:\//.test(reference.text('source'));
    const root = isSeparate ? await files.open(reference, 'source', 'tileset') : reference;
    tilesets.push({ firstId: reference.size('firstgid', 1), root });
  }
  tilesets.sort((a, b) => b.firstId - a.firstId);
  const find = (id: number): TileSprite | undefined => {
    const { root, firstId = 0 } = tilesets.find((one) => one.firstId <= id) ?? {};
    const sprite = root && spriteOf(root, id - firstId);
    if (!root || !sprite || !(sprite.frame[2] > 0 && sprite.frame[3] > 0)) return undefined;
    const moved = root.entry('tileoffset');
    return {
      sprite,
      offset: { x: moved?.number('x', 0) ?? 0, y: moved?.number('y', 0) ?? 0 },
      fitsGrid: root.get('tilerendersize') === 'grid',
      alignment: root.text('objectalignment', 'unspecified'),
    };
  };
  const known = new Map<number, TileSprite | undefined>();
  return (id) => (known.has(id) ? known : known.set(id, find(id))).get(id);
}
