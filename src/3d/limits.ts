import { inputError, type SourcePosition } from '../core/errors.ts';

/** Triangles in a level, counting every instance. */
export const MOST_TRIANGLES = 2_000_000;
/** Nodes and instances in a file. */
export const MOST_NODES = 500_000;
/** Columns of voxels in a navmesh that is generated. A larger level gets larger voxels. */
export const MOST_COLUMNS = 2_000_000;
/** In metres. */
export const LARGEST_VOXEL = 0.5;
/** A level's side or height, in metres. */
export const LONGEST_SIDE = 4096;

export function checkTriangles(count: number, at: SourcePosition | string): void {
  if (count <= MOST_TRIANGLES) return;
  throw inputError(
    at,
    `this level has more than ${MOST_TRIANGLES} triangles, which is the limit. Give its collision mesh alone, as in "level.glb#Collision", or a ready-made navmesh.`,
  );
}
