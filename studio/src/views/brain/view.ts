import type { Path } from '../../files/edits.ts';
import { useRun } from '../../run/run.ts';
import { createKept } from '../../ui/kept.ts';
import { useDesk } from '../desk.ts';

interface BrainView {
  /** The tree that was asked for. It is shown for as long as the picked character is of that kind. */
  chosen?: { kind: string; path: Path };
  /** Until the user says, a large tree is a list and a small one a graph. */
  style?: 'graph' | 'list';
}

export const useBrainView = createKept<BrainView>('brain', {});

/** Gives the focus to the tree's or the machine's current part. A graph takes a few frames to appear. */
export function focusPart(drawing: 'tree' | 'states', framesToWait = 30): void {
  const node = document.querySelector<HTMLElement>(`.${drawing} [data-part][tabindex="0"]`);
  node?.focus({ preventScroll: true });
  if (document.activeElement !== node && framesToWait > 0)
    requestAnimationFrame(() => focusPart(drawing, framesToWait - 1));
}

export function openBrain(path: Path): void {
  useBrainView.setState({ chosen: { kind: useRun.getState().frame?.portrait?.entity.kind ?? '', path } });
  if (useDesk.getState().panel === 'brain') return;
  useDesk.setState({ panel: 'brain' });
  // The button that asked for it has gone, and the focus with it.
  focusPart('tree');
}
