import type { ReactNode } from 'react';
import { edit } from '../../files/workspace.ts';
import { Command } from '../../ui/fields.tsx';
import { useData } from '../form/state.ts';
import type { Actions } from './actions.ts';
import { replaceNode } from './commands.ts';
import type { Part } from './outline.ts';
import { Palette } from './palette.tsx';

/** The commands on the picked node. It stays as the pick moves, so that a button keeps the focus. */
export function NodeBar({ part: { path }, actions }: { part: Part; actions: Actions }): ReactNode {
  const data = useData();
  // The browser may withhold its clipboard. Paste here works all the same.
  const copy = (isCut: boolean) => () =>
    navigator.clipboard.writeText(actions.copy?.(isCut) ?? '').catch(() => undefined);
  return (
    <div className="chips commands">
      {actions.add && (
        <>
          <Palette label="Add" onPick={actions.add} />
          <Palette label="Replace with" onPick={(node) => edit(replaceNode(data, path, node))} />
          <Command label="Add a condition" run={actions.condition} />
          <Command label="Put in a list" run={actions.list} />
          <Command label="Unwrap" title="Put its only child in its place" run={actions.unwrap} />
        </>
      )}
      {actions.copy && (
        <>
          <Command label="Cut" title="Ctrl+X. It moves when you paste it." run={actions.remove && copy(true)} />
          <Command label="Copy" title="Ctrl+C" run={copy(false)} />
          <Command
            label="Paste"
            title="Ctrl+V: inside a list, or else after what is picked"
            run={() => actions.paste?.()}
          />
        </>
      )}
      <Command label="Earlier" title="Alt+Up" run={actions.earlier} />
      <Command label="Later" title="Alt+Down" run={actions.later} />
      <Command label="Duplicate" title="Ctrl+D" run={actions.duplicate} />
      <Command label="Remove" title="Delete" run={actions.remove} />
    </div>
  );
}
