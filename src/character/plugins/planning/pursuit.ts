import type { Status } from '../../../decide/tree.ts';
import { reasonsOf } from '../../../plan/goals/explain.ts';
import type { Fact, GoalTask } from '../../../plan/goals/goal-task.ts';
import { nameOf, sayStep, type Step } from '../../../plan/goals/scene.ts';
import { type Choice, reasonHolds } from '../../../plan/methods.ts';
import type { Plan, Planning } from '../../../plan/plan.ts';
import { flatMap } from '../../../plan/search/lists.ts';
import type { Literal } from '../../../plan/task.ts';
import { executeStep, noProgress } from '../../tasks/actions/action-execution.ts';
import type { Character, Progress } from '../../tasks/character.ts';
import { noteFailure } from '../../tasks/actions/failed-attempts.ts';
import { claimsOf } from '../../tasks/reservations.ts';
import { standInQueue } from '../work/queueing.ts';
import type { Drafting } from './drafting.ts';
import { plannersOf } from './lookup.ts';
import {
  countsOf,
  drifts,
  hasChanged,
  haveCountsTurned,
  lookAtCounts,
  type PlanCounts,
  type Relied,
  relyOn,
  type StepCounts,
} from './reliance.ts';
import { type Intention, STATION } from './planners.ts';
import { hasSpare, takeStations } from './stations.ts';

export interface PlannedStep {
  step: Step;
  /** From the goal down to this step. */
  reasons: string[];
  /** The facts that it relies on, and the methods whose conditions must go on holding. */
  facts: Fact[];
  counts?: StepCounts;
  choices?: Choice[];
}

/** A plan, as it is carried out. */
export interface Course {
  steps: PlannedStep[];
  counts?: PlanCounts;
}

/** One character's work towards one goal, as plain data. */
export interface Pursuit extends Course {
  drafting?: Drafting;
  planning: Planning<GoalTask> | null;
  /** Whether the search under way left out things that are far off. */
  isNarrow: boolean;
  /** How many of each kind it has last tried with, while it has yet to try with more. */
  breadth?: number;
  /** While it searches for an instalment of its goal, or carries one out: the whole goal. */
  whole?: Literal[];
  /** What `target` meant in its goal. */
  target?: string | null;
  /** The busy station that it has planned once more to do without. */
  shunned?: string;
  progress: Progress;
  /** What it believed of the facts that mattered, when it planned or last finished a step. */
  relied: Relied;
  /** Why it has no plan, and how things stood then. */
  failure: {
    why: string;
    tick: number;
    known: number;
    map: number;
    mayLapse: boolean;
    taken?: [id: string, why: string][];
    /** Whether those are only things that might have helped. */
    isGuess?: boolean;
  } | null;
  /** How many searches it has begun. */
  searches: number;
}

export function createPursuit(): Pursuit {
  return { planning: null, isNarrow: false, steps: [], progress: noProgress(), relied: [], failure: null, searches: 0 };
}

/** Whether it has begun to look for a plan, and has no answer yet. */
export function isDeliberating({ drafting, planning, breadth }: Pursuit): boolean {
  return drafting !== undefined || planning !== null || breadth !== undefined;
}

/** Whether it is worth planning again. What changes little by little is looked at once a second, or if `now`. */
export function hasNews(character: Character, pursuit: Pursuit, now = false): boolean {
  const { failure } = pursuit;
  const { memory, view } = character;
  if (!failure || failure.known !== memory.learned || hasChanged(character, pursuit.relied)) return true;
  for (const [id, why] of failure.taken ?? []) {
    const thing = view.thing(id);
    if (!thing || plannersOf(character).whyTaken(character, thing) !== why) return true;
  }
  const isDue = view.tick - failure.tick >= view.hz;
  return ((isDue || now) && failure.map !== character.graph.version) || (isDue && failure.mayLapse);
}

export function noPlan(character: Character, pursuit: Pursuit, why: string, facts: readonly Fact[]): void {
  const { memory, view, state, runtime } = character;
  const isHeldBack =
    [...memory.all()].some((thing) => !plannersOf(character).isFree(character, thing)) ||
    facts.some(([id, name]) => claimsOf(runtime).claimedStock(id, name, character.self.id) > 0) ||
    Object.values(state.tried).some((until) => until > view.tick);
  const mayLapse =
    isHeldBack || runtime.rulesAskGame || facts.length === 0 || facts.some((fact) => drifts(character, fact));
  pursuit.failure = { why, tick: view.tick, known: memory.learned, map: character.graph.version, mayLapse };
  const taken = isHeldBack ? plannersOf(character).takenAmong(character) : [];
  const blamed = taken.filter(([, phrase]) => why.includes(phrase));
  // Another of a kind that mattered might have done.
  const kinds = new Set(facts.map(([id]) => view.thing(id)?.kind));
  const [rival] = taken.filter(([id]) => kinds.has(view.thing(id)?.kind) && !facts.some((fact) => fact[0] === id));
  if (blamed.length > 0) pursuit.failure.taken = blamed;
  else if (rival) Object.assign(pursuit.failure, { why: `${why}, and ${rival[1]}`, taken: [rival], isGuess: true });
  pursuit.relied = relyOn(character, facts);
  pursuit.breadth = undefined;
}

export function adopt(character: Character, pursuit: Pursuit, steps: PlannedStep[], counts?: PlanCounts): void {
  // An action finds its own way to its target.
  const isImplied = ({ step }: PlannedStep, index: number): boolean =>
    step.action === null &&
    Boolean(steps[index + 1]?.step.action) &&
    steps[index + 1].step.target === step.target &&
    !isDoor(character, step);
  pursuit.steps = steps.filter((one, index) => !isImplied(one, index));
  character.stayAwake();
  pursuit.counts = counts;
  pursuit.progress = noProgress();
  pursuit.failure = null;
  pursuit.breadth = pursuit.drafting = undefined;
  pursuit.relied = relyOn(
    character,
    flatMap(steps, ({ facts }) => facts),
  );
}

