import {
  BufferGeometry,
  Color,
  Float32BufferAttribute,
  LineBasicMaterial,
  LineSegments,
  type Object3D,
  Raycaster,
  Vector3,
} from 'three';
import type { Graph } from '../nav/graph/graph.ts';
import type { Geometry } from '../nav/graph/types.ts';
import type { Position } from '../nav/search/space.ts';
import { lookOf } from '../sim/looks.ts';
import { meshesAmong } from './three/nodes.ts';

export type { SceneHostOptions } from './scene-host.ts';
export { addCast, castOverlay } from './three/host.ts';
export { nodesOf } from './three/nodes.ts';

/** A ray that starts this near a surface, and leaves it, is not stopped by it. */
const ON_SURFACE = 1e-6;
/** Lines are lifted this far off the floor. */
const LIFT = 0.05;

/** Converts a position from Gumption's axes, with z up, to three's, with y up. */
export function toThree({ x, y, z = 0 }: Position): Vector3 {
  return new Vector3(x, z, y);
}

/** Converts a position from three's axes, with y up, to Gumption's, with z up. */
export function fromThree({ x, y, z }: Vector3): Required<Position> {
  return { x, y: z, z: y };
}

/**
 * Ray casts against both sides of the meshes among some objects and their children, for graphs and tactics. Update
 * their world matrices when they move.
 */
export function geometryOf(objects: Object3D[]): Geometry {
  const caster = new Raycaster();
  for (const object of objects) object.updateWorldMatrix(true, true);
  return {
    raycast(from, to) {
      const [start, end, meshes] = [toThree(from), toThree(to), meshesAmong(objects)];
      const way = end.clone().sub(start);
      caster.far = way.length();
      caster.set(start, way.normalize());
      const first = caster.intersectObjects(meshes, false)[0]?.distance ?? Infinity;
      // A material with one side stops only the rays that meet that side, so it is cast the other way too.
      caster.set(end, way.negate());
      const backs = caster.intersectObjects(meshes, false).map(({ distance }) => caster.far - distance);
      const nearest = Math.min(first, ...backs.filter((distance) => distance > ON_SURFACE));
      return nearest === Infinity ? null : nearest;
    },
  };
}

/** A graph's added edges, coloured by type. */
export function graphOverlay(graph: Graph): LineSegments {
  const [corners, colours]: [Vector3[], number[]] = [[], []];
  for (const { from, to, via, type } of graph.data.edges) {
    const line = [graph.point(from), ...via, graph.point(to)].map((point) =>
      toThree(point).add({ x: 0, y: LIFT, z: 0 }),
    );
    const ends = line.slice(1).flatMap((end, index) => [line[index], end]);
    corners.push(...ends);
    colours.push(...ends.flatMap(() => new Color(lookOf(`edge:${type}`).stroke).toArray()));
  }
  const geometry = new BufferGeometry()
    .setFromPoints(corners)
    .setAttribute('color', new Float32BufferAttribute(colours, 3));
  return new LineSegments(geometry, new LineBasicMaterial({ vertexColors: true }));
}
