import type jsep from 'jsep';
import { suggest } from '../core/suggest.ts';
import { notOfWorld } from './attributes.ts';
import type { Cursor } from './cursor.ts';
import { OPERATORS } from './operators.ts';
import { offsetOfName, parseExpression, printSyntax, type Syntax, SyntaxFault } from './syntax.ts';
import {
  accepts,
  type Evaluate,
  missing,
  type NameParameter,
  type Term,
  type Type,
  TYPE_WORDS,
  type Vocabulary,
  withNames,
} from './terms.ts';
import { describe } from './wording.ts';

/** The type that an expression must have; for a choice, its values too. */
export type Wanted = Type | { type: Type; values?: readonly string[] };

interface Origin<Context> {
  text: string;
  vocabulary: Vocabulary<Context>;
}

const origins = new WeakMap<object, object>();

/** What a function was compiled from. Undefined for a literal, and for one that was written in code. */
export function originOf<Context>(evaluate: Evaluate<Context>): Origin<Context> | undefined {
  return origins.get(evaluate) as Origin<Context> | undefined;
}

/** What to write where coordinates were given as a list or a map. */
const IN_PLACE_OF_DATA: Partial<Record<Type, string>> = {
  place: " For a position, write 'cell(3, 4)'.",
  route: ' Put the points in the attribute "route" of the kind, or of its spawn rule.',
};

/** Compiles an expression to closures, and reports each of its faults at `at`. `Result` must suit `wanted`. */
export function compileExpression<Context, Result>(
  written: unknown,
  wanted: Wanted,
  vocabulary: Vocabulary<Context>,
  at: Cursor,
): Evaluate<Context, Result> {
  const compiler = new TermCompiler(String(written), vocabulary, at);
  const want = typeof wanted === 'string' ? { type: wanted } : wanted;
  if (typeof written === 'object' && written !== null) {
    const fault = `expected an expression, not ${describe(written)}.${IN_PLACE_OF_DATA[want.type] ?? ''}`;
    return compiler.fault(fault).evaluate as Evaluate<Context, Result>;
  }
  try {
    const syntax = parseExpression(String(written));
    compiler.checkChoice(want.values, syntax);
    const evaluate = compiler.expect(syntax, want.type, 'this') as Evaluate<Context, Result>;
    if (syntax.type !== 'Literal') origins.set(evaluate, { text: String(written), vocabulary });
    return evaluate;
  } catch (error) {
    if (!(error instanceof SyntaxFault)) throw error;
    at.report(error.message, error.offset);
    return () => null as Result;
  }
}

function constant<Context>(value: unknown): Term<Context> {
  const type = value === null ? 'null' : typeof value === 'string' ? 'text' : (typeof value as Type);
  return { type, evaluate: () => value };
}

export class TermCompiler<Context> {
  protected readonly text: string;
  protected readonly vocabulary: Vocabulary<Context>;
  protected readonly at: Cursor;

  constructor(text: string, vocabulary: Vocabulary<Context>, at: Cursor) {
    this.text = text;
    this.vocabulary = vocabulary;
    this.at = at;
  }

  /** What it returns suits any use, so one fault does not cause others. */
  fault(message: string, name = ''): Term<Context> {
    this.at.report(message, offsetOfName(this.text, name));
    return { type: 'any', evaluate: () => null };
  }

  expect(syntax: jsep.Expression, wanted: Type, subject: string): Evaluate<Context, never> {
    const { type, evaluate } = this.term(syntax as Syntax);
    if (!accepts(wanted, type)) {
      const hint = wanted === 'boolean' && type === 'thing' ? ' Ask a question about it, such as exists(…).' : '';
      this.fault(`${subject} must be ${TYPE_WORDS[wanted]}, not ${TYPE_WORDS[type]}.${hint}`, nameIn(syntax));
    }
    return evaluate as Evaluate<Context, never>;
  }

  checkChoice(values: readonly string[] | undefined, syntax: jsep.Expression): void {
    const { type, value } = syntax as jsep.Literal;
    if (values && type === 'Literal' && typeof value === 'string' && !values.includes(value)) {
      this.fault(`"${value}" is not one of its values. ${suggest(value, values)}`, value);
    }
  }

  /** For a part of the expression that has other names. */
  protected within(vocabulary: Vocabulary<Context>): TermCompiler<Context> {
    return new TermCompiler(this.text, vocabulary, this.at);
  }

