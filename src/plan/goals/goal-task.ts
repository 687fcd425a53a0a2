import { Dynamics } from '../search/dynamics.ts';
import { Relaxation } from '../search/relaxation.ts';
import { type Derived, type Effect, holding, type Literal, type Operator, relevantPart, type Task } from '../task.ts';
import { MOST_MADE } from './deeds.ts';
import { explainFailure } from './failure.ts';
import { BEYOND, type Condition, type Grounded, Grounding } from './grounding.ts';
import { type Goal, nameOf, sayStep, type Scene, type Step } from './scene.ts';
import type { Assignment, Variable } from './sketch.ts';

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
    return [...effects].flatMap(([variable, all]) => {
      const first = this.firsts.get(variable);
      if (first === undefined) return [];
      const isConstant = all.every(({ value }) => value === all[0].value);
      return (isConstant ? all.slice(0, 1).map(({ value }) => ({ when: [], value })) : all).flatMap(
        ({ when, value }): Effect[] => {
          const old = (when as Assignment).find(([one]) => one === variable)?.[1];
          if (old === value) return [];
          const deletes = (old === undefined ? [...variable.values.keys()].filter((one) => one !== value) : [old]).map(
            (one) => first + one,
          );
          return [{ when: this.literals(when), adds: [value === BEYOND ? Encoder.BEYOND : first + value], deletes }];
        },
      );
    });
  }

  private literals(when: Assignment): Literal[] {
    return when.flatMap(([variable, value]) =>
      this.firsts.has(variable) ? holding((this.firsts.get(variable) as number) + value) : [],
    );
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
  const numbers = new Map([...grounding.changers.keys()].map((variable, index) => [variable, index]));
  const numbered = (variables: Iterable<Variable>): number[] => [...variables].flatMap((one) => numbers.get(one) ?? []);
  const stated = ({ text, reads }: Condition): Stated => ({ text, reads: numbered(reads) });
  const name = (id: string): string => nameOf(grounding.sketch.known.get(id));
  const encoder = new Encoder(numbers.keys());
  const deeds = [...grounding.deeds.values()].filter(({ isPossible }) => isPossible);
  const operators = deeds.map((deed): GoalOperator => {
    const { step, cost, conditions } = deed;
    return {
      name: `(${[step.action ?? 'walk', step.target ?? [], step.tool ?? []].flat().join(' ')})`,
      cost,
      needs: conditions.flatMap((condition) => encoder.condition(condition)),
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
    whyNot: explainFailure(grounding, name),
  };
  const making = deeds.filter(({ step }) => step.made !== null).map(({ cost }) => (MOST_MADE + 1) * cost);
  const horizon = grounding.isCutShort ? 0 : Math.min(costToGoBeyond(task), ...making);
  return relevantPart(horizon < Infinity ? { ...task, horizon } : task);
}
