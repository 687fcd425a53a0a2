import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

setFlagsFromString('--expose-gc');
export const collectGarbage = runInNewContext('gc') as () => void;

export function bytesInUse(): number {
  // The second collection waits for the buffers that the first one freed.
  collectGarbage();
  collectGarbage();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

/** What `make` gives, and the bytes that it keeps in use. */
export function heldBytes<Made>(make: () => Made): [Made, number] {
  const before = bytesInUse();
  const made = make();
  return [made, bytesInUse() - before];
}
