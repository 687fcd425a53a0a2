import { diffIndices } from 'node-diff3';

/** What takes the place of `from` up to `to`. */
export interface Difference<Part = string> {
  from: number;
  to: number;
  insert: Part;
}

/** The comparison takes quadratic time, so a longer stretch counts as one difference. */
const MOST_COMPARED = 3000;
const LETTER = /[\p{L}\p{N}_]/u;

function sharedEnds(a: ArrayLike<string>, b: ArrayLike<string>): [head: number, tail: number] {
  let [head, tail] = [0, 0];
  const most = Math.min(a.length, b.length);
  while (head < most && a[head] === b[head]) head++;
  while (tail < most - head && a[a.length - 1 - tail] === b[b.length - 1 - tail]) tail++;
  return [head, tail];
}

/** Each keeps its line end. */
export function splitLines(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

export function lineDifferences(old: readonly string[], next: readonly string[]): Difference<string[]>[] {
  const [head, tail] = sharedEnds(old, next);
  const [a, b] = [old, next].map((lines) => lines.slice(head, lines.length - tail));
  const byPosition = b.flatMap((line, at) => (line === a[at] ? [] : [{ from: at, to: at + 1, insert: [line] }]));
  const compared =
    a.length + b.length > MOST_COMPARED
      ? [{ from: 0, to: a.length, insert: b }]
      : diffIndices(a, b).map(({ buffer1: [from, length], buffer2Content: insert }) => ({
          from,
          to: from + length,
          insert,
        }));
  // The rows of a level repeat, so a painted one could pass for one row added and another removed.
  const size = compared.reduce((sum, { from, to, insert }) => sum + Math.max(to - from, insert.length), 0);
  const found = a.length === b.length && byPosition.length <= size ? byPosition : compared;
  return found.map(({ from, to, insert }) => ({ from: from + head, to: to + head, insert }));
}

/** Narrowed to the words that differ. */
function narrowed(start: number, old: string, next: string): Difference {
  let [head, tail] = sharedEnds(old, next);
  const splitsWord = (text: string, at: number): boolean =>
    LETTER.test(text[at - 1] ?? '') && LETTER.test(text[at] ?? '');
  while (splitsWord(old, head) || splitsWord(next, head)) head--;
  while (splitsWord(old, old.length - tail) || splitsWord(next, next.length - tail)) tail--;
  return { from: start + head, to: start + old.length - tail, insert: next.slice(head, next.length - tail) };
}

/** What turns one text into another, in order, by offsets into the first. */
export function differences(old: string, next: string): Difference[] {
  const lines = splitLines(old);
  const starts = [0];
  for (const line of lines) starts.push(starts[starts.length - 1] + line.length);
  return lineDifferences(lines, splitLines(next)).flatMap(({ from, to, insert }) =>
    to - from === insert.length
      ? insert.map((line, index) => narrowed(starts[from + index], lines[from + index], line))
      : narrowed(starts[from], lines.slice(from, to).join(''), insert.join('')),
  );
}
