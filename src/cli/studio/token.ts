import { createHmac, randomBytes } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

/** A secret that only this user can read. Where none can be kept, it lasts for one run. */
function userKey(): string {
  const [folder, fresh] = [join(homedir(), '.gumption'), randomBytes(32).toString('hex')];
  const file = join(folder, 'studio-key');
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    writeFileSync(file, fresh, { flag: 'wx', mode: 0o600 });
  } catch {
    // There is one already, or there cannot be.
  }
  try {
    return readFileSync(file, 'utf8') || fresh;
  } catch {
    return fresh;
  }
}

/** The same each time for one user and folder, so that a game finds a studio that was started again. */
export function tokenFor(folder: string): string {
  return createHmac('sha256', userKey()).update(folder).digest('hex').slice(0, 32);
}
