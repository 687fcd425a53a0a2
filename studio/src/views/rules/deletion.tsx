import { type ReactNode, useEffect, useState } from 'react';
import { deleteDefinition, findUses } from '../../files/definitions.ts';
import type { Section } from '../../files/uses.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { showInText } from '../desk.ts';

/** Lists the uses of a definition, in every scenario of the folder, before it is deleted. */
export function Deletion({ section, name, onClose }: { section: Section; name: string; onClose(): void }): ReactNode {
  const [places, setPlaces] = useState<Awaited<ReturnType<typeof findUses>>>();
  const [refusal, setRefusal] = useState<Error>();
  useEffect(() => void findUses(section, name).then(setPlaces, setRefusal), [section, name]);
  return (
    <Dialog title={`Delete ${name}?`} onClose={onClose}>
      {refusal ? (
        <p className="fault" role="alert">
          {refusal.message}
        </p>
      ) : (
        <p>
          {!places
            ? 'Looking for its uses…'
            : places.length > 0
              ? 'These use it, and will need mending:'
              : 'Nothing uses it.'}
        </p>
      )}
      <ul className="uses">
        {places?.map((place, index) => (
          <li key={index}>
            <button className="quiet" onClick={() => showInText(place)}>
              {place.file}:{place.line}
            </button>
            <code>{place.source}</code>
          </li>
        ))}
      </ul>
      <footer>
        <button onClick={onClose}>Cancel</button>
        <button
          className="primary"
          disabled={!places}
          onClick={() => deleteDefinition(section, name).then(onClose, setRefusal)}
        >
          Delete
        </button>
      </footer>
    </Dialog>
  );
}
