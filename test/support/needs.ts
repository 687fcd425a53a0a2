import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { test } from 'vitest';

/** Makes tests that say why they were skipped when something is absent, and fail instead under GUMPTION_NO_SKIPS. */
export function needs(present: boolean, what: string) {
  return (name: string, body: () => void | Promise<void>) =>
    test(name, (context) => {
      if (present) return body();
      if (process.env.GUMPTION_NO_SKIPS) throw new Error(`This test needs ${what}.`);
      console.warn(`Skipped "${name}": it needs ${what}.`);
      return context.skip(`needs ${what}`);
    });
}

/** The first of these programs that is on the PATH. */
export function findProgram(...names: string[]) {
  const paths = (process.env.PATH ?? '').split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  return paths.find((path) => existsSync(path));
}
