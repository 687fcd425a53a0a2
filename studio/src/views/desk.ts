import type { Problem } from 'gumption';
import { create } from 'zustand';
import { useWorkspace } from '../files/workspace.ts';
import { createKept } from '../ui/kept.ts';

export const PANELS = {
  character: 'Character',
  brain: 'Brain',
  society: 'Society',
  rules: 'Rules',
  level: 'Level',
  text: 'Text',
};

/** How the page is arranged. */
interface Desk {
  panel: keyof typeof PANELS;
  /** Whether the page is on its way to what its address names. */
  isArriving: boolean;
  /** Dropped files that a dialog is asking about, by their paths. */
  dropped: ReadonlyMap<string, Uint8Array> | null;
}

export const useDesk = create<Desk>(() => ({ panel: 'character', dropped: null, isArriving: false }));

type Caret = Omit<Problem, 'message'>;

/** The text view's file and caret, for each scenario. */
export const useCarets = createKept<Partial<Record<string, Caret>>>('carets', {});

export function moveCaret({ file, line, column }: Caret): void {
  useCarets.setState({ [useWorkspace.getState().main ?? '']: { file, line, column } });
}

export function showInText(place: Caret): void {
  moveCaret(place);
  useDesk.setState({ panel: 'text' });
}
