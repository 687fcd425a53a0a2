import type { ReactNode } from 'react';
import { show } from '../files/opening.ts';
import { unsaved, useWorkspace } from '../files/workspace.ts';
import { restart, seek, step, useRun } from '../run/run.ts';
import { Entry } from '../ui/fields.tsx';
import { notify } from '../ui/notices.tsx';
import { FileButtons } from './file-buttons.tsx';

const SPEEDS = [0.25, 0.5, 1, 2, 4, 16, 64];

export function togglePlaying(): void {
  useRun.setState(({ isPlaying }) => ({ isPlaying: !isPlaying }));
}

export function stepBack(): void {
  seek((useRun.getState().newest?.tick ?? 0) - 1);
}

function restartWith(seed: string): void {
  if (/^\s*-?\d+\s*$/.test(seed)) restart(Number(seed));
  else notify(`A seed is a whole number, not "${seed}".`);
}

function Transport(): ReactNode {
  const [isPlaying, speed, seed] = [
    useRun((run) => run.isPlaying),
    useRun((run) => run.speed),
    useRun((run) => run.seed),
  ];
  const sort = useRun((run) => run.setting?.sort);
  const isLive = sort === 'live';
  return (
    <fieldset aria-label="The run" disabled={useRun((run) => run.setting === null)}>
      {!isLive && <button onClick={() => restart()}>Restart</button>}
      <button title="One tick back ( , )" onClick={stepBack}>
        Back
      </button>
      <button className="primary play" title="Play or pause ( P )" onClick={togglePlaying}>
        {isPlaying ? 'Pause' : 'Play'}
      </button>
      <button title="One tick on ( . )" onClick={step}>
        Step
      </button>
      <select
        aria-label="Speed"
        value={speed}
        onChange={({ target }) => useRun.setState({ speed: Number(target.value) })}
      >
        {SPEEDS.map((one) => (
          <option key={one} value={one}>
            {one}×
          </option>
        ))}
      </select>
      <label className="seed" style={isLive ? { display: 'none' } : undefined}>
        Seed {sort === 'recording' ? seed : <Entry label="Seed" value={String(seed)} onCommit={restartWith} />}
      </label>
    </fieldset>
  );
}

function Busy(): ReactNode {
  return (
    useRun((run) => run.isBusy) && (
      <span className="badge" role="progressbar" aria-label="Working">
        Working…
      </span>
    )
  );
}

export function Toolbar(): ReactNode {
  const workspace = useWorkspace();
  const { main } = workspace;
  const name = useRun(({ setting }) => setting?.name);
  return (
    <header className="toolbar">
      <div>
        <button onClick={() => show(null)}>‹ Gallery</button>
        <h1>{main ?? `Recording of ${name}`}</h1>
        {unsaved(workspace).length > 0 && <span className="badge">unsaved</span>}
        <Busy />
      </div>
      <Transport />
      <FileButtons />
    </header>
  );
}
