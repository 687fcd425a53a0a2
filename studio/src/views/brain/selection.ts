import { type Edit, isWithin, type Path } from '../../files/edits.ts';
import { edit, useWorkspace } from '../../files/workspace.ts';
import { createKept } from '../../ui/kept.ts';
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
  /** Makes edits as one step, and gives whether it could. `next` is the node of the tree to pick afterwards. */
  run(edits: Edit[], next?: Path): boolean;
}

/** For each brain that has been shown, so that a reload, or a look at the text or at another brain, loses nothing. */
const useSelections = createKept<Partial<Record<string, Selection>>>('selections', {});
const NOTHING: Selection = { picked: null, state: null, folded: [] };

export function useSelection(root: Path): Selecting {
  const key = `${useWorkspace(({ main }) => main)} ${idOf(root)}`;
  const selection = useSelections((all) => all[key] ?? NOTHING);
  const set = (change: (old: Selection) => Selection): void =>
    useSelections.setState((all) => ({ [key]: change(all[key] ?? NOTHING) }));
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
      if (edits.length === 0 || !edit(edits)) return false;
      set(({ picked, state, folded }) => {
        const path = next ?? (picked && pathAfter(picked.path, edits));
        const moved = folded.flatMap((one) => [pathAfter(one, edits) ?? []]).filter((one) => one.length > 0);
        return {
          picked: path ? { path, isInTree: next !== undefined || picked?.isInTree === true } : null,
          state: (state && pathAfter(state, edits)) ?? null,
          folded: path ? above(moved, path) : moved,
        };
      });
      return true;
    },
  };
}
