import { type Heuristic, NO_SUPPORT, type Relaxation } from './relaxation.ts';
import { floats, integers } from './slab.ts';

/**
 * LM-cut (Helmert and Domshlak), which never overestimates. It finds sets of operators of which every plan must use
 * one, and shares out their costs. A cut is taken at the edge of the goal's zone, with no pass from the start.
 */
export class LandmarkCut implements Heuristic {
  private readonly relaxation: Relaxation;
  /** They may be changed between estimates. */
  readonly costs: Float64Array;
  /** What is left of each operator's cost. */
  private readonly left: Float64Array;
  private readonly zone: Int32Array;
  private readonly edge: Int32Array;
  private readonly cut: Int32Array;
  /** The round in which a node was last in the zone, and an operator in the cut. */
  private readonly inZone: Float64Array;
  private readonly inCut: Float64Array;
  private round = 0;

  constructor(relaxation: Relaxation, costs: Float64Array) {
    this.relaxation = relaxation;
    this.costs = floats(costs.length + 1);
    this.costs.set(costs);
    this.left = floats(this.costs.length);
    this.zone = integers(relaxation.reach.length);
    this.inZone = floats(relaxation.reach.length);
    this.edge = integers(relaxation.makers.items.length);
    this.cut = integers(this.costs.length);
    this.inCut = floats(this.costs.length);
  }

  estimate(state: Int32Array): number {
    const { relaxation, left, costs, cut } = this;
    const { reach, goal } = relaxation;
    left.set(costs);
    relaxation.explore(state, left, false);
    if (reach[goal] === Infinity) return Infinity;
    let total = 0;
    while (reach[goal] > 0) {
      const size = this.findCut();
      let least = Infinity;
      for (let index = 0; index < size; index++) if (left[cut[index]] < least) least = left[cut[index]];
      for (let index = 0; index < size; index++) left[cut[index]] -= least;
      total += least;
      this.cheapen(size);
    }
    return total;
  }

  /** The landmarks that an operator is not in are still landmarks after it. */
  progress(operator: number): number {
    return this.costs[operator] - this.left[operator];
  }

  private findCut(): number {
    const { zone, edge, cut, inZone, inCut, left } = this;
    const { support, owners, goal } = this.relaxation;
    const { starts, items } = this.relaxation.makers;
    const round = ++this.round;
    let nodes = 1;
    let edges = 0;
    let size = 0;
    inZone[(zone[0] = goal)] = round;
    while (nodes > 0) {
      const node = zone[--nodes];
      for (let at = starts[node], end = starts[node + 1]; at < end; at++) {
        const rule = items[at];
        const from = support[rule];
        if (from === NO_SUPPORT || inZone[from] === round) continue;
        if (left[owners[rule]] > 0) edge[edges++] = rule;
        else inZone[(zone[nodes++] = from)] = round;
      }
    }
    for (let index = 0; index < edges; index++) {
      const operator = owners[edge[index]];
      if (inZone[support[edge[index]]] !== round && inCut[operator] !== round) inCut[(cut[size++] = operator)] = round;
    }
    return size;
  }

  /** Brings the nodes' costs up to date after the cut's operators have become cheaper, or until the goal is free. */
  private cheapen(size: number): void {
    const { relaxation, cut } = this;
    const { reach, support, open, firstRules, goal } = relaxation;
    const { starts, items } = relaxation.users;
    for (let index = 0; index < size; index++) {
      for (let rule = firstRules[cut[index]], end = firstRules[cut[index] + 1]; rule < end; rule++)
        if (support[rule] !== NO_SUPPORT) this.refresh(rule);
    }
    while (open.size > 0 && reach[goal] > 0) {
      const cost = open.lowest;
      const node = open.pop();
      if (cost > reach[node]) continue;
      for (let at = starts[node], end = starts[node + 1]; at < end; at++)
        if (support[items[at]] === node) this.refresh(items[at]);
    }
  }

  private refresh(rule: number): void {
    const { relaxation } = this;
    const { reach, support } = relaxation;
    const { starts, items } = relaxation.inputs;
    let dearest = support[rule];
    let cost = reach[dearest];
    for (let at = starts[rule], end = starts[rule + 1]; at < end; at++)
      if (reach[items[at]] > cost) cost = reach[(dearest = items[at])];
    support[rule] = dearest;
    relaxation.offer(rule, cost + this.left[relaxation.owners[rule]]);
  }
}
