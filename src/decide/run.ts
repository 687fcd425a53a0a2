import { blame } from './errors.ts';
import type { Mind } from './mind.ts';
import { isLedTo, type Place } from './outline.ts';
import {
  COASTING,
  endedOn,
  IN_HOOK,
  type Lane,
  moveTo,
  NONE,
  positionIn,
  type Step,
  SUCCEEDED,
  SUSPENDED,
  type Test,
} from './program.ts';
import type { Status } from './tree.ts';

export function runLane(lane: Lane, mind: Mind, dt: number): Status {
  if (mind.mode !== 0) return interpret(lane, mind, dt);
  if (lane.precompiled !== null) return lane.precompiled(mind, dt);
  return lane.slot === NONE ? runRoot(lane, mind, dt) : interpret(lane, mind, dt);
}

/** What `interpret` does for the root of a mind that thinks unwatched. That is most ticks, so it is kept lean. */
export function runRoot(lane: Lane, mind: Mind, dt: number): Status {
  const { agent } = mind;
  let step: Step | null = lane.steps[0];
  let last = NONE;
  let at = 0;
  try {
    do {
      const { test }: Step = step;
      if (test !== null) {
        if (test(agent, mind, step.args)) {
          at = step.onSuccess;
          step = step.afterSuccess;
        } else {
          at = step.onFailure;
          step = step.afterFailure;
        }
        continue;
      }
      const { tick }: Step = step;
      const running = mind.position;
      if (tick === null) {
        at = running < 0 && step.draw === null ? step.onSuccess : passOn(step, mind);
        step = at < 0 ? null : lane.steps[at];
        continue;
      }
      const isFree = running < 0 && step.available === null;
      if (isFree) step.start?.call(step.task, agent, mind, step.args);
      if (isFree || running === at || begin(step, mind)) {
        const status = tick.call(step.task, agent, dt, mind, step.args);
        if (status === 'running') {
          if (running === at) return status;
          if (mind.position >= 0) return keepRunning(step, mind);
          mind.position = at;
          return status;
        }
        if (status === 'success' || finish(step, mind, status)) {
          if (mind.position === at) mind.position = NONE;
          last = at;
          at = step.onSuccess;
          step = step.afterSuccess;
          continue;
        }
      }
      at = step.onFailure;
      step = step.afterFailure;
    } while (step !== null);
  } catch (error) {
    throw blame(error, lane.steps[at].place, mind);
  }
  if (at !== SUCCEEDED || mind.position >= 0) return conclude(lane, mind, at, last);
  mind.position = endedOn(last);
  return 'success';
}

/** Follows a lane's table, in any mode. */
function interpret(lane: Lane, mind: Mind, dt: number): Status {
  const { steps, slot } = lane;
  const { agent, mode } = mind;
  // The lanes inside tasks come here on every tick, so the usual mode is told apart once.
  const isPlain = mode === 0;
  let at = !isPlain && mode & COASTING ? positionIn(lane, mind) : 0;
  if (at < 0) return 'running';
  let last = NONE;
  try {
    do {
      const step = steps[at];
      const { test, tick, gate } = step;
      if (gate !== null) {
        if (!gate.opens(mind)) return 'running';
        at++;
        continue;
      }
      if (test !== null) {
        const held = isPlain ? test(agent, mind, step.args) : holds(step as Test, mind);
        at = held ? step.onSuccess : step.onFailure;
        continue;
      }
      const running = slot < 0 ? mind.position : mind.slots[slot] | 0;
      if (tick === null) {
        at = running < 0 && step.draw === null ? step.onSuccess : passOn(step, mind);
        continue;
      }
      if (running !== at && !begin(step, mind)) {
        at = step.onFailure;
        continue;
      }
      const status = tick.call(step.task, agent, dt, mind, step.args);
      if (!isPlain) mind.journal?.ran(step.place, status);
      if (status === 'running') return running === at ? status : keepRunning(step, mind);
      if (!isPlain && mode & COASTING) mind.mode &= ~COASTING;
      if ((status === 'success' && running !== at) || finish(step, mind, status)) {
        last = at;
        at = step.onSuccess;
      } else {
        at = step.onFailure;
      }
    } while (at >= 0);
  } catch (error) {
    throw blame(error, steps[at].place, mind);
  }
  return conclude(lane, mind, at, last);
}

