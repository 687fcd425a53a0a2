import type { Frontier } from './frontier.ts';
import type { Network } from './space.ts';

export const TABLES = 16;

/** The highest entry. It also stands for anything further, and for no way at all. */
const FAR = 0xffff;

/** The most units to a cost of 1. */
const FINEST = 512;

/**
 * Costs to and from a few far-flung nodes, which bound every other cost by the triangle inequality. Even tables hold
 * costs from a landmark, and odd ones FAR less the cost to it, so that in all of them a step raises the entry by no
 * more than it costs. Steps are rounded down to whole units first, which keeps that exactly true.
 */
export class Landmarks {
  /** TABLES entries to a node. */
  readonly entries: Uint16Array;
  /** Units to a cost of 1. */
  readonly scale: number;
  /** Nodes with a step that has become cheaper than the tables allow. */
  private readonly outdated = new Set<number>();

  constructor(entries: Uint16Array, scale: number) {
    this.entries = entries;
    this.scale = scale;
  }

  /** Whether the bounds are true. It depends on the map as it is now, not on the edits that led there. */
  get hold(): boolean {
    return this.outdated.size === 0;
  }

  /** To be called for each node whose outgoing steps may have changed. */
  recheck(network: Network, node: number): void {
    const { entries, scale, outdated } = this;
    outdated.delete(node);
    network.offerSteps(node, false, {
      add(next, cost) {
        for (let table = 0; table < TABLES; table++) {
          if (entries[next * TABLES + table] - entries[node * TABLES + table] > cost * scale) outdated.add(node);
        }
      },
    });
  }
}

/** Spreads landmarks over the largest part of a network, each as far as it can be from those before. */
export function measureLandmarks(network: Network, frontier: Frontier): Landmarks {
  const { nodeCount } = network;
  const entries = new Uint16Array(nodeCount * TABLES);
  const nearest = new Float64Array(nodeCount).fill(-1);
  // Each part is explored once, so that one-way chains cannot make this slow.
  const unseen: Network = {
    nodeCount,
    offerSteps: (node, backwards) => nearest[node] === 0 || network.offerSteps(node, backwards, frontier),
  };
  let landmark = 0;
  let largest = 0;
  let radius = 0;
  for (let seed = 0; seed < nodeCount; seed++) {
    if (nearest[seed] === 0) continue;
    frontier.begin(unseen, [seed]);
    frontier.run(unseen);
    for (let slot = 0; slot < frontier.count; slot++) nearest[frontier.nodes[slot]] = 0;
    if (frontier.count <= largest) continue;
    const furthest = frontier.best((_, slot) => -frontier.costs[slot]);
    [largest, landmark, radius] = [frontier.count, frontier.nodes[furthest], frontier.costs[furthest]];
  }

  const scale = chooseScale(network, Math.min(FINEST, FAR / (2 * radius)));
  const rounder = { add: (node: number, cost: number) => frontier.add(node, Math.floor(cost * scale)) };
  const rounded: Network = { nodeCount, offerSteps: (node, backwards) => network.offerSteps(node, backwards, rounder) };
  nearest.fill(Infinity);
  for (let table = 0; table < TABLES && nodeCount > 0; table++) {
    const backwards = table % 2 === 1;
    frontier.begin(rounded, [landmark]);
    frontier.run(rounded, backwards);
    if (!backwards) for (let node = 0; node < nodeCount; node++) entries[node * TABLES + table] = FAR;
    for (let slot = 0; slot < frontier.count; slot++) {
      const node = frontier.nodes[slot];
      const cost = Math.min(frontier.costs[slot], FAR);
      entries[node * TABLES + table] = backwards ? FAR - cost : cost;
      nearest[node] = Math.min(nearest[node], frontier.costs[slot]);
    }
    if (backwards) landmark = frontier.nodes[frontier.best((node) => -nearest[node])];
  }
  return new Landmarks(entries, scale);
}

/** Of the whole scales from `most` down to half of it, the one that loses least when steps are rounded down. */
function chooseScale(network: Network, most: number): number {
  const sample: number[] = [];
  const stride = Math.ceil(network.nodeCount / 499);
  for (let node = 0; node < network.nodeCount; node += stride) {
    network.offerSteps(node, false, { add: (_, cost) => sample.push(cost) });
  }
  let best = most;
  let highest = 0;
  for (let scale = Math.floor(most); scale > most / 2; scale--) {
    const kept = sample.reduce((sum, cost) => sum + Math.floor(cost * scale), 0) / scale;
    if (kept > highest) [best, highest] = [scale, kept];
  }
  return best;
}
