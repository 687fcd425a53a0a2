import type { Problem } from 'gumption';
import { create } from 'zustand';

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

  /** The place that the text view is to show. */
  shown: Omit<Problem, 'message'> | null;
  /** Whether the page is on its way to what its address names. */
  isArriving: boolean;
  /** Dropped files that a dialog is asking about, by their paths. */
  dropped: ReadonlyMap<string, Uint8Array> | null;
}

export const useDesk = create<Desk>(() => ({ panel: 'character', shown: null, dropped: null, isArriving: false }));

export function showInText(place: Omit<Problem, 'message'>): void {
  useDesk.setState({ panel: 'text', shown: { ...place } });
}
