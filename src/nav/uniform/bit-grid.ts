/**
 * The rows of a grid, or its columns, with one bit to a cell: 1 for solid. A solid border surrounds them, so lines
 * and positions may run from -1 to their count, and every scan ends.
 */
export class BitLines {
  private readonly words: Int32Array;
  /** Words to a line. */
  private readonly stride: number;

  constructor(lines: number, length: number) {
    const stride = (this.stride = (length + 33) >> 5);
    // A spare word at each end lets a scan read the word beside any other.
    const words = (this.words = new Int32Array((lines + 2) * stride + 2).fill(-1));
    for (let line = 0; line < lines; line++) {
      const first = (line + 1) * stride + 1;
      if (line > 0) words.copyWithin(first, first - stride, first);
      else for (let position = 0; position < length; position++) this.flip(0, position);
    }
  }

  /** 1 for solid, 0 for open. */
  at(line: number, position: number): number {
    return (this.words[this.wordOf(line, position)] >>> (position + 1)) & 1;
  }

  flip(line: number, position: number): void {
    this.words[this.wordOf(line, position)] ^= 1 << (position + 1);
  }

  /** The first position from `from` on that holds `bit`. A 1 is always found; if no 0 is, it is past the line's end. */
  next(line: number, from: number, bit: number): number {
    const { words, stride } = this;
    const first = (line + 1) * stride + 1;
    let index = (from + 1) >> 5;
    let matches = (words[first + index] ^ (bit - 1)) & (-1 << (from + 1));
    while (matches === 0 && ++index < stride) matches = words[first + index] ^ (bit - 1);
    return matches === 0 ? stride * 32 : index * 32 + 30 - Math.clz32(matches & -matches);
  }

  /**
   * Goes along a line, by a `step` of 1 or -1, to the first cell that is solid or is a jump point: one where a wall
   * alongside has just ended. Gives the steps to a jump point, or else minus the steps to the solid cell.
   * The 1s of `marks`, lines of the same size, count as jump points too.
   */
  scan(line: number, from: number, step: number, marks: BitLines = this): number {
    const { words, stride } = this;
    const marked = marks.words;
    let index = this.wordOf(line, from);
    const bit = (from + 1) & 31;
    if (step > 0) {
      for (let steps = -bit, ahead = -2 << bit; ; steps += 32, ahead = -1, index++) {
        const solid = words[index];
        const before = words[index - stride];
        const after = words[index + stride];
        const ended =
          (~before & ((before << 1) | (words[index - stride - 1] >>> 31))) |
          (~after & ((after << 1) | (words[index + stride - 1] >>> 31)));
        const stops = (solid | ended | marked[index]) & ahead;
        if (stops === 0) continue;
        const first = stops & -stops;
        steps += 31 - Math.clz32(first);
        return solid & first ? -steps : steps;
      }
    }
    for (let steps = bit - 31, ahead = ~(-1 << bit); ; steps += 32, ahead = -1, index--) {
      const solid = words[index];
      const before = words[index - stride];
      const after = words[index + stride];
      const ended =
        (~before & ((before >>> 1) | (words[index - stride + 1] << 31))) |
        (~after & ((after >>> 1) | (words[index + stride + 1] << 31)));
      const stops = (solid | ended | marked[index]) & ahead;
      if (stops === 0) continue;
      const zeros = Math.clz32(stops);
      steps += zeros;
      return solid << zeros < 0 ? -steps : steps;
    }
  }

  private wordOf(line: number, position: number): number {
    return (line + 1) * this.stride + ((position + 33) >> 5);
  }
}

export const EDITS_KEPT = 64;

/** Which cells are solid, held both by row and by column so that a search reads 32 cells at a time either way. */
export class BitGrid {
  readonly width: number;
  readonly height: number;
  readonly rows: BitLines;
  readonly columns: BitLines;
  /** Rises each time that a cell changes. */
  version = 0;
  /** The latest cells to change, as `y * width + x`. The one that ended version v is at `v % EDITS_KEPT`. */
  readonly edits = new Int32Array(EDITS_KEPT);

  /** Every cell starts open. */
  constructor(width: number, height: number) {
    this.width = width;
    this.height = height;
    this.rows = new BitLines(height, width);
    this.columns = new BitLines(width, height);
  }

  /** Cells outside the grid are solid. */
  isSolid(x: number, y: number): boolean {
    return x < 0 || y < 0 || x >= this.width || y >= this.height || this.rows.at(y, x) === 1;
  }

  /** The cell must be inside the grid. */
  setSolid(x: number, y: number, solid: boolean): void {
    if (this.isSolid(x, y) === solid) return;
    this.rows.flip(y, x);
    this.columns.flip(x, y);
    this.edits[this.version++ % EDITS_KEPT] = y * this.width + x;
  }
}
