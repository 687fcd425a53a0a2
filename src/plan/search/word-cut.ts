import type { Heuristic } from './relaxation.ts';
import { floats, integers } from './slab.ts';
import type { WordDynamics } from './word-dynamics.ts';

/** A rule's fields in one state: the facts that must change before it, those that it changes, and its operator. */
const INPUTS = 0;
const OUTPUTS = 1;
const OWNER = 2;
const LIVE = 3;

const OUT_OF_REACH = -1;

/**
 * `LandmarkCut` for sets that are words. When nothing is undone a fact changes once at most, so the nodes are the facts.
 * It needs no queue, as it takes a rule's hardest input to be the one that is most steps away.
 */
export class WordCut implements Heuristic {
  private readonly dynamics: WordDynamics;
  /** The rules that can change something, from the latest state. Those found to be free are moved to the front. */
  private readonly live: Int32Array;
  /** The facts that can change within each number of steps. */
  private readonly layers: number[] = [];
  /** What is left of each operator's cost, and the goal's. */
  private readonly left: Float64Array;
  /** The live rules of a cut, and what was left of their costs before it. */
  private readonly cut: number[] = [];
  private readonly before: number[] = [];

  constructor(dynamics: WordDynamics) {
    this.dynamics = dynamics;
    this.live = integers(dynamics.ruleCount * LIVE);
    this.left = floats(dynamics.costs.length + 1);
  }

  estimate(state: Int32Array): number {
    const { dynamics, live, cut, before, left } = this;
    const goals = dynamics.unmetGoals(state[0]);
    const end = this.explore(state[0], goals);
    if (end === OUT_OF_REACH) return Infinity;
    left.set(dynamics.costs);
    let total = 0;
    for (let free = 0, reached = 0; (goals & ~reached) !== 0; reached = this.reachFreely(reached, free)) {
      const zone = this.zoneRound(goals, reached, free);
      let size = 0;
      let least = Infinity;
      for (let at = free; at < end; at += LIVE) {
        if (!this.enters(at, zone)) continue;
        least = Math.min(least, (before[size] = left[live[at + OWNER]]));
        cut[size++] = at;
      }
      for (let index = 0; index < size; index++) {
        if ((left[live[cut[index] + OWNER]] = before[index] - least) > 0) continue;
        this.swap(cut[index], free);
        free += LIVE;
      }
      total += least;
    }
    return total;
  }

  progress(operator: number): number {
    return this.dynamics.costs[operator] - this.left[operator];
  }

  /** Finds the live rules and the layers, and gives where those rules end. */
  private explore(state: number, goals: number): number {
    const { dynamics, live, layers } = this;
    let all = 0;
    for (let rule = 0; rule < dynamics.ruleCount; rule++) {
      live[all + INPUTS] = dynamics.inputsOf(rule, state);
      live[all + OUTPUTS] = dynamics.outputsOf(rule, state);
      live[all + OWNER] = dynamics.ownerOf(rule);
      if (live[all + OUTPUTS] !== 0) all += LIVE;
    }
    let end = 0;
    let reached = 0;
    for (let steps = 0, last = -1; reached !== last; steps++) {
      layers[steps] = last = reached;
      for (let at = end; at < all; at += LIVE) {
        if ((live[at + INPUTS] & ~last) !== 0) continue;
        reached |= live[at + OUTPUTS];
        this.swap(at, end);
        end += LIVE;
      }
    }
    return (goals & ~reached) === 0 ? end : OUT_OF_REACH;
  }

  /** Adds what the rules before `free` can change. */
  private reachFreely(reached: number, free: number): number {
    const { live } = this;
    for (let last = ~reached; reached !== last;) {
      last = reached;
      for (let at = free - LIVE; at >= 0; at -= LIVE)
        if ((live[at + INPUTS] & ~reached) === 0) reached |= live[at + OUTPUTS];
    }
    return reached;
  }

  /** Facts that are not reached, among them a goal, and that no free rule enters. Every plan pays to enter them. */
  private zoneRound(goals: number, reached: number, free: number): number {
    let zone = this.hardest(goals & ~reached);
    for (let last = 0; zone !== last;) {
      last = zone;
      for (let at = 0; at < free; at += LIVE)
        if (this.enters(at, zone)) zone |= this.hardest(this.live[at + INPUTS] & ~reached);
    }
    return zone;
  }

  private hardest(facts: number): number {
    const { layers } = this;
    for (let steps = 1; (facts & ~layers[steps]) !== 0; steps++) facts &= ~layers[steps];
    return facts & -facts;
  }

  private enters(at: number, zone: number): boolean {
    return (this.live[at + OUTPUTS] & zone) !== 0 && (this.live[at + INPUTS] & zone) === 0;
  }

  private swap(one: number, other: number): void {
    const { live } = this;
    for (let field = 0; field < LIVE; field++) {
      const held = live[one + field];
      live[one + field] = live[other + field];
      live[other + field] = held;
    }
  }
}
