/** `any` is checked only when it runs: a level object's field, or what a game passes to its own word. */
export type Type = 'number' | 'boolean' | 'text' | 'thing' | 'place' | 'route' | 'null' | 'any';

export type Evaluate<Context, Result = unknown> = (context: Context) => Result;

/**
 * A compiled expression. A thing or a place evaluates to null when there is none, and a number read from no thing
 * is NaN, so that every comparison with it but != is false.
 */
export interface Term<Context> {
  type: Type;
  /** For text that is one of some choices. */
  values?: readonly string[];
  /** For a number that is the sum of some of its owner's attributes: their names. @internal */
  parts?: readonly string[];
  evaluate: Evaluate<Context>;
}

/** An argument that is written as a bare name, such as a kind's or an action's, and evaluates to that name. */
export interface NameParameter {
  what: string;
  /** Left out when any name will do. */
  names?: readonly string[];
  /** Told of each name that is used. */
  onUse?(name: string): void;
}

/** An argument in which `it` is a thing. It evaluates to a function from that thing to its value. */
export interface EachParameter {
  what: string;
  each: Type;
}

export interface FunctionWord<Context> {
  takes: readonly (Type | NameParameter | EachParameter)[];
  /** How many of the last arguments may be left out. */
  optional?: number;
  /** Whether an argument that the vocabulary's `allOf` knows is given as that list. @internal */
  takesAll?: boolean;
  /** Which of the functions that a planner sees into it is. @internal */
  linear?: 'min' | 'max' | 'count';
  gives: Type;
  call(context: Context, ...values: never[]): unknown;
  /** Whether it may answer otherwise when asked again at once. */
  varies?: boolean;
  /** Told of each expression that calls it. */
  onUse?(): void;
}

/** The names that an expression may use. */
export interface Vocabulary<Context> {
  name(name: string): Term<Context> | undefined;
  names: readonly string[];
  /** A built-in name that is not reserved. It is asked for only when no name or function is so called. */
  spareName?(name: string): Term<Context> | undefined;
  /** What follows `world.` */
  world?: ReadonlyMap<string, Term<Context>>;
  /** For a name that can stand for several things, all of them. */
  allOf?(name: string): Evaluate<Context, readonly unknown[]> | undefined;
  /** What follows `thing.`; each evaluates on the thing and the context. */
  members: ReadonlyMap<string, Member<Context>>;
  functions: ReadonlyMap<string, FunctionWord<Context>>;
  /** Functions that only a brain has, for the message of one who uses them here. @internal */
  brainFunctions?: readonly string[];
  /** Told of each value that a name, a member or a call gives, as the expression runs. */
  onRead?(text: string, value: unknown): void;
}

/** A vocabulary with some more names, which hide any of the same name in `outer`. */
export function withNames<Context>(
  outer: Vocabulary<Context>,
  terms: Record<string, Term<Context>>,
): Vocabulary<Context> {
  return {
    ...outer,
    names: [...Object.keys(terms), ...outer.names],
    name: (name) => (Object.hasOwn(terms, name) ? terms[name] : outer.name(name)),
  };
}

export interface Member<Context> extends Omit<Term<Context>, 'evaluate'> {
  /** Whether any place has it, and not only a thing. */
  ofPlaces?: boolean;
  read(owner: never, context: Context): unknown;
}

export const TYPE_WORDS: Record<Type, string> = {
  number: 'a number',
  boolean: 'true or false',
  text: 'text',
  thing: 'a thing',
  place: 'a place',
  route: 'a route',
  null: 'null',
  any: 'a value',
};

export function accepts(wanted: Type, given: Type): boolean {
  if (wanted === given || wanted === 'any' || given === 'any') return true;
  return given === 'null' ? wanted === 'thing' || wanted === 'place' : wanted === 'place' && given === 'thing';
}

/** What reading a member of nothing gives. */
export function missing(type: Type): unknown {
  return type === 'number' ? NaN : type === 'boolean' ? false : null;
}
