import { readFileSync } from 'node:fs';
import { EXTMeshGPUInstancing, EXTMeshoptCompression, KHRMeshQuantization } from '@gltf-transform/extensions';
import { Matrix4, Quaternion, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { toGame } from '../../src/level/mesh-axes.ts';
import { createMeshQuery, loadMeshLevel, meshLevel } from '../../src/3d/index.ts';
import { corpusPath, corpusTest } from '../support/corpus.ts';
import { box, documentOf, glbOf, gltfOf, HOUSE, io, objOf, only, open, point } from './support.ts';

const FLOOR = box([0, -1, 0], [8, 0, 8], 'Floor');
const round = (numbers) => numbers.map((one) => Math.round(one * 500) / 500 + 0);
const placeOf = ({ mesh }, at) => round(toGame(mesh, at));

/** Each triangle's corners in the game's axes, in no order. */
function trianglesOf(level) {
  const { vertices, indices } = level.mesh.triangles;
  const corners = [...indices].map((at) => placeOf(level, point([...vertices.subarray(3 * at, 3 * at + 3)])).join());
  return corners
    .flatMap((_, at) =>
      at % 3
        ? []
        : corners
            .slice(at, at + 3)
            .sort()
            .join(' '),
    )
    .sort();
}

describe('every format gives the level that was saved', () => {
  const wanted = meshLevel(HOUSE);
  const packed = () => {
    const document = documentOf(HOUSE.filter(({ line }) => !line));
    document.createExtension(EXTMeshoptCompression).setRequired(true);
    return io.writeBinary(document);
  };
  test.each([
    ['a.obj', () => objOf(HOUSE)],
    ['a.GLB', () => glbOf(HOUSE)],
    ['a.gltf', async () => JSON.stringify(await gltfOf(HOUSE))],
    ['binary.gltf', () => glbOf(HOUSE)],
    ['meshopt.glb', packed],
  ])('%s', async (name, write) => {
    const level = await open(name, await write());
    expect(trianglesOf(level)).toEqual(trianglesOf(wanted));
    const things = level.objects.filter(({ layer, shape }) => layer === '' && shape !== 'polyline');
    expect(things.map((one) => [one.type, ...placeOf(level, one)])).toEqual([
      ['Door', 5, 3, -14],
      ['Ladder', -0.1, 0, -10],
      ['Player', 8, 0, -14],
      ['Guard', -8, 0, -10],
    ]);
  });
});

test("a .gltf file's buffer comes through read, and its textures are not asked for", async () => {
  const { json, resources } = await io.writeJSON(documentOf([FLOOR]));
  json.buffers[0].uri = '../my%20data/floor.bin';
  json.images = [{ uri: 'missing.png' }];
  const files = { 'game/maps/a.gltf': JSON.stringify(json), 'game/my data/floor.bin': Object.values(resources)[0] };
  expect(trianglesOf(await loadMeshLevel('game/maps/a.gltf', { read: only(files) }))).toHaveLength(12);
  json.buffers[0].uri = 'https://levels.invalid/floor.bin';
  await expect(open('a.gltf', JSON.stringify(json))).rejects.toThrow(
    'cannot read "https://levels.invalid/floor.bin": there is no such file.',
  );
});

test('nested transforms, instances and quantized vertices end where three.js puts them', async () => {
  const document = documentOf([FLOOR, { name: 'Parent', children: [box([0, 0, 0], [1, 1, 1], 'Crate')] }]);
  const [crate, parent] = ['Crate', 'Parent'].map((name) =>
    document
      .getRoot()
      .listNodes()
      .find((one) => one.getName() === name),
  );
  const turn = new Quaternion().setFromAxisAngle(new Vector3(1, 2, 3).normalize(), 0.7);
  parent.setTranslation([3, 4, 2]).setRotation(turn.toArray()).setScale([-1, 2, 1]);
  crate.setTranslation([0.5, 0, 0]);
  const corners = crate.getMesh().listPrimitives()[0].getAttribute('POSITION');
  corners.setArray(Uint8Array.from(corners.getArray(), (one) => 255 * one)).setNormalized(true);
  document.createExtension(KHRMeshQuantization).setRequired(true);
  const shifts = document
    .createAccessor()
    .setType('VEC3')
    .setArray(new Float32Array([0, 0, 0, 0, 0, 2]));
  const instancing = document.createExtension(EXTMeshGPUInstancing).setRequired(true);
  crate.setExtension(
    'EXT_mesh_gpu_instancing',
    instancing.createInstancedMesh().setAttribute('TRANSLATION', shifts.setBuffer(corners.getBuffer())),
  );

  const world = new Matrix4().fromArray(crate.getWorldMatrix());
  const placed = [0, 2].map((z) => {
    const { positions, indices } = box([0, 0, z], [1, 1, z + 1]);
    const moved = positions.flatMap((_, at) =>
      at % 3 ? [] : new Vector3().fromArray(positions, at).applyMatrix4(world).toArray(),
    );
    return { positions: moved, indices };
  });
  expect(trianglesOf(await open('a.glb', await io.writeBinary(document)))).toEqual(
    trianglesOf(meshLevel([FLOOR, ...placed])),
  );
});

test('FILE#Node takes that node alone, with the markers beside it, or else its own', async () => {
  const start = { name: 'Start', at: [1, 0, 1] };
  const cellar = { name: 'Cellar', children: [box([0, -9, 0], [6, -8, 6]), { name: 'Rat', at: [2, -8, 2] }] };
  const file = await glbOf([FLOOR, cellar, start]);
  const markers = ({ objects }) => objects.filter(({ shape }) => shape === 'point').map(({ name }) => name);
  const [floor, below] = [await open('a.glb#Floor', file), await open('a.glb#Cellar', file)];
  expect(trianglesOf(floor)).toEqual(trianglesOf(meshLevel(FLOOR)));
  expect(markers(floor)).toContain('Start');
  expect(markers(below)).toEqual(['Rat']);
  await expect(open('a.glb#Celar', file)).rejects.toThrow('no node "Celar". Did you mean "Cellar"?');
});

test('an OBJ file is read as people save it', async () => {
  const clean = 'v 0 0 0\nv 0 0 8\nv 8.5 0 8\nv 8.5 0 0\nf 1 2 3\nf 1 3 4\n';
  const wanted = trianglesOf(await open('a.obj', clean));
  for (const text of [
    `\uFEFF${clean.replaceAll('\n', '\r\n')}`,
    clean.replaceAll('\n', '\r').trim(),
    clean.replaceAll(' ', '\t ').replaceAll('.', ','),
    Buffer.from(`# Größe\nmtllib none.mtl\n${clean}`, 'latin1'),
    'g\nv 0 0 0 1 1 1\nv 0 0 8e0 # far\nv 8.5 0 8\nv +8.5 -0 .0\nvt 0 0\nvn 0 1 0\ns off\nusemtl a\nf -4/1/1 -3//1 \\\n -2/1 -1\n',
    'v 0 0 0\nv 0 0 8\nv 8.5 0 8\nv 8.5 0 0\nv 9999 9999 9999\nf 3 2 1\nf 4 3 1\n',
    'f 1 2 3\nf 1 3 4\nv 0 0 0\nv 0 0 8\nv 8.5 0 8\nv 8.5 0 0\n',
  ])
    expect(trianglesOf(await open('a.obj', text))).toEqual(wanted);
});

test('a concave face keeps its notch', async () => {
  const corners = ['8 0 4', '4 0 4', '4 0 8', '0 0 8', '0 0 0', '8 0 0'];
  const query = createMeshQuery(await open('a.obj', `${corners.map((one) => `v ${one}\n`).join('')}f 1 2 3 4 5 6`));
  const heightAt = (x, z) => query.raycast({ x, y: 1, z }, { x, y: -1, z });
  expect([heightAt(5, 5), heightAt(2, 6), heightAt(6, 2)]).toEqual([null, 1, 1]);
});

test('names and extras give routes, links and things that are not solid', async () => {
  const stops = [10, 2, 1].map((x) => ({ name: `Stop${x}`, at: [x / 2, 0, 1] }));
  const level = await open(
    'a.glb',
    await glbOf([
      FLOOR,
      box([20, 4, 0], [28, 5, 8], 'Island'),
      box([3, 0, 0], [4, 3, 8], 'Curtain', { solid: false }),
      { name: 'Route.001', children: stops },
      { name: 'Pad', at: [7, 0, 4], extras: { type: 'teleport', to: { name: 'Exit', type: 'Object' }, one_way: 1 } },
      { name: 'Exit', at: [22, 5, 4] },
      { name: 'Jump', at: [1, 0, 1], extras: { to: [50, 0, 50] } },
    ]),
  );
  const route = level.objects.find(({ type }) => type === 'Route');
  expect(route.points.map((stop) => placeOf(level, stop)[0])).toEqual([0.5, 1, 5]);
  const [query, near, far] = [createMeshQuery(level), point([1, 0, 4]), point([26, 5, 4])];
  expect(query.findPath(near, far).status).toBe('none');
  expect(query.findPath(near, far, { abilities: ['teleport'] }).status).toBe('found');
  expect(query.findPath(far, near, { abilities: ['teleport'] }).status).toBe('none');
  expect(level.notes).toEqual([expect.stringContaining('the jump "Jump" is left out: there is no floor')]);
});

corpusTest('on the corpus, sight is as three.js has it and routes are as short as the answers', async () => {
  const { levels, navmeshes } = JSON.parse(readFileSync(corpusPath('spaces/answers.json'), 'utf8'));
  for (const { file, node, unitsPerMetre: tile, agent, triangles, paths, sight = [] } of [...levels, ...navmeshes]) {
    const path = corpusPath('spaces', file) + (node ? `#${node}` : '');
    const level = await loadMeshLevel(path, { read: readFileSync, tile, agent, navmesh: !agent });
    expect(level.mesh.triangles.indices.length / 3).toBe(triangles);
    const query = createMeshQuery(level);
    for (const { from, to, clear, hit } of sight)
      expect(query.raycast(point(from), point(to)), file).toEqual(clear ? null : expect.closeTo(hit, 2));
    for (const { from, to, shortest } of paths) {
      const { status, length } = query.findPath(point(from), point(to));
      expect(status, file).toBe('found');
      expect(Math.abs(length / shortest - 1), file).toBeLessThan(agent ? 0.03 : 0.015);
    }
  }
});
