import { inputError } from '../../core/errors.ts';
import { type ReadFile, readText } from '../../core/files.ts';
import { checkNesting } from '../../level/limits.ts';
import { Entry } from '../../level/parse/entry.ts';
import { parseJson } from '../../level/parse/json.ts';
import { checkTriangles, MOST_NODES } from '../limits.ts';
import { compose, IDENTITY, type Matrix, multiply, placeLine, placeMesh, transform } from '../matrix.ts';
import type { SceneNode } from '../scene-node.ts';
import { GltfData } from './gltf-data.ts';
import { lineOrder, unrolled } from './primitives.ts';

const [GLB, JSON_CHUNK, BINARY_CHUNK] = [0x46546c67, 0x4e4f534a, 0x004e4942];
const [LINES, LINE_LOOP, TRIANGLES, FAN] = [1, 2, 4, 6];
/** Required extensions that are read, or that have nothing to do with shape. */
const HARMLESS =
  /^(KHR|EXT)_(meshopt_compression|mesh_quantization|mesh_gpu_instancing|node_visibility)$|material|texture|light|animation|audio|physics|implicit_shapes|draco/i;

export function isGlb(bytes: Uint8Array): boolean {
  return bytes.length >= 4 && new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true) === GLB;
}

function chunksOf(bytes: Uint8Array, file: string): Map<number, Uint8Array> {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const cutShort = (whole: number): Error =>
    inputError(file, `this file is cut short: it has ${bytes.length} of ${whole} bytes. Copy or export it again.`);
  if (bytes.length < 20) throw cutShort(20);
  const [version, length] = [view.getUint32(4, true), view.getUint32(8, true)];
  if (version !== 2) throw inputError(file, `this is glTF version ${version}. Export it as glTF 2.0.`);
  if (length > bytes.length) throw cutShort(length);
  const chunks = new Map<number, Uint8Array>();
  for (let at = 12; at + 8 <= length;) {
    const [end, type] = [at + 8 + view.getUint32(at, true), view.getUint32(at + 4, true)];
    if (end > length) throw inputError(file, 'this file is damaged: a chunk runs past its end. Export it again.');
    if (!chunks.has(type)) chunks.set(type, bytes.subarray(at + 8, end));
    at = end;
  }
  return chunks;
}

async function open(bytes: Uint8Array, file: string, read: ReadFile): Promise<GltfData> {
  const chunks = isGlb(bytes) ? chunksOf(bytes, file) : new Map([[JSON_CHUNK, bytes]]);
  const text = await readText(() => chunks.get(JSON_CHUNK) ?? new Uint8Array(), file);
  // Some exporters pad the text with zeros in place of spaces.
  const root = parseJson(text.split('\0', 1)[0], file);
  const version = root.entry('asset')?.text('version', '');
  if (version === undefined) throw root.error('this JSON is not glTF: it has no "asset".');
  if (!version.startsWith('2')) throw root.error(`this is glTF version ${version || 1}. Export it as glTF 2.0.`);
  const unknown = root.list('extensionsRequired').find((name) => typeof name === 'string' && !HARMLESS.test(name));
  if (typeof unknown === 'string')
    throw root.error(
      `this file needs the extension ${unknown}, which cannot be read. Export it without that. The only compression that can be read is meshopt.`,
    );
  return new GltfData(root, read, chunks.get(BINARY_CHUNK));
}

function numbersOf(node: Entry, field: string, usual: ArrayLike<number>): ArrayLike<number> {
  if (!node.has(field)) return usual;
  const values = node.list(field);
  if (values.length !== usual.length || !values.every(Number.isFinite))
    throw node.wrong(field, `${usual.length} numbers`);
  return values as number[];
}

const AT_REST = { translation: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1] };

function matrixOf(node: Entry): Matrix {
  const [move, turn, scale] = Object.entries(AT_REST).map(([field, usual]) => numbersOf(node, field, usual));
  return numbersOf(node, 'matrix', compose(move, turn, scale));
}

function instancingOf(node: Entry): Entry | undefined {
  return node.entry('extensions')?.entry('EXT_mesh_gpu_instancing')?.entry('attributes');
}

function plain(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(plain);
  return value instanceof Entry ? Object.fromEntries([...value.values].map(([key, one]) => [key, plain(one)])) : value;
}

/** A node whose meshes have yet to be read. */
interface Pending {
  entry: Entry;
  matrix: Matrix;
  primitives: Entry[];
  /** Where they go. */
  parts: SceneNode[];
}

function instanceCount(data: GltfData, node: Entry): number {
  const attributes = instancingOf(node);
  const [first] = attributes?.values.values() ?? [];
  return attributes ? data.count(data.item('accessors', first, attributes)) : 1;
}

function countTriangles(data: GltfData, primitive: Entry): number {
  const accessor = primitive.get('indices') ?? primitive.entry('attributes')?.get('POSITION');
  const count = accessor === undefined ? 0 : data.item('accessors', accessor, primitive).whole('count');
  return Math.max(1, primitive.whole('mode', TRIANGLES) === TRIANGLES ? count / 3 : count - 2);
}

