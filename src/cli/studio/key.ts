import { createHmac, randomBytes } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

/** Below the ports that systems give to outgoing connections. */
const PORTS = { first: 20_000, count: 10_000 };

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
export function habitsOf(folder: string): { port: number; token: string } {
  const digest = createHmac('sha256', userKey()).update(folder).digest();
  return { port: PORTS.first + (digest.readUInt32BE(16) % PORTS.count), token: digest.toString('hex', 0, 16) };
}
