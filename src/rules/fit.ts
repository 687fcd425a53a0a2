// Checks of what a running game is handed. A precompiled scenario has no schema library to ask.
import { isMap, type Path } from './cursor.ts';
import { describe, unknownKey } from './wording.ts';

/** Gives a copy of a value that is of some shape, or throws a `Misfit`. */
export type Fit<Value> = (value: unknown, path?: Path) => Value;
export type Fitted<One> = One extends Fit<infer Value> ? Value : never;

type Shape = Record<string, Fit<unknown>>;
type Optional<Fields extends Shape> = {
  [Key in keyof Fields]: undefined extends Fitted<Fields[Key]> ? Key : never;
}[keyof Fields];
type FittedMap<Fields extends Shape> = { [Key in Exclude<keyof Fields, Optional<Fields>>]: Fitted<Fields[Key]> } & {
  [Key in Optional<Fields>]?: Fitted<Fields[Key]>;
};

export class Misfit extends Error {
  readonly path: Path;

  constructor(message: string, path: Path = []) {
    super(message);
    this.path = path;
  }
}

/** The copy, or what `refuse` makes of the first fault is thrown. */
export function fitted<Value>(fit: Fit<Value>, value: unknown, refuse: (misfit: Misfit) => Error): Value {
  try {
    return fit(value);
  } catch (error) {
    throw error instanceof Misfit ? refuse(error) : error;
  }
}

export function that<Value>(what: string, holds: (value: unknown) => boolean): Fit<Value> {
  return (value, path) => {
    if (holds(value)) return value as Value;
    throw new Misfit(`expected ${what}, not ${describe(value)}`, path);
  };
}

export function numberThat(what: string, holds: (value: number) => boolean): Fit<number> {
  return that(what, (value) => Number.isFinite(value) && holds(value as number));
}

export const anything: Fit<unknown> = (value) => value;
export const boolean = that<boolean>('true or false', (value) => typeof value === 'boolean');
export const text = that<string>('text', (value) => typeof value === 'string');
export const name = that<string>('a name', (value) => typeof value === 'string' && value !== '');
export const number = numberThat('a number', () => true);
export const amount = numberThat('a number of at least 0', (value) => value >= 0);
export const positive = numberThat('a number above 0', (value) => value > 0);
export const whole = numberThat('a whole number', Number.isSafeInteger);
export const count = numberThat('a whole number of at least 0', (value) => Number.isSafeInteger(value) && value >= 0);

const anyList = that<unknown[]>('a list', Array.isArray);
const anyMap = that<Record<string, unknown>>('a map', isMap);

export function oneOf<const Value extends string>(...values: Value[]): Fit<Value> {
  return that(values.join(' or '), (value) => values.includes(value as Value));
}

export function optional<Value>(fit: Fit<Value>): Fit<Value | undefined> {
  return (value, path) => (value === undefined ? undefined : fit(value, path));
}

export function nullable<Value>(fit: Fit<Value>): Fit<Value | null> {
  return (value, path) => (value === null ? null : fit(value, path));
}

export function either<Fits extends Fit<unknown>[]>(what: string, ...fits: Fits): Fit<Fitted<Fits[number]>> {
  return (value, path) => {
    for (const fit of fits) {
      try {
        return fit(value, path) as Fitted<Fits[number]>;
      } catch (error) {
        if (!(error instanceof Misfit)) throw error;
      }
    }
    throw new Misfit(`expected ${what}, not ${describe(value)}`, path);
  };
}

export function list<Item>(item: Fit<Item>, least = 0): Fit<Item[]> {
  return (value, path = []) => {
    const items = anyList(value, path);
    if (items.length < least) throw new Misfit(`expected a list of at least ${least}`, path);
    return Array.from(items, (one, index) => item(one, [...path, index]));
  };
}

export function tuple<Fits extends Fit<unknown>[]>(...fits: Fits): Fit<{ [Index in keyof Fits]: Fitted<Fits[Index]> }> {
  return (value, path = []) => {
    const items = anyList(value, path);
    if (items.length !== fits.length) throw new Misfit(`expected a list of ${fits.length}`, path);
    return fits.map((fit, index) => fit(items[index], [...path, index])) as never;
  };
}

export function byName<Entry>(entry: Fit<Entry>): Fit<Record<string, Entry>> {
  return (value, path = []) => {
    const entries = Object.entries(anyMap(value, path)).filter(([key]) => key !== '__proto__');
    return Object.fromEntries(entries.map(([key, one]) => [key, entry(one, [...path, key])]));
  };
}

/** `others` says what becomes of the keys that `shape` does not have. */
export function map<Fields extends Shape>(
  shape: Fields,
  others: 'drop' | 'keep' | 'refuse' = 'drop',
): Fit<FittedMap<Fields>> {
  return (value, path = []) => {
    const given = anyMap(value, path);
    const known = Object.entries(shape).map(([key, fit]) => [key, fit(given[key], [...path, key])] as const);
    const rest =
      others === 'drop'
        ? []
        : Object.entries(given).filter(([key]) => !Object.hasOwn(shape, key) && key !== '__proto__');
    if (others === 'refuse' && rest.length > 0)
      throw new Misfit(unknownKey(rest[0][0], 'a field here', Object.keys(shape)), path);
    return Object.fromEntries([...known.filter(([, one]) => one !== undefined), ...rest]) as FittedMap<Fields>;
  };
}
