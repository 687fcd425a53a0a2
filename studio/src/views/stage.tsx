import { type Overlay, OVERLAYS } from 'gumption';
import type { Point } from 'gumption/core';
import { drawShapes, lookOf } from 'gumption/sim';
import { type KeyboardEvent, type PointerEvent, type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import type { Setting } from '../run/frame.ts';
import { intervene, look, useRun } from '../run/run.ts';
import { Check, toggled } from '../ui/fields.tsx';
import { GROUND, penFor } from './preview.tsx';
import { drawLabels } from './stage-labels.ts';
import { useBrush } from './stage/brush.ts';
import { type ToolPointer, useTool } from './stage/tool.ts';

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

/** `x`, `y` is the cell in the middle. At a zoom of 1 the level just fits. */
interface Camera extends Point {
  zoom: number;
}

function Overlays({ setting }: { setting: Setting }): ReactNode {
  const overlays = useRun((run) => run.overlays);
  const unfit: Overlay[] = [
    'bodies',
    ...(setting.isSideView ? (['graph', 'cover', 'exposure', 'throws', 'flow'] as const) : (['jumps'] as const)),
    ...(setting.hasSociety ? [] : (['ties'] as const)),
  ];
  return (
    <div role="group" aria-label="Overlays" className="chips">
      {OVERLAYS.filter((name) => !unfit.includes(name)).map((name) => (
        <Check
          key={name}
          label={name}
          checked={overlays.includes(name)}
          onToggle={() => look({ overlays: toggled(overlays, name) })}
        />
      ))}
    </div>
  );
}

/** Names each sort of edge, link and cover that is drawn. */
function Key(): ReactNode {
  const roles = useRun(({ ground, frame }) =>
    [...new Set([...ground, ...(frame?.shapes ?? [])].map(({ role }) => role))]
      .filter((role) => /:|^exposed|^unreach/.test(role))
      .sort()
      .join(),
  );
  return (
    <ul className="key" aria-label="Key">
      {roles
        .split(',')
        .filter(Boolean)
        .map((role) => {
          const { fill, stroke, label = role } = lookOf(role);
          return (
            <li key={role}>
              <i style={{ background: fill ?? stroke }} />
              {label}
            </li>
          );
        })}
    </ul>
  );
}

export function Stage({ setting }: { setting: Setting }): ReactNode {
  const { frame, ground, selected } = useRun();
  useBrush(setting);
  const [{ tool }, isToolDragging] = [useTool(), useRef(false)];
  const [holder, under, over] = [
    useRef<HTMLDivElement>(null),
    useRef<HTMLCanvasElement>(null),
    useRef<HTMLCanvasElement>(null),
  ];
  const [{ width, height }, setSize] = useState({ width: 1, height: 1 });
  const whole = { x: setting.width / 2, y: setting.height / 2, zoom: 1 };
  const [moved, setCamera] = useState<Camera | null>(null);
  const [keys, drag] = [useRef<string[]>([]), useRef<{ from: Point; camera: Camera } | null>(null)];
  const camera = moved ?? whole;
  const cell = Math.max(0.01, Math.min(48, (width - 24) / setting.width, (height - 40) / setting.height)) * camera.zoom;
  const [left, top] = [Math.round(width / 2 - camera.x * cell), Math.round(height / 2 - camera.y * cell)];
  const placing = useMemo(
    () => ({ cellWidth: cell, cellHeight: cell, origin: { x: left, y: top } }),
    [cell, left, top],
  );

  useEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) =>
      setSize({ width: contentRect.width, height: contentRect.height }),
    );
    if (holder.current) observer.observe(holder.current);
    return () => observer.disconnect();
  }, [holder]);
  useEffect(() => {
    if (!under.current) return;
    const pen = penFor(under.current, width, height);
    if (!setting.isSlanted) {
      pen.fillStyle = GROUND;
      pen.fillRect(left, top, setting.width * cell, setting.height * cell);
      pen.strokeStyle = '#39404e';
      pen.strokeRect(left, top, setting.width * cell, setting.height * cell);
    }
    drawShapes(pen, ground, placing);
  }, [ground, placing, width, height]);
  useEffect(() => {
    if (!over.current || !frame) return;
    const pen = penFor(over.current, width, height);
    drawShapes(pen, [...frame.shapes, ...(tool?.shapes ?? [])], placing);
    drawLabels(pen, frame.bodies, selected, placing);
  }, [frame, placing, width, height, selected, tool]);

  const cellAt = ({ nativeEvent: { offsetX, offsetY } }: { nativeEvent: MouseEvent }): Point => ({
    x: (offsetX - left) / cell,
    y: (offsetY - top) / cell,
  });
  const zoomBy = (factor: number, about: Point = camera): void => {
    const zoom = Math.max(0.5, Math.min(64, camera.zoom * factor));
    setCamera({
      zoom,
      x: about.x + ((camera.x - about.x) * camera.zoom) / zoom,
      y: about.y + ((camera.y - about.y) * camera.zoom) / zoom,
    });
  };
  const onPointer = (event: PointerEvent): void => {
    const [at, pixel] = [cellAt(event), { x: event.clientX, y: event.clientY }];
    const away = (body: Point): number => Math.hypot(body.x - at.x, body.y - at.y);
    const near = frame?.bodies.filter((body) => away(body) < Math.max(body.w / 2 + 0.3, 10 / cell));
    const body = near?.sort((a, b) => Number(b.isCharacter) - Number(a.isCharacter) || away(a) - away(b))[0] ?? null;
    const type = event.type.slice('pointer'.length) as ToolPointer['type'];
    if (type === 'down') event.currentTarget.setPointerCapture(event.pointerId);
    if (tool && !drag.current && (type !== 'down' || (event.button === 0 && !event.shiftKey))) {
      const isDragging = isToolDragging.current;
      const isTaken = tool.onPointer({ type, at, body, isDragging, reach: 10 / cell, altKey: event.altKey });
      if (type !== 'move') isToolDragging.current = type === 'down' && isTaken === true;
      if (isDragging || isToolDragging.current) return;
    }
    if (event.type === 'pointerdown') drag.current = { from: pixel, camera };
    if (!drag.current || (event.buttons === 0 && event.type === 'pointermove')) return;
    const [dx, dy] = [pixel.x - drag.current.from.x, pixel.y - drag.current.from.y];
    if (Math.hypot(dx, dy) > 4)
      setCamera({ ...camera, x: drag.current.camera.x - dx / cell, y: drag.current.camera.y - dy / cell });
    else if (event.type === 'pointerup') look({ selected: body?.id ?? null });
    if (event.type === 'pointerup') drag.current = null;
  };
  const press = (next: string[]): void => {
    if (String(next) === String(keys.current) || setting.player === null) return;
    if (next.length > keys.current.length) useRun.setState({ isPlaying: true });
    void intervene('order', setting.player, null);
    void intervene('press', (keys.current = next));
  };
  const onKey = (event: KeyboardEvent): void => {
    const { code, key, type, shiftKey, ctrlKey, metaKey } = event;
    const name = code === 'Space' ? (setting.isSideView ? 'jump' : 'strike') : WAYS[code];
    if (type === 'keyup') return press(keys.current.filter((one) => one !== name));
    if (!shiftKey && tool?.onKey?.(event)) return event.preventDefault();
    if (key === '+' || key === '=' || key === '-') zoomBy(key === '-' ? 0.8 : 1.25);
    if (name === undefined || ctrlKey || metaKey) return;
    event.preventDefault();
    const [dx, dy] = [
      Number(name === 'right') - Number(name === 'left'),
      Number(name === 'down') - Number(name === 'up'),
    ];
    if (shiftKey || setting.player === null || tool)
      setCamera({ ...camera, x: camera.x + (dx * PAN_PIXELS) / cell, y: camera.y + (dy * PAN_PIXELS) / cell });
    else press([...new Set([...keys.current, name])]);
  };

  return (
    <section className="stage" aria-label="The level">
      <div className="bar">
        <Overlays setting={setting} />
        <div className="zoom">
          <button aria-label="Zoom out" onClick={() => zoomBy(0.8)}>
            −
          </button>
          <button onClick={() => setCamera(null)}>Fit</button>
          <button aria-label="Zoom in" onClick={() => zoomBy(1.25)}>
            +
          </button>
        </div>
      </div>
      <div ref={holder} className="canvases">
        <canvas ref={under} aria-hidden />
        <canvas
          ref={over}
          role="application"
          aria-label="Stage. The arrow keys steer, and with Shift they pan."
          tabIndex={0}
          style={{ cursor: tool?.cursor }}
          {...{
            onPointerDown: onPointer,
            onPointerMove: onPointer,
            onPointerUp: onPointer,
            onKeyDown: onKey,
            onKeyUp: onKey,
          }}
          onBlur={() => press([])}
          onWheel={(event) => zoomBy(event.deltaY < 0 ? 1.15 : 1 / 1.15, cellAt(event))}
        />
        <Key />
        {frame?.stop && (
          <p className="stop" role="alert">
            {frame.stop}
          </p>
        )}
      </div>
    </section>
  );
}
