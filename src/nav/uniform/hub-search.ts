import { bearingOf, BEARINGS } from './bearings.ts';
import type { BitGrid } from './bit-grid.ts';
import { HubLabels } from './hub-labels.ts';
import { LinkLists, Links } from './links.ts';
import { lesser, type Path, pathThrough } from './octile.ts';
import type { PreparedTables } from './prepared-tables.ts';
import { costAcross, DIAGONAL, FAR, Subgoals } from './subgoals.ts';

/**
 * Joins two cells through hub labels. Of equally short ways it keeps the first that it meets: by the most direct link
 * of each end, and then by the other links in their order.
 */
export class HubSearch {
  private readonly subgoals: Subgoals;
  private readonly lists: LinkLists;
  private readonly labels: HubLabels;
  private readonly from: Links;
  private readonly to: Links;
  /** Longer than any path. */
  private readonly span: number;
  /** By hub: `zero` plus the distance from the start. Each search lowers `zero` by `span`, which spares clearing these. */
  private readonly startToHub: Int32Array;
  private zero = 0;
  /** x and y for each stop of the latest path. */
  private readonly stops: Int32Array;
  /** The best way so far, and the entry by which it reaches the goal's link. */
  private shortest = 0;
  private lastSubgoal = 0;
  private lastEntry = 0;

  constructor(bits: BitGrid, tables: PreparedTables) {
    const subgoals = (this.subgoals = new Subgoals(bits, true));
    const { xs, width, height } = subgoals;
    this.lists = new LinkLists(subgoals);
    this.from = new Links(subgoals);
    this.to = new Links(subgoals);
    this.labels = new HubLabels(subgoals, tables);
    this.span = 2 * (this.labels.longest + Math.max(width, height) * DIAGONAL);
    this.startToHub = new Int32Array(xs.length);
    this.stops = new Int32Array(2 * (xs.length + 2));
  }

  get tables(): PreparedTables {
    return this.labels.stored;
  }

  /** For two open cells with no plain walk between them. */
  find(fromX: number, fromY: number, toX: number, toY: number): Path | null {
    const { lists, from, to, stops } = this;
    lists.link(fromX, fromY, from);
    lists.link(toX, toY, to);
    if (from.count === 0 || to.count === 0) return null;
    let link = this.join();
    if (this.shortest === this.span) return null;
    // Finding again the link by which the start reaches the best hub is quicker than noting one for every hub.
    let entry = this.entryToHub(link);
    for (let next = 0; entry < 0; next++) entry = this.entryToHub((link = next));

    // Both halves are followed towards the hub, so the goal's is written backwards from the end, and then moved up.
    const goal = stops.length - 2;
    stops[0] = fromX;
    stops[1] = fromY;
    stops[goal] = toX;
    stops[goal + 1] = toY;
    let end = this.climb(from.found[link], entry, 2, 2);
    for (let at = this.climb(this.lastSubgoal, this.lastEntry, goal - 2, -2); at < stops.length; at++)
      stops[end++] = stops[at];
    return pathThrough(stops, end, true);
  }

  /** Finds the best way through a hub, and gives the start's most direct link. */
  private join(): number {
    const { from, to, span } = this;
    if (this.zero < span) this.startToHub.fill((this.zero = FAR));
    this.zero -= span;
    this.shortest = span;
    // The most direct links give a first answer. Any link that could not beat it in the open is passed over.
    const directFrom = this.aim(from, to);
    const directTo = this.aim(to, from);
    this.leave(from, directFrom, BEARINGS);
    this.arrive(to, directTo, BEARINGS);
    for (let link = 0; link < from.count; link++) {
      if (link !== directFrom && from.bounds[link] < this.shortest) this.leave(from, link, this.bearingOf(from, link));
    }
    for (let link = 0; link < to.count; link++) {
      if (to.bounds[link] < this.shortest) this.arrive(to, link, this.bearingOf(to, link));
    }
    return directFrom;
  }

