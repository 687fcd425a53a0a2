import type { Point, Shape } from 'gumption/core';
import type { Placing } from 'gumption/sim';
import type { Projection } from 'gumption/stage';
import type { Setting } from '../../run/frame.ts';
import { paintShapes } from './shapes.ts';

type Flat = Pick<Setting, 'width' | 'height' | 'slant' | 'terrain'>;

/** In pixels. In smaller cells, the grid and the textures would be a blur. */
const LEAST_DETAILED = 7;

export function isDetail({ role }: Shape): boolean {
  return role === 'grid' || role.startsWith('texture:');
}

/** How the cast's cells are placed, where the level's view is placed by `placing`. */
export function inPlan({ origin, across, down }: Setting['slant'], placing: Placing): Required<Placing> {
  const scaled = ({ x, y }: Point, from = { x: 0, y: 0 }): Point => ({
    x: from.x + x * placing.cellWidth,
    y: from.y + y * placing.cellHeight,
  });
  return { ...placing, origin: scaled(origin, placing.origin), across: scaled(across), down: scaled(down) };
}

export function flatProjection({ slant }: Flat, placing: Placing, size: { width: number; height: number }): Projection {
  const { origin, across, down } = inPlan(slant, placing);
  return {
    ...size,
    project: ({ x, y }) => ({ x: origin.x + x * across.x + y * down.x, y: origin.y + x * across.y + y * down.y }),
    scaleAt: () => placing.cellWidth,
  };
}

/** The position in the cast's cells that is seen at a pixel. */
export function positionAt({ slant }: Flat, placing: Placing, pixel: Point): Point {
  const { origin, across, down } = inPlan(slant, placing);
  const [x, y, area] = [pixel.x - origin.x, pixel.y - origin.y, across.x * down.y - across.y * down.x];
  return { x: (x * down.y - y * down.x) / area, y: (y * across.x - x * across.y) / area };
}

/** Those that reach the canvas. Leaving out the rest is quicker than having it clip them. */
export function inView(shapes: readonly Shape[], { canvas }: CanvasRenderingContext2D, placing: Placing): Shape[] {
  const { origin, cellWidth, cellHeight } = placing;
  const [left, top] = [-origin.x / cellWidth - 1, -origin.y / cellHeight - 1];
  const right = left + canvas.width / devicePixelRatio / cellWidth + 2;
  const bottom = top + canvas.height / devicePixelRatio / cellHeight + 2;
  const sidesOf = (x: number, y: number): number =>
    +(x < left) | (+(x > right) << 1) | (+(y < top) << 2) | (+(y > bottom) << 3);
  return shapes.filter((shape) => {
    if (shape.type === 'rect')
      return !(sidesOf(shape.x, shape.y) & sidesOf(shape.x + shape.width, shape.y + shape.height));
    return !('points' in shape && shape.points.reduce((shared, { x, y }) => shared & sidesOf(x, y), 15));
  });
}

/** The terrain, and the level's art over it. With `showsWalls`, the terrain shows through the art. */
export function paintGround(
  pen: CanvasRenderingContext2D,
  { width, height, terrain }: Flat,
  placing: Placing,
  art: HTMLCanvasElement | null,
  showsWalls = false,
): void {
  const { cellWidth: cell, origin } = placing;
  const shapes = inView(terrain, pen, placing);
  paintShapes(pen, cell < LEAST_DETAILED || art ? shapes.filter((shape) => !isDetail(shape)) : shapes, placing);
  if (!art) return;
  pen.imageSmoothingEnabled = width * cell * devicePixelRatio < 2 * art.width;
  pen.globalAlpha = showsWalls ? 0.5 : 1;
  pen.drawImage(art, origin.x, origin.y, width * cell, height * cell);
  pen.globalAlpha = 1;
}
