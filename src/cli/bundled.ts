import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { inputError } from '../core/errors.ts';
import { suggest } from '../core/suggest.ts';

export const BUNDLED_FOLDER = fileURLToPath(new URL('../../scenarios', import.meta.url));

/** The bundled scenarios' files by name. A `.rules.yaml` or `.lines.yaml` file is only for including. */
export function bundledScenarios(): Map<string, string> {
  const files = readdirSync(BUNDLED_FOLDER, { recursive: true, encoding: 'utf8' }).filter((file) =>
    /(?<!\.rules|\.lines)\.yaml$/.test(file),
  );
  return new Map(
    files.sort().map((file) => [file.replaceAll('\\', '/').replace(/\.yaml$/, ''), join(BUNDLED_FOLDER, file)]),
  );
}

/** A file wins over a bundled scenario of the same name. */
export function findScenario(given: string): { file: string; name?: string } {
  if (existsSync(given) && !statSync(given).isDirectory()) return { file: given };
  const bundled = bundledScenarios();
  const file = bundled.get(given);
  if (file !== undefined) return { file, name: given };
  const hint = /\.\w+$/.test(given) ? '' : ` ${suggest(given, bundled.keys())}`;
  throw inputError(given, `this is neither a file nor a bundled scenario.${hint}`);
}
