export type { Agent, MeshLevelData, NavMeshData, OffMeshLink, Point3, Triangles } from '../level/mesh.ts';
