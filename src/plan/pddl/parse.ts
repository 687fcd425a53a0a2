import { suggest } from '../../core/suggest.ts';
import { type Change, type Formula, keyOf, type Model, type Schema } from './model.ts';
import { Names, type Scope } from './names.ts';
import { fault, type Form, headOf, listOf, partsOf, show, wordOf } from './syntax.ts';

const SECTIONS = {
  domain: [':requirements', ':types', ':constants', ':predicates', ':functions', ':action'],
  problem: [':domain', ':requirements', ':objects', ':init', ':goal', ':metric', ':length'],
};

const NUMERIC = 'numeric fluents';
const UNSUPPORTED = new Map([
  [':durative-action', 'durative actions'],
  [':derived', 'derived predicates'],
  [':axiom', 'axioms'],
  [':constraints', 'constraints'],
  [':process', 'processes'],
  [':event', 'events'],
  [':task', 'task networks'],
  [':method', 'task networks'],
  [':htn', 'task networks'],
  ['preference', 'preferences'],
  ['oneof', 'uncertain effects'],
  ['probabilistic', 'uncertain effects'],
  ...'< > <= >= increase decrease assign scale-up scale-down + - * /'
    .split(' ')
    .map((word) => [word, NUMERIC] as const),
]);

function refuseUnsupported(form: Form, names?: Names): void {
  const what = names?.predicates.has(headOf(form)) ? undefined : UNSUPPORTED.get(headOf(form));
  if (what) throw fault(form, `${what} are not supported, and this has "${headOf(form)}".`);
}

/** A file's sections by name. Requirements are not read: files often misstate them. */
function sectionsOf(file: Form, sort: keyof typeof SECTIONS): (name: string) => Form[] {
  const [, title, ...sections] = file.items;
  if (!title || headOf(title) !== sort) {
    const hint = title && headOf(title) in SECTIONS ? ' Give the domain first, and then the problem.' : '';
    throw fault(title ?? file, `expected (${sort} NAME).${hint}`);
  }
  for (const section of sections) {
    refuseUnsupported(section);
    if (!SECTIONS[sort].includes(headOf(section)))
      throw fault(section, `${show(section)} is not a part of a ${sort}. ${suggest(headOf(section), SECTIONS[sort])}`);
  }
  return (name) => sections.filter((section) => headOf(section) === name);
}

function readFormula(form: Form, names: Names, scope: Scope, holds = true): Formula {
  const head = listOf(form, form).length === 0 ? 'and' : headOf(form);
  const sort = (isAll: boolean): 'all' | 'any' => (isAll === holds ? 'all' : 'any');
  const inner = (part: Form, sense = holds): Formula => readFormula(part, names, scope, sense);
  switch (head) {
    case 'and':
    case 'or':
      return { type: sort(head === 'and'), variables: [], parts: form.items.slice(1).map((part) => inner(part)) };
    case 'not':
      return inner(partsOf(form, 1)[0], !holds);
    case 'imply': {
      const [premise, conclusion] = partsOf(form, 2);
      return { type: sort(false), variables: [], parts: [inner(premise, !holds), inner(conclusion)] };
    }
    case 'forall':
    case 'exists': {
      const [list, body] = partsOf(form, 2);
      const [variables, wider] = names.bind(listOf(list, form), scope);
      return { type: sort(head === 'forall'), variables, parts: [readFormula(body, names, wider, holds)] };
    }
    default:
      refuseUnsupported(form, names);
      return { type: 'atom', holds, ...names.atom(form, 'predicates', scope) };
  }
}

