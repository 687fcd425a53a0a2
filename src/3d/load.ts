import { inputError, type SourcePosition } from '../core/errors.ts';
import { type ReadFile, readBytes } from '../core/files.ts';
import { listNames, suggest } from '../core/suggest.ts';
import { baseName } from '../level/draft.ts';
import type { Level } from '../level/level.ts';
import { splitMeshPath } from '../level/mesh-files.ts';
import { isForeignMesh, type NavcatMesh, readForeignMesh, type RecastMesh } from '../nav/mesh/foreign.ts';
import { buildLevel, type Scene } from './build/level.ts';
import { groundAmong, isNavMesh } from './build/roles.ts';
import type { MeshOptions } from './options.ts';
import { isGlb, readGltf } from './read/gltf.ts';
import { readObj } from './read/obj.ts';
import { type SceneNode, triangleCount, withDescendants } from './scene-node.ts';

export interface MeshLevelOptions extends MeshOptions {
  name?: string;
  /**
   * `true` when the triangles are a ready-made navmesh; or such a navmesh, to go with them. Without it, a node called
   * `Navmesh` is one, and with `false` a navmesh is always generated.
   */
  navmesh?: boolean | SceneNode | NavcatMesh | RecastMesh;
}

export interface LoadMeshOptions extends Omit<MeshLevelOptions, 'navmesh' | 'bake'> {
  read: ReadFile;
  /** As for `meshLevel`, or the path of a file that is one. */
  navmesh?: MeshLevelOptions['navmesh'] | string;
  /** The bytes of `bakeNavMeshes`, or the path of a file of them. */
  bake?: Uint8Array | string;
  /** Where the path was written, for errors. */
  namedAt?: SourcePosition;
}

export type MeshSource = SceneNode | readonly SceneNode[] | NavcatMesh | RecastMesh;

type Roles = Pick<Scene, 'ground' | 'objects' | 'navMesh' | 'notes'>;

/** Tells apart the nodes of a scene. `picked` is the name of the only one whose triangles count. */
function rolesOf(
  all: readonly SceneNode[],
  options: MeshLevelOptions,
  picked?: string,
  at: SourcePosition | string = '',
): Roles {
  const nodes = withDescendants(all);
  const found = nodes.filter(({ name }) => name === picked);
  if (picked !== undefined && found.length === 0)
    throw inputError(
      at,
      `this file has no node "${picked}". ${suggest(
        picked,
        nodes.flatMap(({ name }) => name || []),
      )}`,
    );
  const roots = picked === undefined ? all : found.map((node) => ({ ...node, name: '', extras: {} }));
  const inside = withDescendants(roots);
  // A collision mesh has its markers beside it; one of several levels has its own.
  const hasMarkers = inside.some(({ name, children, positions }) => name && !positions && !children?.length);
  const objects = hasMarkers ? roots : all;
  const ground = groundAmong(roots, options);
  const { navmesh } = options;
  if (typeof navmesh === 'object' && navmesh !== null)
    return {
      ground,
      objects,
      navMesh: isForeignMesh(navmesh)
        ? readForeignMesh(navmesh, ([x, y, z]) => ({ x, y, z }))
        : withDescendants([navmesh]),
      notes: [],
    };
  const named = (picked === undefined ? inside : found).filter(isNavMesh);
  if (named.length === 0)
    return { ground: navmesh ? [] : ground, objects, navMesh: navmesh ? ground : undefined, notes: [] };
  if (navmesh === false) return { ground, objects, notes: [] };
  const navMesh = [...new Set(withDescendants(named))];
  const notes = navmesh
    ? []
    : [`By its name, ${listNames(named.map(({ name = '' }) => name))} is taken as a ready-made navmesh.`];
  return { ground: picked === undefined ? ground : [], objects, navMesh, notes };
}

