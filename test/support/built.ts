import { execSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const root = join(import.meta.dirname, '../..');
const changedAt = (path) => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** Tests import from `src`, and are given the built file of that name. So it builds, unless nothing has changed. */
export default function build() {
  const sources = ['src', 'studio', 'scenarios'].flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true }).map((file) => join(folder, file)),
  );
  // The studio is built last.
  const built = changedAt('dist/studio/index.html');
  if (['package.json', ...sources].some((file) => changedAt(file) > built))
    execSync('npm run build', { cwd: root, stdio: 'inherit' });
}
