/** An engine takes far longer to make a buffer than a view of one, and a small task's plan needs dozens of short arrays. */
const SLAB_BYTES = 1 << 13;
/** A longer array has a buffer of its own, so that no slab is much wasted, or kept long for one array's sake. */
const MOST_SHARED_BYTES = SLAB_BYTES / 8;

let slab = new ArrayBuffer(SLAB_BYTES);
let used = 0;

/** Where in the slab so many bytes start, which nothing has used before. */
function take(bytes: number): number {
  if (used + bytes > SLAB_BYTES) {
    slab = new ArrayBuffer(SLAB_BYTES);
    used = 0;
  }
  const start = used;
  used += (bytes + 7) & ~7;
  return start;
}

/** So many zeros. */
export function integers(length: number): Int32Array {
  if (4 * length > MOST_SHARED_BYTES) return new Int32Array(length);
  const start = take(4 * length);
  return new Int32Array(slab, start, length);
}

export function floats(length: number): Float64Array {
  if (8 * length > MOST_SHARED_BYTES) return new Float64Array(length);
  const start = take(8 * length);
  return new Float64Array(slab, start, length);
}
