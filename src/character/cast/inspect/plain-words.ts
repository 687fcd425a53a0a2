import type jsep from 'jsep';
import { sayCondition, sayValue, type Wording } from '../../../decide/why/sentence.ts';
import { parseExpression, printSyntax, type Syntax } from '../../../rules/syntax.ts';

/** Each comparison in words, and the one that holds when it does not. */
const COMPARISONS: Record<string, [words: string, opposite: string] | undefined> = {
  '<': ['is below', '>='],
  '<=': ['is at most', '>'],
  '>': ['is above', '<='],
  '>=': ['is at least', '<'],
  '==': ['is', '!='],
  '!=': ['is not', '=='],
};

/** The commonest functions, when they hold and when they do not. A second argument that is left out is "it". */
const FACTS: Record<string, [held: string, notHeld: string]> = {
  sees: ['it sees $0', 'it does not see $0'],
  remembers: ['it remembers $0', 'it does not remember $0'],
  exists: ['it knows of $0', 'it knows of no $0'],
  touches: ['$1 touches $0', '$1 does not touch $0'],
  holds: ['$1 holds $0', '$1 does not hold $0'],
  inRoom: ['$0 is in the same room as $1', '$0 is not in the same room as $1'],
  clearLine: ['$1 has a clear line to $0', '$1 has no clear line to $0'],
  reachable: ['it knows a way to $0', 'it knows no way to $0'],
  straightTo: ['it can go straight to $0', 'it cannot go straight to $0'],
  received: ['it got the message $0', 'it has not got the message $0'],
  can: ['it can $0 $1', 'it cannot $0 $1'],
  settled: ['it has settled', 'it has not settled'],
  hears: ['it hears something', 'it hears nothing'],
  key: ['the $0 key is down', 'the $0 key is not down'],
};

const PAST: Record<string, string> = {
  ...{ is: 'was', has: 'had', does: 'did', can: 'could', cannot: 'could not', sees: 'saw', hears: 'heard' },
  ...{ knows: 'knew', holds: 'held', remembers: 'remembered', touches: 'touched' },
};
const VERBS = new RegExp(` (${Object.keys(PAST).join('|')})(?= )`, 'g');

/** "not a < b" is read as not (a < b), as the compiler reads it. */
function regrouped(part: jsep.Expression): Syntax {
  const syntax = part as Syntax;
  if (syntax.type !== 'BinaryExpression' || !COMPARISONS[syntax.operator]) return syntax;
  const left = syntax.left as Syntax;
  const isNegated = left.type === 'UnaryExpression' && left.operator === '!';
  return isNegated ? { ...left, argument: { ...syntax, left: left.argument } } : syntax;
}

const IN_WORDS = { '&&': 'and', '||': 'or', '!': 'not ' };

/** A condition, with the values that its parts gave when it was asked. */
class Reading {
  private readonly values: Record<string, unknown>;
  /** Why the last action that it asked about cannot be done. */
  private readonly cause: string | undefined;

  constructor(values: Record<string, unknown>, cause?: string) {
    this.values = values;
    this.cause = cause;
  }

  /** The parts that gave the answer, and no others. */
  say(part: jsep.Expression, held: boolean): string {
    const syntax = regrouped(part);
    if (syntax.type === 'UnaryExpression' && syntax.operator === '!') return this.say(syntax.argument, !held);
    if (syntax.type === 'BinaryExpression' && ['&&', '||'].includes(syntax.operator)) {
      const { left, right } = syntax;
      if (held === (syntax.operator === '&&'))
        return [...new Set([this.say(left, held), this.say(right, held)])].join(' and ');
      const first = this.answerOf(left);
      if (first === undefined) return `either ${this.say(left, held)} or ${this.say(right, held)}`;
      return this.say(first === held ? left : right, held);
    }
    const missing = held ? undefined : this.missingIn(syntax);
    if (syntax.type === 'BinaryExpression' && COMPARISONS[syntax.operator]) {
      const isAboutNull = [syntax.left, syntax.right].some((side) => printSyntax(side) === 'null');
      return missing && !isAboutNull ? `it knows of no ${missing}` : this.compare(syntax, held);
    }
    const [callee, given] = syntax.type === 'CallExpression' ? [syntax.callee, syntax.arguments] : [syntax, []];
    const called = printSyntax(callee);
    // An attribute may have the name of a function that takes arguments.
    const fact = Object.hasOwn(FACTS, called) && FACTS[called][0].includes('$') === given.length > 0 && FACTS[called];
    if (missing && !(fact && fact[1].startsWith('it does not'))) return `it knows of no ${missing}`;
    if (fact) {
      const words = fact[held ? 0 : 1].replace(/\$(\d)/g, (_, index: string) => this.name(given[Number(index)]));
      return called === 'can' ? words.replace(/ it$/, '') + (!held && this.cause ? ` (${this.cause})` : '') : words;
    }
    const parts = given.filter((one) => typeof this.valueOf(one) === 'number' && one.type !== 'Literal');
    return `${this.name(syntax)} is ${held}${parts.length > 0 ? ` (${parts.map((one) => `${printSyntax(one)} is ${sayValue(this.valueOf(one))}`).join(', ')})` : ''}`;
  }

