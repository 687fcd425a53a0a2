import type { Point, Rect } from '../../core/geometry.ts';
import { direction, clamp } from '../../core/maths.ts';
import type { Layout } from '../draft.ts';
import type { LevelObject } from '../level.ts';
import { boundsOf, cornersOf, fillOutline, firstCellFrom } from '../outline.ts';

/** An object's shape in pixels, measured from its anchor before it is turned. */
export interface Figure extends Rect {
  shape: LevelObject['shape'] | 'capsule';
  points?: Point[];
  anchor: Point;
  /** In degrees, clockwise. */
  rotation: number;
}

/** How pixels become cells. */
export interface Scale {
  step: Point;
  origin: Point;
}

export interface PlacedFigure extends Pick<LevelObject, 'shape' | 'x' | 'y' | 'w' | 'h' | 'points'> {
  /** Sets each cell whose centre it covers to 1. */
  mark(cells: Uint8Array, layout: Layout): void;
}

/** Whether an ellipse or a capsule holds a point of its own frame. */
export function roundHolds({ shape, x, y, width, height }: Figure, point: Point): boolean {
  const radius = Math.min(width, height) / 2;
  const [radiusX, radiusY] = shape === 'capsule' ? [radius, radius] : [width / 2, height / 2];
  const across = (point.x - clamp(point.x, x + radiusX, x + width - radiusX)) / radiusX;
  const down = (point.y - clamp(point.y, y + radiusY, y + height - radiusY)) / radiusY;
  return across * across + down * down <= 1;
}

/** The shape and box of a figure whose corners have been placed. A rectangle that `isTilted` becomes a polygon. */
export function placedAt(figure: Figure, points: Point[], isTilted: boolean): Omit<PlacedFigure, 'mark'> {
  const { x, y, width: w, height: h } = boundsOf(points);
  const shape = figure.shape === 'capsule' ? 'ellipse' : isTilted ? 'polygon' : figure.shape;
  return { shape, x: x + w / 2, y: y + h / 2, w, h, ...((shape === 'polygon' || shape === 'polyline') && { points }) };
}

export function placeFigure(figure: Figure, { step, origin }: Scale): PlacedFigure {
  const { anchor } = figure;
  const { x: cos, y: sin } = direction(figure.rotation % 360);
  const toCells = ({ x, y }: Point): Point => ({
    x: (anchor.x + x * cos - y * sin) / step.x - origin.x,
    y: (anchor.y + x * sin + y * cos) / step.y - origin.y,
  });
  const toFigure = (cellX: number, cellY: number): Point => {
    const [x, y] = [(cellX + origin.x) * step.x - anchor.x, (cellY + origin.y) * step.y - anchor.y];
    return { x: x * cos + y * sin, y: y * cos - x * sin };
  };
  const points = (figure.points ?? cornersOf(figure)).map(toCells);
  const bounds = boundsOf(points);
  const isRound = figure.shape === 'ellipse' || figure.shape === 'capsule';
  const isTilted = figure.shape === 'rect' && figure.rotation % 90 !== 0;
  const placed = placedAt(figure, points, isTilted);
  const { shape } = placed;
  return {
    ...placed,
    mark(cells, layout) {
      if (shape === 'rect' || shape === 'polygon') fillOutline(cells, layout, { ...bounds, points }, 1);
      if (!isRound) return;
      const right = firstCellFrom(bounds.x + bounds.width + 1, layout.width);
      const bottom = firstCellFrom(bounds.y + bounds.height + 1, layout.height);
      for (let y = firstCellFrom(bounds.y, layout.height); y < bottom; y++) {
        for (let x = firstCellFrom(bounds.x, layout.width); x < right; x++) {
          if (roundHolds(figure, toFigure(x + 0.5, y + 0.5))) cells[y * layout.width + x] = 1;
        }
      }
    },
  };
}
