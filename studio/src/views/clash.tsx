import type { ReactNode } from 'react';
import { plain } from '../files/disk.ts';
import { mergedWith, settleClash } from '../files/saving.ts';
import { useWorkspace } from '../files/workspace.ts';
import { Dialog } from '../ui/dialog.tsx';

function linesOnlyIn(text: string, other: string): string {
  const known = new Set(other.split('\n'));
  return text
    .split('\n')
    .filter((line) => !known.has(line))
    .slice(0, 40)
    .join('\n');
}

export function Clash(): ReactNode {
  const { clashes, texts } = useWorkspace();
  const [first] = clashes;
  if (!first) return null;
  const [path, onDisk] = first;
  const [ours, theirs] = [texts.get(path) ?? '', plain(onDisk.raw)];
  return (
    <Dialog title={`${path} differs on disk`}>
      <p>It has changed both here and in another editor. If you keep one version, the other is written beside it.</p>
      <div className="columns">
        <div>
          <h3>Only here</h3>
          <pre>{linesOnlyIn(ours, theirs)}</pre>
        </div>
        <div>
          <h3>Only on disk</h3>
          <pre>{linesOnlyIn(theirs, ours)}</pre>
        </div>
      </div>
      <footer>
        <button onClick={() => settleClash(path, onDisk, 'ours')}>Keep mine</button>
        <button onClick={() => settleClash(path, onDisk, 'theirs')}>Take the disk’s</button>
        {mergedWith(path, onDisk) !== undefined && (
          <button className="primary" onClick={() => settleClash(path, onDisk, 'both')}>
            Merge both
          </button>
        )}
      </footer>
    </Dialog>
  );
}