function readNumber(form: Form): number {
  if (!/^(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/.test(form.word) || !Number.isFinite(Number(form.word)))
    throw fault(form, `expected a number from 0 up, not ${show(form)}.`);
  return Number(form.word);
}

function readEffect(
  form: Form,
  schema: Schema,
  names: Names,
  scope: Scope,
  under: Pick<Change, 'variables' | 'when'>,
): void {
  const head = listOf(form, form).length === 0 ? 'and' : headOf(form);
  if (head === 'and') {
    for (const part of form.items.slice(1)) readEffect(part, schema, names, scope, under);
  } else if (head === 'forall') {
    const [list, body] = partsOf(form, 2);
    const [variables, wider] = names.bind(listOf(list, form), scope);
    readEffect(body, schema, names, wider, { ...under, variables: [...under.variables, ...variables] });
  } else if (head === 'when') {
    const [condition, body] = partsOf(form, 2);
    readEffect(body, schema, names, scope, { ...under, when: [...under.when, readFormula(condition, names, scope)] });
  } else if (head === 'increase' && headOf(partsOf(form, 2)[0]) === 'total-cost') {
    const amount = form.items[2];
    if (under.when.length + under.variables.length > 0)
      throw fault(form, 'costs under "when" or "forall" are not supported.');
    refuseUnsupported(amount);
    schema.costs.push(amount.word === '' ? names.atom(amount, 'functions', scope) : readNumber(amount));
  } else {
    const atom = head === 'not' ? partsOf(form, 1)[0] : form;
    refuseUnsupported(atom, names);
    if (['=', 'or', 'exists', 'imply'].includes(headOf(atom)))
      throw fault(atom, `"${headOf(atom)}" cannot be an effect.`);
    schema.changes.push({ ...names.atom(atom, 'predicates', scope), ...under, adds: head !== 'not' });
  }
}

function readSchema(form: Form, names: Names): Schema {
  const [, name, ...rest] = form.items;
  const known = [':parameters', ':precondition', ':effect'];
  const fields = new Map<string, Form>();
  for (let index = 0; index < rest.length; index += 2) {
    const key = rest[index];
    if (!known.includes(key.word))
      throw fault(key, `${show(key)} is not supported in an action. ${suggest(key.word, known)}`);
    if (fields.has(key.word)) throw fault(key, `this action has ${show(key)} twice.`);
    listOf(rest[index + 1], key);
    fields.set(key.word, rest[index + 1]);
  }
  const [list, condition, effect] = known.map((key) => fields.get(key) ?? { ...form, items: [] });
  const [parameters, scope] = names.bind(list.items, new Map());
  const precondition = readFormula(condition, names, scope);
  const schema: Schema = { name: wordOf(name, form), parameters, precondition, changes: [], costs: [] };
  readEffect(effect, schema, names, scope, { variables: [], when: [] });
  return schema;
}

function readInitial(facts: readonly Form[], names: Names): Pick<Model, 'initial' | 'values'> {
  const [initial, values]: [Model['initial'], Model['values']] = [[], new Map()];
  for (const fact of facts) {
    if (headOf(fact) === 'at' && fact.items[2]?.word === '')
      throw fault(fact, 'timed initial literals are not supported.');
    if (headOf(fact) === '=') {
      const [term, value] = partsOf(fact, 2);
      values.set(keyOf(names.atom(term, 'functions', new Map())), readNumber(value));
    } else if (headOf(fact) !== 'not') {
      refuseUnsupported(fact, names);
      initial.push(names.atom(fact, 'predicates', new Map()));
    }
  }
  return { initial, values };
}

export function readModel(domainFile: Form, problemFile: Form): Model {
  const [domain, problem] = [sectionsOf(domainFile, 'domain'), sectionsOf(problemFile, 'problem')];
  const itemsOf = (sections: Form[]): Form[] => sections.flatMap(({ items }) => items.slice(1));
  const names = new Names();
  names.declareTypes(itemsOf(domain(':types')));
  names.declareObjects(itemsOf(domain(':constants')));
  names.declareObjects(itemsOf(problem(':objects')));
  names.declare('predicates', itemsOf(domain(':predicates')));
  names.declare('functions', itemsOf(domain(':functions')));
  const schemas = domain(':action').map((form) => readSchema(form, names));

  const [goal, second] = problem(':goal');
  if (!goal || second) throw fault(second ?? problemFile, 'a problem has one (:goal …).');
  for (const metric of problem(':metric')) {
    const [way, what] = partsOf(metric, 2);
    if (way.word !== 'minimize' || headOf(what) !== 'total-cost')
      throw fault(metric, 'this :metric is not supported. The only one is (:metric minimize (total-cost)).');
  }
  return {
    objects: [...names.objects.keys()],
    schemas,
    ...readInitial(itemsOf(problem(':init')), names),
    goal: readFormula(partsOf(goal, 1)[0], names, new Map()),
    hasMetric: problem(':metric').length > 0,
  };
}
