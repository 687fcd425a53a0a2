import { useMemo, useState } from 'react';
import type { Setting } from '../../run/frame.ts';
import { useDesk } from '../desk.ts';
import { paint } from '../level.tsx';
import { type Tool, useStageTool } from './tool.ts';

/** Paints a text level while the Level panel is open. */
export function useBrush(setting: Setting): void {
  const isPainting = useDesk(({ panel }) => panel === 'level') && setting.isTextLevel;
  const [cursor, setCursor] = useState({ x: 0, y: 0 });
  const tool = useMemo(
    (): Tool => ({
      shapes: [{ type: 'rect', role: 'guide', ...cursor, width: 1, height: 1 }],
      onPointer({ type, at, isDragging }) {
        setCursor({ x: Math.floor(at.x), y: Math.floor(at.y) });
        if (type === 'down' || isDragging) paint(setting, at);
        return true;
      },
      onKey({ code }) {
        const is = (way: string): number => Number(code === `Arrow${way}`);
        if (code === 'Space') paint(setting, cursor);
        else setCursor({ x: cursor.x + is('Right') - is('Left'), y: cursor.y + is('Down') - is('Up') });
        return /^(Space|Arrow)/.test(code);
      },
    }),
    [setting, cursor],
  );
  useStageTool(isPainting ? tool : null);
}
