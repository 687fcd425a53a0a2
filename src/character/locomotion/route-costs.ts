import { placeOf, type Point } from '../../core/geometry.ts';
import type { Thing } from '../../rules/thing.ts';
import { routeBetween } from '../space/space.ts';
import type { Row } from '../world/row.ts';
import type { Movers } from './movers.ts';

/** Seconds for which an answer is kept after it was last asked for, and the oldest that one can be. */
const SECONDS = { kept: 1, oldest: 10 };
/** The share of the budget that is left for routes. */
const SPARED = 0.25;

/** One character's question, and its answer: null for no way. It never changes. */
export interface KnownCost {
  key: string;
  cost: number | null;
  foundAt: number;
  askedAt: number;
}

/**
 * What routes cost. An expression cannot wait for the budget, so when that is short one who asks again gets its last
 * answer, and the oldest answers are found again first.
 */
export class RouteCosts {
  private known = new Map<string, KnownCost>();
  /** When the oldest answer was found that has had to stand in for a search. */
  private oldest = Infinity;
  /** Who has had the latest search of this tick. All its answers are then fresh, so that they can be compared. */
  private served: Row | null = null;
  private readonly movers: Movers;

  constructor(movers: Movers) {
    this.movers = movers;
  }

  get state(): KnownCost[] | undefined {
    return this.known.size > 0 ? [...this.known.values()] : undefined;
  }

  set state(costs: KnownCost[] | undefined) {
    this.known = new Map(costs?.map((one) => [one.key, one]));
    this.endTick();
  }

  costTo(body: Row, goal: Point | Thing): number {
    const { space, tick } = this.movers.world;
    const key = JSON.stringify([body.id, 'id' in goal ? goal.id : Object.values(placeOf(goal)).map(Math.floor)]);
    let last = this.known.get(key);
    if (!last || this.served === body || this.isDue(last)) {
      const route = routeBetween(space, this.movers.surroundings.filterOf(body), body, goal);
      last = { key, cost: route.status === 'found' ? route.length : null, foundAt: tick, askedAt: tick };
      this.served = body;
    }
    this.known.set(key, { ...last, askedAt: tick });
    return last.cost ?? Infinity;
  }

  endTick(): void {
    const { tick, hz } = this.movers.world;
    this.served = null;
    this.oldest = Infinity;
    if (this.known.size === 0) return;
    for (const { key, foundAt, askedAt } of this.known.values()) {
      if (tick - askedAt >= SECONDS.kept * hz) this.known.delete(key);
      else if (foundAt < askedAt) this.oldest = Math.min(this.oldest, foundAt);
    }
  }

  private isDue({ foundAt }: KnownCost): boolean {
    const { space, tick, hz, scenario } = this.movers.world;
    const age = tick - foundAt;
    return (
      age >= SECONDS.oldest * hz || (space.budget.left > SPARED * scenario.budget && 2 * age >= tick - this.oldest)
    );
  }
}
