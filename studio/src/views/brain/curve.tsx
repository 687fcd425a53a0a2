import { type Curve, CURVES, respond } from 'gumption/decide';
import type { KeyboardEvent, PointerEvent, ReactNode } from 'react';

type Points = (readonly [number, number])[];

/** In pixels. */
const [WIDTH, HEIGHT, MARGIN] = [220, 110, 10];
const SAMPLES = 60;

function rounded(value: number, least = 0, most = 1): number {
  return Math.round(Math.max(least, Math.min(most, value)) * 100) / 100;
}

/** A named curve, or points that can be dragged. Points span 0 to 1, unless they were written with other inputs. */
export function CurveEditor({
  curve = 'linear',
  onChange,
}: {
  curve?: Curve;
  onChange(curve: Curve): void;
}): ReactNode {
  const isNamed = typeof curve === 'string';
  const isSound = isNamed
    ? Object.hasOwn(CURVES, curve)
    : Array.isArray(curve) && curve.length > 0 && curve.every(Array.isArray);
  const shown = isSound ? curve : 'linear';
  const points: Points =
    typeof shown === 'string' ? [0, 0.25, 0.5, 0.75, 1].map((x) => [x, rounded(respond(x, shown))]) : [...shown];
  const [least, most] = [Math.min(0, points[0][0]), Math.max(1, points[points.length - 1][0])];
  const [toX, toY] = [
    (x: number): number => ((x - least) / (most - least)) * WIDTH,
    (y: number): number => (1 - y) * HEIGHT,
  ];
  const move = (index: number, x: number, y: number): void =>
    onChange(
      points.with(index, [rounded(x, points[index - 1]?.[0] ?? least, points[index + 1]?.[0] ?? most), rounded(y)]),
    );
  const drag = (index: number) => (event: PointerEvent<SVGCircleElement>) => {
    const { currentTarget, clientX, clientY, pointerId, type } = event;
    if (type === 'pointerdown') currentTarget.setPointerCapture(pointerId);
    const box = currentTarget.ownerSVGElement?.getBoundingClientRect();
    if (box && type === 'pointermove' && currentTarget.hasPointerCapture(pointerId))
      move(
        index,
        least + ((clientX - box.left - MARGIN) / WIDTH) * (most - least),
        1 - (clientY - box.top - MARGIN) / HEIGHT,
      );
  };
  const nudge = (index: number) => (event: KeyboardEvent) => {
    const by = (more: string, less: string): number =>
      0.05 * (Number(event.key === `Arrow${more}`) - Number(event.key === `Arrow${less}`));
    if (event.key === 'Delete' && points.length > 2) onChange(points.toSpliced(index, 1));
    if (!event.key.startsWith('Arrow')) return;
    event.preventDefault();
    move(index, points[index][0] + by('Right', 'Left') * (most - least), points[index][1] + by('Up', 'Down'));
  };
  const addPoint = (): void => {
    const gaps = points.slice(1).map(([x], index) => x - points[index][0]);
    const widest = gaps.indexOf(Math.max(...gaps));
    const x = rounded(points[widest][0] + gaps[widest] / 2, least, most);
    onChange(points.toSpliced(widest + 1, 0, [x, rounded(respond(x, shown))]));
  };
  const line = Array.from({ length: SAMPLES + 1 }, (_, step) => least + ((most - least) * step) / SAMPLES).map(
    (x) => `${toX(x)},${toY(respond(x, shown))}`,
  );
  return (
    <div className="curve">
      <svg
        width={WIDTH + 2 * MARGIN}
        height={HEIGHT + 2 * MARGIN}
        viewBox={`${-MARGIN} ${-MARGIN} ${WIDTH + 2 * MARGIN} ${HEIGHT + 2 * MARGIN}`}
        role="group"
        aria-label="Response curve"
      >
        <rect width={WIDTH} height={HEIGHT} />
        <polyline points={line.join(' ')} />
        {points.map(([x, y], index) => (
          <circle
            key={index}
            cx={toX(x)}
            cy={toY(y)}
            r={6}
            tabIndex={0}
            role="slider"
            aria-label={`Point ${index + 1}`}
            aria-valuenow={y}
            aria-valuetext={`${x} gives ${y}`}
            onPointerDown={drag(index)}
            onPointerMove={drag(index)}
            onKeyDown={nudge(index)}
          />
        ))}
      </svg>
      <div>
        <select
          aria-label="Curve"
          value={isNamed ? curve : ''}
          onChange={({ target }) => onChange((target.value as Curve) || points)}
        >
          {Object.keys(CURVES).map((name) => (
            <option key={name}>{name}</option>
          ))}
          <option value="">points</option>
        </select>
        <button disabled={points.length < 2} onClick={addPoint}>
          Add a point
        </button>
        <small>Drag a point, or use the arrow keys. Delete removes it.</small>
      </div>
    </div>
  );
}
