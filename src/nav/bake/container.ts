import { inputError } from '../../core/errors.ts';
import { checkFormat } from '../../core/format.ts';

/**
 * A bake's bytes, little-endian: the 8 letters of MAGIC; four 32-bit words, which are the version, the whole length,
 * a checksum of all that follows it, and the length of the text; JSON text in ASCII, which lists the arrays; and the
 * arrays, each starting at a multiple of 8.
 */
const MAGIC = 'GUMPBAKE';
const HEADER = 24;
const CHECKED_FROM = 20;
const BAKE_VERSION = 1;

const KINDS = { Uint8Array, Uint16Array, Uint32Array, Int32Array, Float32Array, Float64Array };
type Kind = keyof typeof KINDS;
export type NumberArray = Uint8Array | Uint16Array | Uint32Array | Int32Array | Float32Array | Float64Array;

/** Plain data, and arrays of numbers that it refers to by index. */
export interface Contents<T> {
  data: T;
  arrays: NumberArray[];
}

const padded = (length: number): number => Math.ceil(length / 8) * 8;

/** A change to any one word always changes it. */
function checksum(view: DataView): number {
  let sum = 0;
  for (let at = CHECKED_FROM; at < view.byteLength; at += 4) {
    sum = Math.imul(sum ^ view.getInt32(at, true), 0x9e3779b1);
    sum ^= sum >>> 15;
  }
  return sum >>> 0;
}

function ascii(bytes: Uint8Array): string {
  let text = '';
  for (let at = 0; at < bytes.length; at += 4096) text += String.fromCharCode(...bytes.subarray(at, at + 4096));
  return text;
}

export function pack<T>({ data, arrays }: Contents<T>): Uint8Array {
  const kinds = Object.keys(KINDS) as Kind[];
  const listing = arrays.map((array) => [kinds.find((kind) => array instanceof KINDS[kind]), array.length]);
  const escape = (letter: string): string => `\\u${letter.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const text = JSON.stringify({ data, arrays: listing }).replace(/[\u0080-\uffff]/g, escape);
  let at = HEADER + padded(text.length);
  const bytes = new Uint8Array(arrays.reduce((length, array) => length + padded(array.byteLength), at));
  for (let index = 0; index < MAGIC.length; index++) bytes[index] = MAGIC.charCodeAt(index);
  for (let index = 0; index < text.length; index++) bytes[HEADER + index] = text.charCodeAt(index);
  for (const { buffer, byteOffset, byteLength } of arrays) {
    bytes.set(new Uint8Array(buffer, byteOffset, byteLength), at);
    at += padded(byteLength);
  }
  const view = new DataView(bytes.buffer);
  view.setUint32(8, BAKE_VERSION, true);
  view.setUint32(12, bytes.length, true);
  view.setUint32(20, text.length, true);
  view.setUint32(16, checksum(view), true);
  return bytes;
}

/** The arrays are copies, so the bytes may be reused. */
export function unpack<T>(bytes: Uint8Array, file: string): Contents<T> {
  const refuse = (cause: string): Error => inputError(file, `${cause} Bake the level again.`);
  if (bytes.length === 0) throw refuse('this file is empty.');
  if (!MAGIC.startsWith(ascii(bytes.subarray(0, MAGIC.length)))) throw inputError(file, 'this is not a Gumption bake.');
  if (bytes.length < HEADER) throw refuse(`this bake is cut off: it has only ${bytes.length} bytes.`);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const [version, length, sum, textLength] = [8, 12, 16, 20].map((at) => view.getUint32(at, true));
  checkFormat(version, BAKE_VERSION, 'bake', file);
  if (bytes.length < length) throw refuse(`this bake is cut off: it has ${bytes.length} of its ${length} bytes.`);
  if (version === 0 || bytes.length > length || length % 8 !== 0 || checksum(view) !== sum) {
    throw refuse('this bake is corrupt: its bytes are not those that were written. Was it copied as text?');
  }
  const { data, arrays } = JSON.parse(ascii(bytes.subarray(HEADER, HEADER + textLength))) as {
    data: T;
    arrays: [Kind, number][];
  };
  let at = HEADER + padded(textLength);
  return {
    data,
    arrays: arrays.map(([kind, count]) => {
      const array = new KINDS[kind](count);
      new Uint8Array(array.buffer).set(bytes.subarray(at, at + array.byteLength));
      at += padded(array.byteLength);
      return array;
    }),
  };
}
