import type { Compiler } from '../compile.ts';
import type { Mind } from '../mind.ts';
import type { Place } from '../outline.ts';
import { COASTING, type Lane, moveTo, NONE, type Step, type Task } from '../program.ts';
import { haltLane, holds, runHook, runLane } from '../run.ts';
import type { MachineNode, Status } from '../tree.ts';
import { type CompiledState, compileStates, compileTransition, findStates, type Way } from './states.ts';

const ENDINGS = ['success', 'failure'];
const DEEPEST_STACK = 100;
const NO_STACK: readonly string[] = [];
/** In one chain, a machine may enter this many more states than it has. */
const SPARE_ENTRIES = 32;

/**
 * A tick takes a transition for each message that has one, or else the first whose condition, delay or ending is met.
 * A state may be left as it is entered: by a transition with no trigger, or on a message that its entry sends itself.
 */
export class Machine implements Task {
  readonly states: CompiledState[];
  readonly byName: Record<string, CompiledState>;
  readonly initial: CompiledState;
  private readonly ways: Way[];
  private readonly history: boolean;
  /** Slots: the current state; the one to start in; the way that led here; how the state's tree last ended. */
  private readonly current: number;
  private readonly resume: number;
  private readonly entered: number;
  private readonly ended: number;
  private readonly stackNote: string;

  constructor(node: MachineNode, step: Step, compiler: Compiler) {
    const { place } = step;
    this.states = compileStates(this, step, compiler);
    this.byName = Object.fromEntries(this.states.map((state) => [state.name, state]));
    const transitions = place.children.slice(this.states.length);
    this.ways = transitions.flatMap((transition) => compileTransition(this, transition, compiler));
    this.initial = (node.initial === undefined ? this.states : findStates(this, node.initial, place, compiler))[0];
    this.history = node.history ?? false;
    const names = this.states.map(({ name }) => name);
    this.current = compiler.slot('state', place, names);
    this.resume = compiler.slot('resume', place, names);
    const ways = this.ways.map((way) => `${way.place.role}, from ${way.from[0].name}`);
    this.entered = compiler.slot('entered', place, ways);
    this.ended = compiler.slot('done', place, ENDINGS);
    this.stackNote = `stack:${place.path}`;
    compiler.machines.set(place, this);
  }

  stateOf(mind: Mind): CompiledState | null {
    const index = mind.slots[this.current];
    return index === NONE ? null : this.states[index];
  }

  /** The transition that led to the current state. */
  wayIn(mind: Mind): { from: string; transition: Place } | null {
    const way = this.ways[mind.slots[this.entered]];
    return way ? { from: way.from[0].name, transition: way.place } : null;
  }

  currentLane(mind: Mind): Lane | null {
    return this.stateOf(mind)?.body ?? null;
  }

  start(_: unknown, mind: Mind): void {
    mind.slots[this.current] = NONE;
  }

  tick(_: unknown, dt: number, mind: Mind): Status {
    const { slots } = mind;
    // A save made before its state was renamed comes back with none, as a machine that has just started does.
    const fresh = slots[this.current] === NONE;
    if (fresh) {
      const first = slots[this.resume] === NONE ? this.initial : this.states[slots[this.resume]];
      slots[this.resume] = slots[this.entered] = NONE;
      this.follow(this.enter(first, mind), mind);
    }
    if (!(mind.mode & COASTING) && !this.hear(mind, fresh)) this.follow(this.firstOpen(null, false, mind), mind);

    const state = this.states[slots[this.current]];
    mind.journal?.inState(this, state.place, mind);
    if (state.ends !== null) {
      mind.forget(this.stackNote);
      return state.ends;
    }
    const coasting = mind.mode & COASTING;
    const status = state.body ? runLane(state.body, mind, dt) : 'running';
    if (status !== 'running' || !coasting) slots[this.ended] = ENDINGS.indexOf(status);
    return 'running';
  }

  halt(_: unknown, mind: Mind): void {
    const state = this.stateOf(mind);
    if (!state) return;
    mind.slots[this.current] = NONE;
    if (this.history) mind.slots[this.resume] = state.index;
    else mind.forget(this.stackNote);
    this.leave(state, mind);
  }

