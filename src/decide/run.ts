import type { Status } from './nodes.ts';
import { type Lane, NONE, type Place, type Step, SUCCEEDED } from './program.ts';

export function runLane<Agent>(lane: Lane<Agent>, agent: Agent, dt: number, slots: number[]): Status {
  const { steps } = lane;
  let at = 0;
  let last = NONE;
  // Whether the way here passed a condition or an action, rather than only failures.
  let vouchedFor = false;
  while (at >= 0) {
    const step = steps[at];
    const { test, task } = step;
    if (test !== null) {
      vouchedFor = test(agent);
    } else if (task === null) {
      at = passOn(step, slots[lane.running]);
      continue;
    } else if (slots[lane.running] !== at && task.available !== null && !task.available(agent)) {
      vouchedFor = false;
    } else {
      const running = slots[lane.running];
      if (running !== at) {
        if (running !== NONE && interrupts(step.place, running, task.plain && !vouchedFor)) {
          haltLane(lane, agent, slots);
        }
        task.start?.(agent, slots);
      }
      const status = task.tick(agent, dt, slots);
      if (status === 'running') {
        if (running !== at) haltLane(lane, agent, slots);
        slots[lane.running] = slots[lane.last] = at;
        return status;
      }
      if (status !== 'success' && status !== 'failure') {
        throw new TypeError(
          `The action at ${step.place.path} returned ${String(status)}, not 'success', 'failure' or 'running'.`,
        );
      }
      if (running === at) slots[lane.running] = NONE;
      vouchedFor = status === 'success';
      if (vouchedFor) last = at;
    }
    at = vouchedFor ? step.onSuccess : step.onFailure;
  }
  haltLane(lane, agent, slots);
  slots[lane.last] = at === SUCCEEDED ? last : NONE;
  return at === SUCCEEDED ? 'success' : 'failure';
}

export function haltLane<Agent>(lane: Lane<Agent>, agent: Agent, slots: number[]): void {
  const running = slots[lane.running];
  if (running === NONE) return;
  slots[lane.running] = slots[lane.last] = NONE;
  lane.steps[running].task?.halt?.(agent, slots);
}

/** The step that follows one that does no work: a `steps` node goes on at the child that holds the running step. */
function passOn<Agent>({ resume, onSuccess, place }: Step<Agent>, running: number): number {
  if (resume === null || running < place.first || running >= place.end) return onSuccess;
  let child = resume.length - 1;
  while (resume[child] > running) child--;
  return resume[child];
}

/**
 * Whether starting a task must halt the running one first. It need not when the running one may yet be reached in
 * this tick: further along the same `seq`, or after a plain function that is only being tried.
 */
function interrupts<Agent>(starting: Place<Agent>, running: number, onlyTrying: boolean): boolean {
  if (running < starting.first) return true;
  let shared = starting;
  while (shared.parent !== null && running >= shared.end) shared = shared.parent;
  return shared.node.type === 'sel' ? !onlyTrying : shared.node.type !== 'seq';
}