  protected term(syntax: Syntax): Term<Context> {
    switch (syntax.type) {
      case 'Literal':
        return constant(syntax.value);
      case 'Identifier':
        return this.reported(syntax, this.name(syntax.name));
      case 'MemberExpression':
        return this.reported(syntax, this.member(syntax));
      case 'CallExpression':
        return this.reported(syntax, this.call(syntax));
      case 'UnaryExpression':
        return this.unary(syntax);
      case 'BinaryExpression':
        return this.binary(syntax);
      case 'ConditionalExpression':
        return this.conditional(syntax);
      case 'Compound':
        return this.fault(
          syntax.body.length === 0 ? 'the expression is empty.' : 'an operator is missing between two values.',
          nameIn(syntax.body[1]),
        );
      default:
        return this.fault('an expression has no lists and no "this". Use "self".');
    }
  }

  /** What goes without saying is left out: the answer of the whole, and that a thing is itself. */
  private reported(syntax: Syntax, term: Term<Context>): Term<Context> {
    const { onRead } = this.vocabulary;
    const text = onRead ? printSyntax(syntax) : '';
    if (!onRead || text === this.text.replace(/^\s*(not\b|!)/, '').trim() || text === 'self') return term;
    const evaluate = (context: Context): unknown => {
      const value = term.evaluate(context);
      if ((value as { id?: unknown } | null)?.id !== text) onRead(text, value);
      return value;
    };
    return { ...term, evaluate };
  }

  private name(name: string): Term<Context> {
    const { vocabulary } = this;
    const term = vocabulary.name(name);
    if (term) return term;
    if (vocabulary.functions.has(name)) return this.call({ callee: { type: 'Identifier', name }, arguments: [] });
    const spare = vocabulary.spareName?.(name);
    if (spare) return spare;
    if (vocabulary.world?.has(name)) return this.fault(`"${name}" is the world's. Write world.${name}.`, name);
    const isChoice = [...vocabulary.members.values()].some(({ values }) => values?.includes(name));
    const hint = isChoice ? `For the value, write '${name}' in quotes.` : suggest(name, vocabulary.names);
    return this.fault(`"${name}" is not a name that can be used here. ${hint}`, name);
  }

  private member({ object, property, computed }: jsep.MemberExpression): Term<Context> {
    if (computed) return this.fault('write thing.attribute, without brackets.');
    const name = nameIn(property);
    const ofWorld = object.type === 'Identifier' && object.name === 'world' && this.ofWorld(name);
    if (ofWorld) return ofWorld;
    const member = this.vocabulary.members.get(name);
    const owner: Evaluate<Context> = this.expect(
      object,
      member?.ofPlaces ? 'place' : 'thing',
      `what stands before ".${name}"`,
    );
    if (!member)
      return this.fault(`"${name}" is not an attribute. ${suggest(name, this.vocabulary.members.keys())}`, name);
    const { type, values, read } = member;
    const absent = missing(type);
    const evaluate = (context: Context): unknown => {
      const thing = owner(context);
      return thing === null ? absent : read(thing as never, context);
    };
    return { type, values, evaluate };
  }

  /** Undefined when `world` is a name of the scenario's or the game's own, and the world has no such attribute. */
  protected ofWorld(name: string): Term<Context> | undefined {
    const { world, functions } = this.vocabulary;
    if (!world || world.has(name) || this.vocabulary.name('world') || functions.has('world')) return world?.get(name);
    return this.fault(notOfWorld(name, world), name);
  }

  private call({ callee, arguments: given }: Pick<jsep.CallExpression, 'callee' | 'arguments'>): Term<Context> {
    const name = nameIn(callee);
    const word = callee.type === 'Identifier' ? this.vocabulary.functions.get(name) : undefined;
    if (!word && this.vocabulary.brainFunctions?.includes(name))
      return this.fault(
        `"${name}" works only in a brain's conditions. Have the brain do an action that sets an attribute, and test that here.`,
        name,
      );
    if (!word)
      return this.fault(`"${name}" is not a function. ${suggest(name, this.vocabulary.functions.keys())}`, name);
    word.onUse?.();
    const { takes, optional = 0, gives, call } = word;
    if (given.length > takes.length || given.length < takes.length - optional) {
      const wanted = takes.map((parameter) => (typeof parameter === 'string' ? TYPE_WORDS[parameter] : parameter.what));
      return this.fault(`${name} takes ${wanted.join(' and ') || 'no argument'}, but was given ${given.length}.`, name);
    }
    const values = given.map((argument, index) => {
      const parameter = takes[index];
      const all = word.takesAll && argument.type === 'Identifier' && this.vocabulary.allOf?.(nameIn(argument));
      if (all) return all as Evaluate<Context, never>;
      if (typeof parameter === 'string') return this.expect(argument, parameter, `the argument of ${name}`);
      return 'each' in parameter ? this.aboutIt(argument, parameter.each, name) : this.bareName(argument, parameter);
    });
    const [a, b] = values;
    if (values.length === 0) return { type: gives, evaluate: (context) => call(context) };
    if (values.length === 1) return { type: gives, evaluate: (context) => call(context, a(context)) };
    if (values.length === 2) return { type: gives, evaluate: (context) => call(context, a(context), b(context)) };
    return { type: gives, evaluate: (context) => call(context, ...values.map((value) => value(context))) };
  }

