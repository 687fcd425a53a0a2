import type { Problem } from 'gumption';
import { isCollection, isNode, isPair, isScalar, LineCounter, type Node, parseDocument } from 'yaml';
import type { Path } from '../../files/edits.ts';

export interface Fault {
  path: Path;
  message: string;
}

/** The path of the innermost value or key at an offset. */
function pathAt(node: unknown, offset: number): Path {
  if (!isCollection(node)) return [];
  const holds = (first: unknown, last: unknown): boolean =>
    isNode(first) && (first.range?.[0] ?? Infinity) <= offset && offset < Math.max(...[first, last].map(endOf));
  const endOf = (one: unknown): number => (one as Node | null)?.range?.[1] ?? 0;
  for (const [index, item] of node.items.entries()) {
    const [first, value] = isPair(item) ? [item.key, item.value] : [item, item];
    const key = isPair(item) && isScalar(first) ? String(first.value) : index;
    if (holds(first, value)) return [key, ...pathAt(value, offset)];
  }
  return [];
}

/** Turns each problem's line and column into the path of the value that it is about. */
export function faultsOf(problems: readonly Problem[], texts: ReadonlyMap<string, string>): Fault[] {
  return [...new Set(problems.map(({ file }) => file))].flatMap((file) => {
    const lineCounter = new LineCounter();
    const { contents, errors } = parseDocument(texts.get(file) ?? '', { lineCounter });
    return problems
      .filter((one) => one.file === file && errors.length === 0)
      .map(({ line, column, message }) => ({
        path: pathAt(contents, lineCounter.lineStarts[line - 1] + column - 1),
        message,
      }));
  });
}
