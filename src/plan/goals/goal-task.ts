import { isCounted } from '../counts/ranges.ts';
import { withoutCounts } from '../counts/count-dynamics.ts';
import { flowsOf } from '../counts/flows.ts';
import { countedSteps, dynamicsOf, isOneStepAway } from '../counts/outlook.ts';
import { continuePlanning, type Plan, type PlanMode, type Planning, startPlanning } from '../plan.ts';
import { Dynamics } from '../search/dynamics.ts';
import { flatMap } from '../search/lists.ts';
import { Relaxation } from '../search/relaxation.ts';
import { holding, type Operator, relevantPart, type Task } from '../task.ts';
import { MOST_MADE } from './changers.ts';
import { type Condition, createDraft, type Draft, type Grounded } from './draft.ts';
import { Encoder } from './encoding.ts';
import { explainFailure } from './failure.ts';
import { Grounding } from './grounding.ts';
import { type Goal, type MayGoOn, sayStep, type Scene, type Step } from './scene.ts';
import { explainShortage } from './shortage.ts';

/** A fact about a thing: its id, and an attribute's name. */
export type Fact = [thing: string, name: string];

export interface Stated {
  text: string;
  /** Places among the task's `variables`. */
  reads: number[];
  /** Places among the tests of the task's `counts`. */
  tests?: number[];
}

export interface GoalOperator extends Operator {
  step: Step;
  /** What it does, in words. */
  phrase: string;
  reasons: Stated[];
  changes: number[];
}

/** A task that was made from rules. It keeps what is needed to carry a plan out and to explain it. */
export interface GoalTask extends Task {
  operators: GoalOperator[];
  aim: Stated;
  /** Every fact that mattered. */
  variables: Fact[];
  /** The place among those of each count. */
  counted?: number[];
  /** What is missing, should there be no plan. */
  whyNot: string;
}

/** What each part of planning costs, as measured, in the units of a scene's `spend`. */
const WORK = { task: 600, counts: 200, operator: 20, state: 8, rule: 1, factor: 0.25 };

const FEW_STEPS = 8;

/** No plan that takes a number beyond its values costs less than this. */
function costToGoBeyond(task: Task): number {
  if (!task.operators.some(({ effects }) => effects.some(({ adds }) => adds[0] === Encoder.BEYOND))) return Infinity;
  const beyond = { ...(isCounted(task) ? withoutCounts(task) : task), goal: [holding(Encoder.BEYOND)] };
  const [dynamics, relaxation] = [isCounted(task) ? dynamicsOf(task) : new Dynamics(task), new Relaxation(beyond)];
  relaxation.explore(dynamics.start, Float64Array.from([...dynamics.costs, 0]), false);
  return relaxation.reach[relaxation.goal];
}

/** The deeds that can be done, and the least that a plan would cost that makes more things than it can tell apart. */
function usableDeeds({ draft, scene: { rules } }: Grounding): { deeds: Grounded[]; horizon: number } {
  const possible = draft.deeds.filter(({ isPossible }) => isPossible);
  const kindMade = ({ step }: Grounded): string | undefined => rules.actions.get(step.action ?? '')?.makes?.kind;
  const isSought = (deed: Grounded): boolean =>
    draft.sought.some((sort) => rules.declared.isA(kindMade(deed) ?? '', sort));
  const makers = possible.filter(({ step }) => step.made !== null);
  const isUsed = ({ step: { made } }: Grounded): boolean =>
    possible.some(({ step }) => step.target === made || step.tool === made);
  const limited = makers.filter((deed) => isSought(deed) || isUsed(deed));
  const timesToExceed = ({ step }: Grounded): number =>
    Math.floor(MOST_MADE / (rules.actions.get(step.action ?? '')?.makes?.count ?? 1)) + 1;
  return {
    deeds: possible.filter((deed) => deed.step.made !== null || !isSought(deed)),
    horizon: Math.min(...limited.map((deed) => timesToExceed(deed) * deed.cost)),
  };
}

