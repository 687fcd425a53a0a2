import type { Status } from '../../../decide/tree.ts';
import { explainPlan, OVER_BUDGET, reasonsOf } from '../../../plan/goals/explain.ts';
import { advance, type Fact, type GoalTask, goalTask, stateWork } from '../../../plan/goals/goal-task.ts';
import { type Goal, nameOf, sayStep, type Step } from '../../../plan/goals/scene.ts';
import { EXISTS, PLACE, WORLD } from '../../../plan/goals/sketch.ts';
import { type Plan, type PlanMode, type Planning, startPlanning } from '../../../plan/plan.ts';
import { flatMap } from '../../../plan/search/lists.ts';
import { holdersOf } from '../../../rules/holding.ts';
import { isSameValue, type Thing, type Value } from '../../../rules/thing.ts';
import { executeStep, noProgress } from '../../tasks/action-execution.ts';
import type { Character, Progress } from '../../tasks/character.ts';
import { noteFailure } from '../../tasks/failed-attempts.ts';
import { maySearch } from '../../tasks/moving.ts';
import { reservationsOf } from './reservations.ts';
import { sceneOf } from './scenes.ts';

export interface PlannedStep {
  step: Step;
  /** From the goal down to this step. */
  reasons: string[];
  /** The facts that it relies on. */
  facts: Fact[];
}

/** One character's work towards one goal, as plain data. */
export interface Pursuit {
  planning: Planning<GoalTask> | null;
  /** Whether the search under way left out things that are far off. */
  isNarrow: boolean;
  /** How many of each kind it has last tried with, while it has yet to try with more. */
  breadth?: number;
  steps: PlannedStep[];
  progress: Progress;
  /** What it believed of the facts that mattered, when it planned or last finished a step. */
  relied: [...Fact, Value][];
  /** Why it has no plan, and how things stood then. */
  failure: {
    why: string;
    tick: number;
    known: number;
    map: number;
    mayLapse: boolean;
    taken?: [id: string, why: string][];
  } | null;
  /** How many searches it has begun. */
  searches: number;
}

export interface PursuitOptions {
  mode?: PlanMode;
  /** How many of each kind it first plans with. */
  consider?: number;
  speed?: number;
}

/** States expanded in a tick; and in all, before it makes do with a quick plan, and before it gives up. */
const BUDGET = { tick: 200, cheapest: 2000, quick: 10_000 };
/** With more than so many waiting for the budget, it first plans with only the nearest of each kind. */
const LONG_QUEUE = 8;
/** When that fails, it tries with this many times as many. */
const WIDENING = 3;

export function createPursuit(): Pursuit {
  return { planning: null, isNarrow: false, steps: [], progress: noProgress(), relied: [], failure: null, searches: 0 };
}

function believed({ view }: Character, id: string, name: string): Value {
  if (id === WORLD) return view.worldValue(name) as Value;
  const thing = view.thing(id);
  return name === EXISTS ? thing !== null : (thing?.attributes[name] ?? null);
}

function drifts({ runtime }: Character, [id, name]: Fact): boolean {
  const { rules } = runtime.world;
  return (id === WORLD ? rules.worldDrifts : rules.drifts).some(({ attribute }) => attribute.name === name);
}

/** What changes by itself is not watched: it is checked when its step comes. */
function relyOn(character: Character, facts: readonly Fact[]): Pursuit['relied'] {
  const watched = new Map(
    facts.filter((fact) => fact[1] !== PLACE && !drifts(character, fact)).map((fact) => [fact.join(' '), fact]),
  );
  return [...watched.values()].map(([id, name]) => [id, name, believed(character, id, name)]);
}

function hasChanged(character: Character, { relied }: Pursuit): boolean {
  return relied.some(
    ([id, name, value]) => !Array.isArray(value) && !isSameValue(believed(character, id, name), value),
  );
}

