import { norm } from '../../core/geometry.ts';
import type { MeshLevelData, OffMeshLink, Point3 } from '../../level/mesh.ts';
import { navMeshOf } from '../../nav/mesh/mesh-data.ts';
import { RayTree, rayTreeOf } from '../ray-tree.ts';
import { type Polygons, surfaceOf } from './polygons.ts';

/** In metres: between the places along a ledge that are tried, and between the landings that are tried from each. */
const [SPACING, STRIDE] = [2, 0.2];
/** How far inside the navmesh a link's ends are. */
const INSET = 0.1;
/** How much further than its radius the navmesh may keep from a ledge, and from the wall under it. */
const MARGIN = 0.5;

/** Finds where a body can step off a ledge to a floor below, or jump a gap to one no higher than a step. */
export function findLedgeLinks(mesh: MeshLevelData, navMesh: Polygons, radius: number): OffMeshLink[] {
  const { drop, jump } = mesh.ledges;
  const { climb, height } = mesh.agent;
  if (drop === 0 && jump === 0) return [];
  const [rays, floors] = [rayTreeOf(mesh), new RayTree(surfaceOf(navMesh))];
  const step = climb + (mesh.voxel?.height ?? 0);
  const links = new SpacedLinks();

  /** `out` is the unit vector away from the navmesh. */
  const tryFrom = (x: number, y: number, near: number, outX: number, outY: number): void => {
    const z = floors.floorBelow(x, y, near + height / 2, height);
    if (Number.isNaN(z)) return;
    const from = { x, y, z };
    let room = 2 * (radius + MARGIN) + jump + STRIDE;
    for (const side of [0, -0.7 * radius, 0.7 * radius]) {
      for (const lift of [Math.min(climb, 0.3), height / 2, 0.9 * height]) {
        const [fromX, fromY, level] = [x - outY * side, y + outX * side, z + lift];
        room = Math.min(room, rays.distance(fromX, fromY, level, fromX + outX * room, fromY + outY * room, level));
      }
    }
    let [gap, hasDropped] = [0, false];
    for (let away = STRIDE; away + INSET < room; away += STRIDE) {
      const [overX, overY] = [x + outX * away, y + outY * away];
      const ground = rays.floorBelow(overX, overY, z + step, 2 * step + drop);
      if (!(ground >= z - step)) gap += STRIDE;
      const landing = floors.floorBelow(overX, overY, z + step, 2 * step + drop);
      if (!(Math.abs(landing - ground) <= step)) continue;
      if (gap === 0) {
        if (away > radius + MARGIN) return;
        continue;
      }
      const to = { x: overX, y: overY, z: landing };
      if (landing >= z - step) {
        const top = { x: (x + overX) / 2, y: (y + overY) / 2, z: Math.max(z, landing) + height / 4 };
        if (gap <= jump + STRIDE / 2) links.add({ type: 'jump', from, to, via: [top], oneWay: false });
        return;
      }
      // All of the body must be past the lip before it falls.
      if (hasDropped || gap < radius + STRIDE / 2 || z - landing > drop + (mesh.voxel?.height ?? 0)) continue;
      hasDropped = true;
      // It keeps its height until it is over the landing.
      const via = [{ x: overX, y: overY, z }];
      if (away <= 2 * (radius + MARGIN)) links.add({ type: 'drop', from, to, via, oneWay: true });
      else if (gap <= jump + radius + MARGIN && jump > 0) links.add({ type: 'jump', from, to, via, oneWay: true });
    }
  };

  const edges = navMeshOf(navMesh);
  edges.twin.forEach((twin, edge) => {
    if (twin >= 0) return;
    const [a, b] = [edge, edges.next[edge]].map((at) => ({ x: edges.x[at], y: edges.y[at], z: edges.z[at] }));
    const length = norm(b.x - a.x, b.y - a.y);
    const [outX, outY, count] = [(b.y - a.y) / length, (a.x - b.x) / length, Math.ceil(length / SPACING)];
    for (let place = 0.5; place < count; place++) {
      const along = (axis: keyof Point3): number => a[axis] + ((b[axis] - a[axis]) * place) / count;
      tryFrom(along('x') - outX * INSET, along('y') - outY * INSET, along('z'), outX, outY);
    }
  });
  return links.all;
}

/** Leaves out a link that is much like one before it. */
class SpacedLinks {
  readonly all: OffMeshLink[] = [];
  private readonly bySquare = new Map<number, OffMeshLink[]>();

  add(link: OffMeshLink): void {
    const isNear = (a: Point3, b: Point3): boolean => norm(norm(a.x - b.x, a.y - b.y), a.z - b.z) < SPACING / 2;
    const isAlike = ({ type, from, to, oneWay }: OffMeshLink): boolean =>
      type === link.type &&
      ((isNear(from, link.from) && isNear(to, link.to)) || (!oneWay && isNear(to, link.from) && isNear(from, link.to)));
    const [column, row] = [link.from.x + link.to.x, link.from.y + link.to.y].map((sum) => Math.floor(sum / SPACING));
    const keyOf = (across: number, down: number): number => (column + across) * 0x10000 + row + down;
    for (const across of [-1, 0, 1])
      for (const down of [-1, 0, 1]) if (this.bySquare.get(keyOf(across, down))?.some(isAlike)) return;
    this.bySquare.set(keyOf(0, 0), [...(this.bySquare.get(keyOf(0, 0)) ?? []), link]);
    this.all.push(link);
  }
}
