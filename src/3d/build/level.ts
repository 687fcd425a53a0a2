import { inputError } from '../../core/errors.ts';
import { norm } from '../../core/geometry.ts';
import { type Level, Terrain } from '../../level/level.ts';
import type { Agent, MeshLevelData, NavMeshData, OffMeshLink, Point3, Triangles } from '../../level/mesh.ts';
import { findRegions } from '../../level/regions.ts';
import { fanOf } from '../../nav/mesh/floor-heights.ts';
import type { ForeignMesh } from '../../nav/mesh/foreign.ts';
import { navMeshOf, shapeOf } from '../../nav/mesh/mesh-data.ts';
import { type Axes, toCast } from '../../level/mesh-axes.ts';
import { bakedNavMeshes } from '../bake.ts';
import { navMeshFor } from '../generate.ts';
import { type MeshOptions, resolveOptions } from '../options.ts';
import { type SceneNode, triangleCount, withDescendants } from '../scene-node.ts';
import { Diagnosis } from './diagnose.ts';
import { footprintOf } from './footprint.ts';
import { findLedgeLinks } from './ledges.ts';
import { placedLinks } from './links.ts';
import { objectsOf } from './objects.ts';
import { type Polygons, surfaceOf } from './polygons.ts';
import { groundAmong, linkTypes } from './roles.ts';
import { Survey } from './survey.ts';
import { boundsOf, eachNormal, mergeTriangles } from './triangles.ts';

/** Twice its area, in square metres. */
const LEAST_RISER = 0.01;

/** A scene whose nodes have been told apart. */
export interface Scene extends Pick<Level, 'name' | 'file' | 'format'> {
  /** Those whose own triangles are floors and walls. */
  ground: SceneNode[];
  /** The roots of those that become objects. */
  objects: readonly SceneNode[];
  /** A ready-made navmesh: the nodes with its triangles, or another library's, in the game's axes. */
  navMesh?: SceneNode[] | ForeignMesh;
  notes: string[];
  /** For errors. */
  bakeFile?: string;
}

function readyPolygons(given: SceneNode[] | ForeignMesh, triangles: Triangles, axes: Axes, { climb }: Agent): Polygons {
  if (Array.isArray(given)) {
    const { vertices, indices } = triangles;
    const starts = new Uint32Array(indices.length / 3 + 1).map((_, at) => 3 * at);
    // A navmesh that was made by hand may join its steps with upright faces.
    let hasRisers = false as boolean;
    eachNormal(triangles, (x, y, z) => (hasRisers ||= norm(x, y) > Math.max(LEAST_RISER, 1000 * Math.abs(z))));
    return { vertices, corners: indices, starts, ...(hasRisers && { climb }) };
  }
  const place = (points: readonly Point3[] = []): Point3[] => points.map(({ x, y, z }) => toCast(axes, [x, y, z]));
  const polygons = given.polygons.map(({ outline, detail }) => ({ outline: place(outline), detail: place(detail) }));
  return shapeOf(polygons, given.climb / axes.tile);
}

function nodesOf(given: Scene['navMesh'] = []): SceneNode[] {
  if (Array.isArray(given)) return given;
  const corners = given.polygons.flatMap(({ outline }) => fanOf(outline));
  return [{ positions: corners.flatMap(({ x, y, z }) => [x, y, z]) }];
}

function connectionsOf(given: Scene['navMesh'] = [], axes: Axes): OffMeshLink[] {
  return (Array.isArray(given) ? [] : given.connections).map(({ start, end, direction }) => ({
    type: 'jump',
    from: toCast(axes, start),
    to: toCast(axes, end),
    via: [],
    oneWay: direction === 0,
  }));
}

/** Makes a level of a scene, and generates its navmesh unless it has one. */
export function buildLevel(scene: Scene, options: MeshOptions): Level {
  const { name, file, format, navMesh: given } = scene;
  const settings = resolveOptions(options, file);
  const { tile, agent, ledges } = settings;
  const { up = 'y' } = options;
  const walked = nodesOf(given);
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
  const origin = (axes.origin = { x: Math.floor(min[0]) + 0, y: Math.floor(min[1]) + 0 });
  for (const { vertices } of [ground, ready])
    for (let at = 0; at < vertices.length; at += 3)
      vertices.set([vertices[at] - origin.x, vertices[at + 1] - origin.y], at);
  if (!given && diagnosis.isInsideOut) ground.indices.reverse();
  const survey = new Survey(given ? ready : ground);
  diagnosis.checkUp(survey, up, options.up !== undefined);
  const voxel = given ? null : diagnosis.chooseVoxel(settings.voxel);
  if (!given) diagnosis.checkScale(survey, options.tile !== undefined);

  const polygons = given && readyPolygons(given, ready, axes, agent);
  const hasGround = ground.indices.length > 0;
  const mesh: MeshLevelData = {
    ...axes,
    agent,
    leastRadius: options.agent?.radius === undefined ? 0 : agent.radius,
    voxel,
    ledges,
    triangles: polygons && !hasGround ? surfaceOf(polygons) : ground,
    navMeshes: [],
    links: [],
  };
  if (options.bake && !given) mesh.navMeshes = bakedNavMeshes(options.bake, mesh, scene.bakeFile ?? '<bake>');
  const navMesh: NavMeshData = polygons ? { radius: 0, ...polygons, links: [] } : navMeshFor({ ...mesh }, agent.radius);
  if (navMeshOf(navMesh).polygonCount === 0) throw diagnosis.noFloor(up);
  if (polygons && hasGround) navMesh.links = findLedgeLinks(mesh, navMesh, agent.radius);
  mesh.navMeshes = [navMesh, ...mesh.navMeshes.filter((other) => other !== navMesh)];

  const notes = [...scene.notes, ...diagnosis.notes];
  if (!hasGround) notes.push('This level is only a navmesh, so it has no walls to stop sight.');
  const objects = objectsOf(
    withDescendants(scene.objects),
    new Set([...groundAmong(scene.objects, options), ...walked]),
    axes,
    file,
  );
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
