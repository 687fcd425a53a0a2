import { inputError } from '../../core/errors.ts';
import type { Axes } from '../../level/mesh-axes.ts';
import type { Triangles } from '../../level/mesh.ts';
import { checkTriangles } from '../limits.ts';
import { type SceneNode, triangleCount } from '../scene-node.ts';

export interface Bounds {
  min: number[];
  max: number[];
}

export function boundsOf(...lists: ArrayLike<number>[]): Bounds {
  const [min, max] = [Infinity, -Infinity].map((far) => [far, far, far]);
  for (const vertices of lists) {
    for (let at = 0; at < vertices.length; at++) {
      if (vertices[at] < min[at % 3]) min[at % 3] = vertices[at];
      if (vertices[at] > max[at % 3]) max[at % 3] = vertices[at];
    }
  }
  return { min, max };
}

/** The nodes' own triangles as one list, in the cast's coordinates. Vertices that no triangle has are left out. */
export function mergeTriangles(nodes: readonly SceneNode[], { up, tile, origin }: Axes, file: string): Triangles {
  const count = nodes.reduce((sum, node) => sum + triangleCount(node), 0);
  checkTriangles(count, file);
  const most = nodes.reduce((sum, { positions }) => sum + (positions?.length ?? 0), 0);
  const [vertices, indices] = [new Float64Array(Math.min(most, 9 * count)), new Uint32Array(3 * count)];
  const [along, height] = up === 'y' ? [2, 1] : [1, 2];
  let [used, written] = [0, 0];
  for (const node of nodes) {
    const { positions = [], source = file } = node;
    const own = new Int32Array(Math.floor(positions.length / 3)).fill(-1);
    for (let at = 0, end = 3 * triangleCount(node); at < end; at++) {
      // When two axes change places, so does the winding.
      const corner = up === 'y' ? at + 2 - 2 * (at % 3) : at;
      const vertex = node.indices ? node.indices[corner] : corner;
      if (own[vertex] === undefined)
        throw inputError(source, `a triangle names vertex ${vertex}, but its mesh has only ${own.length}.`);
      if (own[vertex] < 0) {
        const [x, y, z] = [positions[3 * vertex], positions[3 * vertex + along], positions[3 * vertex + height]];
        if (!Number.isFinite(x + y + z))
          throw inputError(source, 'a vertex of this mesh is not a finite number. Look at its transform.');
        vertices.set([x / tile - origin.x, y / tile - origin.y, z / tile + 0], 3 * used);
        own[vertex] = used++;
      }
      indices[written++] = own[vertex];
    }
  }
  return { vertices: vertices.slice(0, 3 * used), indices };
}

/** Calls `visit` with each triangle's normal, whose length is twice its area. */
export function eachNormal(
  { vertices, indices }: Triangles,
  visit: (x: number, y: number, z: number, triangle: number) => void,
): void {
  for (let at = 0; at < indices.length; at += 3) {
    const [a, b, c] = [3 * indices[at], 3 * indices[at + 1], 3 * indices[at + 2]];
    const [ux, uy, uz] = [
      vertices[b] - vertices[a],
      vertices[b + 1] - vertices[a + 1],
      vertices[b + 2] - vertices[a + 2],
    ];
    const [vx, vy, vz] = [
      vertices[c] - vertices[a],
      vertices[c + 1] - vertices[a + 1],
      vertices[c + 2] - vertices[a + 2],
    ];
    visit(uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx, at / 3);
  }
}
