import type { Point } from '../../core/geometry.ts';
import type { Feature, Layout } from '../draft.ts';
import type { LevelLayout } from '../layout.ts';
import type { LevelObject } from '../level.ts';
import { mentionsWalls, says } from '../guess/names.ts';
import type { Pen } from '../terrain/pen.ts';
import { forEachEdge } from '../shaped.ts';
import type { Figure, Scale } from './figures.ts';
import { isTrue } from './properties.ts';
import { fitShapes, outlineOf, saysOneWay, sensorMark, turning } from './shapes.ts';
import type { Tile } from './tilesets.ts';

/** An object with what it takes to draw it. */
export interface Drawn {
  object: LevelObject;
  /** Where the editor shows it, in pixels. */
  figure: Figure;
  tile?: Tile;
  /** Its tile's global id, with the flips. */
  gid: number;
  /** Sets the cells where it is to 1, with no offsets. */
  mark: Feature['mark'];
}

/** A line of such a class is a route or a link, even in a layer of walls. */
const WAYS = /^(route|patrol|ladder|jump|drop|vault|swim|fly|door|teleport|link)$/;

/** How many times a thin shape is looked at along each cell of a slanted map, and at most along one edge. */
const SAMPLES = { each: 8, most: 100_000 };

/** With `shapesOnly`, a tile object is its tile's collision shapes for any terrain, and not only for walls. */
export function drawObject(drawn: Drawn, pen: Pen, shapesOnly = false): void {
  const { object, figure, tile, gid } = drawn;
  const outline = outlineOf(figure);
  const isWay = !outline?.isClosed && pen.isWall && says(object.type, WAYS) && !mentionsWalls(object.type);
  if (!outline || isWay || !pen.claim(drawn, 0)) return;
  const isOneWay = saysOneWay([object.type, object.name], Object.entries(object.fields));
  if (pen.sensors && !isOneWay && pen.skips(sensorMark([object.type], Object.entries(object.fields)))) return;
  if (!tile?.shapes.length || !(pen.isWall || shapesOnly)) return pen.figure({ ...outline, isOneWay });
  const turn = turning(figure);
  for (const shape of fitShapes(tile, gid, figure))
    if (!pen.skips(shape.sensor))
      pen.figure({ ...shape, points: shape.points.map(turn), isOneWay: isOneWay || shape.isOneWay });
}

/** The ways to put some objects on a level's cells. Only an orthogonal map has `draw`. */
export function objectMarks(drawn: readonly Drawn[], isSlanted: boolean): Pick<Feature, 'mark' | 'draw'> {
  return {
    mark: (cells, layout) => drawn.forEach((one) => one.mark(cells, layout)),
    draw: isSlanted ? undefined : (pen) => drawn.forEach((one) => drawObject(one, pen)),
  };
}

/** A tile's property or shapes hold for an object that shows the tile too, unless that becomes a thing. */
export function withTileObjects(feature: Feature, tileObjects: readonly Drawn[]): Feature {
  const { kind, name, draw } = feature;
  if (!draw || (kind !== 'property' && kind !== 'shapes')) return feature;
  const has = ({ object, tile }: Drawn): boolean =>
    kind === 'shapes' ? tile?.hasShapes === true : isTrue(object.fields[name]);
  return {
    ...feature,
    draw(pen) {
      draw(pen);
      for (const one of tileObjects) if (has(one) && !pen.isThing(one.object)) drawObject(one, pen, kind === 'shapes');
    },
  };
}

/** On an isometric, staggered or hex map, marks the cells under a line or a shape that is thinner than a cell. */
export function markThin(
  { figure, tile }: Pick<Drawn, 'figure' | 'tile'>,
  cells: Uint8Array,
  layout: Layout,
  { step, origin }: Scale,
  slanted: LevelLayout,
): void {
  const { x, y, width, height } = figure;
  const isNarrow = !figure.points && !tile && Math.min(width / step.x, height / step.y) < 1;
  if (figure.shape === 'point' || !(isNarrow || figure.shape === 'polyline')) return;
  const [halfW, halfH] = [Math.min(width, step.x) / 2, Math.min(height, step.y) / 2];
  const spine = [
    { x: x + halfW, y: y + halfH },
    { x: x + width - halfW, y: y + height - halfH },
  ];
  const points = (figure.points ?? spine)
    .map(turning(figure))
    .map((one): Point => ({ x: one.x / step.x - origin.x, y: one.y / step.y - origin.y }));
  forEachEdge({ points, isClosed: false }, (from, to) => {
    const count = Math.min(
      SAMPLES.most,
      Math.ceil(SAMPLES.each * (Math.abs(to.x - from.x) + Math.abs(to.y - from.y))) || 1,
    );
    for (let sample = 0.5; sample < count; sample++) {
      const point = { x: from.x + ((to.x - from.x) * sample) / count, y: from.y + ((to.y - from.y) * sample) / count };
      const cell = slanted.cellAt(slanted.fromObject(point));
      if (cell.x >= 0 && cell.y >= 0 && cell.x < layout.width && cell.y < layout.height)
        cells[cell.y * layout.width + cell.x] = 1;
    }
  });
}
