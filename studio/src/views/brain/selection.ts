import { useEffect, useState } from 'react';
import type { Edit, Path } from '../../files/edits.ts';
import { edit, useWorkspace } from '../../files/workspace.ts';
import { isWithin } from '../form/faults.ts';
import { idOf } from '../form/hints.ts';
import { pathAfter } from './paths.ts';

/** What is picked, open and folded in a brain. All of it follows the nodes through edits. */
export interface Selection {
  /** A state and the root of its tree have one path, so `isInTree` tells them apart. */
  picked: { path: Path; isInTree: boolean } | null;
  /** The state whose tree is shown. With none, it is the one that is running. */
  state: Path | null;
  folded: readonly Path[];
}

export interface Selecting extends Selection {
  /** Unfolds all that is above it. */
  pick(path: Path, isInTree: boolean, state?: Path): void;
  toggleFold(path: Path): void;
  change(change: Partial<Selection>): void;
  /** Makes edits as one step. `next` is the node of the tree to pick afterwards. */
  run(edits: Edit[], next?: Path): void;
}

/** For each brain that has been shown, so that a look at the text or at another brain loses nothing. */
const kept = new Map<string, Selection>();

export function useSelection(root: Path): Selecting {
  const key = `${useWorkspace(({ main }) => main)} ${idOf(root)}`;
  const [selection, set] = useState<Selection>(kept.get(key) ?? { picked: null, state: null, folded: [] });
  useEffect(() => void kept.set(key, selection), [key, selection]);
  const above = (folded: readonly Path[], path: Path): Path[] =>
    folded.filter((one) => one.length === path.length || !isWithin(path, one));
  return {
    ...selection,
    change: (change) => set((old) => ({ ...old, ...change })),
    pick: (path, isInTree, state) =>
      set((old) => ({ picked: { path, isInTree }, state: state ?? old.state, folded: above(old.folded, path) })),
    toggleFold: (path) =>
      set(({ picked, state, folded }) => {
        const others = folded.filter((one) => idOf(one) !== idOf(path));
        if (others.length < folded.length) return { picked, state, folded: others };
        const isHidden = picked?.isInTree && isWithin(picked.path, path);
        return { picked: isHidden ? { path, isInTree: true } : picked, state, folded: [...folded, path] };
      }),
    run(edits, next) {
      if (edits.length === 0 || !edit(edits)) return;
      set(({ picked, state, folded }) => {
        const path = next ?? (picked && pathAfter(picked.path, edits));
        const moved = folded.flatMap((one) => [pathAfter(one, edits) ?? []]).filter((one) => one.length > 0);
        return {
          picked: path ? { path, isInTree: next !== undefined || picked?.isInTree === true } : null,
          state: (state && pathAfter(state, edits)) ?? null,
          folded: path ? above(moved, path) : moved,
        };
      });
    },
  };
}
