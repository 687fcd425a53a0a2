import { type DOMAttributes, type PointerEvent, useEffect, useRef, useState } from 'react';
import type { Landing } from './landing.ts';

export interface Drag {
  id: string;
  /** Where it would go if it were let go now. */
  over?: Landing;
}

/** In pixels: how far the pointer goes before it is a drag, and how near an edge it scrolls the list. */
const [SLACK, EDGE] = [5, 28];

function partAt(x: number, y: number): HTMLElement | null {
  return document.elementFromPoint(x, y)?.closest<HTMLElement>('[data-part]') ?? null;
}

interface Rules {
  canDrag(id: string): boolean;
  /** `height` is how far down the part the pointer is, from 0 to 1. */
  landingOn(dragged: string, id: string, height: number): Drag['over'];
  onDrop(drag: Required<Drag>): void;
}

/** Drags the elements that have a `data-part`, in a graph or a list alike. Escape lets go of one. */
export function useDragging({ canDrag, landingOn, onDrop }: Rules): [Drag | null, DOMAttributes<HTMLElement>] {
  const [drag, setDrag] = useState<Drag | null>(null);
  const grip = useRef<{ id: string; x: number; y: number; list: Element | null; isMoving: boolean }>(null);
  const end = (): void => ((grip.current = null), setDrag(null));
  const dragOf = ({ id, x, y }: { id: string; x: number; y: number }): Drag => {
    const part = partAt(x, y);
    const box = part?.getBoundingClientRect();
    return { id, over: box && landingOn(id, part?.dataset.part ?? '', (y - box.top) / box.height) };
  };
  const isDragging = drag !== null;
  useEffect(() => {
    if (!isDragging) return;
    const timer = setInterval(() => {
      const box = grip.current?.list?.getBoundingClientRect();
      if (!box || !grip.current) return;
      const by = Math.max(0, grip.current.y - box.bottom + EDGE) - Math.max(0, box.top + EDGE - grip.current.y);
      if (by !== 0) void (grip.current.list?.scrollBy(0, by / 2), setDrag(dragOf(grip.current)));
    }, 30);
    const onKey = ({ key }: KeyboardEvent): unknown => key === 'Escape' && end();
    addEventListener('keydown', onKey);
    return () => (clearInterval(timer), removeEventListener('keydown', onKey));
  }, [isDragging]);
  return [
    drag,
    {
      onPointerDown({ clientX: x, clientY: y, button }: PointerEvent) {
        const part = partAt(x, y);
        const id = part?.dataset.part;
        grip.current =
          id !== undefined && button === 0 && canDrag(id)
            ? { id, x, y, list: part?.closest('[role=tree]') ?? null, isMoving: false }
            : null;
      },
      onPointerMove({ clientX: x, clientY: y, currentTarget, pointerId, buttons }) {
        const now = grip.current;
        if (!now || buttons === 0 || (!now.isMoving && Math.abs(x - now.x) + Math.abs(y - now.y) < SLACK)) return;
        currentTarget.setPointerCapture(pointerId);
        setDrag(dragOf(Object.assign(now, { x, y, isMoving: true })));
      },
      onPointerUp() {
        const { id, over } = grip.current?.isMoving ? dragOf(grip.current) : ({} as Drag);
        if (over) onDrop({ id, over });
        end();
      },
      onPointerCancel: end,
    },
  ];
}