function encode(grounding: Grounding): GoalTask {
  const { draft, sketch, scene } = grounding;
  const { variables } = draft;
  const facts = [...variables.keys()].filter((number) => variables[number].changers && !variables[number].sum);
  const numbers = new Map(facts.map((variable, index) => [variable, index]));
  const numbered = (some: number[]): number[] => some.map((one) => numbers.get(one) ?? -1).filter((one) => one >= 0);
  const encoder = new Encoder(variables, sketch);
  const stated = ({ text, reads }: Condition): Stated => {
    const tests = reads.filter((one) => variables[one].sum).map((one) => encoder.places.get(one) as number);
    return tests.length > 0 ? { text, reads: numbered(reads), tests } : { text, reads: numbered(reads) };
  };

  const usable = usableDeeds(grounding);
  const operators = flatMap(usable.deeds, (deed) => {
    const { step, cost, conditions } = deed;
    const plain: GoalOperator = {
      name: `(${[step.action ?? 'walk', step.target, step.tool].filter((part) => part !== null).join(' ')})`,
      cost,
      needs: flatMap(conditions, (condition) => encoder.condition(condition)),
      effects: encoder.effects(deed),
      step,
      phrase: sayStep(step, grounding.nameOf),
      reasons: conditions.map(stated),
      changes: numbered(deed.effects.map((effect) => effect[0])),
    };
    if (step.action === null) return [plain];
    return encoder
      .variants(deed)
      .map(({ when, sets }) => ({ ...plain, needs: [...plain.needs, ...when], ...(sets.length > 0 && { sets }) }));
  });
  const counted = numbered(facts.filter((one) => variables[one].count));
  const whole: GoalTask = {
    goal: encoder.condition(draft.goal as Condition),
    facts: encoder.facts,
    initial: encoder.initial,
    derived: encoder.derived,
    operators,
    ...(counted.length > 0 && { counts: encoder.counts, counted }),
    aim: stated(draft.goal as Condition),
    variables: facts.map((one) => [variables[one].thing, variables[one].name]),
    whyNot: explainFailure(grounding),
  };
  scene.spend?.(WORK.task + WORK.operator * operators.length + (counted.length > 0 ? WORK.counts : 0));
  const horizon = grounding.isCutShort ? 0 : Math.min(costToGoBeyond(whole), usable.horizon);
  const task = relevantPart(horizon < Infinity ? { ...whole, horizon } : whole);
  if (isCounted(task) && draft.goal?.cases.length && !grounding.isCutShort)
    task.whyNot = explainShortage(task, grounding) ?? task.whyNot;
  return task;
}

/** Works on a goal's task while `mayGoOn`, and gives it once it is whole. The scene must hold the same things each time. */
export function draftTask(scene: Scene, goal: Goal, draft: Draft, mayGoOn: MayGoOn): GoalTask | undefined {
  for (;;) {
    const grounding = new Grounding(scene, goal, draft);
    const { readings } = draft;
    const status = grounding.run(mayGoOn);
    // The last part cannot be split, so a large one waits for a share of its own.
    const mayFinish = draft.readings === readings || mayGoOn(WORK.operator * draft.deeds.length);
    if (status !== 'spoilt') return status === 'done' && mayFinish ? encode(grounding) : undefined;
    Object.assign(draft, createDraft(draft.listed));
  }
}

/** The task of making a goal true, with only the things and actions that can bear on it. */
export function goalTask(scene: Scene, goal: Goal): GoalTask {
  return draftTask(scene, goal, createDraft(), () => true) as GoalTask;
}

/** A search for a character, who makes do with a quick plan where more than a few steps change a count. */
export function planningOf(task: GoalTask, mode?: PlanMode): Planning<GoalTask> {
  const steps = countedSteps(task);
  return startPlanning(task, { mode: steps > FEW_STEPS && steps < Infinity ? 'quick' : mode });
}

/** About what it costs to expand one of a task's states. */
export function stateWork(task: Task): number {
  const flows = isCounted(task) && !isOneStepAway(task) ? flowsOf(task) : undefined;
  const least = WORK.state + (flows ? WORK.factor * flows.rows.length * flows.columns.length : 0);
  return Math.ceil(
    task.operators.reduce((sum, { effects, sets }) => sum + WORK.rule * (effects.length + (sets?.length ?? 0)), least),
  );
}

/** Expands up to so many more states, and tells `spend` of them. */
export function advance({ spend }: Pick<Scene, 'spend'>, planning: Planning, states: number): Plan | undefined {
  const before = planning.work;
  const result = continuePlanning(planning, states);
  spend?.((planning.work - before) * stateWork(planning.task));
  return result;
}
