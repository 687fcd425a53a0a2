// What decides where a body can go: its height, the fields of a link, and doors.
import { describe, expect, test } from 'vitest';
import { bakeNavMeshes, createMeshQuery, loadMeshScenario, meshLevel } from '../../src/3d/index.ts';
import { createCast, loadScenario } from '../../src/index.ts';
import { simulateTick } from '../../src/sim/index.ts';
import { apart, box, HOUSE, only, point } from './support.ts';

const load = (yaml, scene, mesh?) => loadMeshScenario('a.yaml', scene, { read: only({ 'a.yaml': yaml }) }, mesh);
const GOING = 'attributes: { post: { type: place } }\nkinds:\n  walker: { speed: 4, brain: { goTo: post } }';

function play(cast, seconds, each = () => {}) {
  for (let tick = 0; tick < seconds * 30; tick++) {
    simulateTick(cast);
    each();
  }
}

describe('a wall with a crawlway, a doorway and a gate', () => {
  const lintel = (from, to, foot, top = 5) => box([9, foot, from], [11, top, to]);
  const scene = [
    box([0, -1, 0], [20, 0, 24]),
    ...[lintel(0, 1, 0), lintel(4, 8, 0), lintel(11, 20, 0)],
    ...[lintel(1, 4, 0.6, 0.7), box([9.9, 0.7, 1], [10.1, 5, 4]), lintel(8, 11, 2.1), lintel(20, 24, 4)],
  ];
  const yaml = `${GOING}
  rat: { is: walker, size: 0.3, height: 0.4 }
  ogre: { is: walker, size: 1.2, height: 3 }`;
  const [from, post] = [3, 17].map((x) => ({ x, y: 0, z: 2.5 }));

  test.each([
    ['rat', 1, 4],
    ['walker', 8, 11],
    ['ogre', 20, 24],
  ])('a %s takes the nearest that it fits under, with its feet on the floor', async (kind, least, most) => {
    const cast = createCast({ scenario: await load(yaml, scene) });
    const id = cast.add(kind, { ...from, attributes: { post } });
    play(cast, 14, () => {
      const { x, y, z } = cast.entity(id);
      expect(y).toBe(0);
      if (x > 9 && x < 11) expect(z > least && z < most).toBe(true);
    });
    expect(apart(cast.entity(id), post)).toBeLessThan(0.1);
  });

  test('rats see each other along the crawlway', async () => {
    const cast = createCast({ scenario: await load(yaml.replace('speed: 4', 'sight: { range: 5 }'), scene) });
    cast.add('rat', { x: 9.3, y: 0, z: 2.5 });
    cast.add('rat', { x: 10.7, y: 0, z: 2.5 });
    const [one, other] = cast.entities();
    expect(cast.runtime.world.space.lineOfSight(...[one, other].map(({ x, z }) => ({ x, y: z, z: 0 })))).toBe(true);
  });

  test('a bake keeps each height', async () => {
    const scenario = await load(yaml, scene);
    createCast({ scenario });
    const level = meshLevel(scene, { bake: bakeNavMeshes(scenario.level) });
    expect(level.mesh.navMeshes.map(({ height }) => height)).toEqual([undefined, 0.4, 3]);
    expect(createMeshQuery(level, { radius: 0.15, height: 0.4 }).findPath(from, post).length).toBeCloseTo(14);
  });

  test('a height that has no effect is noted', async () => {
    const cast = createCast({ scenario: await load(`${GOING}\n  child: { is: walker, height: 1 }`, scene) });
    expect(cast.notes.join()).toMatch(/"child" has the size of "walker".*size of its own/);
  });
});

describe('two links over a gap', () => {
  const link = (z, extras) => ({ name: 'Vault', at: [7, 0, z], extras: { to: [13, 0, z], ...extras } });
  const [from, post] = [2, 18].map((x) => ({ x, y: 0, z: 2 }));

  test.each([
    [{}, 2],
    [{ cost: 100 }, 9],
    [{ width: 0.5 }, 9],
    [{ width: '0.8' }, 2],
  ])('with %o on the nearer, a query and a character take the one at %i', async (extras, z) => {
    const scene = [box([0, -1, 0], [8, 0, 12]), box([12, -1, 0], [20, 0, 12]), link(2, extras), link(9, {})];
    const { points, legs } = createMeshQuery(meshLevel(scene)).findPath(from, post, { abilities: ['vault'] });
    expect(points[legs.findIndex(({ type }) => type === 'vault')].z).toBeCloseTo(z);
    const cast = createCast({ scenario: await load(GOING.replace('speed', 'abilities: vault, speed'), scene) });
    const id = cast.add('walker', { ...from, attributes: { post } });
    play(cast, 12, () => Math.abs(cast.entity(id).x - 10) < 1 && expect(cast.entity(id).z).toBeCloseTo(z, 0));
    expect(apart(cast.entity(id), post)).toBeLessThan(0.1);
  });

  test("a link of the game's own one-way type is one-way, and a bad field is refused", () => {
    const scene = (extras) => [box([0, -1, 0], [20, 0, 12]), { ...link(2, extras), name: 'Slide' }];
    const edgeTypes = { slide: { oneWay: true } };
    expect(meshLevel(scene({}), { edgeTypes }).mesh.links).toMatchObject([{ type: 'slide', oneWay: true }]);
    expect(() => meshLevel(scene({ cost: 'dear' }), { edgeTypes })).toThrow(/cost .* must be a number/);
  });
});

