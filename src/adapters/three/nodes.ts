import {
  type BatchedMesh,
  type BufferGeometry,
  type InstancedMesh,
  type Line,
  Matrix4,
  type Mesh,
  type Object3D,
} from 'three';
import { placeLine, placeMesh, transform } from '../../3d/matrix.ts';
import { lineOrder } from '../../3d/read/primitives.ts';
import type { SceneNode } from '../../3d/scene-node.ts';

/** Helpers, gizmos, skies and thick lines are meshes, or hold some, but are no part of the world. */
function isScenery(object: Object3D): boolean {
  return (
    !/Helper$|^TransformControls/.test(object.type) && !['isLineSegments2', 'isSky'].some((flag) => flag in object)
  );
}

export function meshesAmong(objects: readonly Object3D[]): Object3D[] {
  return objects.filter(isScenery).flatMap((one) => [...('isMesh' in one ? [one] : []), ...meshesAmong(one.children)]);
}

/** Its vertices may be interleaved or quantized. */
function positionsOf({ attributes: { position } }: BufferGeometry): Float64Array {
  const positions = new Float64Array(3 * (position?.count ?? 0));
  for (let at = 0; 3 * at < positions.length; at++)
    positions.set([position.getX(at), position.getY(at), position.getZ(at)], 3 * at);
  return positions;
}

function orderOf({ index, attributes, drawRange }: BufferGeometry, { start, count } = drawRange): number[] {
  const length = Math.min(count, ((index ?? attributes.position)?.count ?? 0) - start);
  return Array.from({ length }, (_, at) => index?.getX(start + at) ?? start + at);
}

function batchedParts(mesh: BatchedMesh, positions: Float64Array): SceneNode[] {
  if (typeof mesh.getGeometryRangeAt !== 'function' || typeof mesh.instanceCount !== 'number')
    throw new TypeError(
      'nodesOf cannot read a BatchedMesh of this three.js. Upgrade three.js, or give it plain meshes.',
    );
  const parts: SceneNode[] = [];
  for (let id = 0; id < mesh.maxInstanceCount && parts.length < mesh.instanceCount; id++) {
    try {
      const order = orderOf(mesh.geometry, mesh.getGeometryRangeAt(mesh.getGeometryIdAt(id)) ?? { start: 0, count: 0 });
      const local = order.flatMap((vertex) => [...positions.subarray(3 * vertex, 3 * vertex + 3)]);
      parts.push(placeMesh(mesh.getMatrixAt(id, new Matrix4()).premultiply(mesh.matrixWorld).elements, local, null));
    } catch {
      // three.js tells that an instance has been deleted only by throwing.
    }
  }
  return parts;
}

function partsOf(object: Object3D): SceneNode[] {
  const { geometry, matrixWorld } = object as Mesh | Line;
  if (!('isMesh' in object || 'isLine' in object) || 'isSkinnedMesh' in object) return [];
  const positions = positionsOf(geometry);
  if ('isBatchedMesh' in object) return batchedParts(object as BatchedMesh, positions);
  const order = orderOf(geometry);
  if ('isLine' in object) {
    const form = 'isLineSegments' in object ? 'segments' : 'isLineLoop' in object ? 'loop' : 'strip';
    return [placeLine(matrixWorld.elements, positions, lineOrder(form, order))];
  }
  if (!('isInstancedMesh' in object)) return [placeMesh(matrixWorld.elements, positions, order)];
  const [mesh, place] = [object as InstancedMesh, new Matrix4()];
  return Array.from({ length: mesh.count }, (_, instance) => {
    mesh.getMatrixAt(instance, place);
    return placeMesh(place.premultiply(matrixWorld).elements, positions, order);
  });
}

/** three's glTF loader changes a name such as `Guard.001`, and keeps the true one in `userData`. */
export function nameOf({ name, userData }: Object3D): string {
  return typeof userData.name === 'string' ? userData.name : name;
}

function nodeOf(object: Object3D): SceneNode[] {
  if (!isScenery(object)) return [];
  const extras = Object.entries(object.userData).filter(([key]) => key !== 'name' && key !== 'gltfExtensions');
  const at = transform(object.matrixWorld.elements, 0, 0, 0);
  const children = [...partsOf(object), ...object.children.flatMap(nodeOf)];
  return [{ name: nameOf(object), extras: Object.fromEntries(extras), at, children }];
}

/** Some objects and their children as they are now, for `loadMeshScenario` or `meshLevel`. `userData` gives their fields. */
export function nodesOf(objects: Object3D | readonly Object3D[]): SceneNode[] {
  return [objects].flat().flatMap((object) => {
    object.updateWorldMatrix(true, true);
    return nodeOf(object);
  });
}
