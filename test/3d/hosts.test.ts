import { readFileSync } from 'node:fs';
import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { SceneLoader } from '@babylonjs/core/Loading/sceneLoader.js';
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { CreateGround } from '@babylonjs/core/Meshes/Builders/groundBuilder.js';
import { CreateLines } from '@babylonjs/core/Meshes/Builders/linesBuilder.js';
import '@babylonjs/core/Meshes/instancedMesh.js';
import '@babylonjs/core/Meshes/thinInstanceMesh.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import { Scene } from '@babylonjs/core/scene.js';
import '@babylonjs/loaders/glTF/2.0/glTFLoader.js';
import '@babylonjs/loaders/glTF/2.0/Extensions/ExtrasAsMetadata.js';
import loaders from '@babylonjs/loaders/package.json';
import * as THREE from 'three';
import { GLTFLoader } from 'three/examples/jsm/loaders/GLTFLoader.js';
import { describe, expect, test } from 'vitest';
import { level as squadLevel } from '../../examples/three-squad/level.ts';
import { createMeshQuery, loadMeshScenario, meshLevel } from '../../src/3d/index.ts';
import * as babylon from '../../src/adapters/babylon.ts';
import * as three from '../../src/adapters/three.ts';
import { createCast } from '../../src/index.ts';
import { projectRoot } from '../support/corpus.ts';
import { apart, glbOf, GUARDS, HOUSE, only, point } from './support.ts';

Logger.LogLevels = Logger.ErrorLogLevel;

const castOn = async (nodes) =>
  createCast({ scenario: await loadMeshScenario('a.yaml', nodes, { read: only({ 'a.yaml': GUARDS }) }) });

/** The guard's node must be where the cast has him, look where he goes, and get to the far end of his route. */
function expectRound(cast, frame, look, goal) {
  let [nearest, steps, forwards] = [Infinity, 0, 0];
  for (let tick = 0, before = look(); tick < 300; tick++) {
    frame();
    const now = look();
    expect(apart(now.at, cast.entity('guard-1'))).toBeLessThan(1e-4);
    const [x, z] = [now.at.x - before.at.x, now.at.z - before.at.z];
    if (Math.hypot(x, z) > 0.1) steps++;
    if (Math.hypot(x, z) > 0.1 && x * now.facing.x + z * now.facing.z > 0.9 * Math.hypot(x, z)) forwards++;
    [nearest, before] = [Math.min(nearest, apart(now.at, goal)), now];
  }
  expect(nearest).toBeLessThan(0.6);
  expect(forwards / steps).toBeGreaterThan(0.9);
  expect(cast.entity('door-1').attributes.state).toBe('open');
}