/** Asks a condition, and tells the journal if there is one. */
export function holds(question: Test, mind: Mind): boolean {
  try {
    const { journal } = mind;
    return journal === null ? question.test(mind.agent, mind, question.args) : journal.ask(question, mind);
  } catch (error) {
    throw blame(error, question.place, mind);
  }
}

/** The step that follows one that does no work. */
export function passOn(step: Step, mind: Mind): number {
  const { resume, draw, place } = step;
  if (resume === null) return step.onSuccess;
  const running = positionIn(step.lane, mind);
  if (running >= place.first && running < place.end) {
    let child = resume.length - 1;
    while (resume[child] > running) child--;
    return resume[child];
  }
  if (draw === null) return step.onSuccess;
  const drawn = draw(mind);
  return drawn === NONE ? step.onFailure : resume[drawn];
}

/** Starts a task, unless it is not available. */
export function begin(step: Step, mind: Mind): boolean {
  const { available, start, lane } = step;
  if (available !== null && !available?.call(step.task, mind.agent, mind, step.args)) {
    mind.journal?.unavailable(step.place);
    return false;
  }
  if (step.claim !== 'inside' && (lane.owner !== null || positionIn(lane, mind) >= 0)) {
    makeWay(step, mind, step.claim === 'start', step.task?.isTrying?.(mind.agent));
  }
  start?.call(step.task, mind.agent, mind, step.args);
  return true;
}

export function keepRunning({ lane, index }: Step, mind: Mind): 'running' {
  const running = positionIn(lane, mind);
  if (running >= 0 && running !== index) haltLane(lane, mind);
  moveTo(lane, mind, index);
  return 'running';
}

/** Whether a task that is no longer running succeeded. */
export function finish(step: Step, mind: Mind, status: Status): boolean {
  if (positionIn(step.lane, mind) === step.index) moveTo(step.lane, mind, NONE);
  return status === 'success' || (status !== 'failure' && refuseStatus(step.place, status));
}

function refuseStatus({ path }: Place, status: unknown): never {
  throw new TypeError(`The action at ${path} returned ${String(status)}, not 'success', 'failure' or 'running'.`);
}

/** Leaves a lane by one of its exits. `last` is the latest task that succeeded on the way. */
export function conclude(lane: Lane, mind: Mind, exit: number, last: number): Status {
  if (exit === SUSPENDED) return 'running';
  if (positionIn(lane, mind) >= 0) haltLane(lane, mind);
  moveTo(lane, mind, exit === SUCCEEDED ? endedOn(last) : NONE);
  return exit === SUCCEEDED ? 'success' : 'failure';
}

export function haltLane(lane: Lane, mind: Mind): void {
  const running = positionIn(lane, mind);
  if (running < 0) return;
  moveTo(lane, mind, NONE);
  const step = lane.steps[running];
  mind.journal?.halted(step.place);
  try {
    step.halt?.call(step.task, mind.agent, mind, step.args);
  } catch (error) {
    throw blame(error, step.place, mind);
  }
}

/** Gives an entry or exit hook its one tick. */
export function runHook(lane: Lane, mind: Mind): void {
  const { mode } = mind;
  mind.mode = (mode | IN_HOOK) & ~COASTING;
  try {
    runLane(lane, mind, 0);
    haltLane(lane, mind);
    moveTo(lane, mind, NONE);
  } finally {
    mind.mode = mode;
  }
}

/**
 * Halts what a starting task takes over from, in its own lane and in those round it. `sure`: it is not only trying.
 * `isTrying`: it is, whatever led to it.
 */
export function makeWay(step: Step, mind: Mind, sure: boolean, isTrying = false): void {
  for (let starting: Step | null = step; starting !== null; starting = starting.lane.owner) {
    const { lane } = starting;
    const running = positionIn(lane, mind);
    if (running >= 0 && running !== starting.index && interrupts(starting.place, running, sure, isTrying))
      haltLane(lane, mind);
    if (lane.owner === null) return;
    lane.onClaim?.(mind);
    sure ||= starting.isLedTo;
  }
}

/**
 * Whether starting a task must halt the running one first. It need not when the running one may yet be reached in
 * this tick: further along the same `seq`, or after a plain function that is only being tried.
 */
function interrupts(starting: Place, running: number, sure: boolean, isTrying: boolean): boolean {
  if (running < starting.first) return true;
  let shared = starting;
  for (; shared.parent !== null && running >= shared.end; shared = shared.parent) sure ||= isLedTo(shared);
  return shared.node.type === 'sel' ? sure && !isTrying && !shared.node.haltsLate : shared.node.type !== 'seq';
}
