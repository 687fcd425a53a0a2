import { suggest } from '../../core/suggest.ts';
import type { Atom, Variable } from './model.ts';
import { fault, type Form, headOf, listOf, type Typed, typedList, wordOf } from './syntax.ts';

/** The variables that are in force, by name. */
export type Scope = ReadonlyMap<string, Variable>;

/** The types, objects, predicates and functions that have been declared. */
export class Names {
  readonly objects = new Map<string, number>();
  /** How many arguments each takes. */
  readonly predicates = new Map([['=', 2]]);
  readonly functions = new Map([['total-cost', 0]]);
  private readonly parents = new Map([['object', new Set<string>()]]);
  private readonly members = new Map<string, Set<number>>();
  private slots = 0;

  declareTypes(items: readonly Form[]): void {
    for (const { form, types } of typedList(items)) {
      for (const one of [form, ...types]) this.parents.set(wordOf(one, form), this.parents.get(one.word) ?? new Set());
      for (const { word } of types) this.parents.get(form.word)?.add(word);
    }
  }

  declareObjects(items: readonly Form[]): void {
    for (const typed of typedList(items)) {
      const name = wordOf(typed.form, typed.form);
      const object = this.objects.get(name) ?? this.objects.size;
      this.objects.set(name, object);
      const types = new Set([...this.typesOf(typed), 'object']);
      for (const type of types) {
        this.members.set(type, (this.members.get(type) ?? new Set<number>()).add(object));
        for (const parent of this.parents.get(type) ?? []) types.add(parent);
      }
    }
  }

  declare(what: 'predicates' | 'functions', items: readonly Form[]): void {
    for (const { form, types } of typedList(items)) {
      const [name, ...parameters] = listOf(form, form);
      if (types.some(({ word }) => word !== 'number')) throw fault(form, 'object fluents are not supported.');
      this[what].set(wordOf(name, form), typedList(parameters).map((typed) => this.typesOf(typed)).length);
    }
  }

  /** Gives the new variables, and the scope that has them. All objects must have been declared. */
  bind(items: readonly Form[], outer: Scope): [Variable[], Scope] {
    const scope = new Map(outer);
    const variables = typedList(items).map((typed) => {
      const name = wordOf(typed.form, typed.form);
      if (!name.startsWith('?')) throw fault(typed.form, `a variable starts with "?". Write "?${name}".`);
      if (scope.get(name) !== outer.get(name)) throw fault(typed.form, `"${name}" is in this list twice.`);
      const objects = new Set(this.typesOf(typed).flatMap((type) => [...(this.members.get(type) ?? [])]));
      const variable = { slot: this.slots++, objects };
      scope.set(name, variable);
      return variable;
    });
    return [variables, scope];
  }

  atom(form: Form, what: 'predicates' | 'functions', scope: Scope): Atom {
    const [head, ...given] = listOf(form, form);
    const arity = this[what].get(wordOf(head, form));
    const name = headOf(form);
    if (arity === undefined)
      throw fault(head, `"${name}" is not among the ${what}. ${suggest(name, this[what].keys())}`);
    if (arity !== given.length) throw fault(form, `"${name}" takes ${arity}, but was given ${given.length}.`);
    const terms = given.map((term) => {
      if (term.word === '') throw fault(term, 'numeric fluents are not supported, other than action costs.');
      const variable = scope.get(term.word);
      const found = variable ? ~variable.slot : this.objects.get(term.word);
      if (found !== undefined) return found;
      const [sort, known] = term.word.startsWith('?') ? ['a variable here', scope] : ['an object', this.objects];
      throw fault(term, `"${term.word}" is not ${sort}. ${suggest(term.word, known.keys())}`);
    });
    return { name, terms };
  }

  private typesOf({ types }: Typed): string[] {
    const unknown = types.find(({ word }) => !this.parents.has(word));
    if (unknown) throw fault(unknown, `"${unknown.word}" is not a type. ${suggest(unknown.word, this.parents.keys())}`);
    return types.length > 0 ? types.map(({ word }) => word) : ['object'];
  }
}
