import type { Box } from '../../core/geometry.ts';
import { bucketKey } from '../../nav/mesh/bucket-grid.ts';
import type { Thing } from '../../rules/thing.ts';

/** The side of a bucket, in metres. */
const SIDE = 8;
/** Up to this many are quicker to go through than to look up by place. */
const FEW = 8;

export interface ShutBox extends Box {
  z: number | undefined;
  thing: Thing;
}

const NONE: readonly ShutBox[] = [];

function byId(a: ShutBox, b: ShutBox): number {
  return a.thing.id < b.thing.id ? -1 : 1;
}

/** The things that are shut, by place. Lists are in order of id, whatever order they shut in. */
export class ShutBoxes {
  all: readonly ShutBox[] = [];
  private readonly buckets = new Map<number, readonly ShutBox[]>();

  set(thing: Thing, { x, y, z, w, h }: Box, isShut: boolean): void {
    const box = { x, y, z, w, h, thing };
    const edit = (list: readonly ShutBox[]): ShutBox[] =>
      isShut ? [...list, box].sort(byId) : list.filter((other) => other.thing !== thing);
    this.all = edit(this.all);
    const [left, right] = [Math.floor((x - w / 2) / SIDE), Math.floor((x + w / 2) / SIDE)];
    for (let row = Math.floor((y - h / 2) / SIDE); row <= Math.floor((y + h / 2) / SIDE); row++)
      for (let column = left; column <= right; column++) {
        const list = edit(this.buckets.get(bucketKey(column, row)) ?? []);
        if (list.length > 0) this.buckets.set(bucketKey(column, row), list);
        else this.buckets.delete(bucketKey(column, row));
      }
  }

  /** Those that may be within a margin of the rectangle between two places. */
  near(fromX: number, fromY: number, toX: number, toY: number, margin: number): readonly ShutBox[] {
    if (this.all.length <= FEW) return this.all;
    const left = Math.floor((Math.min(fromX, toX) - margin) / SIDE);
    const right = Math.floor((Math.max(fromX, toX) + margin) / SIDE);
    const top = Math.floor((Math.min(fromY, toY) - margin) / SIDE);
    const bottom = Math.floor((Math.max(fromY, toY) + margin) / SIDE);
    if (!((right - left + 1) * (bottom - top + 1) < this.all.length)) return this.all;
    let found = NONE;
    for (let row = top; row <= bottom; row++)
      for (let column = left; column <= right; column++) {
        const list = this.buckets.get(bucketKey(column, row));
        if (list) found = found === NONE ? list : [...new Set([...found, ...list])].sort(byId);
      }
    return found;
  }
}
