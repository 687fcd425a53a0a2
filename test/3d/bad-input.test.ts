import { expect, test } from 'vitest';
import { meshLevel } from '../../src/3d/index.ts';
import { InputError } from '../../src/core/index.ts';
import { box, glbOf, gltfOf, HOUSE, objOf, open, SMALL } from './support.ts';

const SOLID = HOUSE.filter(({ positions }) => positions);
const changed = (change) =>
  objOf(
    SOLID.map(({ positions, ...node }) => ({ ...node, positions: positions.map((_, at) => change(positions, at)) })),
  );
const edited = async (edit) => {
  const json = await gltfOf(SMALL);
  edit(json);
  return JSON.stringify(json);
};
const draco = (json) => {
  json.extensionsRequired = ['KHR_draco_mesh_compression'];
  json.meshes[0].primitives[0].extensions = {
    KHR_draco_mesh_compression: { bufferView: 0, attributes: { POSITION: 0 } },
  };
  for (const accessor of json.accessors) delete accessor.bufferView;
};

test.each([
  [
    'walls alone',
    'a.obj',
    () => 'v 0 0 0\nv 9 0 0\nv 9 9 0\nv 9 0 9\nf 1 2 3\nf 2 3 4',
    /no floor: .* steeper than 45°.*--up z/,
  ],
  [
    'no headroom',
    'a.obj',
    () => objOf([box([0, 0, 0], [20, 3, 0.5]), box([0, 0, 0], [0.5, 3, 20])]),
    /no floor .* too narrow.*--agent/,
  ],
  ['markers alone', 'a.glb', () => glbOf([{ name: 'Start', at: [0, 0, 0] }]), /no triangles, so it has no floor/],
  ['centimetres', 'a.obj', () => changed((all, at) => all[at] * 100), /2000 × 1200 m.*wrong scale.*--tile/],
  ['hundredths', 'a.obj', () => changed((all, at) => all[at] / 100), /only 0.2 × 0.12 m.*wrong scale.*--tile/],
  [
    'z up',
    'a.obj',
    () => changed((all, at) => [all[at], -all[at + 1], all[at - 1]][at % 3]),
    /z as its up axis.*--up z/,
  ],
  ['Draco', 'a.gltf', () => edited(draco), /Draco compression.*Export it with no compression/],
  [
    'another compression',
    'a.gltf',
    () => edited((json) => (json.extensionsRequired = ['ACME_zip'])),
    /ACME_zip.*meshopt/,
  ],
  [
    'too many triangles',
    'a.gltf',
    () => edited((json) => json.accessors.forEach((one) => (one.count = 9e6))),
    /more than 2000000 triangles.*#Collision/,
  ],
  [
    'a loop of nodes',
    'a.gltf',
    () => edited((json) => json.nodes.forEach((one) => (one.children = [0]))),
    /its own ancestor/,
  ],
  ['glTF 1', 'a.gltf', () => '{"asset":{"version":"1.0"}}', /version 1.0. Export it as glTF 2.0/],
  [
    'a link to nothing',
    'a.glb',
    () => glbOf([SMALL[0], { ...SMALL[1], extras: { to: 'Ennd' } }]),
    /leads to "Ennd".*Did you mean "End"/,
  ],
  ['half a file', 'a.glb', async () => (await glbOf(SMALL)).subarray(0, 500), /cut short: it has 500 of/],
  ['half a line', 'a.obj', () => 'v 0 0 0\nv 1 2', /a.obj:2:1 {2}a vertex is three numbers/],
  ['a missing vertex', 'a.obj', () => 'v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 7', /a.obj:4:1 .*vertex 7/],
  ['UTF-16', 'a.obj', () => Buffer.from(`\uFEFF${objOf(SOLID)}`, 'utf16le'), /Save the file as UTF-8/],
  ['an empty file', 'a.glb', () => '', /is empty/],
  ['a pointer', 'a.glb', () => 'version https://git-lfs.github.com/spec/v1\noid sha256:0', /git lfs pull/],
  ['a web page', 'a.glb', () => '<!doctype html><html></html>', /web page.*path/],
])('%s gets its cause and its mend', async (_, name, write, message) => {
  const error = await open(name, await write()).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
});

test('an agent in metres on a level in centimetres is refused', () => {
  expect(() => meshLevel(SOLID, { tile: 100, agent: { height: 1.8 } })).toThrow(
    /height must be .* 10 to 5000 with a tile of 100/,
  );
});

const walls = (wide, deep, high) => [
  ...[0, deep - 0.3].map((z) => box([0, 0, z], [wide, high, z + 0.3])),
  ...[0, wide - 0.3].map((x) => box([x, 0, 0], [x + 0.3, high, deep])),
];
const storeys = (count) => [
  ...walls(12, 10, 3 * count),
  ...Array.from({ length: count }, (_, at) => [
    box([0, 3 * at - 0.3, at && 3], [12, 3 * at, 10]),
    ...Array.from({ length: 15 }, (_, step) =>
      box([2 + 0.3 * step, 3 * at, 0.5], [2.3 + 0.3 * step, 3 * at + 0.2 * (step + 1), 2.5]),
    ),
  ]).flat(),
];
const SHAPES = {
  'a small room': [box([0, -0.3, 0], [5, 0, 5]), ...walls(5, 5, 3)],
  'a roofed hall': [box([0, -0.3, 0], [20, 0, 12]), box([0, 3, 0], [20, 3.3, 12]), ...walls(20, 12, 3)],
  'a narrow alley': [box([0, -0.3, 0], [40, 0, 6]), ...walls(40, 6, 8)],
  'a house': storeys(2),
  'a block of flats': storeys(8),
  skyscrapers: [box([0, -1, 0], [50, 0, 50]), ...[5, 30].map((at) => box([at, 0, at], [at + 15, 70, at + 15]))],
};
/** All that is said of a level, be it refused or not. */
function said(nodes, change, options = {}) {
  const moved = nodes.map((node) => ({ ...node, positions: node.positions.map((_, at, all) => change(all, at)) }));
  try {
    return meshLevel(moved, { voxel: 0.5, drop: 0, jump: 0, ...options }).notes.join();
  } catch (error) {
    return error.message;
  }
}
const zUp = (all, at) => [all[at], -all[at + 1], all[at - 1]][at % 3];

test.each(Object.keys(SHAPES))('%s is told of a wrong up axis, and of no right one', (name) => {
  expect(said(SHAPES[name], (all, at) => all[at])).toBe('');
  expect(said(SHAPES[name], zUp, { up: 'z' })).toBe('');
  expect(said(SHAPES[name], zUp)).toMatch(/z as its up axis.*--up z/);
});

test.each([
  [0.4, /ceilings are about 1.\d+ m high.*--tile/],
  [3.28, /stairs rise 0.656 m a step.*--tile/],
  [8, /ceilings are about 2\d.*--tile/],
  [25, /^<scene>.* ceilings .*--tile.*If it is right, give 1/],
])('a house at %f times its size is told of its scale', (scale, message) => {
  expect(said(storeys(3), (all, at) => all[at] * scale, { voxel: scale / 4 })).toMatch(message);
  expect(said(storeys(3), (all, at) => all[at] * scale, { voxel: scale / 4, tile: scale })).toBe('');
});
