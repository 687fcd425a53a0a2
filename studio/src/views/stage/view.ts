import type { Point } from 'gumption/core';
import { type Ref, useImperativeHandle, useRef } from 'react';
import { create } from 'zustand';
import type { Setting } from '../../run/frame.ts';

/** What the stage's buttons, keys and pointer ask of a view's camera. */
export interface CameraControls {
  /** What is at the pixel `about` stays there. */
  zoomBy(factor: number, about?: Point): void;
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

/** Hands a view's camera to the stage, and has the view drawn again whenever it is moved. */
export function useCamera(camera: CameraControls, ref: ViewProps['controls'], redraw: () => void): CameraControls {
  const controls: CameraControls = {
    zoomBy: (factor, about) => (camera.zoomBy(factor, about), redraw()),
    pan: (across, down) => (camera.pan(across, down), redraw()),
    fit: () => (camera.fit(), redraw()),
  };
  useImperativeHandle(ref, () => controls);
  return controls;
}

/** For a layer that is kept: gives a function that says whether its inputs differ from the last time. */
export function useHasChanged(): (...inputs: unknown[]) => boolean {
  const last = useRef<unknown[]>([]);
  return (...inputs) => {
    const hasChanged = inputs.some((one, index) => one !== last.current[index]);
    last.current = inputs;
    return hasChanged;
  };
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
