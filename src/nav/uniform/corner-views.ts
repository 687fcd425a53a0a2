import { EDITS_KEPT } from './bit-grid.ts';
import type { Extent, FreeSpace } from './free-space.ts';
import type { SightLines } from './sight-lines.ts';

/** The pool is emptied when it holds more numbers than this for each grid point, or for a grid of 256×256. */
const ROOM = 8;
const LEAST_POINTS = 256 * 256;
/** Numbers before a view's corners: its own corner, its extent, and where it ends. */
const HEAD = 6;

/** What each corner sees, found when first needed and kept until a cell near its lines of sight changes. */
export class CornerViews {
  /** The views, one after another. A call of `of` may replace it. */
  pool = new Int32Array(0);
  private used = 0;
  private readonly room: number;
  /** By grid point: where the corners of its view start in the pool, or 0. */
  private readonly starts: Int32Array;
  private readonly space: FreeSpace;
  private readonly sight: SightLines;
  private version = -Infinity;

  constructor(space: FreeSpace, sight: SightLines) {
    this.space = space;
    this.sight = sight;
    this.starts = new Int32Array(space.corners.length);
    this.room = Math.max(space.corners.length, LEAST_POINTS) * ROOM;
  }

  /** Where the corners that one sees start in the pool. The number before them says where they end. */
  of(corner: number): number {
    return this.starts[corner] || this.look(corner);
  }

  /** Finds every view, or as many as half fill the pool: the rest is for the views that searches ask for. */
  fill(): void {
    this.refresh();
    this.space.corners.forEach((kind, corner) => kind > 0 && this.used < this.room / 2 && this.of(corner));
  }

  /** Brings the space and the views up to date with the grid's edits. */
  refresh(): void {
    const { side, bits } = this.space;
    const { width, height, version, edits } = bits;
    if (version - this.version > EDITS_KEPT) this.renew([0, 0, width, height]);
    else {
      for (let edit = this.version; edit < version; edit++) {
        const x = edits[edit % EDITS_KEPT] % width;
        const y = (edits[edit % EDITS_KEPT] - x) / width;
        this.renew([Math.max(x - side, 0), Math.max(y - side, 0), x + 1, y + 1]);
      }
    }
    this.version = version;
  }

  private renew(extent: Extent): void {
    const { pool } = this;
    const [left, top, right, bottom] = extent;
    this.space.survey(extent);
    for (let at = 0; at < this.used; at = pool[at + HEAD - 1]) {
      if (pool[at + 1] > right || pool[at + 2] > bottom || pool[at + 3] < left || pool[at + 4] < top) continue;
      if (this.starts[pool[at]] === at + HEAD) this.starts[pool[at]] = 0;
    }
  }

  private look(corner: number): number {
    const { pitch, corners } = this.space;
    const seen = this.sight.viewFrom(corner % pitch, (corner / pitch) | 0, corners[corner]);
    if (this.used + HEAD + seen.length > this.room) this.starts.fill((this.used = 0));
    const { pool, used } = this;
    const end = (this.used = used + HEAD + seen.length);
    if (end > pool.length) (this.pool = new Int32Array(Math.min(end * 2, this.room))).set(pool);
    this.pool.set([corner, ...this.sight.extent, end], used);
    this.pool.set(seen, used + HEAD);
    return (this.starts[corner] = used + HEAD);
  }
}
