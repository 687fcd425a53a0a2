import type { Point } from '../../core/geometry.ts';
import { boundsOf, firstCellFrom } from '../outline.ts';
import { forEachEdge, type Line, type Size } from '../shaped.ts';

/** Where an outline is met along one row or column of cells' centres. */
type Span = [from: number, to: number];

/** The spans of each row, or of each column, that an outline reaches. A line's spans have no length. */
function spansOf(line: Line, [along, across]: ['x', 'y'] | ['y', 'x'], count: number): Map<number, Span[]> {
  const crossings = new Map<number, number[]>();
  forEachEdge(line, (from, to) => {
    const end = firstCellFrom(Math.max(from[across], to[across]), count);
    for (let row = firstCellFrom(Math.min(from[across], to[across]), count); row < end; row++) {
      const at = from[along] + ((row + 0.5 - from[across]) * (to[along] - from[along])) / (to[across] - from[across]);
      if (!crossings.get(row)?.push(at)) crossings.set(row, [at]);
    }
  });
  const spans = new Map<number, Span[]>();
  const stride = line.isClosed && line.points.length > 2 ? 2 : 1;
  for (const [row, all] of crossings) {
    all.sort((a, b) => a - b);
    spans.set(
      row,
      all.flatMap((from, index): Span[] => (index % stride === 0 ? [[from, all[index + stride - 1]]] : [])),
    );
  }
  return spans;
}

/** A span that lies between the centres of the cell `before` and the next one along its row. */
interface Gap {
  row: number;
  before: number;
  middle: number;
}

function gapsAmong(spans: Map<number, Span[]>, count: number): Gap[] {
  return [...spans].flatMap(([row, all]) =>
    all.flatMap(([from, to]) => {
      const next = firstCellFrom(from, count);
      const isBetween = next === firstCellFrom(to, count) && next > 0 && next < count;
      return isBetween ? [{ row, before: next - 1, middle: (from + to) / 2 }] : [];
    }),
  );
}

/**
 * The cells that stand for an outline. `fill` gets each run of those whose centres it covers. Where it is too thin to
 * cover any, `add` gets just enough that nothing passes through it. One no larger than a cell takes one cell.
 */
export function rasterise(
  line: Line,
  size: Size,
  fill: (first: number, end: number) => void,
  add: (cell: number) => void,
): void {
  const { width, height } = size;
  const rows = spansOf(line, ['x', 'y'], height);
  let coversAny = false;
  for (const [row, spans] of rows) {
    for (const span of spans) {
      const [first, end] = span.map((x) => row * width + firstCellFrom(x, width));
      if (end > first) fill(first, end);
      coversAny ||= end > first;
    }
  }
  const bounds = boundsOf(line.points);
  const isSmall = line.isClosed && bounds.width <= 1 && bounds.height <= 1;
  const sealed = isSmall ? [] : seal(rows, spansOf(line, ['y', 'x'], width), size);
  for (const cell of sealed) add(cell);
  const [x, y] = [bounds.x + bounds.width / 2, bounds.y + bounds.height / 2];
  const isMissed = !coversAny && sealed.length === 0 && bounds.width < 2 && bounds.height < 2;
  if (isMissed && x > 0 && y > 0 && x < width && y < height) add(Math.floor(y) * width + Math.floor(x));
}

/** One of each two neighbouring cells that an outline parts, unless it is only the tip of something thicker. */
function seal(rows: Map<number, Span[]>, columns: Map<number, Span[]>, { width, height }: Size): number[] {
  const isCovered = ({ x, y }: Point): boolean => {
    const spans = rows.get(y) ?? [];
    let [low, high] = [0, spans.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (spans[middle][1] <= x + 0.5) low = middle + 1;
      else high = middle;
    }
    return low < spans.length && spans[low][0] <= x + 0.5;
  };
  const gaps = [gapsAmong(rows, width), gapsAmong(columns, height)];
  const parted = gaps.map((some) => new Set(some.map(({ row, before }) => `${row} ${before}`)));
  const sealed = new Set<number>();
  gaps.forEach((some, axis) => {
    const pointAt = (row: number, along: number): Point => (axis === 0 ? { x: along, y: row } : { x: row, y: along });
    const cellAt = (row: number, along: number): number => (axis === 0 ? row * width + along : along * width + row);
    for (const { row, before, middle } of some) {
      const pair = [before, before + 1];
      const isThick = (side: number): boolean => pair.some((along) => isCovered(pointAt(row + side, along)));
      const isWayRound = (side: number): boolean =>
        row + side >= 0 &&
        row + side < (axis === 0 ? height : width) &&
        !isThick(side) &&
        !parted[axis].has(`${row + side} ${before}`) &&
        !pair.some((along) => parted[1 - axis].has(`${along} ${Math.min(row, row + side)}`));
      const isTip = [-1, 1].some((side) => isThick(side) && isWayRound(-side));
      const isShut = pair.some((along) => sealed.has(cellAt(row, along)) || isCovered(pointAt(row, along)));
      if (!isTip && !isShut) sealed.add(cellAt(row, Math.floor(middle)));
    }
  });
  return [...sealed];
}
