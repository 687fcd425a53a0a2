import { type Atom, type Formula, keyOf, type Model, type Schema, type Variable } from './model.ts';

/** Far above any task that could be searched. */
const MOST_ACTIONS = 500_000;
const MOST_TRIES = 100_000_000;

export class TooLarge extends Error {}

/** Calls `visit` under each way of giving values to some variables, until it returns true. Says whether it did. */
export function someBinding(
  variables: readonly Variable[],
  binding: number[],
  visit: () => boolean,
  from = 0,
): boolean {
  if (from === variables.length) return visit();
  for (const object of variables[from].objects) {
    binding[variables[from].slot] = object;
    if (someBinding(variables, binding, visit, from + 1)) return true;
  }
  return false;
}

/** The atoms that a formula needs outright. */
function requiredAtoms(formula: Formula): Atom[] {
  if (formula.type === 'atom') return formula.holds && formula.name !== '=' ? [formula] : [];
  return formula.type === 'all' && formula.variables.length === 0 ? formula.parts.flatMap(requiredAtoms) : [];
}

/** The atoms and actions that could ever come about, were nothing deleted. */
export class Reach {
  /** By `keyOf`. */
  readonly atoms = new Set<string>();
  /** Each schema's values for its parameters, by their text. */
  readonly actions = new Map<Schema, Map<string, number[]>>();
  /** The predicates that some action changes. */
  readonly fluents: Set<string>;
  /** The atoms of a predicate, under its name; and those with an object in a place, under all three. */
  private readonly index = new Map<string, number[][]>();
  private readonly binding: number[] = [];
  private count = 0;
  private tries = 0;

  constructor({ schemas, initial }: Model) {
    this.fluents = new Set(schemas.flatMap(({ changes }) => changes.map(({ name }) => name)));
    for (const atom of initial) this.add(atom);
    for (const schema of schemas) this.actions.set(schema, new Map());
    for (let known = -1; known < this.atoms.size;) {
      known = this.atoms.size;
      for (const schema of schemas) this.join(schema, requiredAtoms(schema.precondition), new Set(schema.parameters));
    }
  }

  /** Counts a unit of work towards the limit. */
  spend(): void {
    if (++this.tries > MOST_TRIES) throw new TooLarge(`grounding it takes more than ${MOST_TRIES} tries`);
  }

  private add({ name, terms }: Atom): void {
    const objects = terms.map((term) => (term < 0 ? this.binding[~term] : term));
    const known = this.atoms.size;
    if (this.atoms.add(keyOf({ name, terms: objects })).size === known) return;
    if (known > 4 * MOST_ACTIONS) throw new TooLarge(`it has more than ${known - 1} facts`);
    for (const key of [name, ...objects.map((object, place) => `${name} ${place} ${object}`)]) {
      const listed = this.index.get(key);
      if (listed) listed.push(objects);
      else this.index.set(key, [objects]);
    }
  }

  private mayHold(formula: Formula): boolean {
    const { binding } = this;
    this.spend();
    if (formula.type !== 'atom') {
      const settles = formula.type === 'any';
      const visit = (): boolean => formula.parts.some((part) => this.mayHold(part) === settles);
      return someBinding(formula.variables, binding, visit) === settles;
    }
    const { name, terms, holds } = formula;
    if (name === '=') return (new Set(terms.map((term) => (term < 0 ? binding[~term] : term))).size === 1) === holds;
    return (!holds && this.fluents.has(name)) || this.atoms.has(keyOf(formula, binding)) === holds;
  }

  /** Matches the atom with the fewest candidates first. */
  private join(schema: Schema, atoms: readonly Atom[], unbound: ReadonlySet<Variable>): void {
    const { binding, index } = this;
    if (atoms.length === 0) return void someBinding([...unbound], binding, () => (this.consider(schema), false));
    const free = new Map([...unbound].map((variable) => [~variable.slot, variable]));
    const candidates = atoms.map(({ name, terms }) =>
      terms.reduce(
        (fewest, term, place) => {
          const some = free.has(term)
            ? fewest
            : (index.get(`${name} ${place} ${term < 0 ? binding[~term] : term}`) ?? []);
          return some.length < fewest.length ? some : fewest;
        },
        index.get(name) ?? [],
      ),
    );
    const chosen = candidates.reduce((best, some, at) => (some.length < candidates[best].length ? at : best), 0);
    const { terms } = atoms[chosen];
    const rest = atoms.filter((_, at) => at !== chosen);
    const left = new Set([...unbound].filter(({ slot }) => !terms.includes(~slot)));
    for (const objects of candidates[chosen]) {
      this.spend();
      terms.forEach((term, place) => free.has(term) && (binding[~term] = objects[place]));
      const fits = (term: number, place: number): boolean =>
        (term < 0 ? binding[~term] : term) === objects[place] && (free.get(term)?.objects.has(objects[place]) ?? true);
      if (terms.every(fits)) this.join(schema, rest, left);
    }
  }

  private consider(schema: Schema): void {
    const { binding } = this;
    const found = this.actions.get(schema) as Map<string, number[]>;
    const objects = schema.parameters.map(({ slot }) => binding[slot]);
    const isNew = !found.has(objects.join());
    if (isNew && !this.mayHold(schema.precondition)) return;
    if (isNew && ++this.count > MOST_ACTIONS) throw new TooLarge(`it has more than ${MOST_ACTIONS} grounded actions`);
    found.set(objects.join(), objects);
    for (const change of schema.changes) {
      if (!change.adds || (!isNew && change.when.length === 0)) continue;
      someBinding(change.variables, binding, () => {
        this.spend();
        if (change.when.every((condition) => this.mayHold(condition))) this.add(change);
        return false;
      });
    }
  }
}
