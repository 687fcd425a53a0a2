import type { Definitions } from 'gumption/sim';
import { type ReactNode, useEffect, useRef } from 'react';
import { isWithin, type Path, valueAt } from '../../files/edits.ts';
import { useRun } from '../../run/run.ts';
import { keysOf } from '../../ui/values.ts';
import { idOf } from '../form/hints.ts';
import { lineageOf } from '../form/inheritance.ts';
import { Writes } from '../writes.tsx';
import { Editor } from './editor.tsx';
import { openBrain, useBrainView } from './view.ts';

/** Every place where a scenario holds a tree. */
function brainsIn(data: unknown): { title: string; path: Path }[] {
  const each = (path: Path, title: string, ...rest: Path): { title: string; path: Path }[] =>
    keysOf(valueAt(data, path)).map((name) => ({ title: `${title} ${name}`, path: [...path, name, ...rest] }));
  const kinds = keysOf(valueAt(data, ['kinds']));
  return [
    ...kinds.flatMap((kind) =>
      ['brain', 'controls'].map((field) => ({ title: `${kind}: ${field}`, path: ['kinds', kind, field] })),
    ),
    ...each(['trees'], 'stored tree:'),
    ...each(['jobs'], 'job:', 'do'),
    ...kinds.flatMap((kind) => each(['kinds', kind, 'body'], `${kind}: body action`, 'do')),
    ...each(['words', 'actions'], 'stand-in:', 'standIn'),
  ].filter(({ path }) => valueAt(data, path) !== undefined);
}

/** The tree that a kind runs, or takes from the kind that it is a sort of. One that only names a stored tree is that tree. */
function brainOf(data: unknown, kind: string, isSteered: boolean): Path | undefined {
  const own = (isSteered ? ['controls', 'brain'] : ['brain', 'controls'])
    .flatMap((field) => lineageOf(data, kind).map((one) => ['kinds', one, field]))
    .find((path) => valueAt(data, path) !== undefined);
  const stored = own && ['trees', String(valueAt(data, [...own, 'subtree']))];
  return stored && valueAt(data, stored) !== undefined ? stored : own;
}

/** `isFixed` is for a recording, whose brains can be watched but not edited. */
export function BrainPanel({ definitions, isFixed }: { definitions: Definitions; isFixed: boolean }): ReactNode {
  const kind = useRun(({ frame }) => frame?.portrait?.entity.kind) ?? '';
  const isSteered = useRun(({ frame }) => frame?.portrait?.isSteered) ?? false;
  const [chosen, { data }] = [useBrainView((view) => view.chosen), definitions];
  // Another brain gets a new editor, and the menu in it must keep the focus.
  const isPicking = useRef(false);
  useEffect(() => void (isPicking.current = false));
  const brains = brainsIn(data);
  const isLive = chosen?.kind === kind && valueAt(data, chosen.path) !== undefined;
  const root = (isLive ? chosen.path : brainOf(data, kind, isSteered)) ?? brains[0]?.path;
  if (!root) return <p className="sheet hint">No kind has a brain yet. Give one a brain under Rules, Objects.</p>;
  const outer = brains.find(({ path }) => isWithin(root, path));
  return (
    <div className="sheet fill">
      <Editor key={idOf(root)} {...{ definitions, root, isFixed }}>
        <select
          aria-label="Brain"
          value={outer?.title}
          ref={(menu) => void (isPicking.current && menu?.focus())}
          onChange={({ target }) => ((isPicking.current = true), openBrain(brains[target.selectedIndex].path))}
        >
          {brains.map(({ title }) => (
            <option key={title}>{title}</option>
          ))}
        </select>
        {outer && outer.path.length < root.length && (
          <button onClick={() => openBrain(outer.path)}>‹ The whole brain</button>
        )}
      </Editor>
      {!isFixed && <Writes path={outer?.path ?? root} />}
    </div>
  );
}