  /** Sets the costs and bounds of one end's links, and gives the link with the lowest bound. */
  private aim({ x, y, count, found, costs, bounds }: Links, { x: otherX, y: otherY }: Links): number {
    const { xs, ys } = this.subgoals;
    let direct = 0;
    for (let link = 0, lowest = FAR; link < count; link++) {
      const linkX = xs[found[link]];
      const linkY = ys[found[link]];
      const cost = (costs[link] = costAcross(linkX - x, linkY - y));
      const bound = (bounds[link] = cost + costAcross(linkX - otherX, linkY - otherY));
      direct += (link - direct) & ((bound - lowest) >> 31);
      lowest = lesser(lowest, bound);
    }
    return direct;
  }

  private bearingOf({ x, y, found }: Links, link: number): number {
    const { xs, ys } = this.subgoals;
    return bearingOf(xs[found[link]] - x, ys[found[link]] - y);
  }

  /** Records the ways from the start, along one link, to hubs. */
  private leave(from: Links, link: number, bearing: number): void {
    const { startToHub, labels } = this;
    const { labelStarts, hubs, distances } = labels.tables;
    const subgoal = from.found[link];
    const cost = (this.zero + from.costs[link]) | 0;
    labels.select(subgoal, bearing);
    for (let entry = labels.first, end = labels.end; entry < end; entry++) {
      const hub = hubs[entry];
      startToHub[hub] = lesser(startToHub[hub], (cost + distances[entry]) | 0);
    }
    const own = hubs[labelStarts[subgoal + 1] - 1];
    startToHub[own] = lesser(startToHub[own], cost);
  }

  /** Tries the ways from hubs, along one link, to the goal. */
  private arrive(to: Links, link: number, bearing: number): void {
    const { startToHub, labels } = this;
    const { labelStarts, hubs, distances } = labels.tables;
    const subgoal = to.found[link];
    const rest = (to.costs[link] - this.zero) | 0;
    const own = labelStarts[subgoal + 1] - 1;
    let best = own;
    let least = startToHub[hubs[own]];
    labels.select(subgoal, bearing);
    for (let entry = labels.first, end = labels.end; entry < end; entry++) {
      const gain = (startToHub[hubs[entry]] + distances[entry] - least) | 0;
      best = (best + ((entry - best) & (gain >> 31))) | 0;
      least = (least + (gain & (gain >> 31))) | 0;
    }
    if (least + rest >= this.shortest) return;
    this.shortest = least + rest;
    this.lastSubgoal = subgoal;
    this.lastEntry = best;
  }

  /** The entry for the best hub in a link's label, if the shortest way to that hub is along the link, or else -1. */
  private entryToHub(link: number): number {
    const { from, labels } = this;
    if (from.bounds[link] > this.shortest) return -1;
    const { labelStarts, hubs, distances } = labels.tables;
    const hub = hubs[this.lastEntry];
    let found = labelStarts[from.found[link] + 1] - 1;
    labels.select(from.found[link], this.bearingOf(from, link));
    for (let entry = labels.first, end = labels.end; entry < end; entry++) if (hubs[entry] === hub) found = entry;
    return hubs[found] === hub && this.zero + from.costs[link] + distances[found] === this.startToHub[hub] ? found : -1;
  }

  /** Writes to `stops`, `step` apart, the subgoals from one to the hub of an entry in its label. Gives the hub's place. */
  private climb(subgoal: number, entry: number, at: number, step: number): number {
    const { stops } = this;
    const { xs, ys } = this.subgoals;
    const { tables, nextPlaces } = this.labels;
    const { labelStarts, nexts } = tables;
    for (; ; at += step) {
      stops[at] = xs[subgoal];
      stops[at + 1] = ys[subgoal];
      if (nexts[entry] === subgoal) return at;
      subgoal = nexts[entry];
      entry = labelStarts[subgoal] + nextPlaces[entry];
    }
  }
}
