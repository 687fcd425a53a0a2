import { continuePlanning, type Plan, type Planning } from '../plan.ts';
import { Dynamics } from '../search/dynamics.ts';
import { flatMap } from '../search/lists.ts';
import { Relaxation } from '../search/relaxation.ts';
import { type Derived, type Effect, holding, type Literal, type Operator, relevantPart, type Task } from '../task.ts';
import { MOST_MADE } from './deeds.ts';
import { explainFailure } from './failure.ts';
import { BEYOND, type Condition, type Grounded, Grounding } from './grounding.ts';
import { type Goal, nameOf, sayStep, type Scene, type Step } from './scene.ts';
import { type Assignment, type Variable, WORLD } from './sketch.ts';

/** A fact about a thing: its id, and an attribute's name. */
export type Fact = [thing: string, name: string];

export interface Stated {
  text: string;
  /** Places among the task's `variables`. */
  reads: number[];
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
  /** What is missing, should there be no plan. */
  whyNot: string;
}

/** What each part of planning costs, as measured, in the units of a scene's `spend`. */
const WORK = { task: 600, thing: 3, reading: 30, state: 8, rule: 1 };

/** Gives each value of each variable that can change a fact of its own. */
class Encoder {
  facts = 1;
  readonly derived: Derived[] = [];
  private readonly firsts = new Map<Variable, number>();
  /** Holds once a number has left the values that there was room for. */
  static readonly BEYOND = 0;

  constructor(variables: Iterable<Variable>) {
    for (const variable of variables) {
      if (variable.values.length > 1)
        this.firsts.set(variable, (this.facts += variable.values.length) - variable.values.length);
    }
  }

  get initial(): number[] {
    return [...this.firsts.values()];
  }

  condition({ cases, canFail }: Condition): Literal[] {
    if (!canFail) return [];
    if (cases.length === 1) return this.literals(cases[0]);
    this.derived.push({ fact: this.facts, cases: cases.map((when) => this.literals(when)) });
    return [holding(this.facts++)];
  }

  effects({ effects }: Grounded): Effect[] {
    const encoded: Effect[] = [];
    for (const [variable, all] of effects) {
      const first = this.firsts.get(variable);
      if (first === undefined) continue;
      const isConstant = all.every(({ value }) => value === all[0].value);
      for (const { when, value } of isConstant ? all.slice(0, 1).map(({ value }) => ({ when: [], value })) : all) {
        const old = (when as Assignment).find(([one]) => one === variable)?.[1];
        if (old === value) continue;
        const olds = old === undefined ? variable.values.map((_, one) => one).filter((one) => one !== value) : [old];
        const adds = [value === BEYOND ? Encoder.BEYOND : first + value];
        encoded.push({ when: this.literals(when), adds, deletes: olds.map((one) => first + one) });
      }
    }
    return encoded;
  }

  private literals(when: Assignment): Literal[] {
    return when
      .filter((pair) => this.firsts.has(pair[0]))
      .map((pair) => holding((this.firsts.get(pair[0]) as number) + pair[1]));
  }
}

/** No plan that takes a number beyond its values costs less than this. */
function costToGoBeyond(task: Task): number {
  if (!task.operators.some(({ effects }) => effects.some(({ adds }) => adds[0] === Encoder.BEYOND))) return Infinity;
  const beyond = { ...task, goal: [holding(Encoder.BEYOND)] };
  const [dynamics, relaxation] = [new Dynamics(beyond), new Relaxation(beyond)];
  relaxation.explore(dynamics.start, Float64Array.from([...dynamics.costs, 0]), false);
  return relaxation.reach[relaxation.goal];
}

/** The task of making a goal true, with only the things and actions that can bear on it. */
export function goalTask(scene: Scene, goal: Goal): GoalTask {
  const grounding = new Grounding(scene, goal);
  scene.spend?.(WORK.task + WORK.thing * scene.things.length + WORK.reading * grounding.readings);
  const numbers = new Map([...grounding.changers.keys()].map((variable, index) => [variable, index]));
  const numbered = (variables: Iterable<Variable>): number[] =>
    [...variables].map((one) => numbers.get(one) ?? -1).filter((one) => one >= 0);
  const stated = ({ text, reads }: Condition): Stated => ({ text, reads: numbered(reads) });
  const name = (id: string): string => (id === WORLD ? 'the world' : nameOf(grounding.sketch.known.get(id)));
  const encoder = new Encoder(numbers.keys());
  const deeds = [...grounding.deeds.values()].filter(({ isPossible }) => isPossible);
  const operators = deeds.map((deed): GoalOperator => {
    const { step, cost, conditions } = deed;
    return {
      name: `(${[step.action ?? 'walk', step.target, step.tool].filter((part) => part !== null).join(' ')})`,
      cost,
      needs: flatMap(conditions, (condition) => encoder.condition(condition)),
      effects: encoder.effects(deed),
      step,
      phrase: sayStep(step, name),
      reasons: conditions.map(stated),
      changes: numbered(deed.effects.keys()),
    };
  });
  const task: GoalTask = {
    goal: encoder.condition(grounding.goal),
    facts: encoder.facts,
    initial: encoder.initial,
    derived: encoder.derived,
    operators,
    aim: stated(grounding.goal),
    variables: [...numbers.keys()].map((variable) => [variable.thing, variable.name]),
    whyNot: explainFailure(grounding, name, scene.whyTaken),
  };
  const making = deeds.filter(({ step }) => step.made !== null).map(({ cost }) => (MOST_MADE + 1) * cost);
  const horizon = grounding.isCutShort ? 0 : Math.min(costToGoBeyond(task), ...making);
  return relevantPart(horizon < Infinity ? { ...task, horizon } : task);
}

/** About what it costs to expand one of a task's states. */
export function stateWork({ operators }: Task): number {
  return Math.ceil(operators.reduce((sum, { effects }) => sum + WORK.rule * effects.length, WORK.state));
}

/** Expands up to so many more states, and tells `spend` of them. */
export function advance({ spend }: Pick<Scene, 'spend'>, planning: Planning, states: number): Plan | undefined {
  const before = planning.work;
  const result = continuePlanning(planning, states);
  spend?.((planning.work - before) * stateWork(planning.task));
  return result;
}
