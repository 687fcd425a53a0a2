import { BLIND, Relaxation } from '../search/relaxation.ts';
import { FULL, PAUSED, Search, type Searching } from '../search/search.ts';
import { withoutCounts } from './count-dynamics.ts';
import { FlowBound } from './flow-bound.ts';
import { FlowGuide } from './flow-guide.ts';
import { flowsOf } from './flows.ts';
import { countedSteps, dynamicsOf, isOneStepAway, withoutVainCases } from './outlook.ts';
import type { CountedTask } from './ranges.ts';

/** Counts can have no end of states. These are the most expanded for a cheapest plan, and then for a quick one. */
const MOST_STATES = { cheapest: 50_000, quick: 100_000 };
/** The most counted steps in a plan that is searched for as a cheapest one, and in any plan. */
const MOST_STEPS = { cheapest: 64, quick: 1_000_000 };

/** Searches a task with counts: for a cheapest plan while that is within reach, and otherwise for a quick one. */
export class CountSearch implements Searching {
  private readonly task: CountedTask;
  private relaxed: Relaxation | undefined;
  private readonly exact: Search | undefined;
  private readonly isTooLong: boolean;
  private quick: Search | undefined;
  private isQuick = false;

  constructor(task: CountedTask, isGreedy: boolean) {
    const steps = countedSteps(task);
    this.task = task;
    this.isTooLong = steps > MOST_STEPS.quick && steps < Infinity;
    if (isOneStepAway(task)) this.exact = new Search(dynamicsOf(task), BLIND, false);
    else if (!isGreedy && steps <= MOST_STEPS.cheapest) this.exact = new Search(dynamicsOf(task), this.bound(), false);
  }

  get work(): number {
    return (this.exact?.work ?? 0) + (this.quick?.work ?? 0);
  }

  release(): void {
    this.exact?.release();
    this.quick?.release();
  }

  run(mostWork: number): number {
    const { task, exact } = this;
    if (this.isTooLong) return FULL;
    if (exact && !this.isQuick) {
      const end = exact.run(Math.min(mostWork, MOST_STATES.cheapest));
      if (end !== FULL && (end !== PAUSED || exact.work < MOST_STATES.cheapest)) return end;
    }
    this.isQuick = true;
    const dynamics = dynamicsOf(task);
    this.quick ??= new Search(dynamics, new FlowGuide(task, flowsOf(task), dynamics, this.relaxation), true);
    const end = this.quick.run(Math.min(mostWork - (exact?.work ?? 0), MOST_STATES.quick));
    return end === PAUSED && this.quick.work >= MOST_STATES.quick ? FULL : end;
  }

  trace(number: number): number[] {
    return ((this.isQuick ? this.quick : this.exact) as Search).trace(number);
  }

  isCheapest(cost: number): boolean {
    return !this.isQuick || cost <= this.bound().estimate(dynamicsOf(this.task).start) * (1 + 1e-9);
  }

  private get relaxation(): Relaxation {
    return (this.relaxed ??= new Relaxation(withoutCounts(withoutVainCases(this.task))));
  }

  private bound(): FlowBound {
    return new FlowBound(flowsOf(this.task), dynamicsOf(this.task), this.relaxation);
  }
}
