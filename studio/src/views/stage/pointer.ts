import type { Point } from 'gumption/core';
import type { Figure } from 'gumption/stage';
import { type DOMAttributes, type PointerEvent, useRef } from 'react';
import { look } from '../../run/run.ts';
import { type ToolPointer, useTool } from './tool.ts';
import { type CameraControls, useStage } from './view.ts';

/** In pixels: a press that moves less is a click, and a pointer this near a handle is on it. */
const [CLICK, REACH] = [4, 10];

/** What the pointer needs of a view. All distances are in pixels. */
export interface Pointed extends CameraControls {
  pick(pixel: Point): Figure | null;
  /** In the cast's cells. Null where there is nothing. */
  placeAt(pixel: Point): Point | null;
  /** The pixels in a cell. */
  scale(): number;
  /** For a view that a drag with the right button turns. */
  turn?(across: number, down: number): void;
}

/** Gives the pointer to the tool, to the camera, or to picking a body. */
export function usePointer(view: Pointed): DOMAttributes<HTMLCanvasElement> {
  const drag = useRef<{ by: 'tool' | 'click' | 'pan' | 'turn'; last: Point } | null>(null);
  const lastPlace = useRef<Point | null>(null);
  const onPointer = (event: PointerEvent): void => {
    const pixel = { x: event.nativeEvent.offsetX, y: event.nativeEvent.offsetY };
    const type = event.type.slice('pointer'.length) as ToolPointer['type'];
    const [body, held, { tool }] = [view.pick(pixel), drag.current, useTool.getState()];
    const offer = (): boolean => {
      const isDragging = held?.by === 'tool';
      // A drag that leaves the floor stays where it last was on it.
      const at = (lastPlace.current = tool && (view.placeAt(pixel) ?? (isDragging ? lastPlace.current : null)));
      return !!at && tool?.onPointer({ type, at, body, altKey: event.altKey, reach: REACH / view.scale() }) === true;
    };
    if (type === 'down') {
      event.currentTarget.setPointerCapture(event.pointerId);
      const isTaken = event.button === 0 && !event.shiftKey && offer();
      drag.current = { by: isTaken ? 'tool' : event.button === 2 && view.turn ? 'turn' : 'click', last: pixel };
      return;
    }
    if (type === 'up') drag.current = null;
    if (!held && useStage.getState().hovered !== (body?.id ?? null)) useStage.setState({ hovered: body?.id ?? null });
    if (!held || held.by === 'tool') return void offer();
    const [across, down] = [held.last.x - pixel.x, held.last.y - pixel.y];
    if (held.by === 'turn') {
      held.last = pixel;
      view.turn?.(across, down);
    } else if (held.by === 'pan' || Math.hypot(across, down) > CLICK) {
      Object.assign(held, { by: 'pan', last: pixel });
      useStage.setState({ isFollowing: false });
      view.pan(across, down);
    } else if (type === 'up' && body) look({ selected: body.id });
  };
  return {
    ...{ onPointerDown: onPointer, onPointerMove: onPointer, onPointerUp: onPointer },
    onPointerCancel: () => (drag.current = null),
    onPointerLeave: () => useStage.setState({ hovered: null }),
    onContextMenu: (event) => view.turn && event.preventDefault(),
    onWheel: ({ deltaY, nativeEvent: { offsetX: x, offsetY: y } }) =>
      view.zoomBy(deltaY < 0 ? 1.15 : 1 / 1.15, { x, y }),
  };
}
