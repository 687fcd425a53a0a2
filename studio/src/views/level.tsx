import type { Point } from 'gumption/core';
import type { ReactNode } from 'react';
import { editTexts, setValue, useNames, useValue, useWorkspace } from '../files/workspace.ts';
import type { Setting } from '../run/frame.ts';
import { useDesk } from './desk.ts';
import { OpenButton } from './toolbar.tsx';

const TERRAINS = {
  '#': 'wall',
  '.': 'open ground',
  '=': 'low wall',
  H: 'ladder',
  '-': 'one-way platform',
  '^': 'hazard',
  '~': 'water',
  _: 'pit',
};

/** Puts the brush's letter on a cell of a text level. */
export function paint({ levelFile, width, height }: Setting, at: Point): void {
  const [x, y] = [Math.floor(at.x), Math.floor(at.y)];
  const lines = useWorkspace.getState().texts.get(levelFile)?.split('\n');
  if (!lines || x < 0 || y < 0 || x >= width || y >= height) return;
  const drawn = lines.filter((line) => line.trim() !== '');
  const row = lines.indexOf(drawn[0]) + y;
  const column = x + drawn.reduce((least, line) => Math.min(least, line.search(/\S/)), Infinity);
  const letters = [...lines[row]];
  lines[row] = Array.from({ length: Math.max(letters.length, column + 1) }, (_, index) =>
    index === column ? useDesk.getState().brush : (letters[index] ?? '#'),
  ).join('');
  editTexts(new Map([[levelFile, lines.join('\n')]]), 'paint');
}

function Brushes({ label, brushes }: { label: string; brushes: [letter: string, name: string][] }): ReactNode {
  const brush = useDesk((desk) => desk.brush);
  return (
    <div className="chips" role="group" aria-label={label}>
      {brushes.map(([letter, name]) => (
        <button key={letter} aria-pressed={letter === brush} onClick={() => useDesk.setState({ brush: letter })}>
          <kbd>{letter}</kbd> {name}
        </button>
      ))}
    </div>
  );
}

export function LevelPanel({ setting }: { setting: Setting }): ReactNode {
  const spawn = useValue<Record<string, string | { kind: string } | null>>(['level', 'spawn']) ?? {};
  const text = useWorkspace(({ texts }) => texts.get(setting.levelFile)) ?? '';
  const things = Object.entries(spawn).flatMap(([letter, rule]): [string, string][] =>
    letter.length === 1 && rule ? [[letter, typeof rule === 'string' ? rule : rule.kind]] : [],
  );
  const lacking = useNames('kinds').filter((kind) => !things.some(([, name]) => name === kind));
  const giveLetter = (kind: string): void => {
    const letter =
      [...`${kind}${kind.toUpperCase()}abcdefghijklmnopqrstuvwxyz0123456789`].find(
        (one) => !(one in spawn || one in TERRAINS || text.includes(one)),
      ) ?? '?';
    setValue(['level', 'spawn', letter], kind);
    useDesk.setState({ brush: letter });
  };
  return (
    <div className="sheet">
      <p>
        <b>{setting.levelFile}</b>, {setting.columns} × {setting.rows} cells
      </p>
      {setting.isTextLevel ? (
        <>
          <p className="hint">
            Drag on the level to paint, or move there with the arrow keys and press space. Shift and drag pans. The run
            starts again after each change.
          </p>
          <h3>Ground</h3>
          <Brushes label="Ground" brushes={Object.entries(TERRAINS)} />
          <h3>Things</h3>
          <Brushes label="Things" brushes={things} />
          {lacking.length > 0 && (
            <select aria-label="Give a letter to" value="" onChange={({ target }) => giveLetter(target.value)}>
              <option value="">Another kind…</option>
              {lacking.map((kind) => (
                <option key={kind}>{kind}</option>
              ))}
            </select>
          )}
        </>
      ) : (
        <p className="hint">
          Only text levels of squares are painted here. Edit this one in its own editor: the studio takes it in when you
          save.
        </p>
      )}
      <h3>Another level</h3>
      <p className="hint">
        Drop a Tiled, LDtk or text level anywhere on this page, with its tilesets and other side files.
      </p>
      <div>
        <OpenButton label="Choose files…" />
      </div>
    </div>
  );
}
