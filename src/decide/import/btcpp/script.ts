import { type InputError, inputError, type SourcePosition } from '../../../core/errors.ts';
import { describe } from '../../../level/parse/entry.ts';
import type { Mind } from '../../mind.ts';
import { lookUp } from '../supplied.ts';
import { type Key, type Scope, write } from './blackboard.ts';
import { compare, inTypeOf, isSame, numberOf, textOf, truthOf } from './values.ts';

/** It can read and write the mind's blackboard, and nothing else. */
export type Script = (mind: Mind) => unknown;

export interface ScriptContext {
  scope: Scope;
  enums: Record<string, number> | undefined;
  at: SourcePosition;
}

type Operator = (a: unknown, b: unknown) => unknown;

/** In one statement. It bounds how deep a script can nest. */
const MOST_TOKENS = 500;

const TOKEN =
  /'[^']*'|"[^"]*"|0x[\da-f]+|\d+(?:\.\d+)?(?:e[+-]?\d+)?|[@_\p{L}][_\p{L}\p{M}\p{N}]*|[-+*/:=!<>]=|&&|\|\||\.\.|\S/giu;
const NAME = /^[@_\p{L}]/u;

const arithmetic =
  (operate: (a: number, b: number) => number): Operator =>
  (a, b) =>
    operate(numberOf(a), numberOf(b));
const bitwise = (operate: (a: bigint, b: bigint) => bigint): Operator =>
  arithmetic((a, b) => Number(operate(BigInt(a), BigInt(b))));

const SUMS: Record<string, Operator> = {
  '+': (a, b) => (typeof a === 'string' && typeof b === 'string' ? a + b : numberOf(a) + numberOf(b)),
  '-': arithmetic((a, b) => a - b),
  '..': (a, b) => textOf(a) + textOf(b),
};
const PRODUCTS: Record<string, Operator> = { '*': arithmetic((a, b) => a * b), '/': arithmetic((a, b) => a / b) };
const COMPARISONS: Record<string, Operator> = {
  '==': isSame,
  '!=': (a, b) => !isSame(a, b),
  '<': (a, b) => compare(a, b) < 0,
  '>': (a, b) => compare(a, b) > 0,
  '<=': (a, b) => compare(a, b) <= 0,
  '>=': (a, b) => compare(a, b) >= 0,
};

/** From the loosest to the tightest. */
const LEVELS: Record<string, Operator>[] = [
  { '||': (a, b) => Number(truthOf(a) || truthOf(b)) },
  { '&&': (a, b) => Number(truthOf(a) && truthOf(b)) },
  COMPARISONS,
  { '|': bitwise((a, b) => a | b), '^': bitwise((a, b) => a ^ b) },
  { '&': bitwise((a, b) => a & b) },
  SUMS,
  PRODUCTS,
];

const PREFIXES: Record<string, (value: unknown) => unknown> = {
  '-': (value) => 0 - numberOf(value),
  '~': (value) => -1 - Math.trunc(numberOf(value)),
  '!': (value) => Number(!truthOf(value)),
};

const ASSIGNMENTS: Record<string, Operator> = {
  '=': (_, value) => value,
  '+=': SUMS['+'],
  '-=': SUMS['-'],
  '*=': PRODUCTS['*'],
  '/=': PRODUCTS['/'],
};

/** Compiles BehaviorTree.CPP's scripting language to closures. A script's value is that of its last statement. */
export function compileScript(text: string, context: ScriptContext): Script {
  const statements = new ScriptParser(text, context).statements();
  return (mind) => {
    let value: unknown;
    for (const statement of statements) value = statement(mind);
    return value;
  };
}

function read(mind: Mind, key: Key, name: string): unknown {
  const value = mind.get(key);
  if (value === null)
    throw new ReferenceError(`"${name}" is not on the blackboard. Make it with :=, or give it in enums.`);
  return value;
}

class ScriptParser {
  private readonly text: string;
  private readonly context: ScriptContext;
  private readonly tokens: string[];
  private index = 0;
  private statementStart = 0;

  constructor(text: string, context: ScriptContext) {
    this.text = text;
    this.context = context;
    this.tokens = text.match(TOKEN) ?? [];
  }

  statements(): Script[] {
    const statements: Script[] = [];
    do {
      while (this.accept(';'));
      this.statementStart = this.index;
      if (this.next !== '' || statements.length === 0) statements.push(this.assignment());
    } while (this.accept(';'));
    if (this.next !== '') throw this.unexpected('an operator or ";"');
    return statements;
  }

  private get next(): string {
    return this.tokens[this.index] ?? '';
  }

  private assignment(): Script {
    const [name, sign = ''] = this.tokens.slice(this.index, this.index + 2);
    const combine = lookUp(ASSIGNMENTS, sign);
    if ((!combine && sign !== ':=') || !NAME.test(name)) return this.choice();
    this.take();
    this.take();
    const key = this.context.scope(name);
    const right = this.assignment();
    return (mind) => {
      const given = combine ? combine(read(mind, key, name), right(mind)) : right(mind);
      const value = inTypeOf(mind.entry(key), given);
      write(mind, key, value);
      return value;
    };
  }

  private choice(): Script {
    const test = this.binary(0);
    if (!this.accept('?')) return test;
    const yes = this.assignment();
    if (!this.accept(':')) throw this.unexpected('":"');
    const no = this.choice();
    return (mind) => (truthOf(test(mind)) ? yes(mind) : no(mind));
  }

  private binary(level: number): Script {
    if (level === LEVELS.length) return this.operand();
    const first = this.binary(level + 1);
    const rest: [Operator, Script][] = [];
    while (lookUp(LEVELS[level], this.next)) rest.push([LEVELS[level][this.take()], this.binary(level + 1)]);
    if (rest.length === 0) return first;
    if (LEVELS[level] !== COMPARISONS)
      return (mind) => rest.reduce((value, [operate, right]) => operate(value, right(mind)), first(mind));
    // Comparisons chain: a < b < c.
    return (mind) => {
      let value = first(mind);
      return Number(rest.every(([holds, right]) => holds(value, (value = right(mind)))));
    };
  }

  private operand(): Script {
    const { next } = this;
    const prefix = lookUp(PREFIXES, next);
    if (!prefix && next !== '(' && !/^(\d|['"][^])/.test(next) && !NAME.test(next)) throw this.unexpected('a value');
    this.take();
    if (prefix) {
      const operand = this.operand();
      return (mind) => prefix(operand(mind));
    }
    if (next === '(') {
      const inner = this.assignment();
      if (!this.accept(')')) throw this.unexpected('")"');
      return inner;
    }
    const constant = this.constant(next);
    if (constant !== undefined) return () => constant;
    const key = this.context.scope(next);
    return (mind) => read(mind, key, next);
  }

  private constant(token: string): unknown {
    if (token === 'true' || token === 'false') return Number(token === 'true');
    if (NAME.test(token)) return lookUp(this.context.enums, token);
    return /^\d/.test(token) ? Number(token) : token.slice(1, -1);
  }

  private accept(token: string): boolean {
    if (this.next !== token) return false;
    this.index++;
    return true;
  }

  private take(): string {
    if (this.index - this.statementStart >= MOST_TOKENS)
      throw inputError(this.context.at, `a statement of this script has more than ${MOST_TOKENS} words and signs.`);
    return this.tokens[this.index++];
  }

  private unexpected(wanted: string): InputError {
    const found = this.next === '' ? 'its end' : describe(this.next);
    return inputError(this.context.at, `in the script ${describe(this.text)}, expected ${wanted}, not ${found}.`);
  }
}
