import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const root = join(import.meta.dirname, '../..');
const changedAt = (path) => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** Tests import from `src`, and are given the built file of that name. So they must not run on an old build. */
export default function requireBuilt() {
  const stale = readdirSync(join(root, 'src'), { recursive: true }).find(
    (file) => /(?<!\.d)\.ts$/.test(file) && changedAt(`src/${file}`) > changedAt(`dist/${file.replace(/ts$/, 'js')}`),
  );
  if (stale) throw new Error(`src/${stale} has changed since the last build. Run "npm run build" first.`);
}
