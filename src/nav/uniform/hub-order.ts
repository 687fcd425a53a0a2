import { Heap } from '../../core/heap.ts';
import type { SubgoalTrees } from './subgoal-trees.ts';

/** A sample holds this many tree nodes for each subgoal, and never fewer than the least, if there are so many. */
const SAMPLE_DEPTH = 8;
const LEAST_SAMPLE = 60_000;
/** A new sample is drawn when only this share of the last is left. */
const SAMPLE_LEFT = 0.25;
/** A prime above any count of subgoals, so that its multiples visit them all, scattered. */
const SCATTER = 100_000_007;

/**
 * Gives every subgoal once, each time the one that lies on most of the shortest paths that pass no earlier one, as
 * judged from a sample of trees. The caller makes each a hub before it asks for the next.
 */
export function* hubOrder(trees: SubgoalTrees): Generator<number> {
  const count = trees.labels.length;
  const sample = Math.min(count * count, Math.max(count * SAMPLE_DEPTH, LEAST_SAMPLE));
  // By node of the sample. Node 0 stands for none. `sizes` counts a node and those still below it.
  const [subgoalOf, parents, sizes, firstChildren, siblings, twins] = wholeArrays(6, sample + count + 1);
  // By subgoal. `latestNodes` starts the chain of its nodes through `twins`; `scores` sums their weights.
  const [latestNodes, scores, taken] = wholeArrays(3, count);
  const best = new Heap();
  for (let left = count, root = 0; left > 0;) {
    for (const array of [sizes, firstChildren, latestNodes, scores]) array.fill(0);
    let nodes = 0;
    for (let tried = 0; tried < count && nodes < sample; tried++) {
      root = (root + SCATTER) % count;
      if (taken[root]) continue;
      for (const subgoal of trees.grow(root)) {
        const node = ++nodes;
        const parent = subgoal === root ? 0 : latestNodes[trees.parents[subgoal]];
        subgoalOf[node] = subgoal;
        parents[node] = parent;
        siblings[node] = firstChildren[parent];
        firstChildren[parent] = node;
        twins[node] = latestNodes[subgoal];
        latestNodes[subgoal] = node;
      }
    }
    for (let node = nodes; node > 0; node--) {
      scores[subgoalOf[node]] += weightOf(++sizes[node]);
      sizes[parents[node]] += sizes[node];
    }
    best.clear();
    for (let subgoal = 0; subgoal < count; subgoal++) if (!taken[subgoal]) best.push(subgoal, -scores[subgoal]);
    while (best.size > 0 && sizes[0] >= nodes * SAMPLE_LEFT) {
      const score = -best.lowest;
      const hub = best.pop();
      if (score > scores[hub]) {
        best.push(hub, -scores[hub]);
        continue;
      }
      taken[hub] = 1;
      left--;
      yield hub;
      // The paths through the hub leave the sample.
      for (let node = latestNodes[hub]; node > 0; node = twins[node]) {
        const size = sizes[node];
        if (size === 0) continue;
        sizes[0] -= size;
        for (let above = parents[node]; above > 0; above = parents[above]) {
          scores[subgoalOf[above]] -= weightOf(sizes[above]) - weightOf(sizes[above] - size);
          sizes[above] -= size;
        }
        const cut = [node];
        for (const below of cut) {
          scores[subgoalOf[below]] -= weightOf(sizes[below]);
          sizes[below] = 0;
          for (let child = firstChildren[below]; child > 0; child = siblings[child]) if (sizes[child]) cut.push(child);
        }
      }
    }
  }
}

/** The square root keeps the few nodes near a sampled root from outweighing a subgoal that matters to every tree. */
function weightOf(size: number): number {
  return (8 * Math.sqrt(size)) | 0;
}

function wholeArrays(count: number, length: number): Int32Array[] {
  return Array.from({ length: count }, () => new Int32Array(length));
}
