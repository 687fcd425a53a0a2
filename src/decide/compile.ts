import type { BrainOptions } from './options.ts';
import { childIn, Outline, type PartOf, type Place } from './outline.ts';
import { attachPrecompiled } from './precompiled.ts';
import {
  type Claim,
  FAILED,
  type Lane,
  NO_ARGS,
  NONE,
  type Program,
  type Slot,
  Step,
  SUCCEEDED,
  SUSPENDED,
  type Task,
  type Test,
} from './program.ts';
import { Body } from './tasks/body.ts';
import { controlTask } from './tasks/control.ts';
import { Gate, type Guard, guardTask } from './tasks/guard.ts';
import { loopTask } from './tasks/loop.ts';
import { Machine } from './tasks/machine.ts';
import { parallelTask } from './tasks/parallel.ts';
import { weightedDraw } from './tasks/pick.ts';
import { cooldownTask, timeoutTask, waitTask } from './tasks/timers.ts';
import { Utility } from './tasks/utility.ts';
import type { Amount, Condition, ConditionNode, Outcome, TreeNode } from './tree.ts';

/** Faults, also those in branches that would never run, are left in the program's outline. */
export function compile(tree: TreeNode, options: BrainOptions<unknown>): Program {
  const compiler = new Compiler(new Outline(tree, options), options);
  const { outline, body, lanes, slots } = compiler;
  const root = compiler.lane(outline.root, null);
  const { clock, timers, draws } = compiler;
  const bare = clock === NONE && body === null;
  const program: Program = {
    tree,
    options,
    outline,
    root,
    lanes,
    slots,
    // It starts out holding fractions, so that an engine lays out every mind's slots alike from the first tick.
    blank: slots.map(() => 0.5).fill(NONE),
    clock,
    timers,
    body,
    bare,
    direct: null,
    draws,
  };
  if (options.precompiled) attachPrecompiled(program, options.precompiled);
  if (bare) program.direct = root.precompiled;
  return program;
}

/** A step whose exit is not known until the rest of its parent has been laid out. */
type Exit = [Step, 'onSuccess' | 'onFailure'];
type Exits = Record<Outcome, Exit[]>;

function join(exits: Exit[], target: number): void {
  for (const [step, side] of exits) step[side] = target;
}

function exitsOf(step: Step): Exits {
  return { success: [[step, 'onSuccess']], failure: [[step, 'onFailure']] };
}

function merge(a: Exits, b: Exits): Exits {
  return { success: a.success.concat(b.success), failure: a.failure.concat(b.failure) };
}

/** Lays places out as steps. Each kind of task asks it for the lanes, slots and leaves that it needs. */
export class Compiler {
  readonly outline: Outline;
  readonly options: BrainOptions<unknown>;
  readonly lanes: Lane[] = [];
  readonly slots: Slot[] = [];
  readonly machines = new Map<Place, Machine>();
  readonly timers: number[] = [];
  clock = NONE;
  draws = false;
  /** The guards round the place that is being laid out, outermost first. */
  private guards: readonly Guard[] = [];
  readonly body: Body | null = null;

  constructor(outline: Outline, options: BrainOptions<unknown>) {
    this.outline = outline;
    this.options = options;
    if (outline.body.length > 0) this.body = new Body(this);
  }

  lane(root: Place, owner: Step | null): Lane {
    const slot = root.parent === null ? NONE : this.slots.push({ name: '', values: null }) - 1;
    const lane: Lane = { root, steps: [], slot, owner, onClaim: null, precompiled: null };
    this.lanes.push(lane);
    owner?.lanes.push(lane);
    const { success, failure } = this.layOut(root, lane);
    join(success, SUCCEEDED);
    join(failure, FAILED);
    for (const step of lane.steps) {
      step.afterSuccess = lane.steps[step.onSuccess] ?? null;
      step.afterFailure = lane.steps[step.onFailure] ?? null;
    }
    return lane;
  }

  slot(what: string, { path }: Place, values: string[] | null = null): number {
    return this.slots.push({ name: `${what}:${path}`, values }) - 1;
  }

  /** Makes each mind keep its time. */
  needClock(): void {
    if (this.clock === NONE) this.clock = this.slots.push({ name: 'time', values: null }) - 1;
  }

  /** Reports an amount that is neither a function nor a number from 0 up. */
  checkAmount(amount: Amount<unknown>, what: string, place: Place): void {
    if (typeof amount === 'function') this.draws = true;
    else if (typeof amount !== 'number' || !(amount >= 0))
      this.outline.report(place, `${what} at ${place.path} must be a number from 0 up, not ${String(amount)}.`);
  }

  test(place: Place): Test {
    const { name, test, hears, args = NO_ARGS } = place.node as ConditionNode;
    const own: Condition<unknown> | undefined =
      hears === undefined ? test : (_, mind) => mind.heard(hears) !== undefined;
    const found = own ?? this.outline.lookUp(this.options.conditions, name, 'a condition', place);
    return { place, test: found ?? (() => false), args };
  }

  private layOut(place: Place, lane: Lane): Exits {
    place.first = lane.steps.length;
    const exits = this.layOutNode(place, lane);
    place.end = lane.steps.length;
    return exits;
  }

