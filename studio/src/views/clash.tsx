import type { ReactNode } from 'react';
import { lineDifferences, splitLines } from '../files/differences.ts';
import type { Stored } from '../files/disk.ts';
import { mergedWith } from '../files/outside-edits.ts';
import { answerClash } from '../files/saving.ts';
import { useWorkspace } from '../files/workspace.ts';

const MOST_LINES = 40;

/** Asks which version of a file to keep. It never takes the focus, so typing can go on. */
export function Clash({ path, onDisk }: { path: string; onDisk: Stored }): ReactNode {
  useWorkspace(({ texts }) => texts.get(path));
  const [ours, theirs] = (['ours', 'theirs'] as const).map((side) => splitLines(mergedWith(path, onDisk, side).text));
  const found = lineDifferences(ours, theirs);
  const sides = {
    Here: found.flatMap(({ from, to }) => ours.slice(from, to)),
    'On disk': found.flatMap(({ insert }) => insert),
  };
  return (
    <section aria-label={`${path} differs on disk`}>
      <p role="alert">
        <b>{path} differs on disk.</b> Another editor changed the same words as you. Other changes are merged, and the
        version that gives way is written beside the file.
      </p>
      <div className="sides">
        {Object.entries(sides).map(([title, lines]) => (
          <div key={title}>
            <b>{title}</b>
            <pre>{lines.slice(0, MOST_LINES).join('')}</pre>
          </div>
        ))}
      </div>
      <footer>
        <button onClick={() => answerClash(path, 'ours')}>Keep mine</button>
        <button onClick={() => answerClash(path, 'theirs')}>Take the disk’s</button>
      </footer>
    </section>
  );
}
