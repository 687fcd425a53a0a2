import { type Derived, type Effect, holding, lacking, type Literal, type Operator, type Task } from '../task.ts';
import { type Formula, keyOf, type Model, type Schema } from './model.ts';
import { Reach, someBinding } from './reach.ts';

/** Literals that must all hold; null when that can never be. */
type Conjunction = Literal[] | null;

class Grounder {
  readonly facts = new Map<string, number>();
  readonly derived: Derived[] = [];
  readonly reach: Reach;
  private readonly model: Model;
  private readonly binding: number[] = [];

  constructor(model: Model) {
    this.model = model;
    this.reach = new Reach(model);
  }

  condition(formula: Formula): Conjunction {
    const { binding, reach } = this;
    reach.spend();
    if (formula.type === 'atom') {
      const key = keyOf(formula, binding);
      const [, a, b] = key.split(' ');
      const isReached = formula.name === '=' ? a === b : reach.atoms.has(key);
      if (isReached && reach.fluents.has(formula.name)) return [(formula.holds ? holding : lacking)(this.fact(key))];
      return isReached === formula.holds ? [] : null;
    }
    const cases: Literal[][] = [];
    const isSettled = someBinding(formula.variables, binding, () =>
      formula.parts.some((part) => {
        const one = this.condition(part);
        if (one) cases.push(one);
        return formula.type === 'all' ? one === null : one?.length === 0;
      }),
    );
    if (formula.type === 'all') return isSettled ? null : cases.flat();
    return isSettled ? [] : cases.length < 2 ? (cases[0] ?? null) : [this.anyOf(cases)];
  }

  anyOf(cases: Literal[][]): Literal {
    const known = this.facts.size;
    const fact = this.fact(JSON.stringify(cases));
    if (fact === known) this.derived.push({ fact, cases });
    return holding(fact);
  }

  /** As in PDDL, an action whose cost has no value cannot be done. */
  operator(schema: Schema, objects: readonly number[]): Operator | undefined {
    const { binding, model, reach } = this;
    schema.parameters.forEach(({ slot }, index) => (binding[slot] = objects[index]));
    const needs = this.condition(schema.precondition);
    const costs = schema.costs.map((cost) =>
      typeof cost === 'number' ? cost : (model.values.get(keyOf(cost, binding)) ?? NaN),
    );
    const cost = model.hasMetric ? costs.reduce((sum, one) => sum + one, 0) : 1;
    if (!needs || Number.isNaN(cost)) return undefined;
    const effects = new Map<string, Effect>();
    for (const change of schema.changes) {
      someBinding(change.variables, binding, () => {
        const key = keyOf(change, binding);
        const when = reach.atoms.has(key) ? this.condition({ type: 'all', variables: [], parts: change.when }) : null;
        if (!when) return false;
        const effect = effects.get(when.join()) ?? { when, adds: [], deletes: [] };
        effects.set(when.join(), effect);
        (change.adds ? effect.adds : effect.deletes).push(this.fact(key));
        return false;
      });
    }
    const name = `(${[schema.name, ...objects.map((object) => model.objects[object])].join(' ')})`;
    return { name, cost, needs, effects: [...effects.values()] };
  }

  private fact(key: string): number {
    const { facts } = this;
    return facts.get(key) ?? (facts.set(key, facts.size), facts.size - 1);
  }
}

export function ground(model: Model): Task {
  const grounder = new Grounder(model);
  const operators = [...grounder.reach.actions].flatMap(([schema, found]) =>
    [...found.values()].flatMap((objects) => grounder.operator(schema, objects) ?? []),
  );
  const goal = grounder.condition(model.goal) ?? [grounder.anyOf([])];
  const { facts, derived } = grounder;
  const initial = model.initial.flatMap((atom) => facts.get(keyOf(atom)) ?? []);
  return { facts: facts.size, initial, goal, operators, derived };
}
