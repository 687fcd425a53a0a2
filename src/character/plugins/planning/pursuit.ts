import type { Status } from '../../../decide/tree.ts';
import { explainPlan, reasonsOf } from '../../../plan/goals/explain.ts';
import { type Fact, type GoalTask, goalTask } from '../../../plan/goals/goal-task.ts';
import { type Goal, nameOf, sayStep, type Step } from '../../../plan/goals/scene.ts';
import { EXISTS, PLACE } from '../../../plan/goals/sketch.ts';
import { continuePlanning, type Plan, type PlanMode, type Planning, startPlanning } from '../../../plan/plan.ts';
import { holdersOf } from '../../../rules/holding.ts';
import type { Value } from '../../../rules/thing.ts';
import { executeStep, noProgress } from '../../tasks/action-execution.ts';
import type { Character, Progress } from '../../tasks/character.ts';
import { noteFailure } from '../../tasks/failed-attempts.ts';
import { maySearch } from '../../tasks/moving.ts';
import { reservationsOf } from './reservations.ts';
import { chargeFor, nearestOfEach, sceneOf } from './scenes.ts';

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
  steps: PlannedStep[];
  progress: Progress;
  /** What it believed of the facts that mattered, when it planned or last finished a step. */
  relied: [...Fact, Value][];
  /** Why it has no plan, and how things stood then. */
  failure: { why: string; tick: number; known: number; map: number; mayLapse: boolean } | null;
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

export function createPursuit(): Pursuit {
  return { planning: null, isNarrow: false, steps: [], progress: noProgress(), relied: [], failure: null, searches: 0 };
}

function believed({ view }: Character, id: string, name: string): Value {
  const thing = view.thing(id);
  return name === EXISTS ? thing !== null : (thing?.attributes[name] ?? null);
}

function drifts({ runtime }: Character, name: string): boolean {
  return runtime.world.scenario.rules.drifts.some(({ attribute }) => attribute.name === name);
}

/** What changes by itself is not watched: it is checked when its step comes. */
function relyOn(character: Character, facts: readonly Fact[]): Pursuit['relied'] {
  const watched = new Map(
    facts.filter(([, name]) => name !== PLACE && !drifts(character, name)).map((fact) => [fact.join(' '), fact]),
  );
  return [...watched.values()].map(([id, name]) => [id, name, believed(character, id, name)]);
}

function hasChanged(character: Character, { relied }: Pursuit): boolean {
  return relied.some(([id, name, value]) =>
    typeof value !== 'object' || value === null ? believed(character, id, name) !== value : false,
  );
}

/** Whether it is worth planning again. What changes little by little is looked at once a second, or if `now`. */
export function hasNews(character: Character, pursuit: Pursuit, now = false): boolean {
  const { failure } = pursuit;
  const { memory, view } = character;
  if (!failure || failure.known !== memory.learned || hasChanged(character, pursuit)) return true;
  const isDue = view.tick - failure.tick >= view.hz;
  return ((isDue || now) && failure.map !== character.graph.version) || (isDue && failure.mayLapse);
}

export function noPlan(character: Character, pursuit: Pursuit, why: string, facts: readonly Fact[]): void {
  const { memory, view, state } = character;
  const isHeldBack =
    reservationsOf(character).thingsFor(character).length < memory.size ||
    Object.values(state.tried).some((until) => until > view.tick);
  const mayLapse = isHeldBack || facts.length === 0 || facts.some(([, name]) => drifts(character, name));
  pursuit.failure = { why, tick: view.tick, known: memory.learned, map: character.graph.version, mayLapse };
  pursuit.relied = relyOn(character, facts);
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
  pursuit.relied = relyOn(
    character,
    steps.flatMap(({ facts }) => facts),
  );
}

function isDoor({ view, runtime }: Character, { target }: Step): boolean {
  const thing = view.thing(target ?? '');
  return thing !== null && runtime.world.kindOf(thing).blocks !== null;
}

function stepsOf(task: GoalTask, found: Plan): PlannedStep[] {
  const reasons = reasonsOf(task, found);
  return found.operators.map((operator, index) => {
    const { step, reasons: needs } = task.operators[operator];
    return {
      step,
      reasons: reasons[index],
      facts: needs.flatMap(({ reads }) => reads.map((one) => task.variables[one])),
    };
  });
}

/** One tick's share of a search, which it begins if need be. */
export function think(
  character: Character,
  pursuit: Pursuit,
  goal: Goal,
  { mode, consider = 6 }: PursuitOptions,
): void {
  const begin = (most: number): Planning<GoalTask> => {
    const all = reservationsOf(character).thingsFor(character);
    const some = nearestOfEach(character, all, most);
    const extra = all.filter((thing) => thing.id === goal.target && !some.includes(thing));
    // Without its holder, a thing would seem to be nobody's.
    const holders = [...some, ...extra].flatMap((thing) => holdersOf(thing, character.view));
    const things = [...new Set([...some, ...extra, ...holders])].filter((thing) => thing !== character.self);
    pursuit.isNarrow = some.length < all.length;
    pursuit.searches++;
    return startPlanning(goalTask(sceneOf(character, things), goal), { mode });
  };
  for (let planning = pursuit.planning ?? begin(consider); ; planning = begin(Infinity)) {
    const { task } = planning;
    const before = planning.work;
    const result = continuePlanning(planning, BUDGET.tick);
    chargeFor(character, task, planning.work - before);
    const isSpent = planning.work >= BUDGET[planning.mode];
    pursuit.planning = result
      ? null
      : !isSpent
        ? planning
        : planning.mode === 'cheapest'
          ? startPlanning(task, { mode: 'quick' })
          : null;
    if (pursuit.planning) return;
    if (result?.steps.length) return adopt(character, pursuit, stepsOf(task, result));
    if (!pursuit.isNarrow)
      return noPlan(
        character,
        pursuit,
        result ? explainPlan(task, result) : 'no plan was found within the budget',
        task.variables,
      );
  }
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
      reservationsOf(character).intend(self.id, { tick: view.tick, why, steps: steps.map((one) => one.step) });
      return status;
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
  const { self, view } = character;
  const status = pursuit.steps.length > 0 ? carryOut(character, pursuit, options.speed) : 'failure';
  if (status !== 'failure') return status;
  const mustThink = pursuit.planning !== null || hasNews(character, pursuit);
  const isPutOff = mustThink && !maySearch(character);
  if (mustThink && !isPutOff) think(character, pursuit, goal, options);
  if (pursuit.steps.length > 0)
    return carryOut(character, pursuit, options.speed) === 'success' ? 'success' : 'running';
  if (!pursuit.planning && !isPutOff) return 'failure';
  character.phase = 'think';
  reservationsOf(character).intend(self.id, {
    tick: view.tick,
    why: [`working out how to achieve ${goal.text}`],
    steps: [],
  });
  return 'running';
}
