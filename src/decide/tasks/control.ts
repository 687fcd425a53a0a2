import type { Compiler } from '../compile.ts';
import type { Mind } from '../mind.ts';
import type { PartOf } from '../outline.ts';
import { NO_ARGS, NONE, type Step, type Task } from '../program.ts';
import { haltLane, runHook, runLane } from '../run.ts';

/** A game's own composite or decorator. */
export function controlTask(
  { name, control, args = NO_ARGS }: PartOf<'control'>,
  step: Step,
  compiler: Compiler,
): Task {
  const { place } = step;
  const lanes = place.children.map((child) => compiler.lane(child, step));
  const build = control ?? compiler.outline.lookUp(compiler.options.controls, name, 'a control', place);
  if (!build) return { tick: () => 'failure' };
  // It may read the time, or draw random numbers.
  compiler.needClock();
  compiler.draws = true;
  step.args = args;
  const hooks = build({
    args,
    children: lanes.map((lane) => ({
      tick: (mind, dt) => runLane(lane, mind, dt),
      once: (mind) => runHook(lane, mind),
      halt: (mind) => haltLane(lane, mind),
    })),
    cell(cellName) {
      const slot = compiler.slot(`cell ${cellName}`, place);
      // A blank slot reads as 0, so 0 and NONE trade places.
      const trade = (value: number): number => (value === NONE ? 0 : value === 0 ? NONE : value);
      return { get: ({ slots }) => trade(slots[slot]), set: ({ slots }, value) => void (slots[slot] = trade(value)) };
    },
  });
  const haltChildren = (mind: Mind): void => {
    for (let index = 0; index < lanes.length; index++) haltLane(lanes[index], mind);
  };
  return {
    available: hooks.available?.bind(hooks),
    start: hooks.start?.bind(hooks),
    tick(agent, dt, mind) {
      const status = hooks.tick(agent, dt, mind, args);
      if (status !== 'running') haltChildren(mind);
      return status;
    },
    halt(agent, mind) {
      haltChildren(mind);
      hooks.halt?.(agent, mind, args);
    },
  };
}
