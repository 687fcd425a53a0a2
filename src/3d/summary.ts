import { rounded } from '../core/maths.ts';
import { counted } from '../core/plural.ts';
import type { Level } from '../level/level.ts';
import { GROUND_LAYER } from '../level/mesh-files.ts';
import type { MeshLevelData } from '../level/mesh.ts';
import { navMeshOf } from '../nav/mesh/mesh-data.ts';
import { toGame } from '../level/mesh-axes.ts';
import { boundsOf } from './build/triangles.ts';
import { findStoreys } from './storeys.ts';

const MOST_LISTED = 40;

const short = (value: number): number => rounded(value, 3);

/** What was made of a 3D level, as data and as text, in the file's axes and units. */
export function summarise(level: Level, mesh: MeshLevelData): { facts: object; lines: string[] } {
  const { up, tile, navMeshes, voxel } = mesh;
  const bounds = boundsOf(mesh.triangles.vertices);
  const [min, max] = [bounds.min, bounds.max].map(([x, y, z]) => toGame(mesh, { x, y, z }));
  const { radius, height, climb, slope } = mesh.agent;
  const agent = { radius: short(radius * tile), height: short(height * tile), climb: short(climb * tile), slope };
  const { polygonCount: polygons, regionCount: islands } = navMeshOf(navMeshes[0]);
  const links = [...mesh.links, ...navMeshes[0].links].map(({ type, from, to, oneWay, cost, width }) => {
    return { type, from: toGame(mesh, from), to: toGame(mesh, to), oneWay, cost, width };
  });
  const storeys = findStoreys(mesh).map(({ low, high }) => ({ low: short(low * tile), high: short(high * tile) }));
  const triangles = mesh.triangles.indices.length / 3;
  const types = [...new Set(links.map(({ type }) => type))];
  const objects = level.objects.filter(({ layer }) => layer !== GROUND_LAYER);
  const lines = [
    `${level.name}: ${counted(triangles, 'triangle')} from ${min.map(short).join()} to ${max.map(short).join()}, with ${up} up`,
    `${level.width}×${level.height} m, ${counted(storeys.length, 'storey')}, ${counted(objects.length, 'object')}`,
    `navmesh: ${counted(polygons, 'polygon')} in ${counted(islands, 'island')}, ${voxel ? `for --agent ${Object.values(agent).join()}` : 'ready-made'}`,
    `links: ${types.map((type) => counted(links.filter((link) => link.type === type).length, type)).join(', ') || 'none'}`,
    ...objects.slice(0, MOST_LISTED).map((object) => {
      const { type, name, fields } = object;
      const having = Object.keys(fields).map((field) => ` $${field}`);
      return `${type}${name && name !== type ? ` "${name}"` : ''} at ${toGame(mesh, object).map(short).join()}${having.join('')}`;
    }),
    ...(objects.length > MOST_LISTED ? [`and ${objects.length - MOST_LISTED} more; --json lists them all`] : []),
  ];
  return { facts: { up, tile, triangles, min, max, agent, polygons, islands, storeys, links }, lines };
}
