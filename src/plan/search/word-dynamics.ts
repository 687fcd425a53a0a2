import type { Literal, Task } from '../task.ts';
import type { Transitions } from './dynamics.ts';
import { floats, integers } from './slab.ts';

/** Each of `WordCut`'s cuts looks at every rule, so with more than this `LandmarkCut`'s lists are quicker. */
const MOST_RULES = 64;

/** A rule's fields: the facts that must hold and must not, those that it adds and deletes, and its operator. */
const HOLDS = 0;
const LACKS = 1;
const ADDS = 2;
const DELETES = 3;
const OWNER = 4;
const RULE = 5;

/** An operator's fields are `HOLDS`, `LACKS`, and where its rules start. */
const FIRST_RULE = 2;
const OPERATOR = 3;

function countRules({ operators, derived }: Task): number {
  let count = 0;
  for (const { effects } of operators) count += effects.length;
  for (const { cases } of derived) count += cases.length;
  return count;
}

export function fitsWord(task: Task): boolean {
  return task.facts <= 32 && countRules(task) <= MOST_RULES;
}

function addNeeds(table: Int32Array, at: number, literals: readonly Literal[]): void {
  for (let index = 0; index < literals.length; index++)
    table[at + (literals[index] & 1 ? LACKS : HOLDS)] |= 1 << (literals[index] >> 1);
}

function setOf(facts: readonly number[]): number {
  let set = 0;
  for (let index = 0; index < facts.length; index++) set |= 1 << facts[index];
  return set;
}

/** The facts that must change before an operator's or a rule's needs are met. */
function unmet(table: Int32Array, at: number, state: number): number {
  return (table[at + HOLDS] & ~state) | (table[at + LACKS] & state);
}

/** `Dynamics` for a task whose facts fit in one word, so that any set of them is a number. */
export class WordDynamics implements Transitions {
  readonly width = 1;
  readonly start = new Int32Array(1);
  readonly costs: Float64Array;
  /** One for each effect, and then for each case of a derived fact. */
  readonly ruleCount: number;
  private readonly rules: Int32Array;
  /** One more stands for the goal, and owns the cases. */
  private readonly operators: Int32Array;
  private readonly goal: number;
  private derived = 0;

  constructor(task: Task) {
    const count = task.operators.length;
    const costs = (this.costs = floats(count));
    const rules = (this.rules = integers((this.ruleCount = countRules(task)) * RULE));
    const operators = (this.operators = integers((count + 1) * OPERATOR));
    let rule = 0;
    for (let owner = 0, at = 0; owner < count; owner++, at += OPERATOR) {
      const { cost, needs, effects } = task.operators[owner];
      costs[owner] = cost;
      addNeeds(operators, at, needs);
      for (let index = 0; index < effects.length; index++, rule += RULE) {
        const { when, adds, deletes } = effects[index];
        rules[rule + HOLDS] = operators[at + HOLDS];
        rules[rule + LACKS] = operators[at + LACKS];
        addNeeds(rules, rule, when);
        rules[rule + ADDS] = setOf(adds);
        rules[rule + DELETES] = setOf(deletes) & ~rules[rule + ADDS];
        rules[rule + OWNER] = owner;
      }
      operators[at + OPERATOR + FIRST_RULE] = rule;
    }
    addNeeds(operators, (this.goal = count * OPERATOR), task.goal);
    for (const { fact, cases } of task.derived) {
      this.derived |= 1 << fact;
      for (let index = 0; index < cases.length; index++, rule += RULE) {
        addNeeds(rules, rule, cases[index]);
        rules[rule + ADDS] = 1 << fact;
        rules[rule + OWNER] = count;
      }
    }
    this.start[0] = this.derive(setOf(task.initial));
  }

  unmetGoals(state: number): number {
    return unmet(this.operators, this.goal, state);
  }

  /** The facts that must change in a state before a rule can be used. */
  inputsOf(rule: number, state: number): number {
    return unmet(this.rules, rule * RULE, state);
  }

  /** The facts that it would change. */
  outputsOf(rule: number, state: number): number {
    return (this.rules[rule * RULE + ADDS] & ~state) | (this.rules[rule * RULE + DELETES] & state);
  }

  ownerOf(rule: number): number {
    return this.rules[rule * RULE + OWNER];
  }

  isGoal(state: Int32Array): boolean {
    return this.unmetGoals(state[0]) === 0;
  }

  nextApplicable(state: Int32Array, from: number): number {
    const { operators, costs } = this;
    for (let operator = from; operator < costs.length; operator++)
      if (unmet(operators, operator * OPERATOR, state[0]) === 0) return operator;
    return -1;
  }

  mayRepeat(state: Int32Array, operator: number): boolean {
    return this.nextApplicable(state, operator) === operator;
  }

  apply(state: Int32Array, operator: number, next: Int32Array): void {
    const { operators, rules } = this;
    const at = operator * OPERATOR + FIRST_RULE;
    let adds = 0;
    let deletes = 0;
    for (let rule = operators[at]; rule < operators[at + OPERATOR]; rule += RULE) {
      if (unmet(rules, rule, state[0]) !== 0) continue;
      adds |= rules[rule + ADDS];
      deletes |= rules[rule + DELETES];
    }
    next[0] = this.derive((state[0] & ~deletes) | adds);
  }

  private derive(state: number): number {
    const { rules } = this;
    state &= ~this.derived;
    for (let rule = this.operators[this.goal + FIRST_RULE]; rule < rules.length; rule += RULE)
      if (unmet(rules, rule, state) === 0) state |= rules[rule + ADDS];
    return state;
  }
}
