import type { Point } from '../../core/geometry.ts';
import { direction } from '../../core/maths.ts';
import type { LevelLayout } from '../layout.ts';
import { boundsOf, cornersOf, coversPoint, firstCellFrom } from '../outline.ts';
import { type Figure, placedAt, type PlacedFigure, roundHolds, type Scale } from './figures.ts';

/** A tile object on a staggered map covers only the diamond within its box. */
type SlantedFigure = Figure & { isDiamond?: boolean };

/** From the pixels in which an isometric map measures its objects to those of the screen, and back. */
function toScreen({ x, y }: Point, { isIsometric, tiling: { tile } }: LevelLayout): Point {
  return isIsometric ? { x: ((x - y) * tile.x) / tile.y / 2, y: (x + y) / 2 } : { x, y };
}

function fromScreen({ x, y }: Point, { isIsometric, tiling: { tile } }: LevelLayout): Point {
  return isIsometric ? { x: y + (x * tile.y) / tile.x, y: y - (x * tile.y) / tile.x } : { x, y };
}

/** A tile object's image is upright on the screen. On diamonds, it stands on the largest one that fits at its foot. */
export function footprintOf(image: Figure, layout: LevelLayout): SlantedFigure {
  if (layout.hexes || image.shape !== 'rect') return image;
  const { tile } = layout.tiling;
  const share = Math.min(image.width / tile.x, image.height / tile.y);
  const [width, height] = [share * (layout.isIsometric ? tile.y : tile.x), share * tile.y];
  const { x, y } = fromScreen({ x: image.x + image.width / 2, y: image.y + image.height - height / 2 }, layout);
  return { ...image, x: x - width / 2, y: y - height / 2, width, height, isDiamond: !layout.isIsometric };
}

/** `placeFigure` for isometric, staggered and hex maps. Tiled turns a figure on the screen, whatever the map. */
export function placeSlanted(figure: SlantedFigure, { step, origin }: Scale, layout: LevelLayout): PlacedFigure {
  const { anchor, rotation } = figure;
  const { x: cos, y: sin } = direction(rotation % 360);
  const turn = (point: Point, way: number): Point => {
    if (rotation === 0) return point;
    const { x, y } = toScreen(point, layout);
    return fromScreen({ x: x * cos - y * sin * way, y: x * sin * way + y * cos }, layout);
  };
  const points = (figure.points ?? cornersOf(figure))
    .map((point) => turn(point, 1))
    .map(({ x, y }) => ({ x: (anchor.x + x) / step.x - origin.x, y: (anchor.y + y) / step.y - origin.y }));
  const bounds = boundsOf(points);
  const isRound = figure.shape === 'ellipse' || figure.shape === 'capsule';
  const isTilted = figure.shape === 'rect' && rotation % (layout.isIsometric ? 180 : 90) !== 0;
  const placed = placedAt(figure, points, isTilted);
  const { shape } = placed;
  const outline = !figure.isDiamond
    ? points
    : points.map(({ x, y }, corner) => ({
        x: (x + points[(corner + 1) % 4].x) / 2,
        y: (y + points[(corner + 1) % 4].y) / 2,
      }));
  const covers = ({ x, y }: Point): boolean =>
    isRound
      ? roundHolds(figure, turn({ x: (x + origin.x) * step.x - anchor.x, y: (y + origin.y) * step.y - anchor.y }, -1))
      : coversPoint({ ...bounds, points: outline }, { x, y });
  return {
    ...placed,
    mark(cells, { width, height }) {
      if (shape === 'point' || shape === 'polyline') return;
      const right = firstCellFrom(bounds.x + bounds.width + 1, width);
      const bottom = firstCellFrom(bounds.y + bounds.height + 1, height);
      for (let y = firstCellFrom(bounds.y - 1, height); y < bottom; y++) {
        for (let x = firstCellFrom(bounds.x - 1, width); x < right; x++)
          if (covers(layout.objectCentreOf({ x, y }))) cells[y * width + x] = 1;
      }
    },
  };
}