  private compare({ left, right, operator }: jsep.BinaryExpression, held: boolean): string {
    const [words] = COMPARISONS[held ? operator : (COMPARISONS[operator]?.[1] ?? '')] ?? [];
    if (Number.isNaN(this.valueOf(left))) return `${this.name(left)} is unknown`;
    const [value, wanted] = [this.valueOf(left), this.valueOf(right)];
    if (typeof value === 'boolean' && typeof wanted === 'boolean' && right.type !== 'Literal')
      return `${this.say(left, value)} and ${this.say(right, wanted)}`;
    if (/^is( not)?$/.test(words ?? '') && typeof value === 'string' && right.type === 'Literal')
      return `${this.name(left)} is ${value || 'empty'}${value === wanted ? '' : ` (not ${sayValue(wanted) || 'empty'})`}`;
    return `${this.withValue(left)} ${words} ${this.withValue(right)}`;
  }

  private withValue(part: jsep.Expression): string {
    const syntax = part as Syntax;
    if (syntax.type === 'Literal') return syntax.value === null ? 'nothing' : String(syntax.value);
    if (syntax.type === 'BinaryExpression') {
      const side = (one: jsep.Expression): string =>
        one.type === 'BinaryExpression' ? `(${this.withValue(one)})` : this.withValue(one);
      return `${side(syntax.left)} ${syntax.operator} ${side(syntax.right)}`;
    }
    const [name, value] = [this.name(syntax), this.valueOf(syntax)];
    const shown = sayValue(value);
    return value === undefined || shown === name || syntax.type === 'UnaryExpression' ? name : `${name} (${shown})`;
  }

  /** A thing goes by its id. */
  private name(part: jsep.Expression | undefined): string {
    const syntax = part as Syntax | undefined;
    if (!syntax || printSyntax(syntax) === 'self') return 'it';
    if (syntax.type === 'CallExpression' && printSyntax(syntax.callee) === 'distance') {
      const [to, from] = syntax.arguments.map((one) => this.name(one));
      return from ? `the distance between ${to} and ${from}` : `the distance to ${to}`;
    }
    if (syntax.type === 'CallExpression' && printSyntax(syntax.callee) === 'unseenFor')
      return `the time since it saw ${this.name(syntax.arguments[0])}`;
    if (syntax.type === 'MemberExpression' && ['target', 'tool'].includes(printSyntax(syntax.object)))
      return `${this.name(syntax.object)}.${printSyntax(syntax.property)}`;
    const value = syntax.type === 'Identifier' && this.valueOf(syntax);
    return typeof value === 'object' && value && 'id' in value ? String(value.id) : printSyntax(syntax, true, IN_WORDS);
  }

  private valueOf(part: jsep.Expression): unknown {
    const [syntax, text] = [part as Syntax, printSyntax(part)];
    return syntax.type === 'Literal' ? syntax.value : Object.hasOwn(this.values, text) ? this.values[text] : undefined;
  }

  /** Undefined when the values do not tell. */
  private answerOf(part: jsep.Expression): boolean | undefined {
    const syntax = regrouped(part);
    if (syntax.type === 'UnaryExpression') {
      const inner = this.answerOf(syntax.argument);
      return inner === undefined ? inner : !inner;
    }
    if (syntax.type !== 'BinaryExpression') {
      const value = this.valueOf(syntax);
      return typeof value === 'boolean' ? value : undefined;
    }
    const { operator, left, right } = syntax;
    if (operator === '&&' || operator === '||') {
      const first = this.answerOf(left);
      return first === undefined || first === (operator === '||') ? first : this.answerOf(right);
    }
    const [a, b] = [this.valueOf(left), this.valueOf(right)] as number[];
    if ([a, b].some((one) => one === undefined || (one !== null && typeof one === 'object'))) return undefined;
    return { '<': a < b, '<=': a <= b, '>': a > b, '>=': a >= b, '==': a === b, '!=': a !== b }[operator];
  }

  /** The thing that a part is about, if the character knows of none. */
  private missingIn(part: jsep.Expression, isInner = false): string | undefined {
    const syntax = part as Syntax;
    if (syntax.type === 'Identifier') return isInner && this.valueOf(syntax) === null ? syntax.name : undefined;
    if (syntax.type === 'BinaryExpression') return this.missingIn(syntax.left) ?? this.missingIn(syntax.right);
    const inner =
      syntax.type === 'MemberExpression' ? [syntax.object] : syntax.type === 'CallExpression' ? syntax.arguments : [];
    return inner.map((one) => this.missingIn(one, true)).find(Boolean);
  }
}

const asWritten: Wording = ({ name, held, values }) =>
  sayCondition({ name: held ? name : `${name} does not hold`, held: true, values });

/** A condition's answer as a designer would say it, such as "energy (42) is below 50". One that is no expression is quoted. */
export const sayPlainly: Wording = (condition) => {
  const { name, held, values = {}, cause, check } = condition;
  if (/^hours \d/.test(name)) return `it is ${held ? 'within' : 'outside'} ${name}`;
  let syntax: Syntax;
  try {
    syntax = parseExpression(name);
  } catch {
    return asWritten(condition);
  }
  // A condition in code shows values that its name does not hold.
  const isOpaque =
    syntax.type !== 'BinaryExpression' && Object.keys(values).some((read) => !printSyntax(syntax).includes(read));
  if (syntax.type === 'Compound' || isOpaque) return asWritten(condition);
  const said = new Reading(values, cause ?? (check && sayPlainly({ ...check, held: false }))).say(syntax, held);
  return condition.isPast ? said.replace(VERBS, (_, verb: string) => ` ${PAST[verb]}`) : said;
};
