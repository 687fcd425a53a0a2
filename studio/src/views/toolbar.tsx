import { type ReactNode, useRef } from 'react';
import { HAS_FOLDER } from '../files/disk.ts';
import { openFiles, show } from '../files/opening.ts';
import { save } from '../files/saving.ts';
import { retrace, unsaved, useWorkspace } from '../files/workspace.ts';
import { restart, seek, step, useRun } from '../run/run.ts';
import { Entry } from '../ui/fields.tsx';

const SPEEDS = [0.25, 0.5, 1, 2, 4, 16, 64];

export function togglePlaying(): void {
  useRun.setState(({ isPlaying }) => ({ isPlaying: !isPlaying }));
}

export function stepBack(): void {
  seek((useRun.getState().frame?.tick ?? 0) - 1);
}

export function OpenButton({ label = 'Open…' }: { label?: string }): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button title="A recording, a save, or a level with its side files" onClick={() => input.current?.click()}>
        {label}
      </button>
      <input
        ref={input}
        type="file"
        multiple
        hidden
        onChange={({ target }) => openFiles([...(target.files ?? [])]).then(() => (target.value = ''))}
      />
    </>
  );
}

function Transport(): ReactNode {
  const [isPlaying, speed, seed] = [
    useRun((run) => run.isPlaying),
    useRun((run) => run.speed),
    useRun((run) => run.seed),
  ];
  return (
    <fieldset aria-label="The run" disabled={useRun((run) => run.setting === null)}>
      <button onClick={() => restart()}>Restart</button>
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
      <label className="seed">
        Seed <Entry label="Seed" value={String(seed)} onCommit={(text) => restart(Number(text))} />
      </label>
    </fieldset>
  );
}

export function Toolbar(): ReactNode {
  const workspace = useWorkspace();
  const { main, undos, redos, origin } = workspace;
  const name = useRun(({ setting }) => setting?.name);
  const hint = !HAS_FOLDER
    ? 'Download the files'
    : origin === 'bundled'
      ? 'Copy the files into your folder'
      : 'Write the files';
  return (
    <header className="toolbar">
      <div>
        <button onClick={() => show(null)}>‹ Gallery</button>
        <h1>{main ?? `Recording of ${name}`}</h1>
        {unsaved(workspace).length > 0 && <span className="badge">unsaved</span>}
      </div>
      <Transport />
      <div>
        <button disabled={undos.length === 0} onClick={() => retrace('undos')}>
          Undo
        </button>
        <button disabled={redos.length === 0} onClick={() => retrace('redos')}>
          Redo
        </button>
        <OpenButton />
        <button disabled={main === null} title={`${hint} (Ctrl+S)`} onClick={save}>
          Save
        </button>
      </div>
    </header>
  );
}
