import type { Action, Condition, Outcome } from './nodes.ts';
import { type Lane, NONE, type Task } from './program.ts';
import { haltLane, runLane } from './run.ts';

export function actionTask<Agent>(action: Action<Agent>): Task<Agent> {
  const plain = typeof action === 'function';
  const hooks = plain ? { tick: action } : action;
  return {
    available: hooks.available?.bind(hooks) ?? null,
    start: hooks.start ? (agent) => hooks.start?.(agent) : null,
    tick: (agent, dt) => hooks.tick(agent, dt),
    halt: hooks.halt ? (agent) => hooks.halt?.(agent) : null,
    plain,
    inner: () => null,
  };
}

/** Ticks of 0.1 s must add up to 2 s. */
const ROUNDING = 1e-9;

/** `timeLeft` is a slot. */
export function timeoutTask<Agent>(
  lane: Lane<Agent>,
  seconds: (agent: Agent) => number,
  timeLeft: number,
  ends: Outcome,
): Task<Agent> {
  return {
    available: null,
    start(agent, slots) {
      slots[timeLeft] = seconds(agent);
    },
    tick(agent, dt, slots) {
      if (slots[timeLeft] <= ROUNDING) {
        haltLane(lane, agent, slots);
        return ends;
      }
      slots[timeLeft] -= dt;
      return runLane(lane, agent, dt, slots);
    },
    halt: (agent, slots) => haltLane(lane, agent, slots),
    plain: false,
    inner: () => ({ lane }),
  };
}

export function repeatTask<Agent>(lane: Lane<Agent>): Task<Agent> {
  return {
    available: null,
    start: null,
    tick: (agent, dt, slots) => (runLane(lane, agent, dt, slots) === 'failure' ? 'failure' : 'running'),
    halt: (agent, slots) => haltLane(lane, agent, slots),
    plain: false,
    inner: () => ({ lane }),
  };
}

export interface Machine<Agent> {
  states: { name: string; body: Lane<Agent> | Outcome }[];
  transitions: { from: number; to: number; when: string; test: Condition<Agent> }[];
  initial: number;
  /** The slot that holds the current state. */
  current: number;
  /** The slot that holds the transition that led to it. */
  entered: number;
  onTransition?(agent: Agent, from: string, to: string): void;
}

export function machineTask<Agent>(machine: Machine<Agent>): Task<Agent> {
  const { states, transitions, initial, current, entered } = machine;
  const exits = states.map((_, state) => transitions.filter(({ from }) => from === state));
  const haltState = (agent: Agent, slots: number[]): void => {
    const { body } = states[slots[current]];
    if (typeof body !== 'string') haltLane(body, agent, slots);
  };
  return {
    available: null,
    start(_, slots) {
      slots[current] = initial;
      slots[entered] = NONE;
    },
    tick(agent, dt, slots) {
      // A save made before a state was renamed comes back with none.
      if (slots[current] === NONE) slots[current] = initial;
      for (const exit of exits[slots[current]]) {
        if (!exit.test(agent)) continue;
        haltState(agent, slots);
        slots[current] = exit.to;
        slots[entered] = transitions.indexOf(exit);
        machine.onTransition?.(agent, states[exit.from].name, states[exit.to].name);
        break;
      }
      const { body } = states[slots[current]];
      if (typeof body === 'string') return body;
      runLane(body, agent, dt, slots);
      return 'running';
    },
    halt(agent, slots) {
      if (slots[current] !== NONE) haltState(agent, slots);
    },
    plain: false,
    inner(slots) {
      const { name, body } = states[slots[current] === NONE ? initial : slots[current]];
      const way = slots[entered] === NONE ? undefined : transitions[slots[entered]];
      return {
        lane: typeof body === 'string' ? null : body,
        state: name,
        entered: way && { from: states[way.from].name, when: way.when },
      };
    },
  };
}
