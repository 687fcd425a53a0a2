import type { Sum } from './counts/sum.ts';
import { emptyLists } from './search/lists.ts';

/** Twice a fact's number says that it holds, and one more that it does not. */
export type Literal = number;

export const holding = (fact: number): Literal => 2 * fact;
export const lacking = (fact: number): Literal => 2 * fact + 1;

/** It is judged on the state before its operator. What is both added and deleted ends up added. */
export interface Effect {
  when: Literal[];
  adds: number[];
  deletes: number[];
}

export interface Operator {
  name: string;
  cost: number;
  needs: Literal[];
  effects: Effect[];
  /** The new amount of each count that it changes, from the old amounts. */
  sets?: [count: number, amount: Sum][];
}

/** The numbers that a state holds as numbers, and not as a fact for each value. */
export interface Counts {
  amounts: number[];
  /** A new amount is brought within these. */
  bounds: [min: number | null, max: number | null][];
  /** Facts that hold exactly when a sum is 0 or more. */
  tests: { fact: number; sum: Sum }[];
}

/** A fact that holds exactly when all the literals of one of its cases do. It is never asked about negatively. */
export interface Derived {
  fact: number;
  cases: Literal[][];
}

/** A planning problem with no variables left in it, as plain data. Do not change one that has been searched. */
export interface Task {
  facts: number;
  initial: number[];
  goal: Literal[];
  operators: Operator[];
  /** Each comes after those that it depends on. */
  derived: Derived[];
  counts?: Counts;
  /** Set when values were left out for want of room: any plan that needs them costs at least this. */
  horizon?: number;
}

/** The operators and facts that can bear on the goal, and all that change a count. Operators keep their order and other fields. */
export function relevantPart<Whole extends Task>(task: Whole): Whole {
  const changers = emptyLists<[Operator, Effect]>(2 * task.facts);
  for (const operator of task.operators) {
    for (const effect of operator.effects) {
      for (const fact of effect.adds) changers[holding(fact)].push([operator, effect]);
      for (const fact of effect.deletes) changers[lacking(fact)].push([operator, effect]);
    }
  }
  const cases = new Map(task.derived.map((one) => [one.fact, one.cases]));
  const wanted = new Set(task.goal);
  const useful = new Set(task.operators.filter(({ sets }) => sets));
  for (const { needs } of useful) for (const one of needs) wanted.add(one);
  for (const literal of wanted) {
    // An effect that would undo what is wanted may have to be kept from happening.
    for (const [, { when }] of changers[literal ^ 1]) for (const one of when) wanted.add(one ^ 1);
    for (const [operator, { when }] of changers[literal]) {
      for (const one of when) wanted.add(one);
      if (!useful.has(operator)) for (const one of operator.needs) wanted.add(one);
      useful.add(operator);
    }
    for (const all of cases.get(literal >> 1) ?? []) for (const one of all) wanted.add(one ^ (literal & 1));
  }

  for (const { fact } of task.counts?.tests ?? []) wanted.add(holding(fact));
  const numbers = new Map<number, number>();
  for (const literal of wanted) if (!numbers.has(literal >> 1)) numbers.set(literal >> 1, numbers.size);
  const facts = (some: number[]): number[] => some.map((fact) => numbers.get(fact) ?? -1).filter((fact) => fact >= 0);
  const literals = (some: Literal[]): Literal[] =>
    (some.length > 1 ? [...new Set(some)] : some).map(
      (literal) => 2 * (numbers.get(literal >> 1) as number) + (literal & 1),
    );
  const effectsOf = ({ effects }: Operator): Effect[] =>
    effects
      .map(({ when, adds, deletes }) => ({ when, adds: facts(adds), deletes: facts(deletes) }))
      .filter(({ adds, deletes }) => adds.length + deletes.length > 0)
      .map(({ when, adds, deletes }) => ({ when: literals(when), adds, deletes }));
  const { counts } = task;
  return {
    ...task,
    ...(counts && {
      counts: { ...counts, tests: counts.tests.map(({ fact, sum }) => ({ fact: facts([fact])[0], sum })) },
    }),
    facts: numbers.size,
    initial: facts(task.initial),
    goal: literals(task.goal),
    operators: task.operators
      .filter((operator) => useful.has(operator))
      .map((operator) => ({ ...operator, needs: literals(operator.needs), effects: effectsOf(operator) })),
    derived: task.derived
      .filter(({ fact }) => numbers.has(fact))
      .map((one) => ({ fact: facts([one.fact])[0], cases: one.cases.map(literals) })),
  };
}