describe('three.js', () => {
  const load = async () => (await new GLTFLoader().parseAsync((await glbOf(HOUSE)).slice().buffer, '')).scene;

  test("a loaded file's own nodes are moved, under a parent that is turned and moved", async () => {
    const scene = new THREE.Scene().add((await load()).translateX(50).rotateY(Math.PI / 2));
    const cast = await castOn(three.nodesOf(scene));
    const [host, overlay] = [three.addCast(scene, cast), three.castOverlay(cast)];
    const guard = host.spriteOf('guard-1');
    expect(guard.name).toBe('Guard001');
    const look = () => ({
      at: guard.getWorldPosition(new THREE.Vector3()),
      facing: guard.getWorldDirection(new THREE.Vector3()),
    });
    expectRound(cast, () => host.advance(1 / 30), look, point([36, 3, -8]));
    expect(host.spriteOf('door-1').position.length()).toBeLessThan(1e-6);
    scene.add(overlay).updateMatrixWorld();
    expect(new THREE.Box3().setFromObject(overlay).containsPoint(new THREE.Vector3(36, 3, -8))).toBe(true);
  });

  test('the game moves its own player, and removes things', async () => {
    const scene = await load();
    const cast = await castOn(three.nodesOf(scene));
    const player = new THREE.Object3D();
    const host = three.addCast(scene, cast, {
      spawn: ({ id }) => (id === 'player' ? player : undefined),
      isMovedByGame: (object) => object === player,
    });
    expect(apart(player.position, point([8, 0, -14]))).toBeLessThan(1e-4);
    player.position.set(2, 3, -12);
    host.spriteOf('guard-1').removeFromParent();
    host.advance(1 / 30);
    expect(apart(cast.entity('player'), player.position)).toBeLessThan(1e-4);
    expect(cast.kindOf('guard-1')).toBeUndefined();
  });

  test('only meshes stop a ray, from either side', () => {
    const crate = new THREE.BoxGeometry(4, 4, 1);
    const instances = new THREE.InstancedMesh(crate, undefined, 2);
    instances.setMatrixAt(0, new THREE.Matrix4().makeTranslation(9, 0, 0));
    instances.setMatrixAt(1, new THREE.Matrix4().makeTranslation(0, 0, 1));
    const batchOf = () => {
      const batch = new THREE.BatchedMesh(3, 99, 99, new THREE.MeshBasicMaterial());
      const shape = batch.addGeometry(crate);
      const [gone, kept] = [batch.addInstance(shape), batch.addInstance(shape)];
      return batch.deleteInstance(gone).setMatrixAt(kept, new THREE.Matrix4().makeTranslation(0, 0, 1));
    };
    const floor = new THREE.Mesh(new THREE.PlaneGeometry(20, 20).rotateX(-Math.PI / 2));
    const [a, b] = [point([0, 0.9, -5]), point([0, 0.9, 5])];
    for (const [object, wanted] of [
      [new THREE.Mesh(new THREE.PlaneGeometry(4, 4)), [5, 5]],
      [instances, [5.5, 3.5]],
      ...(THREE.BatchedMesh.prototype.addInstance ? [[batchOf(), [5.5, 3.5]]] : []),
      [new THREE.GridHelper(10, 10), [null, null]],
      [new THREE.PointLightHelper(new THREE.PointLight(), 3), [null, null]],
      [new THREE.Points(new THREE.BufferGeometry().setFromPoints([new THREE.Vector3(0.8, 1, 0)])), [null, null]],
      [new THREE.Sprite().translateY(0.9), [null, null]],
    ]) {
      const group = new THREE.Group().add(object, floor);
      const [geometry, query] = [three.geometryOf([group]), createMeshQuery(meshLevel(three.nodesOf(group)))];
      const [from, to] = [a, b].map(three.fromThree);
      expect([geometry.raycast(from, to), geometry.raycast(to, from)], object.type).toEqual(wanted);
      expect([query.raycast(a, b), query.raycast(b, a)], object.type).toEqual(
        wanted.map((one) => one && expect.closeTo(one)),
      );
    }
  });

  test("the example's squad fells the sentry from cover, and drops back down when it is called", async () => {
    const file = `${projectRoot}/examples/three-squad/squad.yaml`;
    const cast = createCast({
      scenario: await loadMeshScenario(file, three.nodesOf(squadLevel), { read: readFileSync }),
    });
    const ways = [];
    const host = three.addCast(squadLevel, cast, { onEvent: ({ type, way }) => type === 'cross' && ways.push(way) });
    const order = (percept) => {
      cast.observe('flag-1', percept);
      for (let second = 0; second < 15; second += 0.25) host.advance(0.25);
      return cast.entities().filter(({ kind }) => kind === 'soldier');
    };
    for (const { attributes } of order({ x: 5, y: 0, z: 1.5 })) expect(attributes.armed).toBe(true);
    for (const { y, attributes } of order({ attributes: { attack: true } }))
      expect([Math.round(y), attributes.crouched]).toEqual([3, true]);
    expect(cast.entity('sentry-1').attributes.down).toBe(true);
    for (const soldier of order({ x: 20, y: 0, z: 5, attributes: { attack: false } }))
      expect(apart(soldier, point([20, 0, 5]))).toBeLessThan(2);
    expect(ways.join()).toBe('ladder,ladder,ladder,drop,drop,drop');

    // At the upper floor's edges, and beside its crates, each stands on that floor and clear of the crates.
    for (const [flagX, flagZ] of [
      [9.05, 3],
      [12, 11.95],
      [17.9, 4.6],
      [17.9, 7.4],
    ])
      for (const { x, y, z } of order({ x: flagX, y: 3, z: flagZ })) {
        expect([x > 9, z < 12, y]).toEqual([true, true, expect.closeTo(3)]);
        expect(Math.abs(x - 17.9) > 0.6 || Math.abs(Math.abs(z - 6) - 3) > 1.7).toBe(true);
      }
  });
});

