import type { Point, Shape } from 'gumption/core';
import { useMemo, useState } from 'react';
import { create } from 'zustand';
import type { Edit } from '../../files/edits.ts';
import { edit } from '../../files/workspace.ts';
import { notify } from '../../ui/notices.tsx';
import { type Tool, useStageTool } from '../stage/tool.ts';
import { begin, type Gesture, handlesOf, type Mode, nearest, type Outcome } from './gestures.ts';
import { drawings, handleMarks, pendingPaint } from './marks.ts';
import type { Placed, Sketch } from './sketch.ts';

const ARROWS: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

interface Drafting {
  mode: Mode;
  /** Where the chosen thing starts. A thing is known by that, as an edit may give it a name. */
  chosen: Point | null;
}

export const useDrafting = create<Drafting>(() => ({ mode: { name: 'paint', letter: '#' }, chosen: null }));

/** Only a text level is painted. */
export function useMode({ letters }: Sketch): Mode {
  const mode = useDrafting((drafting) => drafting.mode);
  return useMemo(() => (mode.name === 'paint' && !letters ? { name: 'move' } : mode), [mode, letters]);
}

export function useChosen({ things }: Sketch): Placed | undefined {
  const place = useDrafting(({ chosen }) => chosen);
  return place ? nearest(things, place, 0) : undefined;
}

/** Makes a command's edits, or says why it cannot. */
export function carryOut(command: () => Outcome | Edit[]): void {
  try {
    const result = command();
    const { edits, chosen }: Outcome = Array.isArray(result) ? { edits: result } : result;
    if ((edits.length === 0 || edit(edits)) && chosen) useDrafting.setState({ chosen });
  } catch (error) {
    notify((error as Error).message);
  }
}

/** Puts the chosen tool on the stage, and gives the place of its cursor. `isBehind` says that the run lacks some edits. */
export function useLevelTool(sketch: Sketch, isBehind: boolean): Point {
  const [mode, chosen, { places, things, blueprint }] = [useMode(sketch), useChosen(sketch), sketch];
  const [cursor, setCursor] = useState(() =>
    places.snap((blueprint.axes && things[0]?.place) ?? places.layout.centreOf({ x: 0, y: 0 })),
  );
  const [held, setHeld] = useState<{ gesture: Gesture; trail: Point[] } | null>(null);
  const handles = useMemo(() => handlesOf(sketch, mode, chosen), [sketch, mode, chosen]);
  const still = useMemo(
    (): Shape[] => [...(isBehind ? pendingPaint(sketch) : []), ...drawings(sketch, chosen), ...handleMarks(handles)],
    [sketch, chosen, handles, isBehind],
  );

  const tool = useMemo((): Tool => {
    // A stroke's events come faster than renders, so its trail grows in place.
    let stroke = held;
    const moveTo = (at: Point): void => {
      stroke?.trail.push(at);
      setCursor(places.snap(at));
    };
    const press = (at: Point, reach: number): boolean => {
      const gesture = begin(sketch, mode, chosen, at, reach);
      setHeld((stroke = gesture && { gesture, trail: [at] }));
      return gesture !== null;
    };
    const release = (): void => {
      const ended = stroke;
      setHeld((stroke = null));
      if (ended) carryOut(() => ended.gesture.end(ended.trail));
    };
    const remove = (at: Point, reach: number): void => carryOut(() => nearest(handles, at, reach)?.remove() ?? []);
    return {
      cursor: mode.name === 'move' ? 'default' : 'crosshair',
      shapes: [
        ...still,
        ...(held?.gesture.shapes(held.trail) ?? []),
        { type: 'polygon', role: 'guide', points: places.outlineOf(cursor) },
      ],
      onPointer({ type, at, reach, altKey }) {
        moveTo(at);
        if (type === 'up') release();
        if (type !== 'down') return;
        if (altKey) remove(at, reach);
        return altKey || press(at, reach);
      },
      onKey({ code, ctrlKey, metaKey }) {
        const arrow = ARROWS[code];
        if (ctrlKey || metaKey) return false;
        if (arrow) moveTo(places.step(cursor, ...arrow));
        else if (code === 'Delete' || code === 'Backspace') remove(cursor, 0);
        else if (code === 'Escape' && stroke) setHeld((stroke = null));
        else if (code === 'Escape' && chosen) useDrafting.setState({ chosen: null });
        else if (code !== 'Space' && code !== 'Enter') return false;
        else if (stroke || (press(cursor, 0) && (stroke as typeof held)?.gesture.isInstant)) release();
        return true;
      },
    };
  }, [sketch, mode, chosen, handles, still, held, cursor, places]);
  useStageTool(tool);
  return cursor;
}
