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