test('a query passes a door only with the ability and, if it is locked, the key', () => {
  const level = meshLevel(HOUSE);
  const door = level.objects.find(({ name }) => name === 'Door');
  const find = (state, to, options) =>
    createMeshQuery(level, { doors: [{ id: 'gate', box: door, state }] }).findPath(point([-8, 0, -14]), to, options);
  const [above, below] = [3, 0].map((y) => point([8, y, -14]));
  expect(find('closed', above).status).toBe('none');
  expect(find('locked', below).legs).toEqual([{ type: 'walk', edge: -1 }]);
  expect(find('closed', above, { abilities: ['door'] }).legs.map(({ door }) => door)).toContain('gate');
  expect(find('locked', above, { abilities: ['door'] }).status).toBe('none');
  expect(find('locked', above, { abilities: ['door'], keys: ['gate'] }).status).toBe('found');
  expect(find('open', above).status).toBe('found');
});

test('three numbers in a scenario name a storey, in the units of the file', async () => {
  const scene = HOUSE.slice(0, 11).map((node) => ({ ...node, positions: node.positions.map((part) => part * 100) }));
  const yaml = `tile: 100\nthings: { bob: { kind: walker, at: [800, 300, -1400], post: [800, 0, -1400] } }\n${GOING}`;
  const cast = createCast({ scenario: await load(yaml, scene) });
  expect(apart(cast.entity('bob'), point([800, 300, -1400]))).toBeLessThan(1);
  play(cast, 12);
  expect(apart(cast.entity('bob'), point([800, 0, -1400]))).toBeLessThan(10);
  const read = only({ 'a.yaml': `level: a.txt\n${yaml}`, 'a.txt': '....\n....\n' });
  await expect(loadScenario('a.yaml', { read })).rejects.toThrow(/three numbers are a point of a 3D level/);
});

describe('nobody hangs in the air or stays under the floor', () => {
  const scene = HOUSE.slice(0, 11);
  const post = point([8, 3, -14]);

  test.each([1, 30, -2])('when added at a height of %i', async (y) => {
    const cast = createCast({ scenario: await load(GOING, scene) });
    expect(cast.entity(cast.add('walker', { x: -6, y, z: -12 })).y).toBe(0);
  });

  test.each([[[-6, -2, -12]], [[-1.2, 0, -19]]])('when the game puts it at %j', async (at) => {
    const cast = createCast({ scenario: await load(GOING, scene) });
    const id = cast.add('walker', { ...point([-6, 0, -12]), attributes: { post } });
    cast.observe(id, point(at));
    play(cast, 10);
    expect(apart(cast.entity(id), post)).toBeLessThan(0.1);
  });

  test('when it loses its goal in the middle of a jump, nor does a save made there', async () => {
    const gap = [box([0, -1, 0], [8, 0, 6]), box([9.5, -1, 0], [18, 0, 6])];
    const scenario = await load(GOING.replace('speed', 'abilities: jump, speed'), gap);
    const [cast, loaded] = [0, 1].map(() => createCast({ scenario }));
    const id = cast.add('walker', { x: 2, y: 0, z: 3, attributes: { post: { x: 15, y: 0, z: 3 } } });
    while (cast.entity(id).y < 0.3 && cast.tick < 200) simulateTick(cast);
    cast.observe(id, { attributes: { post: null } });
    loaded.load(JSON.parse(JSON.stringify(cast.save())));
    for (const one of [cast, loaded]) play(one, 2);
    expect(cast.entity(id).x).toBeGreaterThan(9.5);
    expect([cast.entity(id).y, loaded.hash()]).toEqual([0, cast.hash()]);
  });
});

test("why names what is in the way in the game's axes", async () => {
  const yaml = `${GOING}\n  crate: { blocks: true }`;
  const cast = createCast({ scenario: await load(yaml, HOUSE.slice(0, 13)) });
  cast.add('crate', { x: 5, y: 3, z: -14, w: 0.4, h: 2 });
  const id = cast.add('walker', { x: -6, y: 0, z: -12, attributes: { post: point([8, 3, -14]) } });
  play(cast, 1);
  expect(cast.why(id)).toMatch(/cannot get to 8,3,-14: something is in the way at [456],3,-1[345]/);
});

test("a character's sight is drawn on its own storey", async () => {
  const yaml = 'kinds:\n  thief: {}\n  guard: { brain: { chase: thief } }';
  const cast = createCast({ scenario: await load(yaml, HOUSE.slice(0, 11)) });
  cast.add('guard', { x: 8, y: 3, z: -14 });
  const { points } = cast.shapes().find(({ role }) => role === 'sight');
  expect(new Set(points.map(({ z }) => z))).toEqual(new Set([3]));
});
