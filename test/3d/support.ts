import { Document, NodeIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';
import { MeshoptEncoder } from 'meshoptimizer';
import { loadMeshLevel } from '../../src/3d/index.ts';

const FACES = [0, 4, 6, 2, 1, 3, 7, 5, 0, 1, 5, 4, 2, 6, 7, 3, 0, 2, 3, 1, 4, 5, 7, 6];

/** A box from its lowest corner to its highest, with y up. */
export function box(low, high, name?, extras?) {
  const positions = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((corner) =>
    [0, 1, 2].map((axis) => ((corner >> axis) & 1 ? high : low)[axis]),
  );
  const indices = [0, 4, 8, 12, 16, 20].flatMap((face) => [0, 1, 2, 0, 2, 3].map((at) => FACES[face + at]));
  return { name, extras, positions, indices };
}

export const point = ([x, y, z]) => ({ x, y, z });
export const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);

/** Two storeys, away from the origin: a yard, and over its far half a deck with stairs, a ladder, a wall and a door. */
export const HOUSE = [
  box([-10, -0.3, -20], [10, 0, -8], 'Yard'),
  box([0, 2.7, -20], [10, 3, -8], 'Deck'),
  ...Array.from({ length: 9 }, (_, at) => box([-4.5 + at / 2, 0, -20], [0, 0.3 * (at + 1), -18], 'Step')),
  box([4.8, 3, -20], [5.2, 5.5, -15], 'Wall'),
  box([4.8, 3, -13], [5.2, 5.5, -8], 'Wall.001'),
  box([4.8, 3, -15], [5.2, 5.5, -13], 'Door'),
  box([-0.15, 0, -10.4], [-0.05, 3.8, -9.6], 'Ladder'),
  { name: 'Player', at: [8, 0, -14] },
  { name: 'Guard.001', at: [-8, 0, -10], extras: { route: 'Route' } },
  {
    name: 'Route',
    line: [
      [-8, 0, -10],
      [8, 3, -14],
    ],
  },
];

export const SMALL = [
  box([0, -1, 0], [3, 0, 3], 'Floor'),
  { name: 'Jump', at: [1, 0, 1], extras: { to: 'End' }, children: [{ name: 'End', at: [1, 0, 1] }] },
];

export function objOf(nodes) {
  let count = 0;
  const lines = nodes.flatMap(({ name, at, line, positions = (line ?? [at]).flat(), indices = [] }) => {
    const first = count + 1;
    count += positions.length / 3;
    const threes = (list) => Array.from({ length: list.length / 3 }, (_, one) => list.slice(3 * one, 3 * one + 3));
    return [
      ...(name ? [`o ${name}`] : []),
      ...threes(positions).map((vertex) => `v ${vertex.join(' ')}`),
      ...threes(indices).map((face) => `f ${face.map((vertex) => vertex + first).join(' ')}`),
      ...(line ? [`l ${line.map((_, one) => first + one).join(' ')}`] : []),
    ];
  });
  return `${lines.join('\n')}\n`;
}

/** glTF files are written by glTF-Transform, so that the reader is checked against another's work. */
export function documentOf(nodes) {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, array) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const nodeOf = ({ name = '', extras = {}, at, line, positions = line?.flat(), indices, children = [] }) => {
    const node = document.createNode(name).setExtras(extras);
    if (at) node.setTranslation(at);
    for (const child of children) node.addChild(nodeOf(child));
    if (!positions) return node;
    const primitive = document
      .createPrimitive()
      .setAttribute('POSITION', accessor('VEC3', new Float32Array(positions)));
    if (line) primitive.setMode(3);
    else primitive.setIndices(accessor('SCALAR', new Uint16Array(indices)));
    return node.setMesh(document.createMesh().addPrimitive(primitive));
  };
  const scene = document.createScene();
  for (const node of nodes) scene.addChild(nodeOf(node));
  return document;
}

await MeshoptEncoder.ready;
export const io = new NodeIO()
  .registerExtensions(ALL_EXTENSIONS)
  .registerDependencies({ 'meshopt.encoder': MeshoptEncoder });

export const glbOf = (nodes) => io.writeBinary(documentOf(nodes));

/** With its buffer embedded. */
export async function gltfOf(nodes) {
  const { json, resources } = await io.writeJSON(documentOf(nodes));
  json.buffers[0].uri = `data:application/octet-stream;base64,${Buffer.from(Object.values(resources)[0]).toString('base64')}`;
  return json;
}

/** Serves these files and no others. */
export const only = (files) => (path) => {
  if (!Object.hasOwn(files, path)) throw new Error('there is no such file.');
  return Buffer.from(files[path]);
};

export const open = (path, contents, options = {}) =>
  loadMeshLevel(path, { read: only({ [path.split('#')[0]]: contents }), ...options });

export const GUARDS = `
level:
  file: house.glb
  spawn: { Player: player, Guard: { kind: guard, route: $route }, Door: door }
player: player
attributes: { state: { values: [closed, open] } }
actions:
  open: { target: door, reach: touch, effects: { target.state: open } }
kinds:
  door: { attributes: { state: closed }, blocks: state == 'closed', openWith: open }
  player: { brain: idle }
  guard:
    speed: 4
    can: [open]
    abilities: [ladder, drop]
    sight: { range: 3 }
    brain: { patrol: { route: route } }
`;
