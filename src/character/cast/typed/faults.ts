// A check is a type that gives a sentence for each fault that it finds, and `never` when there is none.
// What is not a literal, such as a `string`, is left for the loader to check.
import type { AttributeValue } from '../../../rules/thing.ts';
import type { Actor } from '../../tasks/game-words.ts';
import type { BuiltInName, UncheckedFunction } from './built-in-names.ts';
import type { KindOf, ScenarioNames } from './names.ts';

/**
 * A parameter's type. What has faults is refused, and the compiler's error then quotes them.
 * The `infer` stops the compiler from going through every check before it has seen the argument, which takes seconds.
 */
export type Checked<Written, Faults> = [Faults] extends [never]
  ? Written
  : [Faults] extends [infer Found extends string | object]
    ? Found
    : never;

/** Whether a type stands for more texts than can be listed. */
export type IsWide<Text extends string> = Record<never, never> extends Record<Text, 1> ? true : false;

/** Each literal that is not among the `Known`. A `$name` stands for a stored tree's parameter. */
export type NameFaults<Name, Known, What extends string> = Name extends Known | `$${string}`
  ? never
  : Name extends string
    ? IsWide<Name> extends true
      ? never
      : `'${Name}' is not ${What}`
    : Name extends number | boolean
      ? `${Name} is not ${What}`
      : never;

type Sign = '(' | ')' | ',' | '.' | '+' | '-' | '*' | '/' | '%' | '<' | '>' | '=' | '!' | '&' | '|' | '?' | ':';
type Space = ' ' | '\n' | '\r' | '\t' | '\u00A0' | '\u3000';

type Scan<Text, Word extends string, Found> = Text extends `${infer First}${infer Rest}`
  ? First extends "'" | '"'
    ? Scan<Rest extends `${string}${First}${infer After}` ? After : '', '', Found | Word>
    : First extends Sign | Space
      ? `${Word}${First}` extends `${UncheckedFunction}(`
        ? Scan<Rest extends `${string})${infer After}` ? After : '', '', Found>
        : Scan<Rest, '', Found | Word>
      : Scan<Rest, `${Word}${First}`, Found>
  : Found | Word;

/** The names in an expression, but for what is quoted. */
export type NamesIn<Text> = Text extends string
  ? IsWide<Text> extends true
    ? never
    : Text extends `${string}\\${string}`
      ? never
      : Exclude<Scan<Text, '', never>, '' | `${0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9}${string}`>
  : never;

type Choices<Values> = { [Name in keyof Values]: string extends Values[Name] ? never : Values[Name] }[keyof Values];

type ChoicesTaken<Word> = Word extends { params: infer Params }
  ? Extract<Params[keyof Params], { values: readonly string[] }>['values'][number]
  : never;

type Questions<Words> = keyof Words | ChoicesTaken<Words[keyof Words]>;

/** All that a scenario's expressions can name. */
type Vocabulary<Names extends ScenarioNames> =
  | BuiltInName
  | KindOf<Names>
  | Names['actions' | 'pluginFunctions']
  | keyof Names['things']
  | keyof Names['attributes']
  | keyof Names['world']
  | keyof Names['blackboard']
  | Choices<Names['attributes']>
  | Choices<Names['world']>
  | Questions<Names['words']['conditions']>
  | Questions<Names['words']['values']>;

export type ExpressionFaults<Text, Names extends ScenarioNames, Also = never> = NameFaults<
  NamesIn<Text>,
  Vocabulary<Names> | Also,
  'a kind, an attribute or any other known name'
>;

/** The literals that can stand for a type, beside the text of an expression. */
interface Literals {
  number: number;
  time: number;
  boolean: boolean | ((actor: Actor) => boolean);
  place: null;
  thing: null;
  route: null;
  any: unknown;
}

type Shown<Written> = Written extends string | number | boolean | null ? Written : 'this';

/** The faults of what is written for a parameter or a field. `Type` is a parameter's type, or a list of choices. */
export type ValueFaults<Written, Type, Names extends ScenarioNames> = string extends Written
  ? never
  : LiteralFaults<Written, Type, Names>;

type LiteralFaults<Written, Type, Names extends ScenarioNames> = Written extends undefined
  ? never
  : Type extends keyof Literals
    ? Written extends string
      ? ExpressionFaults<Written, Names, Type extends 'time' ? TimeUnit : never>
      : Written extends Literals[Type]
        ? never
        : `${Shown<Written>} is not a ${Type}`
    : Type extends readonly (infer Choice)[]
      ? Written extends string
        ? ExpressionFaults<Written, Names, Choice> extends infer Faults
          ? [Faults] extends [never]
            ? never
            : NameFaults<Written, Choice, 'one of the choices'>
          : never
        : `${Shown<Written>} is not one of the choices`
      : Type extends keyof Listed<Names>
        ? NameFaults<Written, Listed<Names>[Type][0], Listed<Names>[Type][1]>
        : Type extends 'text'
          ? Written extends string
            ? never
            : `${Shown<Written>} is not text`
          : never;

interface Listed<Names extends ScenarioNames> {
  kind: [KindOf<Names>, 'a kind'];
  action: [Names['actions'], 'an action'];
  foes: [KindOf<Names> | 'enemy', 'a kind'];
  message: [Names['messages'] | 'hit', 'a known message'];
  task: [Names['tasks'], 'a task'];
}

/** The type of the expression that gives an attribute's or an entry's value. */
export type TypeHolding<Held> = AttributeValue extends Held
  ? 'any'
  : [Held] extends [number]
    ? 'number'
    : [Held] extends [boolean]
      ? 'boolean'
      : null extends Held
        ? [Held] extends [string | null]
          ? 'thing'
          : 'place'
        : string extends Held
          ? 'text'
          : [Held] extends [string]
            ? readonly Held[]
            : 'route';

export type TimeUnit = 's' | 'ms' | 'min' | 'turn' | 'turns';
