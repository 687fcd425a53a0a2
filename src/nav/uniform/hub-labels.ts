import { bearingOf, BEARINGS, onwardBearings } from './bearings.ts';
import type { PreparedTables } from './prepared-tables.ts';
import { type Subgoals, wholeNumbers } from './subgoals.ts';

const SECTORS = BEARINGS + 1;
/** Every way in which a subgoal can have corners. */
const SHAPES = 16;

/** A label's sectors are bearings, counted from a corner's. No step goes that way, so a run of sectors seldom wraps round. */
function sectorOf(corners: number, bearing: number): number {
  return bearing === BEARINGS ? BEARINGS : (bearing - 2 - 4 * (31 - Math.clz32(corners))) & (BEARINGS - 1);
}

/** By a subgoal's corners and a bearing to it: the first sector by which a path may go on, and the one after the last. */
function onwardSectors(): Uint8Array {
  const runs = new Uint8Array(2 * SHAPES * SECTORS);
  for (let at = 0; at < runs.length; at += 2) {
    const corners = Math.floor(at / 2 / SECTORS);
    const bearings = onwardBearings(corners, (at / 2) % SECTORS);
    runs[at] = BEARINGS;
    for (let to = 0; to < BEARINGS; to++) {
      if (((bearings >> to) & 1) === 0) continue;
      const sector = sectorOf(corners, to);
      runs[at] = Math.min(runs[at], sector);
      runs[at + 1] = Math.max(runs[at + 1], sector + 1);
    }
  }
  return runs;
}

/**
 * Hub labels as a search reads them. Each is sorted by the bearing of its next steps, with the subgoal's own entry last,
 * so that a search passes over the hubs for which a path would have to turn back.
 */
export class HubLabels {
  readonly tables: PreparedTables;
  /** By entry: where the same hub stands in the label of the next subgoal. */
  readonly nextPlaces: Uint16Array | Int32Array;
  /** The greatest distance in any label. */
  readonly longest: number;
  /** The entries that `select` chose. */
  first = 0;
  end = 0;
  private readonly subgoals: Subgoals;
  /** By subgoal and sector: where that starts within the label. */
  private readonly sectorStarts: Uint16Array | Int32Array;
  private readonly onward = onwardSectors();

  constructor(subgoals: Subgoals, stored: PreparedTables) {
    const { xs, ys, corners } = subgoals;
    const { labelStarts, hubs, nexts, distances } = stored;
    const widest = xs.reduce((most, _, at) => Math.max(most, labelStarts[at + 1] - labelStarts[at]), 0);
    const starts = (this.sectorStarts = wholeNumbers(xs.length * SECTORS, widest));
    // By stored entry: its sector, and then its new place within its label.
    const places = wholeNumbers(hubs.length, widest);
    for (let subgoal = 0; subgoal < xs.length; subgoal++) {
      const [first, end, at] = [labelStarts[subgoal], labelStarts[subgoal + 1], subgoal * SECTORS];
      for (let entry = first; entry < end; entry++) {
        const bearing = bearingOf(xs[nexts[entry]] - xs[subgoal], ys[nexts[entry]] - ys[subgoal]);
        starts[at + (places[entry] = sectorOf(corners[subgoal], bearing))]++;
      }
      for (let sector = 1; sector < SECTORS; sector++) starts[at + sector] += starts[at + sector - 1];
      for (let entry = end - 1; entry >= first; entry--) places[entry] = --starts[at + places[entry]];
    }
    const nextPlaces = places.map((_, entry) => places[entryOf(stored, nexts[entry], hubs[entry])]);
    this.subgoals = subgoals;
    this.tables = rearranged(stored, places);
    this.nextPlaces = moved(nextPlaces, labelStarts, places);
    this.longest = distances.reduce((most, distance) => Math.max(most, distance), 0);
  }

  /** The tables as they were given, with each label in order of rank. */
  get stored(): PreparedTables {
    const { labelStarts, hubs } = this.tables;
    const ranked = { labelStarts, hubs: hubs.slice() };
    const places = new Int32Array(hubs.length);
    for (let subgoal = 0; subgoal < labelStarts.length - 1; subgoal++) {
      const [first, end] = [labelStarts[subgoal], labelStarts[subgoal + 1]];
      ranked.hubs.subarray(first, end).sort();
      for (let entry = first; entry < end; entry++) places[entry] = entryOf(ranked, subgoal, hubs[entry]) - first;
    }
    return rearranged(this.tables, places);
  }

  /** Sets `first` and `end` round the entries that can be of use to a path that comes to a subgoal on a bearing, but for its own. */
  select(subgoal: number, bearing: number): void {
    const { sectorStarts, onward } = this;
    const start = this.tables.labelStarts[subgoal];
    const run = 2 * (this.subgoals.corners[subgoal] * SECTORS + bearing);
    this.first = start + sectorStarts[subgoal * SECTORS + onward[run]];
    this.end = start + sectorStarts[subgoal * SECTORS + onward[run + 1]];
  }
}

/** Where a hub stands in a label that holds it, and is in order of rank. */
function entryOf(
  { labelStarts, hubs }: Pick<PreparedTables, 'labelStarts' | 'hubs'>,
  subgoal: number,
  hub: number,
): number {
  let entry = labelStarts[subgoal];
  for (let span = labelStarts[subgoal + 1] - entry; span > 1; span -= span >> 1)
    entry += (span >> 1) & ~((hub - hubs[entry + (span >> 1)]) >> 31);
  return entry;
}

/** A copy in which each entry has a new place within its label. */
function rearranged(tables: PreparedTables, places: ArrayLike<number>): PreparedTables {
  const { labelStarts, hubs, distances, nexts } = tables;
  return {
    ...tables,
    hubs: moved(hubs, labelStarts, places),
    distances: moved(distances, labelStarts, places),
    nexts: moved(nexts, labelStarts, places),
  };
}

function moved<Column extends Uint16Array | Int32Array>(
  column: Column,
  labelStarts: Int32Array,
  places: ArrayLike<number>,
): Column {
  const copy = column.slice() as Column;
  for (let subgoal = 0, entry = 0; entry < column.length; subgoal++)
    for (; entry < labelStarts[subgoal + 1]; entry++) copy[labelStarts[subgoal] + places[entry]] = column[entry];
  return copy;
}
