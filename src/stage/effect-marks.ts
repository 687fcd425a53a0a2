import { norm, type Point } from '../core/geometry.ts';
import { degreesOf } from '../core/maths.ts';
import { arc, around, type Mark, type Projection } from './marks.ts';
import { DARK, PALETTE, SPARK, WHITE } from './palette.ts';
import type { Effect } from './scene.ts';
import type { Token } from './tokens.ts';

export type Spot = Point & { radius: number };

/** Where an effect's two ends are drawn. Each keeps to its thing while that is there. */
export function endsOf(effect: Effect, tokens: ReadonlyMap<string, Token>, { project }: Projection): [Spot, Spot] {
  const spot = (id: string | undefined, place: Point): Spot => tokens.get(id ?? '') ?? { ...project(place), radius: 6 };
  const to = spot(effect.on, effect.at);
  return [effect.from ? spot(effect.by, effect.from) : to, to];
}

function burst(at: Point, size: number, opacity: number): Mark {
  const points = Array.from({ length: 16 }, (_, tip) => around(at, tip % 2 ? size * 0.45 : size, tip * 22.5));
  return { type: 'polygon', points, fill: SPARK, stroke: PALETTE.red, lineWidth: 1.2, opacity };
}

function cross(at: Point, size: number, stroke: string, opacity: number): Mark[] {
  return [WHITE, stroke].flatMap((ink, layer) =>
    [45, 135].map((degrees): Mark => {
      const points = [around(at, size, degrees), around(at, -size, degrees)];
      return { type: 'line', points, stroke: ink, lineWidth: layer === 0 ? 5 : 2.5, opacity };
    }),
  );
}

const SMALL_SPARK = [burst({ x: 0, y: 0 }, 5, 1)];

/** In a crowd, only what hurts is drawn, and small. */
export function crowdEffectMarks(effect: Effect, ends: [Spot, Spot], projection: Projection): Mark[] {
  const [{ type, age, colour }, [from, to]] = [effect, ends];
  if (type === 'blast') return effectMarks(effect, ends, projection);
  if ((type !== 'blow' && type !== 'shot') || age > 0.5) return [];
  const spark: Mark = { type: 'stamp', x: to.x, y: to.y, radius: 7, marks: SMALL_SPARK };
  return type === 'shot' ? [{ type: 'line', points: [from, to], stroke: colour }, spark] : [spark];
}

export function effectMarks(effect: Effect, [from, to]: [Spot, Spot], { project }: Projection): Mark[] {
  const { type, age, colour, radius = 1 } = effect;
  const opacity = Math.min(1, 2 * (1 - age));
  const way = degreesOf(to.x - from.x, to.y - from.y);
  const [start, end] = [around(from, from.radius, way), around(to, -to.radius, way)];
  const isApart = norm(to.x - from.x, to.y - from.y) > from.radius + to.radius + 2;
  const onGround = (centre: Point, cells: number): Point[] =>
    arc(centre, cells, 0, 360).map((point) => project({ ...point, z: centre.z }));
  const ripples = (centre: Point, cells: number): Mark[] =>
    [0.35, 0.65, 1].flatMap((share): Mark[] => {
      const points = onGround(centre, cells * share * (0.6 + 0.4 * age));
      const ring = { type: 'line' as const, points, opacity: opacity * (1 - share / 2) };
      return [
        { ...ring, stroke: WHITE, lineWidth: 3.5 },
        { ...ring, stroke: colour, lineWidth: 1.5 },
      ];
    });
  switch (type) {
    case 'shot':
      return [
        { type: 'line', points: [start, end], stroke: WHITE, lineWidth: 5, opacity: opacity * 0.8 },
        { type: 'line', points: [start, end], stroke: colour, lineWidth: 2.5, opacity },
        {
          type: 'polygon',
          points: [around(end, -14, way - 22), end, around(end, -14, way + 22)],
          fill: colour,
          opacity,
        },
        burst(around(end, 2, way), 7, opacity),
      ];
    case 'blow': {
      const reach = norm(end.x - from.x, end.y - from.y);
      const points = [
        ...arc(from, reach + 3, way - 50, way + 50),
        ...arc(around(from, -5, way), reach + 3, way + 42, way - 42),
      ];
      return [
        { type: 'polygon', points, fill: colour, stroke: WHITE, lineWidth: 1, opacity },
        burst(end, 8 + 3 * age, opacity),
      ];
    }
    case 'miss':
      return [
        ...(isApart
          ? [{ type: 'line' as const, points: [start, end], stroke: colour, lineWidth: 2, dashes: [4, 4], opacity }]
          : []),
        ...cross(effect.from ? end : to, 6, colour, opacity),
      ];
    case 'deed':
    case 'land':
      return [
        { type: 'disc', x: to.x, y: to.y, radius: to.radius + 3 + 7 * age, stroke: colour, lineWidth: 2, opacity },
      ];
    case 'noise':
      return ripples(effect.at, radius);
    case 'heard':
      return [
        ...ripples(effect.from ?? effect.at, 1.2),
        { type: 'line', points: [from, end], stroke: colour, dashes: [1, 4], lineWidth: 1.5, opacity },
      ];
    case 'blast':
      return [
        {
          type: 'polygon',
          points: onGround(effect.at, radius),
          fill: colour,
          stroke: PALETTE.red,
          opacity: opacity * 0.45,
        },
        burst(to, 14 + 12 * age, opacity),
      ];
    case 'gone':
      return cross(to, 9, DARK, opacity);
    default:
      return [];
  }
}
