import { norm } from '../../core/geometry.ts';
import { PathFollowers } from '../../nav/crowd/path-follower.ts';
import type { SpatialIndex } from '../../nav/crowd/spatial-index.ts';
import type { TableSnapshot } from '../../nav/crowd/table.ts';

/** The jobs that have yet to look at a row since it was last touched. Each clears its own bit. */
export const Due = {
  think: 1,
  snapshot: 2,
  carry: 4,
  sense: 8,
  intents: 16,
  speed: 32,
  range: 64,
  review: 128,
  all: 255,
} as const;

/** How a row has come to be where it is since the last step, if not by the move that it was given. */
export const Displaced = { moved: 1, placed: 2 } as const;

/** The side of the spatial index's buckets, in cells. */
const BUCKET = { least: 2, most: 8 };
/** They are made smaller when a row shares its own with more others than this, and larger when with fewer than that. */
const CROWDING = { most: 2.5, least: 0.5 };
/** The share of a bucket's side by which rows may drift before they are sorted again. */
const MOST_DRIFT = 0.25;

/** The hot state of every thing, by row, oldest first. It holds the only copy of each position. */
export class EntityTable extends PathFollowers {
  readonly facingX = new Float64Array(0);
  readonly facingY = new Float64Array(0);
  /** Whether it has been turned since the tick began, other than by walking. */
  readonly hasTurned = new Uint8Array(0);
  readonly homeX = new Float64Array(0);
  readonly homeY = new Float64Array(0);
  readonly homeZ = new Float64Array(0);
  /** The sum of its moves since the last step, in cells a second. */
  readonly movedX = new Float64Array(0);
  readonly movedY = new Float64Array(0);
  /** Before this tick it keeps its velocity, with nothing to look into, unless something disturbs it. */
  readonly cruisesUntil = new Int32Array(0);
  readonly acting = new Uint8Array(0);
  readonly archetype = new Int32Array(0);
  /** Bits of `Due`. Whatever gets at a row's objects may change them, so that sets them all. */
  readonly due = new Uint8Array(0);
  readonly displaced = new Uint8Array(0);
  /** Set by whatever a brain reads or writes that could make its next tick differ, so that it must not sleep. */
  isRestless = false;
  isIndexed = false;
  /** A copy of `SHAPE_COLUMNS` that snapshots share, or null if any of those has changed since. */
  shapes: TableSnapshot | null = null;

  /** The most that any row has moved along an axis since the last step, in cells. */
  drift = 0.5;
  /** The same: from the index's build to the last step; and from the last step to the build, if that came after it. */
  private drifted = 0.5;
  private driftBeforeBuild = 0.5;
  /** Whether any row has moved since the later of those two. */
  private hasMoved = false;
  /** No result depends on it. */
  private bucket = BUCKET.most;

  /** Notes that a row is now so many cells, along an axis, from where it was at the last step. */
  noteDrift(cells: number): void {
    this.drift = Math.max(this.drift, cells);
    this.hasMoved = true;
  }

  /** The most that any row can be from where the index has it. One may go back by as much as it had come before the build. */
  private get strayed(): number {
    return this.drifted + (this.hasMoved ? this.drift + this.driftBeforeBuild : 0);
  }

  /** It is built again only once rows have come or gone, or have drifted far. */
  override index(): SpatialIndex {
    const { buckets } = this;
    if (!this.isIndexed || this.strayed > MOST_DRIFT * this.bucket) {
      if (buckets.crowding > CROWDING.most) this.bucket = Math.max(BUCKET.least, this.bucket / 2);
      else if (buckets.crowding < CROWDING.least) this.bucket = Math.min(BUCKET.most, this.bucket * 2);
      buckets.build(this.x, this.y, this.count, this.bucket);
      this.drifted = 0;
      this.driftBeforeBuild = this.drift;
      this.hasMoved = false;
      this.isIndexed = true;
    }
    buckets.slack = this.strayed + 1e-6;
    return buckets;
  }

  /** Starts the sums of moves afresh. */
  clearMoves(): void {
    this.movedX.fill(0);
    this.movedY.fill(0);
    this.acting.fill(0);
    this.drifted = this.strayed;
    this.drift = this.driftBeforeBuild = 0;
    this.hasMoved = false;
  }

  /** The space between two bodies, as avoidance has their shapes. */
  spaceBetween(a: number, b: number): number {
    return norm(this.across(a, b), this.down(a, b)) - this.radius[a] - this.radius[b];
  }

  /** The other solid bodies within a gap of one, oldest first. */
  solidsNear(row: number, range: number): number[] {
    const index = this.index();
    const solids: number[] = [];
    const reach = range + (Math.max(this.w[row], this.h[row]) + this.widest) / 2;
    for (let slot = 0, count = index.around(row, reach); slot < count; slot++) {
      const other = index.found[slot];
      if (other === row || this.passesThrough(row, other) || this.spaceBetween(row, other) > range) continue;
      let at = solids.length;
      for (; at > 0 && solids[at - 1] > other; at--) solids[at] = solids[at - 1];
      solids[at] = other;
    }
    return solids;
  }

  /** Turns a row along a vector, unless that is zero. */
  face(row: number, x: number, y: number): void {
    const length = norm(x, y);
    if (length === 0 || (this.facingX[row] === x / length && this.facingY[row] === y / length)) return;
    this.hasTurned[row] = 1;
    this.facingX[row] = x / length + 0;
    this.facingY[row] = y / length + 0;
  }
}

/** The columns that last from one tick to the next: those that seldom change, and the rest. */
export const SHAPE_COLUMNS = 'id archetype w h radius coreX coreY homeX homeY homeZ'.split(' ');
/** Those that last too in 3D. */
export const HEIGHT_COLUMNS = ['z', 'aimZ'];
export const ENTITY_COLUMNS = (
  'x y isGhost facingX facingY movedX movedY acting due displaced approaching velocityX velocityY ' +
  'hindrance hinderedBy waited freeFor stalledFor side escape cruisesUntil corridor aimX aimY along stepsLeft'
).split(' ');
