/** A run ends after this many zeros in a row, which cost as much as the start of a new one. */
const LONGEST_GAP = 2;
const LONGEST_RUN = 255;
const UNBAKED = -1;

/** Takes the bytes of one row that are not 0, in rising order of index. Bytes put at one index are joined by or. */
export type PutByte = (index: number, byte: number) => void;

/**
 * For each point, a long row of bytes that are mostly 0, baked when first read. A row is kept as runs: a count, the
 * zeros skipped before it (7 bits to a byte, lowest first), and that many bytes. A count of 0 ends the row.
 */
export class Rows {
  private readonly starts: Int32Array;
  private readonly fill: (row: number, put: PutByte) => void;
  /** It begins with the empty row, which all empty rows share. */
  private pool: Uint8Array = new Uint8Array(64);
  private used = 1;
  private wasted = 0;

  constructor(count: number, fill: (row: number, put: PutByte) => void) {
    this.starts = new Int32Array(count).fill(UNBAKED);
    this.fill = fill;
  }

  get byteLength(): number {
    return this.starts.byteLength + this.pool.byteLength;
  }

  isBaked(row: number): boolean {
    return this.starts[row] !== UNBAKED;
  }

  read(row: number, index: number): number {
    let at = this.startOf(row);
    const { pool } = this;
    for (let count = pool[at++]; count > 0; count = pool[at++]) {
      for (let shift = 0, byte = 128; byte >= 128; shift += 7) index -= ((byte = pool[at++]) & 127) << shift;
      if (index < count) return index < 0 ? 0 : pool[at + index];
      index -= count;
      at += count;
    }
    return 0;
  }

  /** Joins a row to some bytes by or: at least the part from `first` up to `last`. */
  addTo(row: number, bytes: Uint8Array, first = 0, last = bytes.length): void {
    let at = this.startOf(row);
    const { pool } = this;
    for (let index = 0, count = pool[at++]; count > 0; count = pool[at++]) {
      let byte = pool[at++];
      index += byte & 127;
      for (let shift = 7; byte >= 128; shift += 7) index += ((byte = pool[at++]) & 127) << shift;
      if (index >= last) return;
      if (index + count > first) for (let step = 0; step < count; step++) bytes[index + step] |= pool[at + step];
      index += count;
      at += count;
    }
  }

  /** Replaces a row with what `fill` puts. */
  bake(row: number, fill = this.fill): void {
    const runs: number[] = [];
    let countAt = -1;
    let next = 0;
    fill(row, (index, byte) => {
      if (index < next) return void (runs[runs.length - 1] |= byte);
      let gap = index - next;
      if (countAt < 0 || gap > LONGEST_GAP || runs[countAt] + gap >= LONGEST_RUN) {
        countAt = runs.push(0) - 1;
        for (; gap >= 128; gap >>= 7) runs.push((gap & 127) | 128);
        runs.push(gap);
        gap = 0;
      }
      runs[countAt] += gap + 1;
      for (; gap > 0; gap--) runs.push(0);
      runs.push(byte);
      next = index + 1;
    });
    this.forget(row);
    if (2 * this.wasted > this.used + this.starts.length) this.compact();
    this.starts[row] = runs.length === 0 ? 0 : this.append([...runs, 0]);
  }

  forget(row: number): void {
    const start = this.starts[row];
    if (start > 0) this.wasted += this.endOf(start) - start;
    this.starts[row] = UNBAKED;
  }

  forgetAll(): void {
    this.starts.fill(UNBAKED);
    [this.used, this.wasted] = [1, 0];
  }

  bakeAll(): void {
    for (let row = 0; row < this.starts.length; row++) this.startOf(row);
    this.compact();
  }

  /** Every row, one after another. */
  save(): Uint8Array {
    this.bakeAll();
    const bytes = new Uint8Array(this.used - 1 + this.starts.filter((start) => start === 0).length);
    let at = 0;
    for (const start of this.starts) {
      const row = this.pool.subarray(start, this.endOf(start));
      bytes.set(row, at);
      at += row.length;
    }
    return bytes;
  }

  load(bytes: Uint8Array): void {
    this.pool = new Uint8Array(bytes.length + 1);
    this.pool.set(bytes, 1);
    for (let row = 0, at = 1; row < this.starts.length; row++, at = this.endOf(at))
      this.starts[row] = this.pool[at] === 0 ? 0 : at;
    [this.used, this.wasted] = [this.pool.length, this.starts.filter((start) => start === 0).length];
    this.compact();
  }

  private startOf(row: number): number {
    if (this.starts[row] === UNBAKED) this.bake(row);
    return this.starts[row];
  }

  private endOf(start: number, pool = this.pool): number {
    let at = start;
    for (let count = pool[at++]; count > 0; count = pool[at++]) {
      while (pool[at++] >= 128);
      at += count;
    }
    return at;
  }

  private append(row: ArrayLike<number>): number {
    const { pool, used } = this;
    if (used + row.length > pool.length) (this.pool = new Uint8Array(2 * (used + row.length))).set(pool);
    this.pool.set(row, used);
    this.used += row.length;
    return used;
  }

  private compact(): void {
    const { pool, starts } = this;
    this.pool = new Uint8Array(this.used - this.wasted);
    [this.used, this.wasted] = [1, 0];
    starts.forEach((start, row) => {
      if (start > 0) starts[row] = this.append(pool.subarray(start, this.endOf(start, pool)));
    });
  }
}
