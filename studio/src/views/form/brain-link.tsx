import type { ReactNode } from 'react';
import { edit } from '../../files/workspace.ts';
import { Remove } from '../../ui/fields.tsx';
import { printValue } from '../../ui/values.ts';
import { openBrain } from '../brain/view.ts';
import { setField } from './commands.ts';
import { effectiveAt, giverOf } from './inheritance.ts';
import { Inherited, type Slot } from './leaf.tsx';
import { useData } from './state.ts';

/** A field that holds a tree, which is edited in the Brain panel. */
export function BrainLink({ path, name, floor, isRemovable }: Slot & { isRemovable: boolean }): ReactNode {
  const data = useData();
  const [tree, giver] = [effectiveAt(data, path), giverOf(data, path)];
  const make = (first: unknown): unknown => edit(setField(data, path, first)) && openBrain(path);
  if (tree === undefined)
    return (
      <button
        aria-label={path[2] === 'brain' ? undefined : `Make a tree for ${name}`}
        onClick={() => make({ priority: ['idle'] })}
      >
        {path[2] === 'brain' ? 'Give it a brain' : 'Make a tree'}
      </button>
    );
  return (
    <>
      <button aria-label={`Edit ${name}`} onClick={() => openBrain(giver === undefined ? path : path.with(1, giver))}>
        Edit
      </button>
      <small className="preview">{printValue(tree)}</small>
      <Inherited path={path} />
      {giver !== undefined ? (
        <button onClick={() => make(tree)}>Give it a copy</button>
      ) : (
        isRemovable && <Remove label={name} onClick={() => edit(setField(data, path, undefined, floor))} />
      )}
    </>
  );
}
