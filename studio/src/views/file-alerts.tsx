import { type ReactNode, useState } from 'react';
import { downloadFiles, save } from '../files/saving.ts';
import { useWorkspace } from '../files/workspace.ts';
import '../style/files.css';
import { Clash } from './clash.tsx';

/** What stands between the edits and the disk. Each stays until it is mended or dismissed. */
export function FileAlerts(): ReactNode {
  const { clashes, failures, outage, stored, texts } = useWorkspace();
  const [clash] = clashes;
  const removed = [...texts.keys()].filter((path) => stored.get(path)?.absence === 'removed');
  const troubles = failures.length > 0 ? failures : outage === null ? [] : [`Nothing can be saved: ${outage}`];
  // Each is dismissed only for as long as it lasts.
  const [dismissed, dismiss] = useState<unknown[]>([]);
  const [trouble, removal] = [failures.length > 0 ? failures : outage, removed.join()];
  const lasting = dismissed.filter((one) => one === trouble || one === removal);
  if (lasting.length < dismissed.length) dismiss(lasting);
  return (
    <div className="file-alerts">
      {troubles.length > 0 && !dismissed.includes(trouble) && (
        <section aria-label="Not saved">
          {troubles.map((line) => (
            <p key={line} role="alert">
              {line}
            </p>
          ))}
          <footer>
            <span className="hint">Your edits are kept in this browser.</span>
            <button onClick={save}>Save again</button>
            <button onClick={downloadFiles}>Download them</button>
            <button onClick={() => dismiss([...dismissed, trouble])}>Dismiss</button>
          </footer>
        </section>
      )}
      {removed.length > 0 && !dismissed.includes(removal) && (
        <section aria-label="Removed from disk">
          <p role="alert">Removed from disk: {removed.join(', ')}. The studio still has the text.</p>
          <footer>
            <button onClick={save}>Write it back</button>
            <button onClick={() => dismiss([...dismissed, removal])}>Dismiss</button>
          </footer>
        </section>
      )}
      {clash && <Clash path={clash[0]} onDisk={clash[1]} />}
    </div>
  );
}
