import { inputError } from '../../core/errors.ts';
import { type Level, Terrain } from '../../level/level.ts';
import { findRegions } from '../../level/regions.ts';
import { type Axes, toCast } from '../axes.ts';
import { bakedNavMeshes } from '../bake.ts';
import { navMeshFor } from '../generate.ts';
import type { Agent, MeshLevelData, NavMeshData, OffMeshLink, Triangles } from '../mesh-level.ts';
import { type MeshOptions, settle } from '../options.ts';
import type { ForeignNavMesh } from '../read/other-navmeshes.ts';
import { type SceneNode, triangleCount, type Vector3Tuple, withDescendants } from '../scene-node.ts';
import { Diagnosis } from './diagnose.ts';
import { footprintOf } from './footprint.ts';
import { findLedgeLinks } from './ledges.ts';
import { placedLinks } from './links.ts';
import { objectsOf } from './objects.ts';
import { type Polygons, surfaceOf } from './polygons.ts';
import { linkTypes } from './roles.ts';
import { boundsOf, mergeTriangles } from './triangles.ts';
import { weld } from './weld.ts';

/** A scene whose nodes have been told apart. */
export interface Scene extends Pick<Level, 'name' | 'file' | 'format'> {
  /** Those whose own triangles are floors and walls. */
  ground: SceneNode[];
  /** The roots of those that become objects. */
  objects: readonly SceneNode[];
  /** A ready-made navmesh: the nodes with its triangles, or another library's. */
  navMesh?: SceneNode[] | ForeignNavMesh;
  notes: string[];
  /** For errors. */
  bakeFile?: string;
}

function joinPolygons(
  given: SceneNode[] | ForeignNavMesh,
  triangles: Triangles,
  axes: Axes,
  { climb }: Agent,
): Polygons {
  if (Array.isArray(given)) {
    const { vertices, indices } = triangles;
    const faces = Array.from({ length: indices.length / 3 }, (_, at) => [...indices.subarray(3 * at, 3 * at + 3)]);
    return weld(vertices, faces, { step: 0, climb });
  }
  const numbersOf = (points: Vector3Tuple[]): number[] =>
    points.map((point) => toCast(axes, point)).flatMap(({ x, y, z }) => [x, y, z]);
  let count = 0;
  return weld(
    given.polygons.flatMap(({ corners }) => numbersOf(corners)),
    given.polygons.map(({ corners }) => corners.map(() => count++)),
    { step: given.step / axes.tile, climb },
    given.polygons.map(({ detail }) => numbersOf(detail)),
  );
}

function connectionsOf(given: Scene['navMesh'], axes: Axes): OffMeshLink[] {
  return (!given || Array.isArray(given) ? [] : given.connections).map(({ from, to, oneWay }) => ({
    type: 'jump',
    from: toCast(axes, from),
    to: toCast(axes, to),
    via: [],
    oneWay,
  }));
}

/** Makes a level of a scene, and generates its navmesh unless it has one. */
export function buildLevel(scene: Scene, options: MeshOptions): Level {
  const { name, file, format, navMesh: given } = scene;
  const settings = settle(options, file);
  const { tile, agent, ledges } = settings;
  const { up = 'y' } = options;
  const walked =
    !given || Array.isArray(given)
      ? (given ?? [])
      : [{ positions: given.polygons.flatMap(({ detail }) => detail.flat()) }];
  if (!(given ? walked : scene.ground).some((node) => triangleCount(node) > 0)) {
    const mend = given
      ? 'Export the navmesh as a mesh.'
      : 'Export its floors and walls as meshes. Markers, such as doors and what is spawned, do not count.';
    throw inputError(file, `this ${given ? 'navmesh' : 'level'} has no triangles, so it has no floor. ${mend}`);
  }

  const axes: Axes = { up, tile, origin: { x: 0, y: 0 } };
  const [ground, ready] = [scene.ground, walked].map((nodes) => mergeTriangles(nodes, axes, file));
  const { min, max } = boundsOf(ground.vertices, ready.vertices);
  const diagnosis = new Diagnosis(
    file,
    given ? ready : ground,
    max.map((most, axis) => most - min[axis]),
    settings,
  );
  diagnosis.checkUp(up, options.up !== undefined);
  const origin = (axes.origin = { x: Math.floor(min[0]) + 0, y: Math.floor(min[1]) + 0 });
  for (const { vertices } of [ground, ready])
    for (let at = 0; at < vertices.length; at += 3)
      vertices.set([vertices[at] - origin.x, vertices[at + 1] - origin.y], at);
  if (!given && diagnosis.isInsideOut) ground.indices.reverse();

  const polygons = given && joinPolygons(given, ready, axes, agent);
  const hasGround = ground.indices.length > 0;
  const mesh: MeshLevelData = {
    ...axes,
    agent,
    leastRadius: options.agent?.radius === undefined ? 0 : agent.radius,
    voxel: given ? null : diagnosis.chooseVoxel(settings.voxel),
    ledges,
    triangles: polygons && !hasGround ? surfaceOf(polygons) : ground,
    navMeshes: [],
    links: [],
  };
  if (options.bake && !given) mesh.navMeshes = bakedNavMeshes(options.bake, mesh, scene.bakeFile ?? '<bake>');
  const navMesh: NavMeshData = polygons
    ? { radius: 0, ...polygons, links: hasGround ? findLedgeLinks(mesh, polygons, agent.radius) : [] }
    : navMeshFor({ ...mesh }, agent.radius);
  if (navMesh.corners.length === 0) throw diagnosis.noFloor(up);
  mesh.navMeshes = [navMesh, ...mesh.navMeshes.filter((other) => other !== navMesh)];

  const notes = [...scene.notes, ...diagnosis.notes];
  const objects = objectsOf(withDescendants(scene.objects), axes, file);
  mesh.links = [...connectionsOf(given, axes), ...placedLinks(objects, linkTypes(options), mesh, navMesh, notes)];
  const [width, height] = [max[0] - origin.x, max[1] - origin.y].map((side) => Math.max(1, Math.ceil(side)));
  return {
    name,
    file,
    format,
    orientation: 'orthogonal',
    width,
    height,
    cellWidth: tile,
    cellHeight: tile,
    origin,
    terrain: footprintOf(navMesh, width, height),
    terrainNames: Object.keys(Terrain),
    costs: null,
    objects,
    regions: findRegions(objects, options.rooms),
    notes,
    mesh,
  };
}
