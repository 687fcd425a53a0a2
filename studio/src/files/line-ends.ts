import { plain } from '#plain-text';
import { lineDifferences, splitLines } from './differences.ts';

const MARK = '\uFEFF';

/** A byte-order mark stays. */
export function decode(bytes: ArrayBuffer | Uint8Array): string {
  return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
}

export function encode(text: string): Uint8Array {
  return new TextEncoder().encode(text);
}

/** Plain text to compare or search, from bytes that may not be text at all. */
export function glimpse(bytes: Uint8Array): string {
  return plain(new TextDecoder().decode(bytes));
}

/** With the mark that a file had. Each line ends as it did, and a new line as the one before it. */
export function inStyleOf(raw: string, text: string): string {
  const mark = raw.startsWith(MARK) ? MARK : '';
  const ends: string[] = raw.match(/\r\n?|\n/g) ?? [];
  if (new Set(ends).size < 2) return mark + text.replaceAll('\n', ends[0] ?? '\n');
  const lines = splitLines(text);
  for (const { from, to, insert } of lineDifferences(splitLines(plain(raw)), lines).reverse())
    ends.splice(from, to - from, ...insert.map((_, index) => ends[Math.min(from + index, to - 1)] ?? ends[0]));
  return mark + lines.map((line, index) => line.replace('\n', ends[index] ?? ends[0])).join('');
}
