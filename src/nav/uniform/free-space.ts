import { type BitGrid, BitLines, EDITS_KEPT } from './bit-grid.ts';

/** A grid point that a taut path can bend round. */
export class Corner {
  readonly x: number;
  readonly y: number;
  /** The diagonal that points into its wall. Both are 0 where there is more than one wall to bend round. */
  readonly wallX: number;
  readonly wallY: number;
  /** What is in sight from it. Null until a search needs it, and again after an edit nearby. */
  view: View | null = null;
  /** The searches that last reached it and last saw it from the goal. `cost` and `parent` hold only for the first. */
  reachedIn = 0;
  seesGoalIn = 0;
  cost = Infinity;
  parent: Corner | null = null;

  constructor(x: number, y: number, wallX: number, wallY: number) {
    this.x = x;
    this.y = y;
    this.wallX = wallX;
    this.wallY = wallY;
  }
}

/** The corners that a taut path can go to from some place, and a box round all that the lines of sight met. */
export interface View {
  corners: Corner[];
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/**
 * Where a body may be. With `side` 0 it is a point, which may touch walls but not pass between two that meet at a
 * corner. Otherwise it is a square of that many cells, placed by its top-left corner, and it passes any gap that it
 * fits, even exactly. Either way the space is made of whole cells, cell edges and grid points.
 */
export class FreeSpace {
  readonly bits: BitGrid;
  readonly side: number;
  /** By row: 1 for a cell whose inside is not free. */
  readonly blocked: BitLines;
  /** By grid line: 1 for a corner. */
  readonly cornerBits: BitLines;
  /** By `keyOf`. */
  readonly corners = new Map<number, Corner>();
  private version = -Infinity;

  constructor(bits: BitGrid, side: number) {
    this.bits = bits;
    this.side = side;
    this.blocked = side > 0 ? new BitLines(bits.height, bits.width) : bits.rows;
    this.cornerBits = new BitLines(bits.height + 1, bits.width + 1);
  }

  keyOf(x: number, y: number): number {
    return y * (this.bits.width + 1) + x;
  }

  contains(x: number, y: number): boolean {
    const { side, bits } = this;
    if (!(x >= 0 && y >= 0 && x + side <= bits.width && y + side <= bits.height)) return false;
    const { rows } = bits;
    const left = Math.floor(x);
    const top = Math.floor(y);
    const right = Math.ceil(x) + side - 1;
    const bottom = Math.ceil(y) + side - 1;
    if (side === 0) return !(rows.at(top, left) & rows.at(top, right) & rows.at(bottom, left) & rows.at(bottom, right));
    for (let row = top; row <= bottom; row++) if (rows.next(row, left, 1) <= right) return false;
    return true;
  }

  /** Whether a point body is stopped at a grid point by two walls that meet there. */
  pinches(x: number, y: number): boolean {
    const { blocked } = this;
    const here = blocked.at(y, x);
    const west = blocked.at(y, x - 1);
    return this.side === 0 && here !== west && here === blocked.at(y - 1, x - 1) && west === blocked.at(y - 1, x);
  }

  /** Catches up with the grid's edits. */
  refresh(): void {
    const { width, height, version, edits } = this.bits;
    if (version - this.version > EDITS_KEPT) this.survey(0, 0, width, height);
    else {
      for (let edit = this.version; edit < version; edit++) {
        const x = edits[edit % EDITS_KEPT] % width;
        const y = (edits[edit % EDITS_KEPT] - x) / width;
        this.survey(Math.max(x - this.side, 0), Math.max(y - this.side, 0), x + 1, y + 1);
      }
    }
    this.version = version;
  }

  /** Finds anew the cells and corners within a box of grid points, and forgets the views that touch it. */
  private survey(left: number, top: number, right: number, bottom: number): void {
    const { blocked, cornerBits, corners, side } = this;
    for (const corner of corners.values()) {
      const { view } = corner;
      if (view && view.left <= right && view.right >= left && view.top <= bottom && view.bottom >= top) {
        corner.view = null;
      }
    }
    for (let y = top; y <= bottom; y++) {
      for (let x = left; x <= right; x++) {
        if (side > 0 && blocked.at(y, x) === +this.contains(x + 0.5, y + 0.5)) blocked.flip(y, x);
        if (cornerBits.at(y, x)) {
          cornerBits.flip(y, x);
          corners.delete(this.keyOf(x, y));
        }
        const walls = blocked.at(y, x) + blocked.at(y, x - 1) + blocked.at(y - 1, x) + blocked.at(y - 1, x - 1);
        if (side > 0 ? walls === 0 || !this.contains(x, y) : walls !== 1) continue;
        // A path bends round a blocked quarter that has a free edge on both sides.
        let corner: Corner | undefined;
        for (let quarter = 0; quarter < 4; quarter++) {
          const dx = (quarter & 2) - 1;
          const dy = (quarter & 1) * 2 - 1;
          if (!blocked.at(y + (dy >> 1), x + (dx >> 1))) continue;
          if (!this.contains(x + dx / 2, y) || !this.contains(x, y + dy / 2)) continue;
          corner = corner ? new Corner(x, y, 0, 0) : new Corner(x, y, dx, dy);
        }
        if (!corner) continue;
        cornerBits.flip(y, x);
        corners.set(this.keyOf(x, y), corner);
      }
    }
  }
}
