import type { Point, Shape } from 'gumption/core';
import { type KeyboardEvent, useEffect } from 'react';
import { create } from 'zustand';
import type { Body } from '../../run/frame.ts';

export interface ToolPointer {
  type: 'down' | 'move' | 'up';
  /** In the level's cells, with fractions. It may be off the level. */
  at: Point;
  /** What a click there would pick. */
  body: Body | null;
  /** How near, in cells, counts as on a handle. */
  reach: number;
  altKey: boolean;
}

/** Something that edits on the stage, such as a brush. Shift with a drag or an arrow always pans. */
export interface Tool {
  /** True for a `down` takes the drag, up to its `up`. Otherwise the stage pans or picks. */
  onPointer(event: ToolPointer): unknown;
  /** True takes the key. While there is a tool, no key steers the player. */
  onKey?(event: KeyboardEvent): unknown;
  /** In the level's cells, drawn over everything. The roles `handle` and `guide` stand out on any ground. */
  shapes?: readonly Shape[];
  /** As in CSS. */
  cursor?: string;
}

export const useTool = create<{ tool: Tool | null }>(() => ({ tool: null }));

/** Puts a tool on the stage while the component is shown. It may be a new object on each render. */
export function useStageTool(tool: Tool | null): void {
  useEffect(() => {
    useTool.setState({ tool });
    return () => useTool.setState((now) => (now.tool === tool ? { tool: null } : now));
  }, [tool]);
}
