import { createCast, loadScenario } from 'gumption';
import { createSceneWatcher } from 'gumption/stage';
import { type ReactNode, useEffect, useState } from 'react';
import { BUNDLED } from '../files/disk.ts';
import { BUNDLED_LISTINGS, folderListings, type Listing } from '../files/listings.ts';
import { show } from '../files/opening.ts';
import { NewScenario } from './new-scenario.tsx';
import { Games } from '../live/games.tsx';
import { Preview, type PreviewProps } from './preview.tsx';
import { OpenButton } from './file-buttons.tsx';
import { UnsavedShelf } from './unsaved-shelf.tsx';

const previews = new Map<string, Promise<PreviewProps>>();

/** One at a time, with a pause between, so that the page stays live. */
function previewOf(path: string): Promise<PreviewProps> {
  const make = async (): Promise<PreviewProps> => {
    await new Promise((next) => setTimeout(next));
    const read = (file: string): Uint8Array => new TextEncoder().encode(BUNDLED.get(file));
    const scenario = await loadScenario(path, { read });
    return { level: scenario.level, read, scene: createSceneWatcher(scenario).scene(createCast({ scenario })) };
  };
  if (!previews.has(path)) previews.set(path, Promise.resolve([...previews.values()].at(-1)).then(make, make));
  return previews.get(path) as Promise<PreviewProps>;
}

function Card({ listing }: { listing: Listing }): ReactNode {
  const [preview, setPreview] = useState<PreviewProps>();
  const { path, origin, summary } = listing;
  useEffect(() => void (origin === 'bundled' && previewOf(path).then(setPreview)), [path, origin]);
  return (
    <li>
      <button className="card" onClick={() => show(listing)}>
        {origin === 'bundled' && (
          <div className="thumbnail">{preview && <Preview {...preview} width={260} height={120} />}</div>
        )}
        <b>{path.replace(/\.\w+$/, '')}</b>
        <span>{summary}</span>
      </button>
    </li>
  );
}

function Shelf({ title, listings }: { title: string; listings: Listing[] }): ReactNode {
  return (
    listings.length > 0 && (
      <section aria-label={title}>
        <h2>{title}</h2>
        <ul>
          {listings.map((listing) => (
            <Card key={listing.path} listing={listing} />
          ))}
        </ul>
      </section>
    )
  );
}

export function Gallery(): ReactNode {
  const [folder, setFolder] = useState({ name: '', listings: [] as Listing[] });
  const [isCreating, setCreating] = useState(false);
  useEffect(() => void folderListings().then(setFolder, () => undefined), []);
  return (
    <main className="gallery">
      <header>
        <div>
          <h1>Gumption studio</h1>
          <p>
            Play a scenario, rewind it, ask why, and change its rules as it runs. Or open a recording or a save from
            your game.
          </p>
        </div>
        <div className="pair">
          <button className="primary" onClick={() => setCreating(true)}>
            New scenario…
          </button>
          <OpenButton />
          <OpenButton label="Open a folder…" isFolder />
        </div>
      </header>
      {isCreating && <NewScenario onClose={() => setCreating(false)} />}
      <UnsavedShelf />
      <Games />
      <Shelf title={`In ${folder.name}`} listings={folder.listings} />
      <Shelf title="Bundled scenarios" listings={BUNDLED_LISTINGS} />
    </main>
  );
}
