import type { ReactNode } from 'react';
import { createRoot } from 'react-dom/client';
import { keepAddress } from './files/address.ts';
import { HAS_FOLDER } from './files/disk.ts';
import { keepDrafts } from './files/drafts.ts';
import { openFiles, scenariosAmong } from './files/dropping.ts';
import { lookAtDisk } from './files/outside-edits.ts';
import type { Files } from './files/references.ts';
import { filesDropped } from './files/unpack.ts';
import { unsaved, useWorkspace } from './files/workspace.ts';
import { startWatching } from './live/watching.ts';
import { lookAtGame, perform, startRunning, useRun } from './run/run.ts';
import './style/base.css';
import './style/bench.css';
import './style/panels.css';
import { Notice } from './ui/notices.tsx';
import { Bench } from './views/bench.tsx';
import { useDesk } from './views/desk.ts';
import { FileAlerts } from './views/file-alerts.tsx';
import { Gallery } from './views/gallery.tsx';
import { LevelImport } from './views/level-import.tsx';
import { ScenarioImport } from './views/scenario-import.tsx';
import { listenForShortcuts } from './views/shortcuts.ts';

const DISK_MS = 1000;

function Import({ dropped }: { dropped: Files }): ReactNode {
  const scenarios = scenariosAmong(dropped);
  return scenarios.length > 0 ? <ScenarioImport {...{ dropped, scenarios }} /> : <LevelImport dropped={dropped} />;
}

function Studio(): ReactNode {
  const [hasFiles, hasRun] = [useWorkspace(({ main }) => main !== null), useRun(({ setting }) => setting !== null)];
  const [dropped, isArriving] = [useDesk((desk) => desk.dropped), useDesk((desk) => desk.isArriving)];
  return (
    <>
      {hasFiles || hasRun ? <Bench /> : !isArriving && <Gallery />}
      {dropped && <Import dropped={dropped} />}
      <FileAlerts />
      {!hasFiles && !hasRun && <Notice />}
    </>
  );
}

async function watchDisk(): Promise<void> {
  await lookAtGame();
  await lookAtDisk();
  setTimeout(watchDisk, DISK_MS);
}

listenForShortcuts();
addEventListener('beforeunload', (event) => {
  // What is typed in a box counts once the box is left.
  document.querySelector<HTMLElement>('[data-draft]')?.blur();
  if (unsaved().length > 0) event.preventDefault();
});
addEventListener('dragover', (event) => event.preventDefault());
addEventListener(
  'drop',
  (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    event.stopPropagation();
    void openFiles(filesDropped(event.dataTransfer));
  },
  true,
);
startRunning();
keepDrafts();
void watchDisk();
// The game's module is looked at first, as an attached game may need its plugins.
if (HAS_FOLDER) void lookAtGame().then(() => perform(startWatching));
void keepAddress();
createRoot(document.getElementById('studio') as HTMLElement).render(<Studio />);