  private layOutNode(place: Place, lane: Lane): Exits {
    const { node, children } = place;
    switch (node.type) {
      case 'sel':
      case 'tries':
        return this.list(place, lane, 'failure', 'success');
      case 'seq':
      case 'steps':
        return this.list(place, lane, 'success', 'failure');
      case 'pick':
        return this.pick(node, place, lane);
      case 'branch':
        return this.branch(place, lane);
      case 'while':
      case 'until':
        return this.guard(node, place, lane);
      case 'subtree':
        return this.layOut(children[0], lane);
      case 'invert':
      case 'succeed':
      case 'fail': {
        const { success, failure } = this.layOut(children[0], lane);
        if (node.type === 'invert') return { success: failure, failure: success };
        const both = success.concat(failure);
        return node.type === 'succeed' ? { success: both, failure: [] } : { success: [], failure: both };
      }
      default: {
        const step = this.gatedStep(place, lane);
        if (node.type === 'con') Object.assign(step, this.test(place));
        else this.assign(step, ...this.task(step));
        return exitsOf(step);
      }
    }
  }

  private gatedStep(place: Place, lane: Lane): Step {
    if (this.guards.length > 0) {
      const step = new Step(lane, place);
      const gate = new Gate(this.guards, place.node.type === 'act' || place.node.type === 'ask');
      Object.assign(step, { gate, onSuccess: step.index + 1, onFailure: SUSPENDED });
    }
    return new Step(lane, place);
  }

  private list(place: Place, lane: Lane, onward: Outcome, out: Outcome): Exits {
    const firsts: number[] = [];
    const exits: Exits = { success: [], failure: [] };
    const resumes = place.node.type === 'steps' || place.node.type === 'tries';
    if (resumes || place.children.length === 0) {
      const step = new Step(lane, place);
      if (place.children.length > 0) step.resume = firsts;
      exits[onward] = exitsOf(step).success;
    }
    for (const child of place.children) {
      join(exits[onward], lane.steps.length);
      firsts.push(lane.steps.length);
      const own = this.layOut(child, lane);
      exits[onward] = own[onward];
      for (const exit of own[out]) exits[out].push(exit);
    }
    return exits;
  }

  private pick({ weights }: PartOf<'pick'>, place: Place, lane: Lane): Exits {
    const step = new Step(lane, place);
    const firsts: number[] = (step.resume = []);
    for (const weight of weights) this.checkAmount(weight, 'a weight', place);
    step.draw = weightedDraw(weights, place);
    this.draws = true;
    const own = place.children.map((child) => (firsts.push(lane.steps.length), this.layOut(child, lane)));
    const failure = own.flatMap((exits) => exits.failure).concat(exitsOf(step).failure);
    return { success: own.flatMap((exits) => exits.success), failure };
  }

  private branch({ children: [condition, yes, no] }: Place, lane: Lane): Exits {
    const test = this.layOut(condition, lane);
    join(test.success, lane.steps.length);
    const afterYes = this.layOut(yes, lane);
    join(test.failure, lane.steps.length);
    return merge(afterYes, this.layOut(no, lane));
  }

  private guard({ type, ends }: PartOf<'while' | 'until'>, place: Place, lane: Lane): Exits {
    const [condition, child] = place.children;
    const test = this.layOut(condition, lane);
    const [keep, stop] = type === 'while' ? [test.success, test.failure] : [test.failure, test.success];
    join(keep, lane.steps.length);
    const guard = { question: this.test(condition), wants: type === 'while', slot: this.slot('guard', place) };
    const step = new Step(lane, place);
    const outer = this.guards;
    this.guards = [...outer, guard];
    this.assign(step, guardTask(guard, this.lane(child, step), ends), 'inside');
    this.guards = outer;
    return merge(exitsOf(step), { success: [], failure: [], [ends]: stop });
  }

  private assign(step: Step, task: Task, claim: Claim): void {
    const { tick, available = null, start = null, halt = null } = task;
    Object.assign(step, { task, tick, available, start, halt, claim });
  }

  private task(step: Step): [Task, Claim] {
    const { place } = step;
    const { node } = place;
    const inner = (): Lane => this.lane(childIn(place, 'do') ?? place, step);
    switch (node.type) {
      case 'act':
        return this.action(node, step);
      case 'ask':
        return [Body.request(node.name, step, this), 'inside'];
      case 'wait':
        return [waitTask(node, place, this), 'start'];
      case 'timeout':
        return [timeoutTask(node, inner(), place, this), 'inside'];
      case 'cooldown':
        return [cooldownTask(node, inner(), place, this), 'inside'];
      case 'repeat':
      case 'retry':
        return [loopTask(node, inner(), place, this), 'inside'];
      case 'parallel':
        return [parallelTask(node, step, this), 'inside'];
      case 'control':
        return [controlTask(node, step, this), 'inside'];
      case 'machine':
        return [new Machine(node, step, this), 'start'];
      case 'utility':
        return [new Utility(node, step, this), 'inside'];
      default:
        throw new TypeError(`"${node.type}" at ${place.path} is not a kind of node.`);
    }
  }

  private action({ name, action: own, args = NO_ARGS }: PartOf<'act'>, step: Step): [Task, Claim] {
    const { place } = step;
    const action = own ?? this.outline.lookUp(this.options.actions, name, 'an action', place) ?? (() => 'failure');
    step.args = args;
    if (typeof action === 'function')
      return [{ tick: action, isTrying: (action as Partial<Task>).isTrying }, 'ifLedTo'];
    if (typeof action.tick !== 'function') this.outline.report(place, `the action at ${place.path} has no "tick".`);
    return [action, 'start'];
  }
}
