import { InputError } from '../../core/errors.ts';
import { describe, type Entry } from '../parse/entry.ts';

/** Null will do for a map with no compressed layer. */
export type Decompress = ((packed: Uint8Array, compression: string, size: number) => Uint8Array) | null;

function fromBase64(text: string, compression: string, count: number, decompress: Decompress): Uint32Array {
  const binary = atob(text);
  let bytes: Uint8Array = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  if (compression !== '' && decompress) bytes = decompress(bytes, compression, count * 4);
  if (bytes.length % 4 !== 0) throw new Error('it ends in the middle of a tile');
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  const tiles = new Uint32Array(bytes.length / 4);
  for (let index = 0; index < tiles.length; index++) tiles[index] = view.getUint32(index * 4, true);
  return tiles;
}

function fromList(items: unknown[]): Uint32Array {
  const tiles = new Uint32Array(items.length);
  items.forEach((item, index) => {
    const id = typeof item === 'string' ? Number(item) : item;
    // Some exporters write an id with its flip bits as a signed number.
    if (typeof id !== 'number' || (id >>> 0 !== id && (id | 0) !== id)) {
      throw new Error(`tile ${index + 1} is ${describe(item)}, which is not a tile id`);
    }
    tiles[index] = id;
  });
  return tiles;
}

/** The tile ids of a layer, or of one of its chunks, with their flips. */
export function readTiles(
  layer: Entry,
  holder: Entry,
  width: number,
  height: number,
  decompress: Decompress,
): Uint32Array {
  const name = layer.text('name', '');
  const encoding = layer.text('encoding', '') || 'csv';
  const compression = layer.text('compression', '');
  if (encoding !== 'csv' && encoding !== 'base64') throw layer.wrong('encoding', '"csv" or "base64"');
  if (!['', 'gzip', 'zlib', 'zstd'].includes(compression)) throw layer.wrong('compression', '"gzip", "zlib" or "zstd"');
  const data = holder.get('data');
  let tiles: Uint32Array;
  try {
    if (typeof data !== 'string') tiles = fromList(holder.list('data'));
    else if (encoding === 'csv') tiles = fromList(data.match(/[^\s,]+/g) ?? []);
    else tiles = fromBase64(data.trim(), compression, width * height, decompress);
  } catch (cause) {
    if (cause instanceof InputError || !(cause instanceof Error)) throw cause;
    const form = [encoding, compression].join(' ').trim();
    throw holder.error(
      `the ${form} data of layer "${name}" cannot be read: ${cause.message.replace(/\.?$/, '.')}`,
      'data',
    );
  }
  if (tiles.length !== width * height) {
    throw holder.error(
      `layer "${name}" has ${tiles.length} tiles here, but ${width} × ${height} cells need ${width * height}.`,
      'data',
    );
  }
  return tiles;
}
