import { lesser, type Path, type PathPen } from './octile.ts';
import type { PreparedTables } from './prepared-tables.ts';
import { FAR, type Links, type Subgoals } from './subgoals.ts';

/**
 * Joins two cells through hub labels. Of equally short ways it keeps the first that it meets: by the most direct link
 * of each end, then by the other links in their order, and within a label by rank.
 */
export class HubSearch {
  private readonly subgoals: Subgoals;
  private readonly tables: PreparedTables;
  /** By hub: the distance from the start. */
  private readonly startToHub: Int32Array;
  private readonly chain: Int32Array;
  /** The best way so far. */
  private shortest = 0;
  private hub = 0;
  private lastSubgoal = 0;

  constructor(subgoals: Subgoals, tables: PreparedTables) {
    const count = subgoals.xs.length;
    this.subgoals = subgoals;
    this.tables = tables;
    this.startToHub = new Int32Array(count);
    this.chain = new Int32Array(count);
  }

  /** Each end must have a link, and `pen` must stand at the start. */
  find(from: Links, to: Links, pen: PathPen): Path | null {
    const { subgoals, chain } = this;
    this.startToHub.fill(FAR);
    this.shortest = FAR;
    // The most direct links give a first answer. Any link that could not beat it in the open is passed over.
    const directFrom = this.aim(from, to);
    const directTo = this.aim(to, from);
    this.leave(from, directFrom);
    this.arrive(to, directTo);
    for (let link = 0; link < from.count; link++) {
      if (link !== directFrom && from.bounds[link] < this.shortest) this.leave(from, link);
    }
    for (let link = 0; link < to.count; link++) if (to.bounds[link] < this.shortest) this.arrive(to, link);
    if (this.shortest === FAR) return null;

    const { xs, ys } = subgoals;
    const climbed = this.climb(this.firstSubgoal(from));
    for (let at = 0; at < climbed; at++) pen.legTo(xs[chain[at]], ys[chain[at]], true);
    for (let at = this.climb(this.lastSubgoal) - 2; at >= 0; at--) pen.legTo(xs[chain[at]], ys[chain[at]], true);
    pen.legTo(to.x, to.y, true);
    return pen.finish();
  }

  /** Sets the bounds of one end's links, and gives the link with the lowest. */
  private aim({ x, y, count, found, costs, bounds }: Links, other: Links): number {
    const { subgoals } = this;
    let direct = 0;
    for (let link = 0; link < count; link++) {
      costs[link] = subgoals.costTo(found[link], x, y);
      bounds[link] = costs[link] + subgoals.costTo(found[link], other.x, other.y);
      if (bounds[link] < bounds[direct]) direct = link;
    }
    return direct;
  }

  /** Records the ways from the start, along one link, to hubs. */
  private leave(from: Links, link: number): void {
    const { startToHub } = this;
    const { labelStarts, hubs, distances } = this.tables;
    const subgoal = from.found[link];
    const cost = from.costs[link];
    for (let entry = labelStarts[subgoal], end = labelStarts[subgoal + 1]; entry < end; entry++) {
      const hub = hubs[entry];
      startToHub[hub] = lesser(startToHub[hub], (cost + distances[entry]) | 0);
    }
  }

  /** Tries the ways from hubs, along one link, to the goal. */
  private arrive(to: Links, link: number): void {
    const { startToHub } = this;
    const { labelStarts, hubs, distances } = this.tables;
    const subgoal = to.found[link];
    const cost = to.costs[link];
    let toBeat = this.shortest - cost;
    for (let entry = labelStarts[subgoal], end = labelStarts[subgoal + 1]; entry < end; entry++) {
      const distance = (startToHub[hubs[entry]] + distances[entry]) | 0;
      if (distance >= toBeat) continue;
      toBeat = distance;
      this.hub = hubs[entry];
      this.lastSubgoal = subgoal;
    }
    this.shortest = toBeat + cost;
  }

  /** Finds again the link by which the start reaches the best hub: quicker than noting one for every hub. */
  private firstSubgoal({ found, costs, bounds }: Links): number {
    const { hubs, distances } = this.tables;
    for (let link = 0; ; link++) {
      if (bounds[link] > this.shortest) continue;
      const entry = this.entryIn(found[link]);
      if (hubs[entry] === this.hub && costs[link] + distances[entry] === this.startToHub[this.hub]) return found[link];
    }
  }

  /** Writes to `chain` the subgoals from one to the best hub, both included, and gives their count. */
  private climb(subgoal: number): number {
    const { hub, chain } = this;
    const { labelStarts, hubs, nexts } = this.tables;
    for (let count = 0, entry = this.entryIn(subgoal); ;) {
      chain[count++] = subgoal;
      const next = nexts[entry];
      if (next === subgoal) return count;
      // Neighbours have much the same labels, so the hub stands at about the same place in the next.
      entry = lesser(entry - labelStarts[subgoal] + labelStarts[next], labelStarts[next + 1] - 1);
      while (hubs[entry] > hub) entry--;
      while (hubs[entry] < hub) entry++;
      subgoal = next;
    }
  }

  /** Where the best hub stands in a subgoal's label, if it does: a binary search without branches. */
  private entryIn(subgoal: number): number {
    const { hub } = this;
    const { labelStarts, hubs } = this.tables;
    let entry = labelStarts[subgoal];
    // A rank stands no later in a label than its own number.
    for (let span = lesser(labelStarts[subgoal + 1] - entry, hub + 1); span > 1;) {
      const half = span >> 1;
      entry += half & ~((hub - hubs[entry + half]) >> 31);
      span -= half;
    }
    return entry;
  }
}
