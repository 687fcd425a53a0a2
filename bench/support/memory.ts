import { GCProfiler, getHeapStatistics, setFlagsFromString } from 'node:v8';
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

/** The bytes that some work allocates, in the heap and in buffers: what is there afterwards, and what was collected. */
export function allocatedBytes(work: () => void): number {
  const inUse = (): number => {
    const { used_heap_size, external_memory } = getHeapStatistics();
    return used_heap_size + external_memory;
  };
  const profiler = new GCProfiler();
  // Otherwise buffers are freed between collections, unseen.
  setFlagsFromString('--no-concurrent-array-buffer-sweeping');
  bytesInUse();
  profiler.start();
  const before = inUse();
  work();
  let bytes = inUse() - before;
  for (const { beforeGC, afterGC } of profiler.stop().statistics) {
    const [from, to] = [beforeGC.heapStatistics, afterGC.heapStatistics];
    bytes += from.usedHeapSize + from.externalMemory - to.usedHeapSize - to.externalMemory;
  }
  setFlagsFromString('--concurrent-array-buffer-sweeping');
  return bytes;
}
