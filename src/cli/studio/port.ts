import { createHash } from 'node:crypto';

/** Below the ports that systems give to outgoing connections. */
const PORTS = { first: 20_000, count: 10_000 };

/** The port that the studio takes for a folder, given by its real path, so that links to it can be written beforehand. */
export function usualPort(folder: string): number {
  return PORTS.first + (createHash('sha256').update(folder).digest().readUInt32BE() % PORTS.count);
}
