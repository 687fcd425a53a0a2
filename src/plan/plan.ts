import { CountSearch } from './counts/count-search.ts';
import { canCountTo } from './counts/outlook.ts';
import { isCounted } from './counts/ranges.ts';
import { Dynamics } from './search/dynamics.ts';
import { LandmarkCut } from './search/landmark-cut.ts';
import { BLIND, Relaxation } from './search/relaxation.ts';
import { RelaxedPlan } from './search/relaxed-plan.ts';
import { EXHAUSTED, PAUSED, Search, type Searching } from './search/search.ts';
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

/** The tables of a task, which any number of searches share. */
class Prepared {
  private dynamics?: Dynamics;
  private readonly task: Task;
  private relaxation?: Relaxation;
  private readonly heuristics: { cheapest?: LandmarkCut; quick?: RelaxedPlan } = {};
  /** Small searches that have ended, whose arrays the next can use. */
  readonly spare: Partial<Record<PlanMode, Searching>> = {};

  constructor(task: Task) {
    this.task = task;
  }

  search(mode: PlanMode): Searching {
    const { task, heuristics } = this;
    if (isCounted(task)) return new CountSearch(task, mode === 'quick');
    const dynamics = (this.dynamics ??= new Dynamics(task));
    if (task.operators.length <= TINY.operators && task.facts <= TINY.facts) return new Search(dynamics, BLIND, false);
    const relaxation = (this.relaxation ??= new Relaxation(task));
    return mode === 'quick'
      ? new Search(dynamics, (heuristics.quick ??= new RelaxedPlan(relaxation, dynamics.costs)), true)
      : new Search(dynamics, (heuristics.cheapest ??= new LandmarkCut(relaxation, dynamics.costs)), false);
  }
}

/** A count that can take this many steps has no bound, so that no search of its states is ever whole. */
const ENDLESS = 1e7;
const MOST_SPARE_BYTES = 1 << 16;
/** Null for a task that has been planned once. Most are never planned again, and keeping their tables would slow the garbage collector. */
const prepared = new WeakMap<Task, Prepared | null>();
const underWay = new WeakMap<Planning, Searching>();

function prepare(task: Task, mode: PlanMode, budget: number): Prepared {
  if (mode !== 'cheapest' && mode !== 'quick') throw new RangeError(`A mode is "cheapest" or "quick", not ${mode}.`);
  if (!(budget >= 0)) throw new RangeError(`A budget is a number from 0 up, not ${budget}.`);
  if (!Array.isArray(task?.operators)) throw new TypeError('A task comes from readPddl or createTask.');
  const known = prepared.get(task);
  const tables = known ?? new Prepared(task);
  if (!known) prepared.set(task, known === null ? tables : null);
  return tables;
}

function conclude(task: Task, mode: PlanMode, search: Searching, end: number): Plan {
  const { horizon = Infinity } = task;
  if (end < 0) {
    const status = end === EXHAUSTED && horizon === Infinity && !canCountTo(task, ENDLESS) ? 'impossible' : 'budget';
    return { status, cost: null, steps: [], operators: [], proven: false };
  }
  const operators = search.trace(end);
  const cost = operators.reduce((sum, index) => sum + task.operators[index].cost, 0);
  const steps = operators.map((index) => task.operators[index].name);
  return {
    status: 'found',
    cost,
    steps,
    operators,
    proven: mode === 'cheapest' && cost <= horizon && search.isCheapest(cost),
  };
}

/** Searches anew on each call. */
export function plan(task: Task, { mode = 'cheapest', budget = Infinity }: PlanOptions = {}): Plan {
  const tables = prepare(task, mode, budget);
  const search = tables.spare[mode] ?? tables.search(mode);
  search.restart();
  const result = conclude(task, mode, search, search.run(budget));
  tables.spare[mode] = search.bytes <= MOST_SPARE_BYTES ? search : undefined;
  return result;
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
  const tables = prepare(task, mode, budget);
  const known = underWay.get(planning);
  const search = known?.work === work ? known : tables.search(mode);
  const end = search.run(work + budget);
  if (end === PAUSED) underWay.set(planning, search);
  else underWay.delete(planning);
  planning.work = search.work;
  return end === PAUSED ? undefined : conclude(task, mode, search, end);
}
