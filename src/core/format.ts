import { inputError, type SourcePosition } from './errors.ts';

/** Refuses a file that gives no format version, or a newer one than `newest`. `what` is such as "save". */
export function checkFormat(version: unknown, newest: number, what: string, at: SourcePosition | string): void {
  if (typeof version !== 'number') throw inputError(at, `this is not a Gumption ${what}.`);
  if (version > newest)
    throw inputError(
      at,
      `this ${what} has format ${version}, from a newer Gumption; this one reads up to ${newest}. Upgrade Gumption.`,
    );
}
