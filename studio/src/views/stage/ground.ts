import type { Point, Shape } from 'gumption/core';
import { drawShapes, type Placing } from 'gumption/sim';
import type { Projection } from 'gumption/stage';
import type { Setting } from '../../run/frame.ts';

type Flat = Pick<Setting, 'width' | 'height' | 'slant' | 'terrain'>;

/** In pixels. In smaller cells, lines and textures would be a blur. */
const LEAST_DETAILED = 4;
/** With lines of more characters than this, they are paler. */
const MOST_BOLD = 12;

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

/** The terrain, and the level's art over it. With `showsWalls`, the terrain shows through the art. */
export function paintGround(
  pen: CanvasRenderingContext2D,
  { width, height, terrain }: Flat,
  placing: Placing,
  art: HTMLCanvasElement | null,
  showsWalls = false,
): void {
  const { cellWidth: cell, origin } = placing;
  drawShapes(pen, cell < LEAST_DETAILED || art ? terrain.filter((shape) => !isDetail(shape)) : terrain, placing);
  if (!art) return;
  pen.imageSmoothingEnabled = width * cell * devicePixelRatio < 2 * art.width;
  pen.globalAlpha = showsWalls ? 0.5 : 1;
  pen.drawImage(art, origin.x, origin.y, width * cell, height * cell);
  pen.globalAlpha = 1;
}

/** The sight of all who share a colour is one wash, so that a crowd does not blot the ground out. */
export function paintOverlays(
  pen: CanvasRenderingContext2D,
  shapes: readonly Shape[],
  placing: Placing,
  colourOf: (owner?: string) => string,
): void {
  const sight = shapes.filter(({ role }) => role === 'sight').map((one) => ({ ...one, owner: colourOf(one.owner) }));
  sight.sort((a, b) => a.owner.localeCompare(b.owner));
  drawShapes(pen, sight, placing, String);
  const rest = shapes.filter(({ role }) => role !== 'sight');
  const isBusy = new Set(rest.map(({ owner }) => owner)).size > MOST_BOLD;
  drawShapes(pen, rest, placing, (owner) => colourOf(owner).replace(/^#.{6}$/, isBusy ? '$&70' : '$&'));
}
