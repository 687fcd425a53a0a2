import { addSums, constantSum, countSum, type Sum } from '../counts/sum.ts';
import { flatMap } from '../search/lists.ts';
import { type Counts, type Derived, type Effect, holding, lacking, type Literal, type Operator } from '../task.ts';
import { type Assignment, BEYOND, type Condition, type Grounded, type Variable } from './draft.ts';
import type { Sketch } from './sketch.ts';

/** Gives a fact to each value of each variable that can change, and to each test; and a number to each count. */
export class Encoder {
  facts = 1;
  readonly derived: Derived[] = [];
  readonly initial: number[] = [];
  readonly counts: Counts = { amounts: [], bounds: [], tests: [] };
  /** By variable: its place among the counts, or the tests. */
  readonly places = new Map<number, number>();
  private readonly variables: readonly Variable[];
  private readonly firsts = new Map<number, number>();
  /** Holds once a number has left the values that there was room for. */
  static readonly BEYOND = 0;

  constructor(variables: readonly Variable[], sketch: Sketch) {
    this.variables = variables;
    const { amounts, bounds, tests } = this.counts;
    variables.forEach(({ changers, values, count, sum }, number) => {
      if (!changers) return;
      if (count) {
        const [min, max] = sketch.boundsOf(number).map((bound) => (Number.isFinite(bound) ? bound : null));
        this.places.set(number, amounts.push(values[0] as number) - 1);
        bounds.push([min, max]);
      } else if (sum) {
        this.places.set(number, tests.push({ fact: this.facts++, sum: this.renumbered(sum) }) - 1);
      } else if (values.length > 1) {
        this.firsts.set(number, this.facts);
        this.initial.push(this.facts);
        this.facts += values.length;
      }
    });
  }

  condition({ cases, canFail }: Condition): Literal[] {
    if (!canFail) return [];
    if (cases.length === 1) return this.literals(cases[0]);
    this.derived.push({ fact: this.facts, cases: cases.map((when) => this.literals(when)) });
    return [holding(this.facts++)];
  }

  effects({ effects, conditions }: Grounded): Effect[] {
    const encoded: Effect[] = [];
    for (const [variable, all] of effects) {
      const first = this.firsts.get(variable);
      if (first === undefined) continue;
      const needed = flatMap(conditions, ({ cases, canFail }) => (canFail && cases.length === 1 ? cases[0] : []));
      const isConstant = all.every(({ value }) => value === all[0].value);
      for (const { when, value } of isConstant ? all.slice(0, 1).map(({ value }) => ({ when: [], value })) : all) {
        const old = [...when, ...needed].find(([one]) => one === variable)?.[1];
        if (old === value) continue;
        const olds =
          old === undefined ? [...this.variables[variable].values.keys()].filter((one) => one !== value) : [old];
        const adds = [value === BEYOND ? Encoder.BEYOND : first + (value as number)];
        encoded.push({ when: this.literals(when), adds, deletes: olds.map((one) => first + one) });
      }
    }
    return encoded;
  }

  /** The cases in which a deed changes the counts alike, each with what it needs. Each is an operator of its own. */
  variants({ effects }: Grounded): { when: Literal[]; sets: NonNullable<Operator['sets']> }[] {
    let variants: { when: Assignment; sets: NonNullable<Operator['sets']> }[] = [{ when: [], sets: [] }];
    for (const [variable, results] of effects) {
      if (!this.variables[variable].count) continue;
      const count = this.places.get(variable) as number;
      variants = flatMap(variants, ({ when, sets }) =>
        results
          .filter((result) =>
            result.when.every(([one, value]) => when.every((pair) => pair[0] !== one || pair[1] === value)),
          )
          .map((result) => {
            const amount = this.renumbered(result.value as Sum);
            const { constant, terms } = addSums(amount, countSum(count), -1);
            return {
              when: [...when, ...result.when],
              sets: constant === 0 && terms.length === 0 ? sets : [...sets, [count, amount]],
            };
          }),
      );
    }
    return variants.map(({ when, sets }) => ({ when: this.literals(when), sets }));
  }

  /** Variables and counts are in the same order. */
  private renumbered({ constant, terms }: Sum): Sum {
    return {
      ...constantSum(constant),
      terms: terms.map(([count, factor]) => [this.places.get(count) as number, factor]),
    };
  }

  private literals(when: Assignment): Literal[] {
    const literals: Literal[] = [];
    for (const [variable, value] of when) {
      const { sum, values } = this.variables[variable];
      if (values.length === 1) continue;
      if (sum)
        literals.push((values[value] ? holding : lacking)(this.counts.tests[this.places.get(variable) as number].fact));
      else literals.push(holding((this.firsts.get(variable) as number) + value));
    }
    return literals;
  }
}
