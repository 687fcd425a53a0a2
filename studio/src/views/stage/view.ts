import type { Ref } from 'react';
import { create } from 'zustand';
import type { Setting } from '../../run/frame.ts';

/** What the stage's buttons and keys ask of a view's camera. */
export interface CameraControls {
  zoomBy(factor: number): void;
  /** In pixels. */
  pan(across: number, down: number): void;
  fit(): void;
}

/** A view fills the stage. Its top canvas takes the `SURFACE` attributes, and lets the keys that it has no use for rise. */
export interface ViewProps {
  setting: Setting;
  /** In CSS pixels. */
  size: { width: number; height: number };
  controls: Ref<CameraControls>;
}

export const SURFACE = {
  role: 'application',
  'aria-label': 'Stage. The arrow keys steer, and with Shift they pan.',
  tabIndex: 0,
};

interface StageState {
  /** Whether the camera keeps to the selected character, or else to the player. */
  isFollowing: boolean;
  hovered: string | null;
  showsLabels: boolean;
  /** Whether the level has art, and then whether that is shown, and its terrain over it. */
  hasArt: boolean;
  showsArt: boolean;
  showsWalls: boolean;
}

export const useStage = create<StageState>(() => ({
  isFollowing: false,
  hovered: null,
  showsLabels: true,
  hasArt: false,
  showsArt: true,
  showsWalls: false,
}));
