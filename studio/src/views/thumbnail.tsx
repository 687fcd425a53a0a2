import { proxy, wrap } from 'comlink';
import type { ReadFile } from 'gumption';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { BUNDLED, fetchBytes, fetchGame } from '../files/disk.ts';
import { encode } from '../files/line-ends.ts';
import type { Listing } from '../files/listings.ts';
import type { FirstScene, firstScene } from '../run/first-scene.ts';
import { Preview } from './preview.tsx';

const READERS: Record<Listing['origin'], ReadFile> = {
  bundled: (file) => encode(BUNDLED.get(file) ?? ''),
  folder: async (file) => (await fetchBytes(file)) ?? Promise.reject(new Error('there is no such file.')),
};
const NEARLY_IN_VIEW = { rootMargin: '300px' };
const bundledScenes = new Map<string, FirstScene | null>();

/** Loads scenarios one by one, in a worker of its own, so that a bake holds up neither the page nor a run. */
class Loader {
  readonly worker = new Worker(new URL('../run/worker.ts', import.meta.url), { type: 'module' });
  private readonly remote = wrap<{ firstScene: typeof firstScene }>(this.worker);
  /** One for each shelf, so that the folder's cards do not wait for the bundled ones. */
  private readonly queues = new Map<Listing['origin'], Promise<unknown>>();

  /** Null for a scenario with a fault. */
  load({ path: file, origin }: Listing): Promise<FirstScene | null> {
    const source = { file, isBundled: origin === 'bundled' };
    const loading = Promise.resolve(this.queues.get(origin))
      .then(async () => this.remote.firstScene(source, proxy(READERS[origin]), await fetchGame()))
      .catch(() => null);
    this.queues.set(origin, loading);
    return loading;
  }
}

let loader: Loader | undefined;

/** Call it when the gallery is left. */
export function stopThumbnails(): void {
  loader?.worker.terminate();
  loader = undefined;
}

/** A scenario's first tick. It is loaded once its card has been scrolled to. */
export function Thumbnail({ listing }: { listing: Listing }): ReactNode {
  const { path, origin } = listing;
  const holder = useRef<HTMLDivElement>(null);
  const [first, setFirst] = useState(origin === 'bundled' ? bundledScenes.get(path) : undefined);
  useEffect(() => {
    const observer = new IntersectionObserver(async (entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      observer.disconnect();
      const loaded = await (loader ??= new Loader()).load(listing);
      if (origin === 'bundled') bundledScenes.set(path, loaded);
      setFirst(loaded);
    }, NEARLY_IN_VIEW);
    if (holder.current && first === undefined) observer.observe(holder.current);
    return () => observer.disconnect();
  }, [path, origin]);
  return (
    <div ref={holder} className="thumbnail">
      {first && <Preview {...first} read={READERS[origin]} width={260} height={120} />}
    </div>
  );
}
