import { describe, toNumber } from '../../../level/parse/entry.ts';

/* Ports are text, so a script takes a text that spells a number or a truth for one. A script's own truths are 1 and 0. */

const TRUTHS = new Map(Object.entries({ true: 1, false: 0 }));

/** The tolerance of `==`: that of a 32-bit float. */
const NEARLY = 1.1920928955078125e-7;

export function asNumber(value: unknown): number | undefined {
  if (typeof value === 'boolean') return Number(value);
  return toNumber(value) ?? (typeof value === 'string' ? TRUTHS.get(value.trim().toLowerCase()) : undefined);
}

export function numberOf(value: unknown): number {
  const number = asNumber(value);
  if (number === undefined) throw new TypeError(`${describe(value)} is not a number.`);
  return number;
}

export function truthOf(value: unknown): boolean {
  return (asNumber(value) ?? String(value).length) !== 0;
}

export function textOf(value: unknown): string {
  return String(typeof value === 'boolean' ? Number(value) : value);
}

/** A subtree's constant is a number if the whole of it spells one, with no space and no plus, that loses no digit. */
export function constantOf(written: unknown): unknown {
  const number = /^[\s+]|\s$/.test(String(written)) ? undefined : toNumber(written);
  return number === undefined || (/^-?\d+$/.test(String(written)) && !Number.isSafeInteger(number)) ? written : number;
}

/** An entry that holds a number or a truth keeps its type, if the new value can be read as one. */
export function inTypeOf(held: unknown, value: unknown): unknown {
  const number = asNumber(value);
  if (number === undefined) return value;
  return typeof held === 'boolean' ? number !== 0 : typeof held === 'number' ? number : value;
}

/** Below, at or above 0. Two texts are compared as text. */
export function compare(a: unknown, b: unknown): number {
  if (typeof a === 'string' && typeof b === 'string') return a < b ? -1 : Number(a > b);
  return numberOf(a) - numberOf(b);
}

export function isSame(a: unknown, b: unknown): boolean {
  return Math.abs(compare(a, b)) <= NEARLY;
}
