import { suggest } from '../core/suggest.ts';

export function unknownKey(key: string, what: string, known: Iterable<string>, meant = key): string {
  const split = key.includes(')') && !key.includes('(');
  const hint = split ? 'Inside { } or [ ], put quotes round an expression that has a comma.' : suggest(meant, known);
  return `${JSON.stringify(key)} is not ${what}. ${hint}`;
}

/** A value, in words for a message. */
export function describe(value: unknown): string {
  if (value === null || value === undefined) return 'nothing';
  if (typeof value === 'object') return Array.isArray(value) ? 'a list' : 'a map';
  return typeof value === 'string' ? JSON.stringify(value) : String(value);
}
