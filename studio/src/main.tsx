import './no-eval.ts';
import type { ReactNode } from 'react';
import { createRoot } from 'react-dom/client';
import { openFiles } from './files/opening.ts';
import { lookAtDisk, save } from './files/saving.ts';
import { retrace, unsaved, useWorkspace } from './files/workspace.ts';
import { lookAtGame, startRunning, step, useRun } from './run/run.ts';
import './style/base.css';
import './style/bench.css';
import './style/panels.css';
import { Notice } from './ui/notices.tsx';
import { Bench } from './views/bench.tsx';
import { Clash } from './views/clash.tsx';
import { useDesk } from './views/desk.ts';
import { Gallery } from './views/gallery.tsx';
import { LevelImport } from './views/level-import.tsx';
import { stepBack, togglePlaying } from './views/toolbar.tsx';

const DISK_MS = 1000;

function Studio(): ReactNode {
  const [hasFiles, hasRun] = [useWorkspace(({ main }) => main !== null), useRun(({ setting }) => setting !== null)];
  const dropped = useDesk((desk) => desk.dropped);
  return (
    <>
      {hasFiles || hasRun ? <Bench /> : <Gallery />}
      {dropped && <LevelImport dropped={dropped} />}
      <Clash />
      <Notice />
    </>
  );
}

function onKey(event: KeyboardEvent): void {
  const { key, ctrlKey, metaKey, shiftKey } = event;
  const target = event.target as HTMLElement;
  const isInBox = target.matches('input:not([type=checkbox], [type=range]), select');
  const commands: Record<string, (() => unknown) | undefined> =
    ctrlKey || metaKey
      ? {
          s: () => (isInBox && target.blur(), save()),
          ...(!isInBox && { z: () => retrace(shiftKey ? 'redos' : 'undos'), y: () => retrace('redos') }),
        }
      : isInBox || target.isContentEditable || !useRun.getState().setting
        ? {}
        : { p: togglePlaying, '.': step, ',': stepBack };
  const command = commands[key.toLowerCase()];
  if (command) event.preventDefault();
  command?.();
}

async function watchDisk(): Promise<void> {
  await lookAtGame();
  await lookAtDisk();
  setTimeout(watchDisk, DISK_MS);
}

addEventListener('keydown', onKey);
addEventListener('beforeunload', (event) => unsaved().length > 0 && event.preventDefault());
addEventListener('dragover', (event) => event.preventDefault());
addEventListener(
  'drop',
  (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0) return;
    event.preventDefault();
    event.stopPropagation();
    void openFiles(files);
  },
  true,
);
startRunning();
void watchDisk();
createRoot(document.getElementById('studio') as HTMLElement).render(<Studio />);
