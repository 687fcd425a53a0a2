import type { MeshLevelData, Point3 } from './mesh.ts';

type Vector3Tuple = [number, number, number];

export type Axes = Pick<MeshLevelData, 'up' | 'tile' | 'origin'>;

/** From the game's axes and units to the cast's. */
export function toCast({ up, tile, origin }: Axes, [x, y, z]: Readonly<Vector3Tuple>): Point3 {
  const [along, height] = up === 'y' ? [z, y] : [y, z];
  return { x: x / tile - origin.x, y: along / tile - origin.y, z: height / tile + 0 };
}

export function toGame(
  { up, tile, origin }: Axes,
  { x, y, z = 0 }: { x: number; y: number; z?: number },
): Vector3Tuple {
  const [across, along, height] = [(x + origin.x) * tile, (y + origin.y) * tile, z * tile];
  return up === 'y' ? [across, height, along] : [across, along, height];
}
