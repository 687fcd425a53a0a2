import { describe, toNumber } from '../../../level/parse/entry.ts';

/* Ports and a subtree's constants are text, so a script takes a text that spells a number or a truth for one. */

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

/** Below, at or above 0. Two texts are compared as text. */
export function compare(a: unknown, b: unknown): number {
  if (typeof a === 'string' && typeof b === 'string') return a < b ? -1 : Number(a > b);
  return numberOf(a) - numberOf(b);
}

export function isSame(a: unknown, b: unknown): boolean {
  return Math.abs(compare(a, b)) <= NEARLY;
}
