import { Decompress as Inflate } from 'fflate';
import { Decompress as Unzstd } from 'fzstd';
import { InputError } from '../../core/errors.ts';
import { describe, type Entry } from '../parse/entry.ts';

/** Compressed bytes are fed in pieces, so that data that expands too far is stopped early. */
const PIECE = 4096;
const LARGEST_ZSTD_WINDOW = 1 << 27;

/** The memory that a Zstandard frame's header asks for. */
function zstdWindow(bytes: Uint8Array): number {
  const flags = bytes[4];
  if (!(flags & 0x20)) return 1024 * (1 << Math.min(30, bytes[5] >> 3));
  const start = 5 + [0, 1, 2, 4][flags & 3];
  return bytes.subarray(start, start + (1 << (flags >> 6))).reduceRight((size, byte) => size * 256 + byte, 0);
}

function decompress(packed: Uint8Array, compression: string, size: number): Uint8Array {
  if (compression === 'zstd' && zstdWindow(packed) > LARGEST_ZSTD_WINDOW) throw new Error('it asks for over 128 MB');
  const bytes = new Uint8Array(size);
  let length = 0;
  const collect = (piece: Uint8Array): void => {
    if (length + piece.length > size) throw new Error(`it expands past the ${size} bytes that its cells need`);
    bytes.set(piece, length);
    length += piece.length;
  };
  const stream = compression === 'zstd' ? new Unzstd(collect) : new Inflate(collect);
  for (let start = 0; start < packed.length; start += PIECE) {
    stream.push(packed.subarray(start, start + PIECE), start + PIECE >= packed.length);
  }
  return bytes.subarray(0, length);
}

function fromBase64(text: string, compression: string, count: number): Uint32Array {
  const binary = atob(text);
  let bytes: Uint8Array = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  if (compression !== '') bytes = decompress(bytes, compression, count * 4);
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
export function readTiles(layer: Entry, holder: Entry, width: number, height: number): Uint32Array {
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
    else tiles = fromBase64(data.trim(), compression, width * height);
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
