import { type ReactNode, useEffect, useState } from 'react';
import { gatherScenarios, takeScenarios } from '../files/dropping.ts';
import type { Gathered } from '../files/gather.ts';
import { nameOf } from '../files/paths.ts';
import type { Files } from '../files/references.ts';
import { Dialog } from '../ui/dialog.tsx';
import { useDesk } from './desk.ts';
import { OpenButton } from './file-buttons.tsx';

/** Asks which dropped scenario to open, and for the files that it names and did not bring. */
export function ScenarioImport({ dropped, scenarios }: { dropped: Files; scenarios: string[] }): ReactNode {
  const [[gathered, setGathered], [fault, setFault]] = [useState<Gathered>(), useState('')];
  const fail = (error: Error): void => setFault(error.message);
  useEffect(() => void gatherScenarios(dropped).then(setGathered, fail), [dropped]);
  const { borrowed = [], missing = [] } = gathered ?? {};
  const close = (): void => useDesk.setState({ dropped: null });
  return (
    <Dialog title={scenarios.length > 1 ? 'Open which scenario?' : `${scenarios[0]} needs other files`} onClose={close}>
      {missing.length > 0 && <p className="fault">Not found: {missing.map(nameOf).join(', ')}.</p>}
      {borrowed.length > 0 && (
        <p>
          Not dropped, so the studio’s own files of the same names would be used: {borrowed.map(nameOf).join(', ')}.
        </p>
      )}
      {missing.length + borrowed.length > 0 && <p className="hint">Drop yours here to add them.</p>}
      <div className="chips choices">
        {scenarios.map((path) => (
          <button
            key={path}
            onClick={() =>
              gatherScenarios(dropped)
                .then(({ files }) => takeScenarios(files, path))
                .catch(fail)
            }
          >
            Open {path}
          </button>
        ))}
      </div>
      {fault && (
        <p role="alert" className="fault">
          {fault}
        </p>
      )}
      <footer>
        <OpenButton label="Add files…" />
        <button onClick={close}>Cancel</button>
      </footer>
    </Dialog>
  );
}