  private aboutIt(syntax: jsep.Expression, wanted: Type, name: string): Evaluate<Context, never> {
    let it: unknown = null;
    const vocabulary = withNames(
      { ...this.vocabulary, onRead: undefined },
      { it: { type: 'thing', evaluate: () => it } },
    );
    const value = this.within(vocabulary).expect(syntax, wanted, `the argument of ${name}`);
    return (context) => ((thing: unknown) => ((it = thing), value(context))) as never;
  }

  private bareName(syntax: jsep.Expression, { what, names, onUse }: NameParameter): Evaluate<Context, never> {
    const name = nameIn(syntax);
    if ((names?.includes(name) ?? true) && (syntax.type === 'Identifier' || syntax.type === 'Literal')) onUse?.(name);
    else this.fault(`"${name}" is not ${what}. ${names ? suggest(name, names) : 'Write its name.'}`, name);
    return () => name as never;
  }

  private unary({ operator, argument }: jsep.UnaryExpression): Term<Context> {
    if (operator === '!') {
      const test = this.expect(argument, 'boolean', 'what follows "not"');
      return { type: 'boolean', evaluate: (context) => !test(context) };
    }
    if (operator === '~') return this.fault('"~" is not an operator.');
    const number: Evaluate<Context, number> = this.expect(argument, 'number', `what follows "${operator}"`);
    return { type: 'number', evaluate: operator === '-' ? (context) => 0 - number(context) : number };
  }

  protected binary(syntax: jsep.BinaryExpression): Term<Context> {
    const { operator, left, right } = syntax;
    const meaning = OPERATORS.get(operator);
    if (!meaning) return this.fault(`"${operator}" is not an operator. Use one of ${[...OPERATORS.keys()].join(' ')}.`);
    const { takes, gives, combine } = meaning;
    const negated = left as jsep.UnaryExpression;
    // "not a < b" is read as people mean it: not (a < b).
    if (gives === 'boolean' && takes !== 'boolean' && negated.type === 'UnaryExpression' && negated.operator === '!') {
      return this.unary({ ...negated, argument: { ...syntax, left: negated.argument } });
    }
    if (takes !== 'any') {
      const subject = `each side of "${operator}"`;
      const [a, b] = [this.expect(left, takes, subject), this.expect(right, takes, subject)];
      const { value } = right as jsep.Literal;
      return { type: gives, evaluate: (typeof value === 'number' && meaning.withNumber?.(a, value)) || combine(a, b) };
    }
    const [a, b] = this.alike(left, right, 'cannot compare');
    return {
      type: gives,
      evaluate: combine(a.evaluate as Evaluate<Context, never>, b.evaluate as Evaluate<Context, never>),
    };
  }

  private conditional({ test, consequent, alternate }: jsep.ConditionalExpression): Term<Context> {
    const holds = this.expect(test, 'boolean', 'what stands before "?"');
    const [yes, no] = this.alike(consequent, alternate, 'the two sides of ":" cannot be');
    return {
      type: accepts(yes.type, no.type) ? yes.type : no.type,
      evaluate: (context) => (holds(context) ? yes.evaluate(context) : no.evaluate(context)),
    };
  }

  private alike(left: jsep.Expression, right: jsep.Expression, complaint: string): Term<Context>[] {
    const [a, b] = [this.term(left as Syntax), this.term(right as Syntax)];
    if (!accepts(a.type, b.type) && !accepts(b.type, a.type)) {
      this.fault(`${complaint} ${TYPE_WORDS[a.type]} and ${TYPE_WORDS[b.type]}.`, nameIn(right));
    }
    this.checkChoice(a.values, right);
    this.checkChoice(b.values, left);
    return [a, b];
  }
}

/** The name or literal by which a part of an expression can be found in its text. */
export function nameIn(syntax: jsep.Expression | undefined): string {
  const part = syntax as Syntax | undefined;
  if (part?.type === 'Identifier') return part.name;
  if (part?.type === 'Literal') return String(part.value);
  if (part?.type === 'MemberExpression') return nameIn(part.property);
  return part?.type === 'CallExpression' ? nameIn(part.callee) : '';
}
