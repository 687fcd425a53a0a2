import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Node } from '@babylonjs/core/node.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { type Matrix, multiply, placeLine, placeMesh, transform } from '../../3d/matrix.ts';
import { eachNormal } from '../../3d/build/triangles.ts';
import { lineOrder, unrolled } from '../../3d/read/primitives.ts';
import type { SceneNode } from '../../3d/scene-node.ts';

/** Some of a material's fill modes. */
const [POINTS, LINES, LINE_LOOP, STRIP] = [3, 4, 5, 7];

/** A loaded mesh keeps its file's winding, whichever hand the scene has, so its normals tell best. */
function isClockwise(mesh: Mesh, vertices: Float64Array, indices: Uint32Array): boolean {
  const normals = mesh.getVerticesData('normal');
  if (!normals) return mesh.getScene().useRightHandedSystem ? mesh.sideOrientation === 0 : mesh.sideOrientation !== 0;
  let agreement = 0;
  eachNormal({ vertices, indices }, (x, y, z, triangle) => {
    const at = 3 * indices[3 * triangle];
    agreement += x * normals[at] + y * normals[at + 1] + z * normals[at + 2];
  });
  return agreement < 0;
}

function partsOf(node: Node, world: Matrix): SceneNode[] {
  if (!('getVerticesData' in node)) return [];
  const mesh = node as Mesh;
  // Characters, skies and labels are no part of the level.
  if (mesh.skeleton || mesh.infiniteDistance || mesh.billboardMode !== 0) return [];
  const positions = Float64Array.from(mesh.getVerticesData('position') ?? []);
  const given = mesh.getIndices();
  const drawn = given?.length ? Uint32Array.from(given) : new Uint32Array(positions.length / 3).map((_, at) => at);
  const mode = /Line/.test(mesh.getClassName()) ? LINES : (mesh.material?.fillMode ?? 0);
  if (positions.length === 0 || mode === POINTS) return [];
  if (mode >= LINES && mode < STRIP)
    return [
      placeLine(
        world,
        positions,
        lineOrder(mode === LINES ? 'segments' : mode === LINE_LOOP ? 'loop' : 'strip', drawn),
      ),
    ];
  const order = mode < STRIP ? drawn : Uint32Array.from(unrolled(mode === STRIP ? 'strip' : 'fan', drawn));
  const flipped = isClockwise(mesh, positions, order);
  const places = mesh.hasThinInstances
    ? mesh
        .thinInstanceGetWorldMatrices()
        .slice(0, mesh.thinInstanceCount)
        .map((own) => multiply(world, own.asArray()))
    : [world];
  return places.map((place) => placeMesh(place, positions, order, flipped));
}

function nodeOf(node: Node): SceneNode[] {
  // Cameras and lights have no place in a level.
  if (!node.isEnabled(false) || !('getAbsolutePosition' in node)) return [];
  const world = node.computeWorldMatrix(true).asArray();
  const metadata = (node.metadata ?? {}) as { gltf?: { extras?: Record<string, unknown> } };
  const { gltf, ...own } = typeof metadata === 'object' ? metadata : {};
  // The glTF loader makes these nodes itself.
  const name = /^__root__$|_primitive\d+$/.test(node.name) ? '' : node.name;
  const children = [...partsOf(node, world), ...node.getChildren().flatMap(nodeOf)];
  return [{ name, extras: { ...gltf?.extras, ...own }, at: transform(world, 0, 0, 0), children }];
}

/** A scene, or some of its nodes, as it is now, for `loadMeshScenario` or `meshLevel`. `metadata` gives their fields. */
export function nodesOf(from: Scene | Node | readonly Node[]): SceneNode[] {
  return ('rootNodes' in from ? from.rootNodes : [from].flat()).flatMap(nodeOf);
}
