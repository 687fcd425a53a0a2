import { Heap } from '../../core/heap.ts';
import type { Network, Steps } from './space.ts';

/** Leads a search to its goals. */
export interface Guide {
  /** Never more than the cost left, and never falling along a step by more than that step costs. */
  estimate(node: number): number;
  isGoal(node: number): boolean;
}

/** What `run` gives when it has reached no goal. */
export const EXHAUSTED = -1;
export const PAUSED = -2;

/** Costs closer than this share differ only by rounding. */
const ROUNDING = 1e-12;

/** Makes the nearer of two equally promising nodes go first, whatever the rounding. */
const EAGERNESS = 1 + 1e-11;

/** Where each node's record is. It needs no clearing, and frontiers that take turns can share one. */
interface SlotIndex {
  slots: Int32Array;
  owner?: Frontier;
}

/**
 * The one weighted search: A*, or Dijkstra when it has no guide. It keeps a record (a slot) for each node that it
 * has reached, so a paused search holds no more than it has seen. Nodes are settled by lowest estimate, then by least
 * left to go, then in an order that only the steps decide; of two equal ways to a node, the first found stays.
 */
export class Frontier implements Steps {
  /** Slots in use. */
  count = 0;
  /** Nodes expanded since `begin`: the unit of every budget. */
  work = 0;
  nodes: Int32Array = new Int32Array(64);
  costs: Float64Array = new Float64Array(64);
  /** The slot that each was reached from, or -1 for a start. */
  parents: Int32Array = new Int32Array(64);
  settled: Uint8Array = new Uint8Array(64);

  /** The progress of sliced searches, by their state, so that they need not be run again from the start. */
  paused: WeakMap<object, unknown> | undefined;

  private readonly open = new Heap();
  private readonly index: SlotIndex;
  private slots: Int32Array;
  private guide: Guide | undefined;
  private current = -1;
  private currentCost = 0;
  /** A slot that is likely to be next is held out of the heap, which would only sift it in and out again. */
  private held = -1;
  private heldPriority = 0;
  private heldLeft = 0;

  constructor(sibling?: Frontier) {
    this.index = sibling?.index ?? { slots: new Int32Array(0) };
    this.slots = this.index.slots;
  }

  begin(network: Network, starts: readonly number[], guide?: Guide): void {
    this.count = this.work = this.currentCost = 0;
    this.current = this.held = -1;
    this.guide = guide;
    this.open.clear();
    this.claimIndex(network);
    for (const node of starts) this.add(node, 0);
  }

  /**
   * Searches on, and gives the slot of the first goal settled. It is PAUSED when `work` has reached `mostWork`, and
   * EXHAUSTED when nothing is left within `mostCost`.
   */
  run(network: Network, backwards = false, mostWork = Infinity, mostCost = Infinity): number {
    const { open, guide } = this;
    const costLimit = mostCost * (1 + ROUNDING);
    this.claimIndex(network);
    while (open.size > 0 || this.held >= 0) {
      let slot = this.held;
      let priority = this.heldPriority;
      this.held = -1;
      if (slot < 0 || (open.size > 0 && open.lowest < priority)) {
        if (slot >= 0) open.push(slot, priority, this.heldLeft);
        priority = open.lowest;
        slot = open.pop();
      }
      if (priority > costLimit) break;
      if (this.settled[slot] === 1) continue;
      const node = this.nodes[slot];
      if (guide?.isGoal(node)) return slot;
      if (this.work >= mostWork) {
        this.held = slot;
        this.heldPriority = priority;
        return PAUSED;
      }
      this.work++;
      this.settled[slot] = 1;
      this.current = slot;
      this.currentCost = this.costs[slot];
      const parent = this.parents[slot];
      network.offerSteps(node, backwards, this, parent < 0 ? -1 : this.nodes[parent]);
    }
    return EXHAUSTED;
  }

  /** Takes a step from the node that is being expanded. */
  add(node: number, stepCost: number): void {
    const cost = this.currentCost + stepCost;
    let slot = this.slots[node];
    if (slot < this.count && this.nodes[slot] === node) {
      if (cost >= this.costs[slot] * (1 - ROUNDING) || this.settled[slot] === 1) return;
    } else {
      if (this.count === this.nodes.length) this.grow();
      slot = this.slots[node] = this.count++;
      this.nodes[slot] = node;
      this.settled[slot] = 0;
    }
    this.costs[slot] = cost;
    this.parents[slot] = this.current;
    const left = this.guide === undefined ? 0 : this.guide.estimate(node);
    const priority = cost + left * EAGERNESS;
    if (this.held < 0 && this.open.size > 0 && priority <= this.open.lowest) {
      this.held = slot;
      this.heldPriority = priority;
      this.heldLeft = left;
    } else {
      this.open.push(slot, priority, left);
    }
  }

  /** The least cost found so far to a node. It holds until a sibling runs. */
  costOf(node: number): number {
    const slot = this.slots[node];
    return slot < this.count && this.nodes[slot] === node ? this.costs[slot] : Infinity;
  }

  /** The nodes from a start to a slot. */
  trace(slot: number): number[] {
    const nodes = [];
    for (let at = slot; at >= 0; at = this.parents[at]) nodes.push(this.nodes[at]);
    return nodes.reverse();
  }

  /** The slot whose node scores lowest; of equals the cheapest, and then the first reached. */
  best(score: (node: number, slot: number) => number): number {
    let best = 0;
    let lowest = Infinity;
    for (let slot = 0; slot < this.count; slot++) {
      const value = score(this.nodes[slot], slot);
      if (value < lowest || (value === lowest && this.costs[slot] < this.costs[best])) [best, lowest] = [slot, value];
    }
    return best;
  }

  private claimIndex({ nodeCount }: Network): void {
    const { index } = this;
    if (index.slots.length < nodeCount) {
      index.slots = new Int32Array(nodeCount);
      index.owner = undefined;
    }
    if (index.owner === this) return;
    index.owner = this;
    this.slots = index.slots;
    for (let slot = 0; slot < this.count; slot++) this.slots[this.nodes[slot]] = slot;
  }

  private grow(): void {
    const { nodes, costs, parents, settled } = this;
    const size = Math.min(this.count * 2, this.slots.length);
    (this.nodes = new Int32Array(size)).set(nodes);
    (this.costs = new Float64Array(size)).set(costs);
    (this.parents = new Int32Array(size)).set(parents);
    (this.settled = new Uint8Array(size)).set(settled);
  }
}