async function placesOf(data: GltfData, { entry, matrix }: Pending): Promise<Matrix[]> {
  const attributes = instancingOf(entry);
  if (!attributes) return [matrix];
  const columns: ((instance: number) => ArrayLike<number>)[] = [];
  const length = instanceCount(data, entry);
  for (const [field, usual] of Object.entries(AT_REST)) {
    const [name, width] = [field.toUpperCase(), usual.length];
    const values = attributes.has(name) ? await data.numbers(attributes, name, width) : undefined;
    if (values && values.length !== length * width)
      throw attributes.error('these differ in how many instances they have.');
    columns.push((instance) => values?.subarray(instance * width, (instance + 1) * width) ?? usual);
  }
  return Array.from({ length }, (_, at) => multiply(matrix, compose(columns[0](at), columns[1](at), columns[2](at))));
}

/** Gives what a primitive is at any place. */
async function readPrimitive(data: GltfData, primitive: Entry): Promise<((place: Matrix) => SceneNode) | undefined> {
  const [attributes, mode] = [primitive.entry('attributes'), primitive.whole('mode', TRIANGLES)];
  if (!attributes?.has('POSITION') || mode < LINES || mode > FAN) return undefined;
  const isPacked = primitive.entry('extensions')?.has('KHR_draco_mesh_compression');
  if (isPacked && !data.item('accessors', attributes.get('POSITION'), attributes).has('bufferView'))
    throw primitive.error(
      'this mesh has Draco compression, which cannot be read. Export it with no compression, or with meshopt. "npx @gltf-transform/cli copy in.glb out.glb" takes Draco off.',
    );
  const all = await data.numbers(attributes, 'POSITION', 3);
  const given = primitive.has('indices')
    ? await data.numbers(primitive, 'indices', 1)
    : new Float64Array(all.length / 3).map((_, at) => at);
  // Primitives may share one long list of vertices, so each keeps only its own.
  const own = new Map<number, number>();
  const order = Array.from(given, (vertex) => own.get(vertex) ?? own.set(vertex, own.size).size - 1);
  const local = new Float64Array(3 * own.size);
  for (const [vertex, at] of own) {
    if (all[vertex] === undefined || vertex >= all.length / 3)
      throw primitive.error(`this mesh names vertex ${vertex}, but has only ${all.length / 3}. Export it again.`);
    local.set(all.subarray(3 * vertex, 3 * vertex + 3), 3 * at);
  }
  if (mode < TRIANGLES) {
    const corners = lineOrder(mode === LINES ? 'segments' : mode === LINE_LOOP ? 'loop' : 'strip', order);
    return (place) => placeLine(place, local, corners);
  }
  const indices = mode === TRIANGLES ? order : unrolled(mode === FAN ? 'fan' : 'strip', order);
  return (place) => ({ ...placeMesh(place, local, indices), source: primitive.at });
}

/**
 * Reads the nodes of a .gltf or .glb file's scene. `choose` sees them before they have triangles, and gives those
 * that need theirs. A node's meshes become children with no name.
 */
export async function readGltf(
  bytes: Uint8Array,
  file: string,
  read: ReadFile,
  choose: (roots: SceneNode[]) => SceneNode[],
): Promise<SceneNode[]> {
  const data = await open(bytes, file, read);
  const { root } = data;
  const pending = new Map<SceneNode, Pending>();
  const seen = new Set<Entry>();
  const nodeAt = (index: unknown, by: Entry, parent: Matrix, depth: number): SceneNode => {
    const entry = data.item('nodes', index, by);
    if (seen.has(entry)) throw entry.error('this node is in the scene twice, or is its own ancestor. Export it again.');
    seen.add(entry);
    checkNesting(depth, entry.at);
    const matrix = multiply(parent, matrixOf(entry));
    const mesh = entry.has('mesh') ? data.item('meshes', entry.get('mesh'), entry) : undefined;
    const extras = [mesh?.get('extras'), entry.get('extras')].filter((one) => one instanceof Entry).map(plain);
    const parts = entry.list('children').map((child) => nodeAt(child, entry, matrix, depth + 1));
    const node: SceneNode = {
      name: entry.text('name', mesh?.text('name', '') ?? ''),
      extras: { ...(extras[0] as object), ...(extras[1] as object) },
      at: transform(matrix, 0, 0, 0),
      children: parts,
      source: entry.at,
    };
    // A skinned mesh is a character, not a part of the level.
    if (mesh && !entry.has('skin')) pending.set(node, { entry, matrix, primitives: mesh.entries('primitives'), parts });
    return node;
  };
  const scene = root.list('scenes').length > 0 ? data.item('scenes', root.get('scene') ?? 0, root) : undefined;
  const children = new Set(root.entries('nodes').flatMap((node) => node.list('children')));
  const tops = scene?.list('nodes') ?? [...root.list('nodes').keys()].filter((index) => !children.has(index));
  const roots = tops.map((index) => nodeAt(index, scene ?? root, IDENTITY, 0));

  const chosen = [...new Set(choose(roots))].flatMap((node) => pending.get(node) ?? []);
  let [triangles, instances] = [0, 0];
  for (const { entry, primitives } of chosen) {
    const count = instanceCount(data, entry);
    for (const primitive of primitives) checkTriangles((triangles += count * countTriangles(data, primitive)), file);
    if ((instances += count) > MOST_NODES) throw entry.error(`there are more than ${MOST_NODES} meshes, the limit.`);
  }
  const shapes = new Map<Entry, Awaited<ReturnType<typeof readPrimitive>>>();
  for (const node of chosen) {
    const places = await placesOf(data, node);
    for (const primitive of node.primitives) {
      const shape = shapes.get(primitive) ?? (await readPrimitive(data, primitive));
      shapes.set(primitive, shape);
      if (shape) for (const place of places) node.parts.push(shape(place));
    }
  }
  return roots;
}
