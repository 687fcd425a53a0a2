import { CountSearch } from './counts/count-search.ts';
import { canCountTo } from './counts/outlook.ts';
import { isCounted } from './counts/ranges.ts';
import { Dynamics } from './search/dynamics.ts';
import { LandmarkCut } from './search/landmark-cut.ts';
import { BLIND, type Heuristic, Relaxation } from './search/relaxation.ts';
import { RelaxedPlan } from './search/relaxed-plan.ts';
import { EXHAUSTED, PAUSED, Search, type Searching } from './search/search.ts';
import { WordCut } from './search/word-cut.ts';
import { fitsWord, WordDynamics } from './search/word-dynamics.ts';
import type { Task } from './task.ts';

export type PlanMode = 'cheapest' | 'quick';

export interface PlanOptions {
  /** `cheapest` unless given. `quick` is greedy, but minds costs. */
  mode?: PlanMode;
  /** The most states to expand. No limit unless given, other than about 500 MB of states. */
  budget?: number;
}

/** With no plan, `cost` is null and there are no steps. */
export interface Plan {
  status: 'found' | 'impossible' | 'budget';
  cost: number | null;
  steps: string[];
  /** Each step's place among the task's operators. */
  operators: number[];
  /** Whether no plan can cost less. */
  proven: boolean;
}

/** A search that is spread over many calls. It is plain data: one that has been copied, or has ended, repeats its work. */
export interface Planning<Whole extends Task = Task> {
  task: Whole;
  mode: PlanMode;
  work: number;
}

/** All the states of a task this small are searched sooner than a heuristic's tables are built. */
const TINY = { operators: 4, facts: 20 };

/** Builds a task's tables, and gives what starts a search with them. */
function searcher(task: Task, mode: PlanMode): () => Searching {
  if (isCounted(task)) return () => new CountSearch(task, mode === 'quick');
  const dynamics = fitsWord(task) ? new WordDynamics(task) : new Dynamics(task);
  const using =
    (heuristic: Heuristic, greedy = false) =>
    (): Searching =>
      new Search(dynamics, heuristic, greedy);
  if (task.operators.length <= TINY.operators && task.facts <= TINY.facts) return using(BLIND);
  if (mode === 'quick') return using(new RelaxedPlan(new Relaxation(task), dynamics.costs), true);
  if (dynamics instanceof WordDynamics) return using(new WordCut(dynamics));
  return using(new LandmarkCut(new Relaxation(task), dynamics.costs));
}

/** A count that can take this many steps has no bound, so that no search of its states is ever whole. */
const ENDLESS = 1e7;
/** Null for a task that has been planned once. Most are never planned again, and keeping their tables would slow the garbage collector. */
const prepared = new WeakMap<Task, Partial<Record<PlanMode, () => Searching>> | null>();
const underWay = new WeakMap<Planning, Searching>();

function check(task: Task, mode: PlanMode, budget: number): void {
  if (mode !== 'cheapest' && mode !== 'quick') throw new RangeError(`A mode is "cheapest" or "quick", not ${mode}.`);
  if (!(budget >= 0)) throw new RangeError(`A budget is a number from 0 up, not ${budget}.`);
  if (!Array.isArray(task?.operators)) throw new TypeError('A task comes from readPddl or createTask.');
}

function startSearch(task: Task, mode: PlanMode): Searching {
  const known = prepared.get(task);
  const start = known?.[mode] ?? searcher(task, mode);
  if (!known?.[mode]) prepared.set(task, known === undefined ? null : { ...known, [mode]: start });
  return start();
}

function conclude(task: Task, mode: PlanMode, search: Searching, end: number): Plan {
  const { horizon = Infinity } = task;
  if (end < 0) {
    search.release();
    const status = end === EXHAUSTED && horizon === Infinity && !canCountTo(task, ENDLESS) ? 'impossible' : 'budget';
    return { status, cost: null, steps: [], operators: [], proven: false };
  }
  const operators = search.trace(end);
  const cost = operators.reduce((sum, index) => sum + task.operators[index].cost, 0);
  const steps = operators.map((index) => task.operators[index].name);
  const proven = mode === 'cheapest' && cost <= horizon && search.isCheapest(cost);
  search.release();
  return { status: 'found', cost, steps, operators, proven };
}

/** Searches anew on each call. */
export function plan(task: Task, { mode = 'cheapest', budget = Infinity }: PlanOptions = {}): Plan {
  check(task, mode, budget);
  const search = startSearch(task, mode);
  return conclude(task, mode, search, search.run(budget));
}

export function startPlanning<Whole extends Task>(
  task: Whole,
  { mode = 'cheapest' }: Pick<PlanOptions, 'mode'> = {},
): Planning<Whole> {
  return { task, mode, work: 0 };
}

/** Expands up to so many more states. Undefined until the search has ended. */
export function continuePlanning(planning: Planning, budget: number): Plan | undefined {
  const { task, mode, work } = planning;
  check(task, mode, budget);
  const known = underWay.get(planning);
  const search = known?.work === work ? known : startSearch(task, mode);
  const end = search.run(work + budget);
  if (end === PAUSED) underWay.set(planning, search);
  else underWay.delete(planning);
  planning.work = search.work;
  return end === PAUSED ? undefined : conclude(task, mode, search, end);
}
