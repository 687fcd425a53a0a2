import { Cursor, sourceFromData } from './cursor.ts';
import { compileExpression } from './expression.ts';
import { namesIn } from './syntax.ts';
import type { Evaluate, Vocabulary } from './terms.ts';
import type { Situation, Value } from './thing.ts';
import { toSeconds } from './time.ts';
import type { Declared } from './vocabulary.ts';

/** A number of a kind or an action that is written as an expression. */
export interface Stat {
  text: string;
  /** Never below 0 or above the field's limit. A result that is no number is 0. */
  value: Evaluate<Situation, number>;
  /** Whether it reads nothing but the attributes of `self`. */
  isOwn: boolean;
}

export interface StatSetting {
  declared: Declared;
  vocabulary: Vocabulary<Situation>;
  /** The first values of attributes, where those are not their defaults. */
  attributes?: Readonly<Record<string, Value>>;
  /** Its value when it is left out. */
  usual: number;
  most: number;
}

/** Functions that read nothing but their arguments. */
const ARITHMETIC = ['min', 'max', 'abs', 'floor'];

/**
 * Gives a number and, unless that is constant, the stat. The number is then what the stat starts as, or the usual
 * one if that depends on more than attributes.
 */
export function compileStat(
  written: number | string | undefined,
  { declared, vocabulary, attributes = {}, usual, most }: StatSetting,
  at: Cursor,
): [first: number, stat: Stat | undefined] {
  if (typeof written !== 'string') return [written ?? usual, undefined];
  const bounded = (amount: number): number => (amount > 0 ? Math.min(amount, most) : 0);
  const ask = compileExpression<Situation, number>(written, 'number', vocabulary, at);
  const first = firstValue(written, declared, vocabulary, attributes);
  if (first === undefined || namesIn(written).some((name) => declared.attributes.has(name)))
    return [
      bounded(first ?? usual),
      { text: written, isOwn: first !== undefined, value: (situation) => bounded(ask(situation)) },
    ];
  if (bounded(first) !== first) at.report(`this must be a number from 0 to ${most}, not ${first}.`);
  return [bounded(first), undefined];
}

/** The same, for a time such as `2s` or an expression that gives seconds. */
export function compileTimeStat(
  written: number | string | undefined,
  setting: StatSetting,
  at: Cursor,
): ReturnType<typeof compileStat> {
  const seconds = toSeconds(written ?? 0);
  return compileStat(Number.isNaN(seconds) ? written : seconds, setting, at);
}

function firstValue(
  text: string,
  declared: Declared,
  { functions }: Vocabulary<Situation>,
  attributes: Readonly<Record<string, Value>>,
): number | undefined {
  const plain: Vocabulary<never> = {
    names: [],
    members: new Map(),
    functions: new Map([...functions].filter(([name]) => ARITHMETIC.includes(name) && !(name in declared.functions))),
    name(name) {
      const attribute = declared.attributes.get(name);
      return attribute && { type: attribute.type, evaluate: () => attributes[name] ?? attribute.default };
    },
  };
  const at = new Cursor(sourceFromData(text));
  const ask = compileExpression<never, number>(text, 'number', plain, at);
  return at.hasProblems ? undefined : ask(null as never);
}