  /** Whether any message moved it. One that has just started ignores those that a machine has acted on already. */
  private hear(mind: Mind, fresh: boolean): boolean {
    const letters = mind.extras?.mail?.heard;
    let moved = false;
    for (let index = 0; letters && index < letters.length; index++) {
      const letter = letters[index];
      const way = fresh && letter.taken ? null : this.firstOpen(letter.message.name, false, mind);
      if (!way) continue;
      moved = letter.taken = true;
      this.follow(way, mind);
    }
    return moved;
  }

  private firstOpen(message: string | null, onlyAtOnce: boolean, mind: Mind): Way | null {
    const { ways, ends } = this.states[mind.slots[this.current]];
    for (let index = 0; ends === null && index < ways.length; index++) {
      const way = ways[index];
      if (way.on === message && (way.atOnce || !onlyAtOnce) && this.isOpen(way, mind)) return way;
    }
    return null;
  }

  private isOpen({ from, to, done, after, when }: Way, mind: Mind): boolean {
    for (let depth = 1; depth < from.length; depth++)
      if (from[depth].machine.stateOf(mind) !== from[depth]) return false;
    if (to.length === 0 && this.stack(mind).length === 0) return false;
    if (done !== null) {
      const ended = mind.slots[from[from.length - 1].machine.ended];
      if (ended === NONE || (done !== true && ENDINGS[ended] !== done)) return false;
    }
    // A transition may be newer than the save.
    if (after && !after.isSet(mind)) after.set(mind);
    return (after === null || after.isDue(mind)) && (when === null || holds(when, mind));
  }

  /** Takes a way, and any that entering its state leads on to. */
  private follow(first: Way | null, mind: Mind): void {
    const most = this.states.length + SPARE_ENTRIES;
    let lastVisits: string[] | undefined;
    for (let way = first, count = 0; way !== null; count++) {
      const from = way.from[0];
      if (count > most && lastVisits?.includes(from.name)) {
        const cycle = [...lastVisits.slice(lastVisits.indexOf(from.name)), from.name];
        throw new RangeError(
          `These states leave for each other as they are entered, without end: ${cycle.join(', ')}.`,
        );
      }
      if (count > most) (lastVisits ??= []).push(from.name);
      const to = this.destination(way, mind);
      mind.journal?.took(way.place);
      mind.slots[this.current] = NONE;
      this.leave(from, mind);
      for (let depth = 1; depth < way.to.length; depth++)
        mind.slots[way.to[depth].machine.resume] = way.to[depth].index;
      mind.slots[this.entered] = this.ways.indexOf(way);
      mind.program.options.onTransition?.(mind.agent, from.name, to.name);
      way = this.enter(to, mind);
    }
  }

  private destination({ from, to, push }: Way, mind: Mind): CompiledState {
    if (to.length > 0 && !push) return to[0];
    const stack = this.stack(mind);
    if (push && stack.length >= DEEPEST_STACK) {
      throw new RangeError(`${DEEPEST_STACK} states are pushed and not popped, most lately ${from[0].name}.`);
    }
    mind.note(this.stackNote, push ? [...stack, from[0].name] : stack.slice(0, -1));
    const top = stack[stack.length - 1];
    return push ? to[0] : Object.hasOwn(this.byName, top) ? this.byName[top] : this.initial;
  }

  private stack(mind: Mind): readonly string[] {
    return (mind.recall(this.stackNote) as string[] | undefined) ?? NO_STACK;
  }

  /** Gives the way by which the state is left at once, if any. */
  private enter(state: CompiledState, mind: Mind): Way | null {
    mind.slots[this.current] = state.index;
    mind.slots[this.ended] = NONE;
    mind.journal?.took(state.place);
    for (let index = 0; index < state.timers.length; index++) state.timers[index].set(mind);
    const posted = mind.extras?.mail?.waiting.length ?? 0;
    if (state.enter) runHook(state.enter, mind);
    const letters = mind.extras?.mail?.waiting;
    for (let index = posted; letters && index < letters.length; index++) {
      const way = letters[index].delay > 0 ? null : this.firstOpen(letters[index].message.name, false, mind);
      if (!way) continue;
      letters.splice(index, 1);
      return way;
    }
    return this.firstOpen(null, true, mind);
  }

  private leave({ body, exit }: CompiledState, mind: Mind): void {
    if (body) {
      haltLane(body, mind);
      moveTo(body, mind, NONE);
    }
    if (exit) runHook(exit, mind);
  }
}
