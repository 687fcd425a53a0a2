import type { ReadFile } from 'gumption';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { BUNDLED, fetchBytes } from '../files/disk.ts';
import { encode } from '../files/line-ends.ts';
import type { Listing } from '../files/listings.ts';
import type { FirstScene } from '../run/first-scene.ts';
import { SceneLoader } from '../run/scene-loader.ts';
import { Preview } from './preview.tsx';

const READERS: Record<Listing['origin'], ReadFile> = {
  bundled: (file) => encode(BUNDLED.get(file) ?? ''),
  folder: async (file) => (await fetchBytes(file)) ?? Promise.reject(new Error('there is no such file.')),
};
const NEARLY_IN_VIEW = { rootMargin: '300px' };
const bundledScenes = new Map<string, FirstScene | null>();

let loader: SceneLoader | undefined;

/** Call it when the gallery is left. */
export function stopThumbnails(): void {
  loader?.stop();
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
      loader ??= new SceneLoader();
      const loaded = await loader.load({ file: path, isBundled: origin === 'bundled' }, READERS[origin]);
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
