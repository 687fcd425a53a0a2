import { hash } from '../core/hash.ts';
import { blame } from './errors.ts';
import type { Mind } from './mind.ts';
import { type Lane, type Program, type Step } from './program.ts';
import { begin, conclude, finish, keepRunning, passOn } from './run.ts';
import type { ActionHooks, Args, Condition, Status, Tick } from './tree.ts';

/** Changes whenever generated code would have to, so that an older module falls back on the tables. */
const DIALECT = 1;

/** A mind, as generated code sees it. */
export type BareMind = Mind & { position: number; slots: number[] };

/** What a generated module's code for one lane works with. Steps go by number. It is not for code written by hand. */
export interface LaneKit {
  slot: number;
  tests: Condition<unknown>[];
  ticks: Tick<unknown>[];
  starts: ActionHooks<unknown>['start'][];
  args: Args[];
  /** For each step: whether, while nothing is running, to begin it is only to call its `start`. */
  free: boolean[];
  passOn(step: number, mind: Mind): number;
  begin(step: number, mind: Mind): boolean;
  keepRunning(step: number, mind: Mind): Status;
  finish(step: number, mind: Mind, status: Status): boolean;
  conclude(mind: Mind, exit: number, last: number): Status;
  blame(error: unknown, step: number, mind: Mind): Error;
}

/** A brain's lanes as code, each under the fingerprint of the table that it was written from. */
export type Precompiled = Record<string, (kit: LaneKit) => (mind: BareMind, dt: number) => Status>;

export function fingerprint({ root, steps }: Lane): string {
  const shape = (step: Step): unknown => [
    !step.test && !step.gate,
    !step.task,
    !step.draw,
    step.resume,
    step.onSuccess,
    step.onFailure,
    step.place.end,
  ];
  return hash([DIALECT, root.path, steps.map(shape)]);
}

export function attachPrecompiled({ lanes }: Program, precompiled: Precompiled): void {
  for (const lane of lanes) lane.precompiled = precompiled[fingerprint(lane)]?.(kitFor(lane)) ?? null;
}

function kitFor(lane: Lane): LaneKit {
  const { steps } = lane;
  return {
    slot: lane.slot,
    tests: steps.map(({ test, gate }) => test ?? ((_, mind) => gate?.opens(mind) ?? false)),
    ticks: steps.map(({ tick, task, claim }) => (claim === 'ifLedTo' ? tick : tick?.bind(task)) ?? (() => 'failure')),
    args: steps.map(({ args }) => args),
    starts: steps.map(({ start, task }) => start?.bind(task)),
    free: steps.map(({ available }) => !available && lane.owner === null),
    passOn: (step, mind) => passOn(steps[step], mind),
    begin: (step, mind) => begin(steps[step], mind),
    keepRunning: (step, mind) => keepRunning(steps[step], mind),
    finish: (step, mind, status) => finish(steps[step], mind, status),
    conclude: (mind, exit, last) => conclude(lane, mind, exit, last),
    blame: (error, step, mind) => blame(error, steps[step].place, mind),
  };
}
