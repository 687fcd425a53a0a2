import type { ReactNode } from 'react';
import { downloadFiles, save } from '../files/saving.ts';
import { useWorkspace } from '../files/workspace.ts';
import '../style/files.css';
import { Clash } from './clash.tsx';

/** What stands between the edits and the disk. Each stays until it is mended. */
export function FileAlerts(): ReactNode {
  const { clashes, failures, outage, stored, texts } = useWorkspace();
  const [clash] = clashes;
  const removed = [...texts.keys()].filter((path) => stored.get(path)?.absence === 'removed');
  const troubles = failures.length > 0 ? failures : outage === null ? [] : [`Nothing can be saved: ${outage}`];
  return (
    <div className="file-alerts">
      {troubles.length > 0 && (
        <section aria-label="Not saved">
          {troubles.map((trouble) => (
            <p key={trouble} role="alert">
              {trouble}
            </p>
          ))}
          <footer>
            <span className="hint">Your edits are kept in this browser.</span>
            <button onClick={save}>Save again</button>
            <button onClick={downloadFiles}>Download them</button>
            {failures.length > 0 && <button onClick={() => useWorkspace.setState({ failures: [] })}>Dismiss</button>}
          </footer>
        </section>
      )}
      {removed.length > 0 && (
        <section aria-label="Removed from disk">
          <p role="alert">Removed from disk: {removed.join(', ')}. The studio still has the text.</p>
          <footer>
            <button onClick={save}>Write it back</button>
          </footer>
        </section>
      )}
      {clash && <Clash path={clash[0]} onDisk={clash[1]} />}
    </div>
  );
}
