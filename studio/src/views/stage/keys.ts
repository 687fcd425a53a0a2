import { type KeyboardEvent, type RefObject, useRef } from 'react';
import type { Setting } from '../../run/frame.ts';
import { look, steer } from '../../run/run.ts';
import { useTool } from './tool.ts';
import { type CameraControls, useStage } from './view.ts';

const WAYS: Record<string, string | undefined> = {
  ArrowUp: 'up',
  ArrowDown: 'down',
  ArrowLeft: 'left',
  ArrowRight: 'right',
  KeyW: 'up',
  KeyS: 'down',
  KeyA: 'left',
  KeyD: 'right',
};
const PAN_PIXELS = 40;

type OnKey = (event: KeyboardEvent) => void;

/** Gives a key to the tool, to the camera or to the player. */
export function useStageKeys(
  setting: Setting,
  camera: RefObject<CameraControls | null>,
  toggleFollowing: () => void,
): { onKeyDown: OnKey; onKeyUp: OnKey; onBlur(): void } {
  const keys = useRef<string[]>([]);
  const press = (next: string[]): void => steer((keys.current = next));
  const nameOf = ({ code }: KeyboardEvent): string | undefined =>
    code === 'Space' ? (setting.isSideView ? 'jump' : 'strike') : WAYS[code];
  return {
    onBlur: () => press([]),
    onKeyUp: (event) => press(keys.current.filter((one) => one !== nameOf(event))),
    onKeyDown(event) {
      const [{ key, shiftKey, ctrlKey, metaKey }, name, { tool }] = [event, nameOf(event), useTool.getState()];
      if (!shiftKey && tool?.onKey?.(event)) return event.preventDefault();
      if (ctrlKey || metaKey) return;
      if (key === '+' || key === '=' || key === '-') camera.current?.zoomBy(key === '-' ? 0.8 : 1.25);
      if (key === 'Escape') look({ selected: null });
      if (key === 'f') toggleFollowing();
      if (name === undefined) return;
      event.preventDefault();
      if (!shiftKey && setting.player !== null && !tool) return press([...new Set([...keys.current, name])]);
      const towards = (less: string, more: string): number =>
        (Number(name === more) - Number(name === less)) * PAN_PIXELS;
      useStage.setState({ isFollowing: false });
      camera.current?.pan(towards('left', 'right'), towards('up', 'down'));
    },
  };
}
