import type { Compiler } from '../compile.ts';
import { childIn, machineAt, type PartOf, type Place } from '../outline.ts';
import type { Lane, Step, Test } from '../program.ts';
import type { Outcome } from '../tree.ts';
import type { Machine } from './machine.ts';
import { Timer } from './timers.ts';

export interface CompiledState {
  name: string;
  place: Place;
  index: number;
  machine: Machine;
  ends: Outcome | null;
  enter: Lane | null;
  body: Lane | null;
  exit: Lane | null;
  /** The machine that it runs, if that is all that it does. */
  inner: Machine | null;
  ways: Way[];
  /** Set on entering it. An outer machine's transition may have put one here. */
  timers: Timer[];
}

/** A transition, out of one state. */
export interface Way {
  place: Place;
  /** The state that it leaves, and any nested ones that must be current too. */
  from: CompiledState[];
  /** The state that it enters, and any nested ones to start in. Empty for a pop. */
  to: CompiledState[];
  push: boolean;
  when: Test | null;
  on: string | null;
  after: Timer | null;
  done: Outcome | true | null;
  /** It has none of those four. */
  atOnce: boolean;
}

export function compileStates(machine: Machine, step: Step, compiler: Compiler): CompiledState[] {
  const places = step.place.children.filter(({ role }) => role === 'state');
  if (places.length === 0) compiler.outline.report(step.place, `the machine at ${step.place.path} has no states.`);
  return places.map((place, index) => {
    const { name, ends = null } = place.node as PartOf<'state'>;
    const [enter, body, exit] = ['enter', 'do', 'exit'].map((role) => {
      const child = childIn(place, role);
      return child ? compiler.lane(child, step) : null;
    });
    const inner = compiler.machines.get(machineAt(body?.root) ?? place) ?? null;
    return { name, place, index, machine, ends, enter, body, exit, inner, ways: [], timers: [] };
  });
}

/** The states that a name such as `COMBAT.melee` passes through. Empty, with a report, when it is unknown. */
export function findStates(machine: Machine, name: string, place: Place, compiler: Compiler): CompiledState[] {
  const found: CompiledState[] = [];
  let within: Machine | null = machine;
  for (const part of Object.hasOwn(machine.byName, name) ? [name] : name.split('.')) {
    const state: CompiledState | undefined = compiler.outline.lookUp(within?.byName, part, 'a state', place);
    if (!state) return [];
    found.push(state);
    within = state.inner;
  }
  return found;
}

/** Adds a transition to each state that it leaves. */
export function compileTransition(machine: Machine, place: Place, compiler: Compiler): Way[] {
  const { from, to, push = false, pop = false, on = null, after, done = null } = place.node as PartOf<'transition'>;
  if (pop === (to !== undefined) || (pop && push)) {
    compiler.outline.report(place, 'a transition has either "to", with or without "push", or else "pop".');
  }
  const target = to === undefined ? [] : findStates(machine, to, place, compiler);
  const condition = childIn(place, 'if');
  const when = condition ? compiler.test(condition) : null;
  const timer = after === undefined ? null : new Timer(after, place, compiler);
  const atOnce = when === null && on === null && timer === null && done === null;
  const sources =
    from === '*'
      ? machine.states.filter((state) => state !== target[0]).map((state) => [state])
      : [from].flat().map((name) => findStates(machine, name, place, compiler));
  return sources.flatMap((source) => {
    if (source.length === 0) return [];
    const way = { place, from: source, to: target, push, when, on, after: timer, done, atOnce };
    source[0].ways.push(way);
    if (timer) source[source.length - 1].timers.push(timer);
    return [way];
  });
}
