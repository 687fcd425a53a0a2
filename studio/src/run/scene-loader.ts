import { proxy, wrap } from 'comlink';
import type { ReadFile } from 'gumption';
import { fetchGame } from '../files/disk.ts';
import type { FirstScene, firstScene } from './first-scene.ts';
import type { Source } from './loading.ts';

/** Loads scenarios one by one, in a worker of its own, so that a bake holds up neither the page nor a run. */
export class SceneLoader {
  private readonly worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  private readonly remote = wrap<{ firstScene: typeof firstScene }>(this.worker);
  /** One for each shelf, so that the folder's cards do not wait for the bundled ones. */
  private readonly queues = new Map<boolean, Promise<unknown>>();

  /** Null for a scenario with a fault. */
  load(source: Source, read: ReadFile): Promise<FirstScene | null> {
    const loading = Promise.resolve(this.queues.get(source.isBundled))
      .then(async () => this.remote.firstScene(source, proxy(read), await fetchGame()))
      .catch(() => null);
    this.queues.set(source.isBundled, loading);
    return loading;
  }

  stop(): void {
    this.worker.terminate();
  }
}
