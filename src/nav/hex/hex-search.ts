import type { Point } from '../../core/geometry.ts';
import { DQ, DR } from '../../level/hex-layout.ts';
import type { Path } from '../path-result.ts';
import { GoalGuide } from '../search/goal-guide.ts';
import { TABLES } from '../search/landmarks.ts';
import type { HexGridSpace } from './hex-grid-space.ts';

/** A step raises a hex's estimated total by less than this, so a ring of so many stacks holds all that are open. */
const BUCKETS = 256;
const DEAREST_BUCKETED = 100;

/** Each hex has a record of four numbers, side by side for the cache's sake. */
const VISIT = 0;
const SPENT = 1;
const LEFT = 2;
const WAY = 3;

/**
 * By the way in which a hex was entered, the ways in which it is worth leaving. The other three lead to the hex before
 * it or to that one's neighbours. The last is for the start.
 */
const ONWARD = Uint8Array.of(0b100011, 0b000111, 0b001110, 0b011100, 0b111000, 0b110001, 0b111111);

/**
 * A* between two hexes. With whole costs it needs no heap: open hexes wait in a stack for each estimated total, so that
 * of equally promising ones the newest, which is nearest the goal, goes first. Other costs take the general search.
 */
export class HexSearch {
  private readonly space: HexGridSpace;
  private records = new Int32Array(0);
  /** Twice the number of searches, in the record of a hex that this one has reached; and 1 more once it is settled. */
  private visit = 0;
  private readonly tops = new Int32Array(BUCKETS);
  /** The stacks' entries, as pairs: a hex, and the entry below. */
  private entries = new Int32Array(1024);

  constructor(space: HexGridSpace) {
    this.space = space;
  }

  /** The space must have caught up. */
  find(start: number, goal: number): Path | null {
    const { space } = this;
    if (space.highestWholeCost > DEAREST_BUCKETED) {
      const { frontier } = space;
      frontier.begin(space, [start], new GoalGuide(space, [goal]));
      const slot = frontier.run(space);
      return slot < 0 ? null : space.describe(frontier.trace(slot), frontier.costs[slot]);
    }
    if (this.records.length === 0 || this.visit > 0x3fff_0000)
      [this.records, this.visit] = [new Int32Array(4 * space.nodeCount), 0];
    if (!this.run(start, goal)) return null;
    const { records } = this;
    const { width, isFlat } = space.hexes;
    const points: Point[] = [];
    for (let node = goal; ;) {
      const y = (node / width) | 0;
      const x = node - y * width;
      points.push({ x, y });
      if (node === start) return { points: points.reverse(), length: records[4 * goal + SPENT] };
      node += space.offsets[6 * ((isFlat ? x : y) & 1) + ((records[4 * node + WAY] + 3) % 6)];
    }
  }

  private run(start: number, goal: number): boolean {
    const { space, records, tops } = this;
    const { exits, offsets, costs, lowestCost, landmarks } = space;
    const { width, isFlat, parity } = space.hexes;
    const isEven = space.highestWholeCost === 1;
    const reached = (this.visit += 2);
    const settled = reached + 1;
    const tables = landmarks?.entries;
    const perUnit = 1 / (landmarks?.scale ?? 1);
    const one = tables ? bestTable(tables, start, goal, 0) : 0;
    const two = tables ? bestTable(tables, start, goal, 1 << one) : 0;
    const three = tables ? bestTable(tables, start, goal, (1 << one) | (1 << two)) : 0;
    const first = tables ? tables[goal * TABLES + one] : 0;
    const second = tables ? tables[goal * TABLES + two] : 0;
    const third = tables ? tables[goal * TABLES + three] : 0;
    const { q: goalQ, r: goalR } = space.hexes.toAxial(space.hexes.cellOf(goal));
    let { entries } = this;
    let used = 2;
    let waiting = 1;
    let total = -1;
    tops.fill(0);
    records[4 * start + SPENT] = 0;
    records[4 * start + WAY] = 6;

    for (let node = start; node !== goal;) {
      waiting--;
      if (records[4 * node + VISIT] !== settled) {
        records[4 * node + VISIT] = settled;
        if (used + 12 > entries.length) {
          (this.entries = new Int32Array(2 * entries.length)).set(entries);
          entries = this.entries;
        }
        const spent = records[4 * node + SPENT];
        const y = (node / width) | 0;
        const line = isFlat ? node - y * width : y;
        const r = line - goalR;
        const q = (isFlat ? y : node - y * width) - ((line + 1 - parity) >> 1) - goalQ;
        let lowest = 0x7fff_ffff;
        for (let ways = exits[node] & ONWARD[records[4 * node + WAY]]; ways !== 0; ways &= ways - 1) {
          const way = 31 - Math.clz32(ways & -ways);
          const next = node + offsets[6 * (line & 1) + way];
          const at = 4 * next;
          const visit = records[at + VISIT];
          if (visit === settled) continue;
          const cost = spent + (isEven ? 1 : costs[next] | 0);
          if (visit !== reached) {
            const dq = q + DQ[way];
            const dr = r + DR[way];
            let left = ((Math.abs(dq) + Math.abs(dr) + Math.abs(dq + dr)) >> 1) * (lowestCost | 0);
            if (tables !== undefined) {
              const row = next * TABLES;
              const units = Math.max(
                first - tables[row + one],
                second - tables[row + two],
                third - tables[row + three],
              );
              left = Math.max(left, Math.ceil(units * perUnit - 1e-9) | 0);
            }
            records[at + VISIT] = reached;
            records[at + LEFT] = left;
          } else if (cost >= records[at + SPENT]) continue;
          records[at + SPENT] = cost;
          records[at + WAY] = way;
          const estimate = cost + records[at + LEFT];
          if (estimate < lowest) lowest = estimate;
          entries[used] = next;
          entries[used + 1] = tops[estimate & (BUCKETS - 1)];
          tops[estimate & (BUCKETS - 1)] = used;
          used += 2;
          waiting++;
        }
        if (total < 0) total = lowest;
      }
      if (waiting === 0) return false;
      while (tops[total & (BUCKETS - 1)] === 0) total++;
      const top = tops[total & (BUCKETS - 1)];
      node = entries[top];
      tops[total & (BUCKETS - 1)] = entries[top + 1];
    }
    return true;
  }
}

/** The landmark table that bounds a search best at its start, leaving out those whose bit is set. */
function bestTable(tables: Uint16Array, start: number, goal: number, taken: number): number {
  let best = 0;
  let highest = -0x10000;
  for (let table = 0; table < TABLES; table++) {
    const bound = tables[goal * TABLES + table] - tables[start * TABLES + table];
    if (taken & (1 << table) || bound <= highest) continue;
    best = table;
    highest = bound;
  }
  return best;
}
