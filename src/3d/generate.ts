import type { MeshLevelData, NavMeshData } from '../level/mesh.ts';
import { navMeshOf } from '../nav/mesh/mesh-data.ts';
import { findLedgeLinks } from './build/ledges.ts';
import { areaOf, middleOf, packPolygons, vertexAt } from './build/polygons.ts';
import { voxelise, type Voxelised, voxelsAcross } from './build/voxelise.ts';
import { LONGEST_SIDE } from './limits.ts';
import { rayTreeOf } from './ray-tree.ts';

const generated = new WeakMap<MeshLevelData, NavMeshData[]>();

/** The navmesh for a body of a radius and a height in metres. Sizes that round up to the same number of voxels share one. */
export function navMeshFor(mesh: MeshLevelData, radius: number, height = mesh.agent.height): NavMeshData {
  const { voxel, navMeshes } = mesh;
  if (voxel === null) return navMeshes[0];
  const rounded = voxelsAcross(Math.max(radius, mesh.leastRadius), voxel.size) * voxel.size;
  const more = generated.get(mesh) ?? [];
  const isRight = (navMesh: NavMeshData): boolean =>
    navMesh.radius === rounded && (navMesh.height ?? mesh.agent.height) === height;
  const known = navMeshes.find(isRight) ?? more.find(isRight);
  if (known) return known;
  const fitted = { ...mesh, agent: { ...mesh.agent, height } };
  const { vertices, polygons, details } = voxelise(fitted, voxel, rounded);
  const isKept = withoutCeilings(fitted, { vertices, polygons, details });
  const kept = packPolygons(vertices, polygons.filter(isKept), details.filter(isKept));
  const navMesh: NavMeshData = { radius: rounded, ...(height !== mesh.agent.height && { height }), ...kept, links: [] };
  navMesh.links = findLedgeLinks(fitted, navMesh, rounded);
  generated.set(mesh, [...more, navMesh]);
  return navMesh;
}

/** All that the level came with, and all that have been generated since. */
export function navMeshesOf(mesh: MeshLevelData): NavMeshData[] {
  return [...mesh.navMeshes, ...(generated.get(mesh) ?? [])];
}

/** An island is the back of a ceiling if nearly all of it faces down and has something under it. */
function withoutCeilings(
  mesh: MeshLevelData,
  { vertices, polygons, details }: Voxelised,
): (_: unknown, polygon: number) => boolean {
  const [rays, joined] = [rayTreeOf(mesh), navMeshOf(packPolygons(vertices, polygons))];
  const islands = new Int32Array(polygons.length).fill(-1);
  joined.source.forEach((polygon, part) => (islands[polygon] = joined.region[part]));
  const { climb, height } = mesh.agent;
  const evidence = new Float64Array(joined.regionCount);
  details.forEach((fine, polygon) => {
    if (islands[polygon] < 0) return;
    const { x, y, z } = middleOf([0, 1, 2].map((corner) => vertexAt(fine, corner)));
    const floor = rays.floorBelow(x, y, z + height / 2, height + climb);
    const isCeiling =
      !Number.isNaN(floor) &&
      !rays.hitFacesUp &&
      rays.isBlocked(x, y, floor - climb - 0.01, x, y, floor - LONGEST_SIDE);
    evidence[islands[polygon]] += areaOf(vertices, polygons[polygon]) * (isCeiling ? 1 : -3);
  });
  return (_, polygon) => islands[polygon] >= 0 && evidence[islands[polygon]] <= 0;
}
