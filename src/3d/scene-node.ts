import type { SourcePosition } from '../core/errors.ts';

export type Vector3Tuple = [x: number, y: number, z: number];

/** A part of a 3D scene. Every position is in the world, in the game's own axes and units. */
export interface SceneNode {
  name?: string;
  /** Its custom properties: glTF's `extras`. */
  extras?: Record<string, unknown>;
  /** Where it is, if it has no triangles. */
  at?: Readonly<Vector3Tuple>;
  /** x, y and z of each vertex. */
  positions?: ArrayLike<number>;
  /** Three for each triangle, anticlockwise from the front. Without them, each three vertices are a triangle. */
  indices?: ArrayLike<number>;
  /** The corners of a line that is drawn in the scene, such as a route. */
  line?: readonly Readonly<Vector3Tuple>[];
  children?: readonly SceneNode[];
  /** @internal */
  source?: SourcePosition;
}

/** The nodes and all that is under them, each before its children. */
export function withDescendants(nodes: readonly SceneNode[]): SceneNode[] {
  const all: SceneNode[] = [];
  const waiting = [...nodes].reverse();
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    all.push(node);
    for (let index = (node.children?.length ?? 0) - 1; index >= 0; index--) waiting.push(node.children?.[index] ?? {});
  }
  return all;
}

export function triangleCount({ positions, indices }: SceneNode): number {
  return positions ? Math.floor(indices ? indices.length / 3 : positions.length / 9) : 0;
}
