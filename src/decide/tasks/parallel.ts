import type { Compiler } from '../compile.ts';
import type { Mind } from '../mind.ts';
import type { PartOf } from '../outline.ts';
import { NONE, type Step, type Task } from '../program.ts';
import { haltLane, runLane } from '../run.ts';

const ENDINGS = ['success', 'failure'];

/** It ends as soon as its outcome is certain, so the children after the one that settles it get no tick. */
export function parallelTask({ successes, failures }: PartOf<'parallel'>, step: Step, compiler: Compiler): Task {
  const { children } = step.place;
  const lanes = children.map((child) => compiler.lane(child, step));
  const endings = children.map((child) => compiler.slot('ended', child, ENDINGS));
  const fatal = Math.min(failures, lanes.length - successes + 1);
  const stop = (_: unknown, mind: Mind): void => {
    for (let index = 0; index < lanes.length; index++) haltLane(lanes[index], mind);
  };
  return {
    start(_, { slots }) {
      for (let index = 0; index < endings.length; index++) slots[endings[index]] = NONE;
    },
    tick(agent, dt, mind) {
      let won = 0;
      let lost = 0;
      for (let index = 0; index < endings.length; index++) {
        const ending = mind.slots[endings[index]];
        if (ending === 0) won++;
        else if (ending === 1) lost++;
      }
      for (let index = 0; index < lanes.length && won < successes && lost < fatal; index++) {
        if (mind.slots[endings[index]] !== NONE) continue;
        const own = runLane(lanes[index], mind, dt);
        if (own === 'running') continue;
        mind.slots[endings[index]] = own === 'success' ? 0 : 1;
        if (own === 'success') won++;
        else lost++;
      }
      if (won < successes && lost < fatal) return 'running';
      stop(agent, mind);
      return won >= successes ? 'success' : 'failure';
    },
    halt: stop,
  };
}
