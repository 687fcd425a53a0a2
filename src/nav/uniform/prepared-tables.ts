import type { BitGrid } from './bit-grid.ts';
import { hubOrder } from './hub-order.ts';
import { SubgoalTrees } from './subgoal-trees.ts';
import { DIAGONAL, FAR, Subgoals, wholeNumbers } from './subgoals.ts';

export const LANDMARKS = 8;

/** Limits on hub labels, for each cell. A small grid may use as much as one of 512×512. */
const LABEL_BYTES = 40;
const LABEL_WORK = 700;
const LEAST_CELLS = 512 * 512;

/**
 * What `prepareGrid` works out, as flat arrays that can be stored. A subgoal's label lists its distances to a few
 * hubs, and two subgoals that connect share a hub on a shortest path between them. Where labels would pass their
 * limits there are none, and `landmarks` guide a jump point search instead.
 */
export interface PreparedTables {
  /** By subgoal: a number that it shares with just those that it connects to. Empty when there are labels. */
  regions: Int32Array;
  /** By subgoal, and one more: where its label starts in the next three arrays. Empty when there are no labels. */
  labelStarts: Int32Array;
  /** By entry: the hub's rank, which rises within a label; the distance; and the next subgoal towards the hub. */
  hubs: Uint16Array | Int32Array;
  distances: Int32Array;
  nexts: Uint16Array | Int32Array;
  /** `LANDMARKS` to a subgoal: its distances from far-flung subgoals of its region. Empty when there are labels. */
  landmarks: Int32Array;
}

/** The same walls give the same tables. With `labels` false it goes straight to landmarks. */
export function prepareGrid(bits: BitGrid, labels = true): PreparedTables {
  const none = new Int32Array(0);
  return {
    ...{ labelStarts: none, hubs: none, distances: none, nexts: none, regions: none, landmarks: none },
    ...((labels && label(bits)) || survey(bits)),
  };
}

/** Null when the labels would pass their limits. */
function label(bits: BitGrid): Partial<PreparedTables> | null {
  const trees = new SubgoalTrees(new Subgoals(bits, true));
  const count = trees.labels.length;
  const cells = Math.max(bits.width * bits.height, LEAST_CELLS);
  const mostEntries = (cells * LABEL_BYTES) / (count > 0xffff ? 12 : 8);
  // A path is two links and two label entries, and must stay below `FAR`.
  const mostDistance = FAR / 2 - Math.max(bits.width, bits.height) * DIAGONAL;
  let rank = 0;
  let entries = 0;
  for (const hub of hubOrder(trees)) {
    entries += trees.addHub(hub, rank++);
    if (entries > mostEntries || trees.work > cells * LABEL_WORK || trees.longest > mostDistance) return null;
  }
  const tables = {
    labelStarts: new Int32Array(count + 1),
    hubs: wholeNumbers(entries, count),
    distances: new Int32Array(entries),
    nexts: wholeNumbers(entries, count),
  };
  for (let subgoal = 0, entry = 0; entry < entries; tables.labelStarts[++subgoal] = entry) {
    const label = trees.labels[subgoal];
    for (let at = 0; at < label.length; at += 3, entry++) {
      tables.hubs[entry] = label[at];
      tables.distances[entry] = label[at + 1];
      tables.nexts[entry] = label[at + 2];
    }
  }
  return tables;
}

/** Finds the regions, and in each the landmarks: every one is the subgoal furthest from those before it. */
function survey(bits: BitGrid): Partial<PreparedTables> {
  const trees = new SubgoalTrees(new Subgoals(bits, false));
  const count = trees.labels.length;
  const regions = new Int32Array(count).fill(-1);
  const landmarks = new Int32Array(count * LANDMARKS);
  const toNearest = new Float64Array(count).fill(Infinity);
  for (let first = 0; first < count; first++) {
    if (regions[first] >= 0) continue;
    for (let landmark = 0, furthest = first; landmark < LANDMARKS; landmark++) {
      for (const subgoal of trees.grow(furthest)) {
        const distance = trees.distances[subgoal];
        regions[subgoal] = first;
        landmarks[subgoal * LANDMARKS + landmark] = distance;
        toNearest[subgoal] = Math.min(toNearest[subgoal], distance);
        if (toNearest[subgoal] > toNearest[furthest]) furthest = subgoal;
      }
    }
  }
  return { regions, landmarks };
}
