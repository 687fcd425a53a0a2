import { InputError, type Problem, type SourcePosition } from '../core/errors.ts';

export type Path = readonly (string | number)[];

/** Which part of an entry to point at: its key, or so many characters into its value. */
export type Part = 'key' | number;

/** Definitions as plain data, and the way back from any value to where it was written. */
export interface Source {
  data: unknown;
  /** Undefined for data made in code. */
  locate(path: Path, part: Part): SourcePosition | undefined;
}

export function sourceFromData(data: unknown): Source {
  return { data, locate: () => undefined };
}

export function isMap(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** A place in a source, at which faults are reported. All the cursors of one source share a list of them. */
export class Cursor {
  readonly path: Path;
  private readonly source: Source;
  private readonly problems: Problem[];

  constructor(source: Source, path: Path = [], problems: Problem[] = []) {
    this.source = source;
    this.path = path;
    this.problems = problems;
  }

  at(...keys: Path): Cursor {
    return new Cursor(this.source, [...this.path, ...keys], this.problems);
  }

  /** The same place, with its own copy of the faults so far. @internal */
  fork(): Cursor {
    return new Cursor(this.source, this.path, [...this.problems]);
  }

  position(part: Part = 0): SourcePosition {
    return this.source.locate(this.path, part) ?? { file: `<${this.path.join('.') || 'data'}>`, line: 1, column: 1 };
  }

  report(message: string, part: Part = 0): void {
    this.add([{ ...this.position(part), message }]);
  }

  get hasProblems(): boolean {
    return this.problems.length > 0;
  }

  /** Takes in faults that were found elsewhere, such as in a level. */
  add(problems: readonly Problem[]): void {
    this.problems.push(...problems);
  }

  /**
   * Gives what `compile` makes, or throws all that has been reported. What is left of misshapen data need not hold
   * together, so the reports come before any error that it causes.
   */
  checked<Result>(compile: () => Result): Result {
    try {
      return compile();
    } finally {
      this.throwProblems();
    }
  }

  /** Throws all that has been reported: each fault once, and each file's in order. */
  throwProblems(): void {
    if (this.problems.length === 0) return;
    const files = [...new Set(this.problems.map(({ file }) => file))];
    const distinct = new Map(
      this.problems.map((one) => [JSON.stringify([one.file, one.line, one.column, one.message]), one]),
    );
    throw new InputError(
      [...distinct.values()].sort(
        (a, b) => files.indexOf(a.file) - files.indexOf(b.file) || a.line - b.line || a.column - b.column,
      ),
    );
  }
}
