import { type Cursor, isMap } from '../../rules/cursor.ts';
import type { Word } from './word.ts';

/** One use of a built-in word in a kind's brains, with a stored tree's parameters filled in. */
export interface WordUse {
  kind: string;
  word: string;
  /** Points at the word. */
  at: Cursor;
  /** Those that were written, by name. */
  given: ReadonlyMap<string, { value: unknown; at: Cursor }>;
}

export type OnWord = (use: WordUse) => void;

/** `written` is what stands after the word, and `at` points at it. */
export function wordUse(kind: string, word: string, { parameters }: Word, written: unknown, at: Cursor): WordUse {
  const given = isMap(written)
    ? Object.entries(written).map(([name, value]) => [name, { value, at: at.at(name) }] as const)
    : written === null
      ? []
      : [[Object.keys(parameters)[0], { value: written, at }] as const];
  return { kind, word, at, given: new Map(given) };
}
