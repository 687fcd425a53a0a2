/** Lines and columns count from 1. A fault of a whole file, or of data made in code, is at 1:1. */
export interface SourcePosition {
  file: string;
  line: number;
  column: number;
}

export interface Problem extends SourcePosition {
  message: string;
}

/** A problem as one line: `file:line:column  message`. */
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
