import { norm } from '../../core/geometry.ts';
import type { Point3 } from '../../level/mesh.ts';
import { Avoided, type MeshBox } from '../../nav/mesh/avoided.ts';
import type { MeshPoint } from '../../nav/mesh/nav-mesh.ts';
import type { Surface } from '../../nav/mesh/surface.ts';
import { separation } from '../../nav/search/space.ts';

/** How far in from the edge of the mesh a body is put, in metres, where there is room. */
const INSET = 0.02;
/** No level reaches this far. */
const FURTHEST = 1e6;

/** The nearest point of a mesh that is outside some boxes. */
export function nearestStandable(surface: Surface, place: Point3, boxes: readonly MeshBox[]): MeshPoint | null {
  const { mesh } = surface;
  const avoided = new Avoided(surface, boxes);
  const isFree = (point: Point3): boolean => avoided.holding(point) < 0;
  let best = mesh.nearest(place, FURTHEST);
  for (let reach = 2; best && !isFree(best); reach *= 4) {
    if (reach > FURTHEST) return null;
    const isNear = ({ x, y, w, h }: MeshBox): boolean =>
      Math.abs(x - place.x) < reach + w && Math.abs(y - place.y) < reach + h;
    const near = [...boxes.keys()].filter((box) => isNear(boxes[box]));
    const points = mesh.grid
      .within(place.x - reach, place.y - reach, place.x + reach, place.y + reach)
      .flatMap((polygon) => [
        mesh.nearestOn(polygon, place.x, place.y),
        ...near.flatMap((box) => avoided.sidesOn(box, polygon, place)),
      ])
      .filter((point) => separation(point, place) <= reach && isFree(point));
    best = points.sort((a, b) => separation(a, place) - separation(b, place))[0] ?? best;
  }
  const moved = best ? norm(best.x - place.x, best.y - place.y) : 0;
  if (!best || moved === 0) return best;
  const [x, y] = [best.x + ((best.x - place.x) * INSET) / moved, best.y + ((best.y - place.y) * INSET) / moved];
  const polygon = surface.walk(best.polygon, best.x, best.y, x, y);
  const inset = polygon < 0 ? null : { x, y, z: mesh.heights.at(polygon, x, y), polygon };
  return inset && isFree(inset) ? inset : best;
}
