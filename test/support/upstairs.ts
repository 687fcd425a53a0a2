import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { meshLevel, threeD } from '../../src/3d/index.ts';
import { Terrain } from '../../src/level/index.ts';
import { loadScenario } from '../../src/sim/index.ts';
import { projectRoot } from './corpus.ts';

export const STOREY = 5;
const TALL = { [Terrain.solid]: STOREY - 0.25, [Terrain.lowWall]: 1.1 };

/** A box between two corners, with Y up. */
export function block([x0, y0, z0], [x1, y1, z1]) {
  const positions = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((at) => [at & 1 ? x1 : x0, at & 2 ? y1 : y0, at & 4 ? z1 : z0]);
  const faces = ['2673', '0154', '0231', '4576', '0462', '1375'];
  return { positions, indices: faces.flatMap((face) => [0, 1, 2, 0, 2, 3].map((corner) => Number(face[corner]))) };
}

/**
 * A flat level built in 3D on the first floor, over a ground floor that is all pillars. Whatever forgets a height ends
 * up downstairs, where nothing is as it should be.
 */
function upstairs(flat) {
  const { width, height, terrain } = flat;
  const parts = [block([0, -0.25, 0], [width, 0, height]), block([0, STOREY - 0.25, 0], [width, STOREY, height])];
  terrain.forEach((bits, cell) => {
    const [x, z] = [cell % width, Math.floor(cell / width)];
    const tall = TALL[bits & Terrain.solid || bits & Terrain.lowWall];
    if (tall) parts.push(block([x, STOREY, z], [x + 1, STOREY + tall, z + 1]));
    if (x % 2 === 1 || z % 4 === 3) parts.push(block([x, 0, z], [x + 1, STOREY - 0.25, z + 1]));
  });
  const level = meshLevel(parts, { name: flat.name, voxel: 0.1, drop: 0, jump: 0 });
  const lift = (point) => ({ ...point, x: point.x - level.origin.x, y: point.y - level.origin.y, z: STOREY });
  const objects = flat.objects.map((one) => ({ ...lift(one), ...(one.points && { points: one.points.map(lift) }) }));
  return { ...level, objects };
}

/** A bundled scenario on its own level, and on that level upstairs. */
export async function bothWays(name, options = {}) {
  const load = (more) =>
    loadScenario(resolve(projectRoot, 'scenarios', `${name}.yaml`), { read: readFileSync, name, ...options, ...more });
  const flat = await load();
  return [flat, await load({ level: upstairs(flat.level), plugins: [threeD] })];
}
