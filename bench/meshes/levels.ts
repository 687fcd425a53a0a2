// The corpus's 3D levels, and each peer's navmesh of one, made with the settings of the corpus's own answers.
import { existsSync, readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { type Agent, loadMeshLevel } from 'gumption/3d';
import type { NavMesh as NavcatMesh } from 'navcat';
import { generateSoloNavMesh as generateNavcat } from 'navcat/blocks';
import { init, type NavMesh } from 'recast-navigation';
import { generateSoloNavMesh as generateRecast } from 'recast-navigation/generators';
import { corpusPath } from '../support/maps.ts';

export type Triple = [number, number, number];

export interface Answers {
  file: string;
  node?: string;
  unitsPerMetre: number;
  agent: Agent;
  cell: { size: number; height: number };
  paths: { from: Triple; to: Triple; shortest: number }[];
}

/** In the file's own axes and units. */
export interface Soup {
  positions: Float32Array;
  indices: Uint32Array;
}

export function corpusLevels(): Answers[] {
  const file = corpusPath('spaces', 'answers.json');
  if (existsSync(file)) return JSON.parse(readFileSync(file, 'utf8')).levels;
  console.log('Skipped: it needs the corpus (set GUMPTION_CORPUS).');
  return [];
}

export async function loadCorpusLevel({ file, node, unitsPerMetre, agent }: Answers): ReturnType<typeof loadMeshLevel> {
  const path = corpusPath('spaces', file) + (node ? `#${node}` : '');
  const { radius, height, climb, slope } = agent;
  return loadMeshLevel(path, {
    read: readFile,
    tile: unitsPerMetre,
    agent: { radius, height, climb, slope },
    navmesh: false,
  });
}

/** The triangles that we read, put back as the file has them. */
export function soupOf({ mesh }: Awaited<ReturnType<typeof loadMeshLevel>>): Soup {
  if (!mesh) throw new Error('This is no 3D level.');
  const { triangles, origin, tile } = mesh;
  const { vertices, indices } = triangles;
  const positions = new Float32Array(vertices.length);
  for (let at = 0; at < vertices.length; at += 3)
    positions.set(
      [vertices[at] + origin.x, vertices[at + 2], vertices[at + 1] + origin.y].map((part) => part * tile),
      at,
    );
  // Changing the places of two axes turns every triangle over.
  return { positions, indices: indices.slice().reverse() };
}

function inVoxels({ agent, cell }: Pick<Answers, 'agent' | 'cell'>): Record<'radius' | 'climb' | 'height', number> {
  return {
    radius: Math.ceil(agent.radius / cell.size - 1e-6),
    climb: Math.floor(agent.climb / cell.height + 1e-6),
    height: Math.ceil(agent.height / cell.height - 1e-6),
  };
}

export async function recastMeshOf(soup: Soup, settings: Pick<Answers, 'agent' | 'cell'>): Promise<NavMesh> {
  await init();
  const { radius, climb, height } = inVoxels(settings);
  const { navMesh } = generateRecast(soup.positions, soup.indices, {
    ...{ cs: settings.cell.size, ch: settings.cell.height, walkableSlopeAngle: settings.agent.slope, maxEdgeLen: 60 },
    ...{ walkableRadius: radius, walkableClimb: climb, walkableHeight: height },
  });
  if (!navMesh) throw new Error('recast-navigation could not build a mesh.');
  return navMesh;
}

export function navcatMeshOf(soup: Soup, settings: Answers): NavcatMesh {
  const { agent, cell } = settings;
  const { radius, climb, height } = inVoxels(settings);
  return generateNavcat(soup, {
    ...{ cellSize: cell.size, cellHeight: cell.height, walkableSlopeAngleDegrees: agent.slope, borderSize: 0 },
    ...{ walkableRadiusWorld: agent.radius, walkableClimbWorld: agent.climb, walkableHeightWorld: agent.height },
    ...{ walkableRadiusVoxels: radius, walkableClimbVoxels: climb, walkableHeightVoxels: height },
    ...{ minRegionArea: 64, mergeRegionArea: 400, maxSimplificationError: 1.3, maxEdgeLength: 60 },
    ...{ maxVerticesPerPoly: 6, detailSampleDistance: 6 * cell.size, detailSampleMaxError: cell.height },
  }).navMesh;
}
