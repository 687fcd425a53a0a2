import { useEffect, useRef } from 'react';
import { type Edit, isWithin, type Path } from '../../files/edits.ts';
import { edit, useWorkspace } from '../../files/workspace.ts';
import { createKept } from '../../ui/kept.ts';
import { idOf } from '../form/hints.ts';
import { pathAfter, pathFoundAgain } from './paths.ts';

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
  /** Makes edits as one step. `next` is what to pick afterwards: a node of the tree, unless `isInTree` is false. */
  run(edits: Edit[], next?: Path, isInTree?: boolean): void;
}

/** For each brain that has been shown, so that a reload, or a look at the text or at another brain, loses nothing. */
const useSelections = createKept<Partial<Record<string, Selection>>>('selections', {});
const NOTHING: Selection = { picked: null, state: null, folded: [] };

/** Those that do not hide a path. */
function apartFrom(folded: readonly Path[], path: Path): Path[] {
  return folded.filter((one) => one.length === path.length || !isWithin(path, one));
}

function picking({ state, folded }: Selection, path: Path, isInTree: boolean, opened?: Path): Selection {
  return { picked: { path, isInTree }, state: opened ?? state, folded: apartFrom(folded, path) };
}

/** `whither` gives the place that each path has gone to, if any. */
function moved({ picked, state, folded }: Selection, whither: (path: Path) => Path | undefined): Selection {
  const path = picked && whither(picked.path);
  const rest = { state: (state && whither(state)) ?? null, folded: folded.map(whither).filter((one) => !!one) };
  return path ? picking({ ...rest, picked }, path, picked.isInTree) : { ...rest, picked: null };
}

export function useSelection(root: Path): Selecting {
  const key = `${useWorkspace(({ main }) => main)} ${idOf(root)}`;
  const selection = useSelections((all) => all[key] ?? NOTHING);
  const set = (change: (old: Selection) => Selection): void =>
    useSelections.setState((all) => ({ [key]: change(all[key] ?? NOTHING) }));
  // The data comes a moment after an edit. The selection changes with it, so that no form goes away in between.
  const due = useRef<(old: Selection) => Selection>(null);
  useEffect(
    () =>
      useWorkspace.subscribe(({ definitions: now }, { definitions: before }) => {
        if (!now || !before || now === before) return;
        set(due.current ?? ((old) => moved(old, (path) => pathFoundAgain(path, before.data, now.data))));
        due.current = null;
      }),
    [key],
  );
  return {
    ...selection,
    change: (change) => set((old) => ({ ...old, ...change })),
    pick: (path, isInTree, state) => set((old) => picking(old, path, isInTree, state)),
    toggleFold: (path) =>
      set(({ picked, state, folded }) => {
        const others = folded.filter((one) => idOf(one) !== idOf(path));
        if (others.length < folded.length) return { picked, state, folded: others };
        const isHidden = picked?.isInTree && isWithin(picked.path, path);
        return { picked: isHidden ? { path, isInTree: true } : picked, state, folded: [...folded, path] };
      }),
    run(edits, next, isInTree = true) {
      const { revision } = useWorkspace.getState();
      edit(edits);
      if (useWorkspace.getState().revision === revision) return;
      due.current = (old) => {
        const after = moved(old, (path) => pathAfter(path, edits));
        return next ? picking(after, next, isInTree, !isInTree && next.at(-2) === 'states' ? next : undefined) : after;
      };
    },
  };
}
