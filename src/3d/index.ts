export { bakeNavMeshes } from './bake.ts';
export { loadMeshLevel, type LoadMeshOptions, meshLevel, type MeshLevelOptions } from './load.ts';
export type { Agent, MeshLevelData, NavMeshData, OffMeshLink, Point3, Triangles } from '../level/mesh.ts';
export { drawStoreys } from './picture.ts';
export { loadMeshScenario, threeD } from './plugin.ts';
export { createMeshQuery, type MeshPathOptions, type MeshQuery, type MeshQueryOptions } from './query.ts';
export type { SceneNode } from './scene-node.ts';
