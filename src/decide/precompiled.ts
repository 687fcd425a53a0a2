import { hash } from '../core/hash.ts';
import { blame } from './errors.ts';
import type { Mind } from './mind.ts';
import { type Lane, positionIn, type Program, type Step } from './program.ts';
import { begin, conclude, finish, keepRunning, passOn } from './run.ts';
import type { Args, Condition, Status, Tick } from './tree.ts';

/** Changes whenever generated code would have to, so that an older module falls back on the tables. */
const DIALECT = 1;

/** What a generated module's code for one lane works with. Steps go by number. It is not for code written by hand. */
export interface LaneKit {
  tests: Condition<unknown>[];
  ticks: Tick<unknown>[];
  args: Args[];
  /** For each step: whether starting it is no work while nothing is running. */
  plain: boolean[];
  position(mind: Mind): number;
  passOn(step: number, mind: Mind): number;
  begin(step: number, mind: Mind): boolean;
  keepRunning(step: number, mind: Mind): Status;
  finish(step: number, mind: Mind, status: Status): boolean;
  conclude(mind: Mind, exit: number, last: number): Status;
  blame(error: unknown, step: number, mind: Mind): Error;
}

/** A brain's lanes as code, each under the fingerprint of the table that it was written from. */
export type Precompiled = Record<string, (kit: LaneKit) => (mind: Mind, dt: number) => Status>;

export function fingerprint({ root, steps }: Lane): string {
  const shape = (step: Step): unknown => [
    !step.test,
    !step.task,
    !step.draw,
    step.resume,
    step.onSuccess,
    step.onFailure,
  ];
  return hash([DIALECT, root.path, steps.map(shape)]);
}

export function attachPrecompiled({ lanes }: Program, precompiled: Precompiled): void {
  for (const lane of lanes) lane.precompiled = precompiled[fingerprint(lane)]?.(kitFor(lane)) ?? null;
}

function kitFor(lane: Lane): LaneKit {
  const { steps } = lane;
  return {
    tests: steps.map(({ test }) => test ?? (() => false)),
    ticks: steps.map(({ tick, task, claim }) => (claim === 'ifLedTo' ? tick : tick?.bind(task)) ?? (() => 'failure')),
    args: steps.map(({ args }) => args),
    plain: steps.map(({ available, start }) => !available && !start && lane.owner === null),
    position: (mind) => positionIn(lane, mind),
    passOn: (step, mind) => passOn(steps[step], mind),
    begin: (step, mind) => begin(steps[step], mind),
    keepRunning: (step, mind) => keepRunning(steps[step], mind),
    finish: (step, mind, status) => finish(steps[step], mind, status),
    conclude: (mind, exit, last) => conclude(lane, mind, exit, last),
    blame: (error, step, mind) => blame(error, steps[step].place, mind),
  };
}
