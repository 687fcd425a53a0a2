// Finding a plan over as many ticks as it takes, and finding another when that one is dropped.
import type { Status } from '../../../decide/tree.ts';
import { countedSteps, instalmentOf, staysPossible } from '../../../plan/counts/outlook.ts';
import { isCounted } from '../../../plan/counts/ranges.ts';
import { explainPlan, OVER_BUDGET } from '../../../plan/goals/explain.ts';
import { advance, type GoalTask, planningOf, stateWork } from '../../../plan/goals/goal-task.ts';
import type { Goal, Step } from '../../../plan/goals/scene.ts';
import { type Plan, type PlanMode, type Planning, startPlanning } from '../../../plan/plan.ts';
import type { Character } from '../../tasks/character.ts';
import { maySearch } from '../../tasks/moving.ts';
import { continueDrafting, type Drafting, firstBreadth, startDrafting } from './drafting.ts';
import { adopt, carryOut, courseOf, hasNews, isDeliberating, noPlan, ponder, type Pursuit } from './pursuit.ts';
import { drifts, hasChanged, relyOn } from './reliance.ts';

export interface PursuitOptions {
  mode?: PlanMode;
  /** How many of each kind it first plans with. */
  consider?: number;
  speed?: number;
}

/** States expanded in a tick; and in all, before it makes do with a quick plan, and before it gives up. */
const BUDGET = { tick: 200, cheapest: 2000, quick: 10_000 };
/** About how many steps of an instalment change a count. */
const INSTALMENT = 32;
/** When a search fails, it tries with this many times as many things. */
const WIDENING = 3;

/** As much of a search as the tick's budget allows, up to so many states. */
export function search({ space: { budget } }: Character, planning: Planning, most: number): Plan | undefined {
  const states = Math.min(most, Math.ceil(budget.slice / stateWork(planning.task)));
  return advance({ spend: (work) => budget.spend(work) }, planning, states);
}

/** Whether more may turn up than a task has counted on: from things that were left out, or by growing. */
function mayBeMore(character: Character, task: GoalTask, { things }: Drafting): boolean {
  const { view, self } = character;
  const facts = (task.counted ?? []).map((one) => task.variables[one]);
  const used = task.operators.flatMap(({ step, sets }) => (sets ? [step.target, step.tool] : []));
  const kinds = new Set(used.map((id) => view.thing(id ?? '')?.kind));
  return (
    facts.some((fact) => fact[0] !== self.id && drifts(character, fact)) ||
    [...view.memory.all()].some(({ id, kind }) => kinds.has(kind) && !things.includes(id))
  );
}

/** A large amount is planned for a part at a time. One that cannot be had at all is not begun. */
function beginSearch(
  character: Character,
  pursuit: Pursuit,
  task: GoalTask,
  drafting: Drafting,
  mode?: PlanMode,
): void {
  const steps = countedSteps(task);
  const isLarge = steps > INSTALMENT && (steps < Infinity || mayBeMore(character, task, drafting));
  const part = isLarge && isCounted(task) ? instalmentOf(task, INSTALMENT) : undefined;
  pursuit.planning = planningOf(part ?? task, mode);
  pursuit.whole = part && task.goal;
  pursuit.isNarrow = drafting.isNarrow;
  pursuit.drafting = undefined;
  pursuit.relied = relyOn(character, task.variables);
}

/** The whole task, if an instalment has no plan or has one that would waste what the rest needs. */
function wholeInstead({ whole }: Pursuit, part: GoalTask, result?: Plan): GoalTask | undefined {
  const task = whole && { ...part, goal: whole };
  if (!task || !isCounted(task)) return undefined;
  if (result?.status !== 'found') return task;
  return countedSteps(task) < Infinity && !staysPossible(task, result.operators) ? task : undefined;
}

