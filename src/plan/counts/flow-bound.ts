import { LandmarkCut } from '../search/landmark-cut.ts';
import type { Heuristic, Relaxation } from '../search/relaxation.ts';
import type { CountDynamics } from './count-dynamics.ts';
import type { Flows } from './flows.ts';

/** What the counts must cost, and then LM-cut on what that leaves of each operator's cost. It never overestimates. */
export class FlowBound implements Heuristic {
  private readonly flows: Flows;
  private readonly dynamics: CountDynamics;
  private readonly landmarks: LandmarkCut;
  private readonly reduced: Float64Array;

  constructor(flows: Flows, dynamics: CountDynamics, relaxation: Relaxation) {
    this.flows = flows;
    this.dynamics = dynamics;
    this.landmarks = new LandmarkCut(relaxation, dynamics.costs);
    this.reduced = new Float64Array(flows.columns.length);
  }

  estimate(state: Int32Array): number {
    const { flows, reduced, landmarks } = this;
    const { columns } = flows;
    flows.begin(state, this.dynamics.amountsOf(state));
    const cost = flows.solve();
    if (cost === Infinity) return cost;
    flows.simplex.readReducedCosts(reduced);
    for (const { operator } of columns) landmarks.costs[operator] = Infinity;
    columns.forEach(({ operator, form }, index) => {
      if (form !== 'ray') landmarks.costs[operator] = Math.min(landmarks.costs[operator], reduced[index]);
    });
    return cost + landmarks.estimate(state);
  }

  progress(operator: number): number {
    return this.dynamics.costs[operator] - this.landmarks.costs[operator] + this.landmarks.progress(operator);
  }
}
