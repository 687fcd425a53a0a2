import { distance as editDistance } from 'fastest-levenshtein';

/** Lines and columns count from 1. A fault of a whole file, or of data made in code, is at 1:1. */
export interface SourcePosition {
  file: string;
  line: number;
  column: number;
}

export interface Problem extends SourcePosition {
  message: string;
}

export function formatProblem({ file, line, column, message }: Problem): string {
  return `${file}:${line}:${column}  ${message}`;
}

/** Bad input: a file, a definition or a save. It lists every fault that was found. */
export class InputError extends Error {
  override readonly name = 'InputError';
  readonly problems: readonly Problem[];

  constructor(problems: readonly Problem[], options?: ErrorOptions) {
    super(problems.map(formatProblem).join('\n'), options);
    this.problems = problems;
  }
}

/** An error with one fault, at a position or in a whole file. */
export function inputError(where: SourcePosition | string, message: string, options?: ErrorOptions): InputError {
  const { file, line, column } = typeof where === 'string' ? { file: where, line: 1, column: 1 } : where;
  return new InputError([{ file, line, column, message }], options);
}

const LONGEST_LIST = 12;

/** Quoted names with commas between, cut short when there are many. */
export function listNames(names: readonly string[]): string {
  const shown = names.slice(0, LONGEST_LIST).map((name) => JSON.stringify(name));
  return shown.join(', ') + (names.length > shown.length ? ` and ${names.length - shown.length} more` : '');
}

/** The known name that a misspelt one is most like, if any is near enough. */
export function nearestName(name: string, known: Iterable<string>): string | undefined {
  let nearest: string | undefined;
  let fewestEdits = Math.max(2, Math.floor(name.length / 3)) + 1;
  for (const candidate of known) {
    const edits = editDistance(name.toLowerCase(), candidate.toLowerCase());
    if (edits < fewestEdits && edits < candidate.length) [nearest, fewestEdits] = [candidate, edits];
  }
  return nearest;
}

/** A sentence to end a message about an unknown name: the nearest known one, or else the choices. */
export function suggest(name: string, known: Iterable<string>): string {
  const names = [...new Set(known)];
  const nearest = nearestName(name, names);
  if (nearest !== undefined) return `Did you mean ${JSON.stringify(nearest)}?`;
  return names.length > 0 ? `Choose from ${listNames(names)}.` : 'There are none.';
}
