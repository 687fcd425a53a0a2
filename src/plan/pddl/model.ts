/** An object's number; or, below 0, the bitwise complement of a variable's. */
export type Term = number;

export interface Atom {
  name: string;
  terms: Term[];
}

export interface Variable {
  slot: number;
  objects: ReadonlySet<number>;
}

/** Negation has been pushed down to the atoms. An atom named `=` is equality. */
export type Formula =
  | ({ type: 'atom'; holds: boolean } & Atom)
  /** All, or any, of its parts under all values of its variables. */
  | { type: 'all' | 'any'; variables: Variable[]; parts: Formula[] };

/** One atom that an action adds or deletes, for all values of some variables under which `when` holds. */
export interface Change extends Atom {
  adds: boolean;
  variables: Variable[];
  when: Formula[];
}

export interface Schema {
  name: string;
  parameters: Variable[];
  precondition: Formula;
  changes: Change[];
  /** Numbers, and functions whose values the problem gives. */
  costs: (number | Atom)[];
}

/** A domain and a problem, checked. */
export interface Model {
  objects: string[];
  schemas: Schema[];
  initial: Atom[];
  /** By `keyOf`. */
  values: Map<string, number>;
  goal: Formula;
  /** Without a metric every action costs 1. */
  hasMetric: boolean;
}

export function keyOf({ name, terms }: Atom, binding: readonly number[] = []): string {
  let key = name;
  for (const term of terms) key += ` ${term < 0 ? binding[~term] : term}`;
  return key;
}