/** One share of a search, which it begins if need be. It says whether to go on at once, with more things. */
function think(character: Character, pursuit: Pursuit, goal: Goal, { mode, consider = 6 }: PursuitOptions): boolean {
  if (!pursuit.planning) {
    if (!pursuit.drafting) {
      const breadth = pursuit.breadth ? WIDENING * pursuit.breadth : firstBreadth(character, consider);
      Object.assign(pursuit, { drafting: startDrafting(character, goal, breadth), breadth, failure: null });
      pursuit.searches++;
    }
    const drafting = pursuit.drafting as Drafting;
    const task = continueDrafting(character, goal, drafting);
    if (!task) return false;
    beginSearch(character, pursuit, task, drafting, mode);
  }
  const planning = pursuit.planning as Planning<GoalTask>;
  const { task } = planning;
  const result = search(character, planning, BUDGET.tick);
  if (!result && planning.work < BUDGET[planning.mode]) return false;
  pursuit.planning = !result && planning.mode === 'cheapest' ? startPlanning(task, { mode: 'quick' }) : null;
  if (pursuit.planning) return false;
  const whole = wholeInstead(pursuit, task, result);
  if (whole) return (Object.assign(pursuit, { planning: planningOf(whole, mode), whole: undefined }), true);
  // What it has learned during the search still counts as news.
  const before = pursuit.relied;
  if (result?.steps.length) {
    const { steps, counts } = courseOf(character, task, result, pursuit.whole !== undefined);
    adopt(character, pursuit, steps, counts);
    pursuit.relied = pursuit.relied.map((now) => before.find(([id, name]) => id === now[0] && name === now[1]) ?? now);
  } else if (pursuit.isNarrow) return true;
  else {
    const isStale = hasChanged(character, before);
    noPlan(character, pursuit, result ? explainPlan(task, result) : OVER_BUDGET, task.variables);
    if (isStale) pursuit.relied = before;
  }
  return false;
}

function isSameStep(a: Step, b?: Step): boolean {
  return a.action !== null && a.action === b?.action && a.target === b.target && a.tool === b.tool;
}

/** Drops all that was meant for another target. */
export function keepToTarget(character: Character, pursuit: Pursuit, { target, text }: Goal): void {
  if (target === pursuit.target || pursuit.progress.asked || !/\btarget\b/.test(text)) return;
  if (pursuit.target !== undefined) adopt(character, Object.assign(pursuit, { planning: null }), []);
  pursuit.target = target;
}

/** One tick's planning, if any is called for. False when it must wait its turn. */
export function deliberate(character: Character, pursuit: Pursuit, goal: Goal, options: PursuitOptions): boolean {
  character.stayAwake();
  for (let mustThink = isDeliberating(pursuit) || hasNews(character, pursuit); mustThink;) {
    if (!maySearch(character)) return false;
    mustThink = think(character, pursuit, goal, options);
  }
  return true;
}

/** Plans and acts. It succeeds when a plan for the whole goal has been carried out, and fails while it has none. */
export function pursue(character: Character, pursuit: Pursuit, goal: Goal, options: PursuitOptions): Status {
  keepToTarget(character, pursuit, goal);
  const { steps, progress } = pursuit;
  const act = (): Status => {
    const status = carryOut(character, pursuit, options.speed);
    return status === 'success' && pursuit.whole ? 'failure' : status;
  };
  const status = steps.length > 0 ? act() : 'failure';
  if (status !== 'failure') return status;
  if (!deliberate(character, pursuit, goal, options))
    return ponder(character, `waiting its turn to work out how to achieve ${goal.text}`);
  if (pursuit.steps.length === 0)
    return isDeliberating(pursuit) ? ponder(character, `working out how to achieve ${goal.text}`) : 'failure';
  // An action that the new plan also begins with is not started over.
  if (!progress.asked && isSameStep(pursuit.steps[0].step, steps[0]?.step)) pursuit.progress = progress;
  return act() === 'success' ? 'success' : 'running';
}
