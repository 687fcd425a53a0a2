import { type ReactNode, useEffect, useState } from 'react';
import { BUNDLED_LISTINGS, folderListings, type Listing } from '../files/listings.ts';
import { show } from '../files/opening.ts';
import { NewScenario } from './new-scenario.tsx';
import { Games } from '../live/games.tsx';
import { OpenButton } from './file-buttons.tsx';
import { stopThumbnails, Thumbnail } from './thumbnail.tsx';
import { UnsavedShelf } from './unsaved-shelf.tsx';

function Card({ listing }: { listing: Listing }): ReactNode {
  const { path, summary } = listing;
  return (
    <li>
      <button className="card" onClick={() => show(listing)}>
        <Thumbnail listing={listing} />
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
  useEffect(() => stopThumbnails, []);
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
