import { norm } from '../../core/geometry.ts';
import type { Point3 } from '../../level/mesh.ts';
import type { Leg, Route } from '../../nav/graph/types.ts';
import { Avoided, type MeshBox } from '../../nav/mesh/avoided.ts';
import type { MeshPoint } from '../../nav/mesh/nav-mesh.ts';
import { turn } from '../../nav/mesh/outline.ts';
import type { Surface } from '../../nav/mesh/surface.ts';

/** The room, in metres, that a route leaves at a corner: the first of these that the passage has to spare. */
const MARGINS = [0.15, 0.02];
/** The floor is measured every so many metres along a leg, and may leave its line by so many. */
const [SAMPLE_EVERY, SAG] = [1, 0.3];
/** Twice the sine of half a turn of 120 degrees. */
const SHARP = 1.73;
const WALK: Leg = { type: 'walk', edge: -1 };

/** A tight route as a body should walk it: a little off each corner, and with a point wherever the floor bends. */
export function walkableRoute(surface: Surface, route: Route, boxes: readonly MeshBox[]): Route {
  const { mesh } = surface;
  const corners = route.points.map((point) => mesh.nearest(point));
  const avoided = boxes.length > 0 ? new Avoided(surface, boxes, route.points[0]) : null;
  const isClear = (from: MeshPoint, to: MeshPoint): boolean =>
    surface.reaches(from, to) && (avoided?.blocking(from.polygon, from.x, from.y, to.x, to.y) ?? -1) < 0;
  const isWalk = (leg: number): boolean =>
    route.legs[leg]?.edge < 0 && corners[leg] !== null && corners[leg + 1] !== null;
  const points = [route.points[0]];
  const legs: Leg[] = [];
  route.legs.forEach((leg, index) => {
    if (!isWalk(index)) {
      points.push(route.points[index + 1]);
      legs.push(leg);
      return;
    }
    const [from, corner, next] = corners.slice(index, index + 3) as MeshPoint[];
    const turns = (isWalk(index + 1) && roundCorner(surface, from, corner, next, isClear)) || [corner];
    corners[index + 1] = turns[turns.length - 1];
    turns.forEach((to, at) => {
      for (const { x, y, z } of bendsOf(floorAlong(surface, turns[at - 1] ?? from, to))) {
        points.push({ x, y, z });
        legs.push(WALK);
      }
    });
  });
  return { points, legs, length: route.length };
}

/** The points to turn at in place of a corner: one outside it or, for a sharp turn, one on each side of its tip. */
function roundCorner(
  surface: Surface,
  from: MeshPoint,
  corner: MeshPoint,
  to: MeshPoint,
  isClear: (from: MeshPoint, to: MeshPoint) => boolean,
): MeshPoint[] | null {
  const [before, after] = [norm(corner.x - from.x, corner.y - from.y), norm(corner.x - to.x, corner.y - to.y)];
  const outX = (corner.x - from.x) / before + (corner.x - to.x) / after;
  const outY = (corner.y - from.y) / before + (corner.y - to.y) / after;
  const length = norm(outX, outY);
  if (!(length > 1e-6)) return null;
  const offset = (margin: number, aside: number): MeshPoint | null => {
    const x = corner.x + ((outX - outY * aside) * margin) / length;
    const y = corner.y + ((outY + outX * aside) * margin) / length;
    const polygon = surface.walk(corner.polygon, corner.x, corner.y, x, y);
    return polygon < 0 ? null : { x, y, z: surface.mesh.heights.at(polygon, x, y), polygon };
  };
  // Where a stair doubles back, only the floors tell which side comes first.
  const first = turn(from, corner, to) > 0 ? -1 : 1;
  const shapes = length > SHARP ? [[first, -first], [-first, first], [0]] : [[0]];
  for (const margin of MARGINS)
    for (const shape of shapes) {
      const turns = shape.flatMap((aside) => offset(margin, aside) ?? []);
      const line = [from, ...turns, to];
      if (turns.length === shape.length && line.every((point, at) => at === 0 || isClear(line[at - 1], point)))
        return turns;
    }
  return null;
}

/** Evenly spaced points of the floor, with both ends. */
function floorAlong(surface: Surface, from: MeshPoint, to: MeshPoint): Point3[] {
  const count = Math.ceil(norm(to.x - from.x, to.y - from.y) / SAMPLE_EVERY);
  const samples: Point3[] = [from];
  for (let step = 1, polygon = from.polygon; step < count; step++) {
    const [x, y] = [from.x + ((to.x - from.x) * step) / count, from.y + ((to.y - from.y) * step) / count];
    polygon = surface.walk(polygon, samples[step - 1].x, samples[step - 1].y, x, y);
    if (polygon < 0) break;
    samples.push({ x, y, z: surface.mesh.heights.at(polygon, x, y) });
  }
  samples.push(to);
  return samples;
}

/** The samples after the first that are needed to follow the heights of them all. */
function bendsOf(samples: readonly Point3[], first = 0, last = samples.length - 1): Point3[] {
  let [worst, most] = [-1, SAG];
  for (let at = first + 1; at < last; at++) {
    const onLine = samples[first].z + ((samples[last].z - samples[first].z) * (at - first)) / (last - first);
    if (Math.abs(samples[at].z - onLine) > most) [worst, most] = [at, Math.abs(samples[at].z - onLine)];
  }
  return worst < 0 ? [samples[last]] : [...bendsOf(samples, first, worst), ...bendsOf(samples, worst, last)];
}