/** Whether it is worth planning again. What changes little by little is looked at once a second, or if `now`. */
export function hasNews(character: Character, pursuit: Pursuit, now = false): boolean {
  const { failure } = pursuit;
  const { memory, view } = character;
  if (!failure || failure.known !== memory.learned || hasChanged(character, pursuit)) return true;
  for (const [id, why] of failure.taken ?? []) {
    const thing = view.thing(id);
    if (!thing || reservationsOf(character).whyTaken(character, thing) !== why) return true;
  }
  const isDue = view.tick - failure.tick >= view.hz;
  return ((isDue || now) && failure.map !== character.graph.version) || (isDue && failure.mayLapse);
}

export function noPlan(character: Character, pursuit: Pursuit, why: string, facts: readonly Fact[]): void {
  const { memory, view, state } = character;
  const isHeldBack =
    [...memory.all()].some((thing) => !reservationsOf(character).isFree(character, thing)) ||
    Object.values(state.tried).some((until) => until > view.tick);
  const mayLapse =
    isHeldBack || character.runtime.rulesAskGame || facts.length === 0 || facts.some((fact) => drifts(character, fact));
  pursuit.failure = { why, tick: view.tick, known: memory.learned, map: character.graph.version, mayLapse };
  const taken = reservationsOf(character)
    .takenAmong(character)
    .filter(([, phrase]) => why.includes(phrase));
  if (taken.length > 0) pursuit.failure.taken = taken;
  pursuit.relied = relyOn(character, facts);
  pursuit.breadth = undefined;
}

export function adopt(character: Character, pursuit: Pursuit, steps: PlannedStep[]): void {
  // An action finds its own way to its target.
  const isImplied = ({ step }: PlannedStep, index: number): boolean =>
    step.action === null &&
    Boolean(steps[index + 1]?.step.action) &&
    steps[index + 1].step.target === step.target &&
    !isDoor(character, step);
  pursuit.steps = steps.filter((one, index) => !isImplied(one, index));
  pursuit.progress = noProgress();
  pursuit.failure = null;
  pursuit.breadth = undefined;
  pursuit.relied = relyOn(
    character,
    flatMap(steps, ({ facts }) => facts),
  );
}

function isDoor({ view, runtime }: Character, { target }: Step): boolean {
  const thing = view.thing(target ?? '');
  return thing !== null && runtime.world.kindOf(thing).blocks !== null;
}

export function stepsOf(task: GoalTask, found: Plan): PlannedStep[] {
  const reasons = reasonsOf(task, found);
  return found.operators.map((operator, index) => {
    const { step, reasons: needs } = task.operators[operator];
    return {
      step,
      reasons: reasons[index],
      facts: flatMap(needs, ({ reads }) => reads.map((one) => task.variables[one])),
    };
  });
}

/** How many of each kind it first plans with. */
export function firstBreadth(character: Character, consider: number): number {
  return reservationsOf(character).waiting > LONG_QUEUE ? 1 : Math.max(1, Math.floor(consider) || 1);
}

/** The task of a goal, with the nearest so many things of each kind. `self` is itself as it imagines that it will be. */
export function taskFor(
  character: Character,
  goal: Goal,
  breadth: number,
  self: Thing = character.self,
): { task: GoalTask; isNarrow: boolean } {
  const reservations = reservationsOf(character);
  const { things, isNarrow } = reservations.thingsFor(character, breadth);
  const target = character.memory.recall(goal.target ?? '');
  if (target && reservations.isFree(character, target)) things.push(target);
  // Without its holder, a thing would seem to be nobody's.
  for (const thing of things.slice()) things.push(...holdersOf(thing, character.view));
  const scene = sceneOf(
    character,
    [...new Set(things)].filter(({ id }) => id !== self.id),
  );
  scene.self = self;
  scene.whyTaken = (kinds) =>
    reservations
      .takenAmong(character, kinds)
      .map(([, why]) => why)
      .join(', and ') || undefined;
  return { task: goalTask(scene, goal), isNarrow };
}

/** As much of a search as the tick's budget allows, up to so many states. */
export function search({ space: { budget } }: Character, planning: Planning, most: number): Plan | undefined {
  const states = Math.min(most, Math.ceil(budget.slice / stateWork(planning.task)));
  return advance({ spend: (work) => budget.spend(work) }, planning, states);
}

