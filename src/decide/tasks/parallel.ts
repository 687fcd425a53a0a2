import type { Compiler } from '../compile.ts';
import type { Mind } from '../mind.ts';
import type { PartOf } from '../outline.ts';
import { NONE, type Step, type Task } from '../program.ts';
import { haltLane, runLane } from '../run.ts';
import type { Status } from '../tree.ts';

const ENDINGS = ['success', 'failure'];

/** It ends as soon as its outcome is certain, so the children after the one that settles it get no tick. */
export function parallelTask({ successes, failures }: PartOf<'parallel'>, step: Step, compiler: Compiler): Task {
  const { children } = step.place;
  const lanes = children.map((child) => compiler.lane(child, step));
  const endings = children.map((child) => compiler.slot('ended', child, ENDINGS));
  const fatal = Math.min(failures, lanes.length - successes + 1);
  const verdict = ({ slots }: Mind): Status => {
    let won = 0;
    let lost = 0;
    for (let index = 0; index < endings.length; index++) {
      if (slots[endings[index]] === 0) won++;
      else if (slots[endings[index]] === 1) lost++;
    }
    return won >= successes ? 'success' : lost >= fatal ? 'failure' : 'running';
  };
  const stop = (_: unknown, mind: Mind): void => {
    for (let index = 0; index < lanes.length; index++) haltLane(lanes[index], mind);
  };
  return {
    start(_, { slots }) {
      for (let index = 0; index < endings.length; index++) slots[endings[index]] = NONE;
    },
    tick(agent, dt, mind) {
      let status = verdict(mind);
      for (let index = 0; index < lanes.length && status === 'running'; index++) {
        if (mind.slots[endings[index]] !== NONE) continue;
        const own = runLane(lanes[index], mind, dt);
        if (own === 'running') continue;
        mind.slots[endings[index]] = ENDINGS.indexOf(own);
        status = verdict(mind);
      }
      if (status !== 'running') stop(agent, mind);
      return status;
    },
    halt: stop,
  };
}
