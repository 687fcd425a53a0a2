import type { Point, Rect } from '../../core/geometry.ts';
import { clamp, direction } from '../../core/maths.ts';
import { meansSensor, meansSolid, meansTerrain } from '../guess/names.ts';
import { cornersOf } from '../outline.ts';
import type { Entry } from '../parse/entry.ts';
import type { Line } from '../shaped.ts';
import type { Figure } from './figures.ts';
import { isFalse, isTrue, type Properties, readClass, readProperties } from './properties.ts';

/** An outline in pixels. */
export type TileShape = Line & { isOneWay?: boolean; sensor?: string };

export const SHAPES = ['polygon', 'polyline', 'ellipse', 'capsule', 'point'] as const;

/** The top bits of a global tile id. */
export const Flip = { across: 1 << 31, down: 1 << 30, diagonal: 1 << 29 } as const;

/** A round shape has a corner for about so many pixels of its larger side, within these counts. */
const ROUND = { pixels: 2, least: 8, most: 64 };

export function shapeOf(object: Entry): Figure['shape'] | undefined {
  return SHAPES.find((shape) => object.has(shape) && object.get(shape) !== false);
}

/** How far across and down a tile object its anchor lies. */
function pivotOf(alignment = 'topleft'): Point {
  return {
    x: alignment.endsWith('left') ? 0 : alignment.endsWith('right') ? 1 : 0.5,
    y: alignment.startsWith('top') ? 0 : alignment.startsWith('bottom') ? 1 : 0.5,
  };
}

export function figureOf(values: Entry, tile?: Pick<Rect, 'width' | 'height'>, alignment?: string): Figure {
  const width = values.number('width', 0) || (tile?.width ?? 0);
  const height = values.number('height', 0) || (tile?.height ?? 0);
  const shape = shapeOf(values) ?? (width === 0 && height === 0 ? 'point' : 'rect');
  const pivot = pivotOf(alignment);
  const anchor = { x: values.number('x', 0), y: values.number('y', 0) };
  const figure = { shape, anchor, rotation: values.number('rotation', 0), x: 0, y: 0, width: 0, height: 0 };
  if (shape === 'point') return figure;
  if (shape !== 'polygon' && shape !== 'polyline') {
    return { ...figure, x: -pivot.x * width, y: -pivot.y * height, width, height };
  }
  const points = values.entries(shape).map((point) => ({ x: point.number('x'), y: point.number('y') }));
  return points.length > 0 ? { ...figure, points } : { ...figure, shape: 'point' };
}

function roundCorners({ shape, x, y, width, height }: Figure): Point[] {
  const count = 4 * Math.ceil(clamp(Math.max(width, height) / ROUND.pixels, ROUND.least, ROUND.most) / 4);
  const radius = Math.min(width, height) / 2;
  const [radiusX, radiusY] = shape === 'capsule' ? [radius, radius] : [width / 2, height / 2];
  return Array.from({ length: count }, (_, corner) => {
    const along = direction((corner * 360) / count);
    const inside = direction(((corner + 0.5) * 360) / count);
    const middle = { x: inside.x > 0 ? width - radiusX : radiusX, y: inside.y > 0 ? height - radiusY : radiusY };
    const next = direction(((corner + 1) * 360) / count);
    const ends = shape === 'capsule' && (corner + 1) % (count / 4) === 0 ? [along, next] : [along];
    return ends.map((end) => ({ x: x + middle.x + end.x * radiusX, y: y + middle.y + end.y * radiusY }));
  }).flat();
}

/** Turns the points of a figure's own frame about its anchor. */
export function turning({ anchor, rotation }: Figure): (point: Point) => Point {
  const { x: cos, y: sin } = direction(rotation % 360);
  return ({ x, y }) => ({ x: anchor.x + x * cos - y * sin, y: anchor.y + x * sin + y * cos });
}

/** Undefined for a point. */
export function outlineOf(figure: Figure): Line | undefined {
  const { shape } = figure;
  if (shape === 'point') return undefined;
  const points = figure.points ?? (shape === 'rect' ? cornersOf(figure) : roundCorners(figure));
  return { points: points.map(turning(figure)), isClosed: shape !== 'polyline' };
}

/** Whether a class, a name or a property that is true says "one-way". */
export function saysOneWay(names: string[], properties: Iterable<[string, unknown]>): boolean {
  const switches = [...properties].flatMap(([name, value]) => (isTrue(value) ? [name] : []));
  return [...names, ...switches].some((name) => meansTerrain(name, 'oneWay'));
}

/** The class or the property, if any, by which a shape says that it stops nothing. */
export function sensorMark(classes: string[], properties: Iterable<[string, unknown]>): string | undefined {
  const all = [...properties];
  if (all.some(([name, value]) => isTrue(value) && meansSolid(name))) return undefined;
  const [denied] = all.find(([name, value]) => isFalse(value) && meansSolid(name)) ?? [];
  const names = [...classes, ...all.flatMap(([name, value]) => (isTrue(value) ? [name] : []))];
  return names.find((name) => name !== '' && meansSensor(name)) ?? (denied && `${denied}=false`);
}

/** A tile's collision shapes, from its top-left corner. */
export function readShapes(tile: Entry, properties: Properties): TileShape[] {
  return (tile.entry('objectgroup')?.entries('objects') ?? []).flatMap((object) => {
    const outline = outlineOf(figureOf(object));
    const [classes, all] = [
      [readClass(tile), readClass(object)],
      [...properties, ...readProperties(object)],
    ];
    const isOneWay = saysOneWay([...classes, object.text('name', '')], all);
    // The top of a ladder is often a platform too.
    return outline ? [{ ...outline, isOneWay, sensor: isOneWay ? undefined : sensorMark(classes, all) }] : [];
  });
}

/** A tile's shapes as they lie when it is flipped, and drawn in a box. */
export function fitShapes(
  tile: { shapes: TileShape[]; width: number; height: number },
  flips: number,
  box: Rect,
): TileShape[] {
  const fit = (point: Point): Point => {
    const [u, v] = [point.x / (tile.width || box.width), point.y / (tile.height || box.height)];
    const [across, down] = flips & Flip.diagonal ? [v, u] : [u, v];
    return {
      x: box.x + box.width * (flips & Flip.across ? 1 - across : across),
      y: box.y + box.height * (flips & Flip.down ? 1 - down : down),
    };
  };
  return tile.shapes.map((shape) => ({ ...shape, points: shape.points.map(fit) }));
}
