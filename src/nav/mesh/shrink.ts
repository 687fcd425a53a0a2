import type { Point } from '../../core/geometry.ts';
import type { Point3 } from '../../level/mesh.ts';
import { fanOf } from './floor-heights.ts';
import { type FloorPolygon, NavMesh } from './nav-mesh.ts';
import { clip, isSliver } from './outline.ts';
import { Surface } from './surface.ts';

/** A wall narrows no floor that is more than this many metres above or below it. */
const STOREY_REACH = 1.5;
/** Points nearer than this to a cut are on it. */
const ON_CUT = 1e-7;

/** A side of a convex shape: a unit vector out of it, and how far along that the side lies. */
type Side = Point & { reach: number };

/** The part of a navmesh that is at least `margin` from its walls: the mesh for a wider body. */
export function shrinkMesh(mesh: NavMesh, margin: number): NavMesh {
  const { x, y, z, next, twin } = mesh;
  const surface = new Surface(mesh);
  const pieces = Array.from({ length: mesh.polygonCount }, (_, polygon) => [mesh.outlineOf(polygon)]);
  for (let wall = 0; wall < x.length; wall++) {
    if (twin[wall] >= 0) continue;
    const end = next[wall];
    const [middleX, middleY] = [(x[wall] + x[end]) / 2, (y[wall] + y[end]) / 2];
    const sides = capsuleOf(mesh, wall, margin);
    const [low, high] = [
      Math.min(z[wall], z[end]) - STOREY_REACH - margin,
      Math.max(z[wall], z[end]) + STOREY_REACH + margin,
    ];
    surface.spread(
      mesh.polygonOf[wall],
      middleX,
      middleY,
      Math.abs(x[end] - middleX) + Math.abs(y[end] - middleY) + 1.1 * margin,
    );
    for (const polygon of surface.queue.subarray(0, surface.visited))
      pieces[polygon] = pieces[polygon].flatMap((piece) => subtract(piece, sides, low, high));
  }
  const polygons = pieces.flatMap((outlines, polygon): FloorPolygon[] => {
    const given = mesh.given[mesh.source[polygon]].detail;
    const detail = given?.length ? given : fanOf(mesh.outlineOf(polygon));
    return outlines.map((outline) => ({ outline, detail }));
  });
  return new NavMesh(polygons, { weld: 10 * ON_CUT, climb: STOREY_REACH / 2 });
}

/** An eight-sided shape round all that is within a margin of a wall. */
function capsuleOf({ x, y, next, normalX, normalY }: NavMesh, wall: number, margin: number): Side[] {
  const [inX, inY, half] = [normalX[wall], normalY[wall], Math.SQRT1_2];
  const turns = [
    [1, 0],
    [0, 1],
    [0, -1],
    [half, half],
    [half, -half],
    [-1, 0],
    [-half, half],
    [-half, -half],
  ];
  return turns.map(([cos, sin]) => {
    const [outX, outY] = [inX * cos - inY * sin, inX * sin + inY * cos];
    const furthest = Math.max(x[wall] * outX + y[wall] * outY, x[next[wall]] * outX + y[next[wall]] * outY);
    return { x: outX, y: outY, reach: furthest + margin };
  });
}

/** The convex parts of a polygon that are outside a shape. It stays whole unless they meet between two heights. */
function subtract(outline: Point3[], sides: readonly Side[], low: number, high: number): Point3[][] {
  const outside: Point3[][] = [];
  let inside = outline;
  for (const side of sides) {
    const beyond = (point: Point): number => {
      const depth = point.x * side.x + point.y * side.y - side.reach;
      return Math.abs(depth) < ON_CUT ? 0 : depth;
    };
    if (inside.every((point) => beyond(point) >= 0)) return [outline];
    outside.push(clip(inside, beyond));
    inside = clip(inside, (point) => -beyond(point));
  }
  if (inside.every(({ z }) => z < low) || inside.every(({ z }) => z > high)) return [outline];
  return outside.filter((part) => part.length > 2 && !isSliver(part, ON_CUT / 10));
}