describe.each([true, false])('Babylon.js, right-handed: %s', (useRightHandedSystem) => {
  const newScene = () => {
    const engine = Object.assign(new NullEngine(), { getDeltaTime: () => 1000 / 30 });
    engine.getCaps().instancedArrays = true;
    const scene = Object.assign(new Scene(engine), { useRightHandedSystem });
    new FreeCamera('camera', new Vector3(0, 9, 0), scene);
    return scene;
  };

  const buildHouse = (scene) => {
    const vector = ([x, y, z]) => new Vector3(useRightHandedSystem ? x : -x, y, z);
    for (const { name, extras, at, line, positions } of HOUSE) {
      if (line) CreateLines(name, { points: line.map(vector) }, scene);
      if (at) Object.assign(new TransformNode(name, scene), { position: vector(at), metadata: extras });
      if (!positions) continue;
      const [low, high] = [positions.slice(0, 3), positions.slice(-3)];
      const [width, height, depth] = high.map((most, axis) => most - low[axis]);
      CreateBox(name, { width, height, depth }, scene).position = Vector3.Center(vector(low), vector(high));
    }
  };

  test("a loaded file's guard walks his round", async () => {
    const scene = newScene();
    const file = `data:;base64,${Buffer.from(await glbOf(HOUSE)).toString('base64')}`;
    // The loader serves only the Babylon.js of its own version.
    if (NullEngine.Version === loaders.version) await SceneLoader.AppendAsync('', file, scene, null, '.glb');
    else buildHouse(scene);
    const cast = await castOn(babylon.nodesOf(scene));
    const guard = babylon.addCast(scene, cast).spriteOf('guard-1');
    const look = () => ({
      at: guard.computeWorldMatrix(true).getTranslation(),
      facing: guard.getDirection(new Vector3(0, 0, 1)),
    });
    // In a left-handed scene the loader mirrors x.
    expectRound(cast, () => scene.render(), look, point([useRightHandedSystem ? 8 : -8, 3, -14]));
    const overlay = babylon.addOverlay(scene, cast);
    scene.render();
    scene.render();
    expect(overlay.getChildMeshes().map((lines) => lines.getTotalVertices() > 1)).toEqual([true]);
  });

  test('built meshes, instances and thin instances are floors and walls', () => {
    const scene = newScene();
    CreateGround('ground', { width: 30, height: 30 }, scene);
    CreateBox('upper', { width: 8, height: 0.2, depth: 8 }, scene).position.y = 5;
    CreateBox('crate', { size: 2 }, scene).createInstance('copy').position.x = 5;
    CreateBox('thin', { size: 2 }, scene).thinInstanceAdd(Matrix.Translation(-5, 0, 0));
    Object.assign(CreateBox('sky', { size: 9000 }, scene), { infiniteDistance: true });
    const query = createMeshQuery(meshLevel(babylon.nodesOf(scene)));
    expect([-5, 0, 5, 9].map((x) => query.raycast(point([x, 0.5, -4]), point([x, 0.5, 4])))).toEqual([3, 3, 3, null]);
    expect(query.findPath(point([-3, 5.1, -3]), point([3, 5.1, 3])).length).toBeCloseTo(Math.hypot(6, 6), 1);
  });
});