function isDoor({ view, runtime }: Character, { target }: Step): boolean {
  const thing = view.thing(target ?? '');
  return thing !== null && runtime.world.kindOf(thing).blocks !== null;
}

/** The last step relies on what the goal reads, as well as on its own needs. */
export function courseOf(character: Character, task: GoalTask, found: Plan, isPart = false): Course {
  const reasons = reasonsOf(task, found);
  const counts = countsOf(character, task, found.operators, isPart);
  const steps = found.operators.map((operator, index): PlannedStep => {
    const { step, reasons: needs } = task.operators[operator];
    const stated = index === found.operators.length - 1 ? [...needs, task.aim] : needs;
    const facts = flatMap(stated, ({ reads }) => reads.map((one) => task.variables[one]));
    return { step, reasons: reasons[index], facts, ...(counts && { counts: counts.steps[index] }) };
  });
  return { steps, counts: counts?.plan };
}

/** Ends a halted plan's claims at once, unless another plan has taken its place. */
export function letGo(character: Character, ...pursuits: (Pursuit | undefined)[]): void {
  const [planners, { id }] = [plannersOf(character), character.self];
  const [next] = planners.stepsOf(id);
  const isNext = (step?: Step): boolean => step?.action === next.action && step.target === next.target;
  if (!next || !pursuits.some((pursuit) => isNext(pursuit?.steps[0]?.step))) return;
  planners.intend(id, null);
  claimsOf(character.runtime).release(id, STATION);
}

/** Stands and thinks for a tick. */
export function ponder(character: Character, why: string): 'running' {
  character.phase = 'think';
  plannersOf(character).intend(character.self.id, { tick: character.view.tick, why: [why], steps: [] });
  return 'running';
}

/** Whether the condition for which a method was chosen holds, by its beliefs. */
export function holdsYet(character: Character, choice: Choice): boolean {
  return reasonHolds(plannersOf(character).agenda.tasks, choice, character.view, character.self);
}

function isStale(character: Character, { steps, relied, counts }: Pursuit): boolean {
  return (
    hasChanged(character, relied) ||
    (counts !== undefined && haveCountsTurned(character, counts, steps)) ||
    steps[0].choices?.every((choice) => holdsYet(character, choice)) === false
  );
}

/** The steps after one that has made something, with that thing's real id up to where its stand-in is made again. */
function stepsAfter([{ step }, ...rest]: PlannedStep[], made?: string): PlannedStep[] {
  if (step.made === null || made === undefined) return rest;
  const named = (id: string | null): string | null => (id === step.made ? made : id);
  const again = rest.findIndex((one) => one.step.made === step.made);
  return rest.map((one, index) =>
    again >= 0 && index > again
      ? one
      : { ...one, step: { ...one.step, target: named(one.step.target), tool: named(one.step.tool) } },
  );
}

/** Claims the station of its next step, or queues for it. It plans once more if it knows of another that is free. */
function takeTurn(character: Character, pursuit: Pursuit): 'clear' | 'queue' | 'dropped' {
  const [{ step, counts }] = pursuit.steps;
  const busy = takeStations(character, step, counts?.isAtStation === true);
  if (!busy) return ((pursuit.shunned &&= undefined), 'clear');
  if (!busy.queues) return 'dropped';
  if (pursuit.shunned !== busy.thing && busy.thing !== pursuit.target && hasSpare(character, busy.thing))
    return ((pursuit.shunned = busy.thing), 'dropped');
  pursuit.progress = noProgress();
  character.phase = 'queue';
  return standInQueue(character, STATION) === 'running' ? 'queue' : 'dropped';
}

/** One tick of the plan. It is dropped when a reason for it no longer holds, or a step fails. */
export function carryOut(character: Character, pursuit: Pursuit, speed?: number): Status {
  const { self, view, state } = character;
  for (;;) {
    const { steps, progress, counts } = pursuit;
    if (steps.length === 0) return 'success';
    const { step, reasons } = steps[0];
    const way = progress.asked ? 'clear' : isStale(character, pursuit) ? 'dropped' : takeTurn(character, pursuit);
    const isDropped = way === 'dropped';
    const status = isDropped ? 'failure' : way === 'clear' ? executeStep(character, step, progress, speed) : 'running';
    if (status === 'running') {
      const why = [...reasons, `so I ${sayStep(step, (id) => nameOf(view.thing(id)))}`];
      const intention: Intention = { tick: character.runtime.world.tick, why, steps: steps.map((one) => one.step) };
      if (steps.some((one) => one.counts?.isAtStation))
        intention.reserving = steps.filter((one) => !one.counts?.isAtStation).map((one) => one.step);
      if (plannersOf(character).intend(self.id, intention) || progress.asked) return status;
      // Another has claimed something of the plan's since it was made.
      adopt(character, pursuit, []);
      return ponder(character, 'planning again, as another has claimed what it meant to use');
    }
    character.phase = null;
    if (status === 'failure') {
      // The host's refusals have been noted already.
      if (!isDropped && !progress.asked) noteFailure(character, [step.action ?? '', step.target, step.tool], false);
      adopt(character, pursuit, []);
      return status;
    }
    adopt(character, pursuit, stepsAfter(steps, state.answer?.made), steps.length > 1 ? counts : undefined);
    if (counts && step.action !== null) lookAtCounts(character, counts);
  }
}
