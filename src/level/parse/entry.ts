import { type InputError, inputError, type SourcePosition } from '../../core/errors.ts';

const NUMBER = /^\s*[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?\s*$/i;

/** The finite number that a value is or spells. */
export function toNumber(value: unknown): number | undefined {
  const number = typeof value === 'string' && NUMBER.test(value) ? Number(value) : value;
  return typeof number === 'number' && Number.isFinite(number) ? number + 0 : undefined;
}

/** A value as a message shows it. */
export function describe(value: unknown): string {
  if (Array.isArray(value)) return 'a list';
  if (value instanceof Entry) return 'an object';
  return typeof value === 'string' ? JSON.stringify(value.slice(0, 40)) : String(value);
}

/**
 * A JSON object or an XML element's attributes, with its place in the file. Each getter checks its value and throws
 * an `InputError` there. Null counts as absent, and what has no `fallback` is required.
 */
export class Entry {
  readonly values = new Map<string, unknown>();
  readonly at: SourcePosition;
  /** In JSON: each name, and then the line and column of its value. */
  places?: (string | number)[];

  constructor(at: SourcePosition) {
    this.at = at;
  }

  get(name: string): unknown {
    return this.values.get(name) ?? undefined;
  }

  has(name: string): boolean {
    return this.get(name) !== undefined;
  }

  /** Where a value is written, if that is known, or else the object. */
  placeOf(name?: string): SourcePosition {
    const { at, places = [] } = this;
    const index = name === undefined ? -1 : places.lastIndexOf(name);
    return index < 0 ? at : { file: at.file, line: places[index + 1] as number, column: places[index + 2] as number };
  }

  error(message: string, name?: string): InputError {
    return inputError(this.placeOf(name), message);
  }

  wrong(name: string, expected: string): InputError {
    const problem = this.has(name) ? `is ${describe(this.get(name))}` : 'is missing';
    return this.error(`"${name}" ${problem}. It must be ${expected}.`, name);
  }

  text(name: string, fallback?: string): string {
    const value = this.get(name) ?? fallback;
    if (typeof value !== 'string' && typeof value !== 'number') throw this.wrong(name, 'text');
    return String(value);
  }

  number(name: string, fallback?: number): number {
    const value = toNumber(this.get(name) ?? fallback);
    if (value === undefined || Math.abs(value) > Number.MAX_SAFE_INTEGER) throw this.wrong(name, 'a number');
    return value;
  }

  whole(name: string, fallback?: number): number {
    const value = toNumber(this.get(name) ?? fallback);
    if (value === undefined || !Number.isSafeInteger(value)) throw this.wrong(name, 'a whole number');
    return value;
  }

  /** A whole number of at least 1. */
  size(name: string, fallback?: number): number {
    const value = this.whole(name, fallback);
    if (value < 1) throw this.wrong(name, 'at least 1');
    return value;
  }

  flag(name: string): boolean {
    const value = this.get(name);
    return value === true || value === 'true' || value === 1 || value === '1';
  }

  /** Empty when absent. */
  list(name: string): unknown[] {
    const value = this.get(name) ?? [];
    if (!Array.isArray(value)) throw this.wrong(name, 'a list');
    return value;
  }

  /** Empty when absent. */
  entries(name: string): Entry[] {
    const items = this.list(name);
    if (!items.every((item) => item instanceof Entry))
      throw this.error(`each item of "${name}" must be an object.`, name);
    return items;
  }

  entry(name: string): Entry | undefined {
    const value = this.get(name);
    if (value !== undefined && !(value instanceof Entry)) throw this.wrong(name, 'an object');
    return value;
  }
}
