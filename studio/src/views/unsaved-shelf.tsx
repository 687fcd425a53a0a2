import { type ReactNode, useEffect, useState } from 'react';
import { discardDraft, type Draft, leftDrafts } from '../files/drafts.ts';
import { openDraft } from '../files/opening.ts';

/** The edits that closed pages left unsaved. */
export function UnsavedShelf(): ReactNode {
  const [drafts, setDrafts] = useState<[string, Draft][]>([]);
  const look = (): Promise<void> => leftDrafts().then(setDrafts);
  useEffect(() => void look(), []);
  const discard = (key: string, { main }: Draft): unknown =>
    confirm(`Discard the unsaved edits to ${main}?`) && discardDraft(key).then(look);
  return (
    drafts.length > 0 && (
      <section aria-label="Left unsaved" className="unsaved-shelf">
        <h2>Left unsaved</h2>
        {drafts.map(([key, draft]) => (
          <p key={key}>
            <button onClick={() => openDraft(key, draft)}>Go on with {draft.main}</button>
            <span className="hint">{new Date(draft.time).toLocaleString()}</span>
            <button
              className="quiet"
              aria-label={`Discard the edits to ${draft.main}`}
              onClick={() => discard(key, draft)}
            >
              Discard
            </button>
          </p>
        ))}
      </section>
    )
  );
}
