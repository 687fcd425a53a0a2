import { Decompress as Inflate } from 'fflate';
import { Decompress as Unzstd } from 'fzstd';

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

export function decompress(packed: Uint8Array, compression: string, size: number): Uint8Array {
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