/** One share of a search, which it begins if need be. It says whether to go on at once, with more things. */
function think(character: Character, pursuit: Pursuit, goal: Goal, { mode, consider = 6 }: PursuitOptions): boolean {
  if (!pursuit.planning) {
    const breadth = pursuit.breadth ? WIDENING * pursuit.breadth : firstBreadth(character, consider);
    const { task, isNarrow } = taskFor(character, goal, breadth);
    Object.assign(pursuit, { planning: startPlanning(task, { mode }), isNarrow, breadth, failure: null });
    pursuit.searches++;
  }
  const planning = pursuit.planning as Planning<GoalTask>;
  const { task } = planning;
  const result = search(character, planning, BUDGET.tick);
  if (!result && planning.work < BUDGET[planning.mode]) return false;
  pursuit.planning = !result && planning.mode === 'cheapest' ? startPlanning(task, { mode: 'quick' }) : null;
  if (pursuit.planning) return false;
  if (result?.steps.length) adopt(character, pursuit, stepsOf(task, result));
  else if (pursuit.isNarrow) return true;
  else noPlan(character, pursuit, result ? explainPlan(task, result) : OVER_BUDGET, task.variables);
  return false;
}

/** Stands and thinks for a tick. */
export function ponder(character: Character, why: string): 'running' {
  character.phase = 'think';
  reservationsOf(character).intend(character.self.id, { tick: character.view.tick, why: [why], steps: [] });
  return 'running';
}

/** One tick of the plan. It is dropped when a fact that it relies on has changed, or a step fails. */
export function carryOut(character: Character, pursuit: Pursuit, speed?: number): Status {
  const { self, view, state } = character;
  for (;;) {
    const { steps, progress } = pursuit;
    if (steps.length === 0) return 'success';
    const { step, reasons } = steps[0];
    const isStale = !progress.asked && hasChanged(character, pursuit);
    const status = isStale ? 'failure' : executeStep(character, step, progress, speed);
    if (status === 'running') {
      const why = [...reasons, `so I ${sayStep(step, (id) => nameOf(view.thing(id)))}`];
      const intention = { tick: view.tick, why, steps: steps.map((one) => one.step) };
      if (reservationsOf(character).intend(self.id, intention) || progress.asked) return status;
      // Another has claimed something of the plan's since it was made.
      adopt(character, pursuit, []);
      return ponder(character, 'planning again, as another has claimed what it meant to use');
    }
    character.phase = null;
    if (status === 'failure') {
      // The host's refusals have been noted already.
      if (!isStale && !progress.asked) noteFailure(character, [step.action ?? '', step.target, step.tool], false);
      adopt(character, pursuit, []);
      return status;
    }
    const named = (id: string | null): string | null =>
      id !== null && id === step.made ? (state.answer?.made ?? id) : id;
    const rest = steps
      .slice(1)
      .map((one) => ({ ...one, step: { ...one.step, target: named(one.step.target), tool: named(one.step.tool) } }));
    adopt(character, pursuit, rest);
  }
}

/** Plans and acts. It succeeds when a plan has been carried out, and fails while it has none. */
export function pursue(character: Character, pursuit: Pursuit, goal: Goal, options: PursuitOptions): Status {
  const status = pursuit.steps.length > 0 ? carryOut(character, pursuit, options.speed) : 'failure';
  if (status !== 'failure') return status;
  for (let mustThink = pursuit.planning !== null || hasNews(character, pursuit); mustThink;) {
    if (!maySearch(character)) return ponder(character, `waiting its turn to work out how to achieve ${goal.text}`);
    mustThink = think(character, pursuit, goal, options);
  }
  if (pursuit.steps.length > 0)
    return carryOut(character, pursuit, options.speed) === 'success' ? 'success' : 'running';
  return pursuit.planning ? ponder(character, `working out how to achieve ${goal.text}`) : 'failure';
}