/** A level from a scene in memory: some triangles, a tree of nodes, or navcat's or recast-navigation's mesh. */
export function meshLevel(scene: MeshSource, options: MeshLevelOptions = {}): Level {
  if (isForeignMesh(scene)) return meshLevel([], { ...options, navmesh: scene });
  if (typeof scene !== 'object' || scene === null)
    throw new TypeError(
      `meshLevel needs { positions, indices } or a list of nodes, but got ${typeof scene}. For a file, use loadMeshLevel.`,
    );
  const { name = 'scene' } = options;
  return buildLevel({ name, file: `<${name}>`, format: 'mesh', ...rolesOf([scene].flat(), options) }, options);
}

async function readScene(
  path: string,
  { read, namedAt }: LoadMeshOptions,
  options: MeshLevelOptions,
): Promise<Omit<Scene, 'name'> & { node?: string }> {
  const { file, node } = splitMeshPath(path) ?? {};
  if (file === undefined)
    throw inputError(namedAt ?? path, `"${path}" is not a 3D level, which is a .glb, .gltf or .obj file.`);
  const bytes = new Uint8Array(await readBytes(read, file, namedAt));
  // An OBJ file's numbers are ASCII, and its comments are often in some older encoding.
  const isObj = /\.obj$/i.test(file) && !isGlb(bytes);
  const text = new TextDecoder().decode(isObj ? bytes : bytes.subarray(0, 64));
  if (text.trim() === '' && (isObj || bytes.length <= 64)) throw inputError(file, 'this file is empty.');
  if (text.startsWith('version https://git-lfs'))
    throw inputError(file, 'this is a Git LFS pointer, not the level itself. Run "git lfs pull".');
  if (/^\s*<(!doctype|html)/i.test(text))
    throw inputError(file, 'this is a web page, not a level. A server sends one when the path is wrong.');
  if (isObj && text.includes('\0')) throw inputError(file, 'this is not UTF-8 text. Save the file as UTF-8.');
  const rolesAmong = (roots: SceneNode[]): Roles => rolesOf(roots, options, node, namedAt ?? file);
  const needed = (roots: SceneNode[]): SceneNode[] =>
    node === undefined ? withDescendants(roots) : neededFor(roots, node, options);
  const roots = isObj ? readObj(text, file) : await readGltf(bytes, file, read, needed);
  return { file, node, format: isObj ? 'obj' : 'gltf', ...rolesAmong(roots) };
}

/** The picked node, and the markers. The rest of the file may be too detailed to read, or compressed. */
function neededFor(roots: SceneNode[], picked: string, options: MeshOptions): SceneNode[] {
  const [nodes, ground] = [withDescendants(roots), new Set(groundAmong(roots, options))];
  return [
    ...withDescendants(nodes.filter(({ name }) => name === picked)),
    ...nodes.filter((node) => !ground.has(node)),
  ];
}

/** Reads a .glb, .gltf or .obj file. `path` may end in `#Name` to pick one node. */
export async function loadMeshLevel(path: string, options: LoadMeshOptions): Promise<Level> {
  if (typeof path !== 'string') throw new TypeError(`A level's path must be text, but got ${typeof path}.`);
  if (typeof options?.read !== 'function')
    throw new TypeError("loadMeshLevel needs { read }: a function that gives a file's bytes from its path.");
  const { read, namedAt } = options;
  const bakeFile = typeof options.bake === 'string' ? options.bake : undefined;
  const bake = typeof options.bake === 'string' ? await readBytes(read, options.bake, namedAt) : options.bake;
  let { navmesh } = options;
  if (typeof navmesh === 'string') {
    const { navMesh } = await readScene(navmesh, options, { navmesh: true });
    const meshes = (navMesh as SceneNode[]).filter((node) => triangleCount(node) > 0);
    navmesh = { children: meshes.map((node) => ({ ...node, children: [] })) };
  }
  const settled = { ...options, navmesh, bake };
  const { node, ...scene } = await readScene(path, options, settled);
  const name = options.name ?? baseName(scene.file) + (node === undefined ? '' : `#${node}`);
  return buildLevel({ ...scene, name, bakeFile }, settled);
}
