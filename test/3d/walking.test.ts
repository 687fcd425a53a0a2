import { describe, expect, test } from 'vitest';
import { meshLevel, threeD } from '../../src/3d/index.ts';
import { createCast, loadScenario } from '../../src/index.ts';
import { simulateTick } from '../../src/sim/index.ts';
import { apart, box, HOUSE, point } from './support.ts';

const BLOCKS = { door: { blocks: true, size: 2 }, crate: { blocks: true, size: 2 } };
const walker = (more = {}) => ({ speed: 4, solid: true, brain: { steps: [{ goTo: 'goal' }, 'idle'] }, ...more });

async function castOn(nodes, kinds, options = {}) {
  const definition = { attributes: { goal: { type: 'place' } }, kinds: { ...BLOCKS, ...kinds } };
  return createCast({
    scenario: await loadScenario(definition, { level: meshLevel(nodes, options), plugins: [threeD] }),
  });
}

function send(cast, kind, from, to) {
  return cast.add(kind, { ...point(from), attributes: { goal: point(to) } });
}

/** Where each was on every tick. */
function play(cast, ids, ticks) {
  const tracks = ids.map(() => []);
  for (let tick = 0; tick < ticks; tick++) {
    simulateTick(cast);
    ids.forEach((id, index) => tracks[index].push(cast.entity(id)));
  }
  return tracks;
}

const BUILDING = HOUSE.filter(({ name }) => /Yard|Deck|Step|Wall/.test(name));

describe('on two storeys', () => {
  test('feet stay on the treads all the way up the stairs', async () => {
    const cast = await castOn(BUILDING, { man: walker() });
    const [track] = play(cast, [send(cast, 'man', [8, 0, -14], [8, 3, -14])], 300);
    expect(apart(track.at(-1), point([8, 3, -14]))).toBeLessThan(0.1);
    for (const { x, y, z } of track) {
      const isOnStairs = z < -18 && x > -4.5 && x < 0;
      expect(y).toBeCloseTo(isOnStairs ? 0.3 * Math.ceil((x + 4.5) * 2) : y > 1.5 && x >= 0 ? 3 : 0, 6);
    }
  });

  test('the deck stops sight and sound, and a shut thing stops them on its own storey only', async () => {
    const cast = await castOn(BUILDING, { man: walker() });
    const { space } = cast.runtime.world;
    const ask = (from, to) => {
      const ends = [from, to].map((end) => space.fromGame(point(end)));
      return [space.lineOfSight(...ends), Math.round(space.soundDistance(...ends, 15))];
    };
    expect(ask([8, 0, -14], [8, 3, -13])).toEqual([false, Infinity]);
    expect(ask([3, 3, -14], [7, 3, -14])).toEqual([true, 4]);
    expect(ask([3, 3, -11], [7, 3, -11])).toEqual([false, 7]);
    cast.add('door', point([5, 3, -14]));
    expect(ask([3, 3, -14], [7, 3, -14])).toEqual([false, Infinity]);
    expect(ask([3, 0, -14], [7, 0, -14])).toEqual([true, 4]);
  });

  test('a crowd passes both ways on the stairs, and a save taken there goes on alike', async () => {
    const cast = await castOn(BUILDING, { man: walker() });
    const trips = [0, 1, 2, 3].flatMap((at) => [
      [
        [-8, 0, -17 + 2 * at],
        [2, 3, -17 + 2 * at],
      ],
      [
        [3.5, 3, -17 + 2 * at],
        [-6, 0, -16 + 2 * at],
      ],
    ]);
    const ids = trips.map(([from, to]) => send(cast, 'man', from, to));
    play(cast, ids, 60);
    const loaded = createCast({ scenario: cast.scenario });
    loaded.load(JSON.parse(JSON.stringify(cast.save())));
    const tracks = play(cast, ids, 500);
    tracks.forEach((track, index) => expect(apart(track.at(-1), point(trips[index][1]))).toBeLessThan(0.2));
    play(loaded, [], 500);
    expect(loaded.hash()).toBe(cast.hash());
  });
});

// A wall along x = 10, with a gap of 1.5 m at z = 3 and one of 4 m at z = 16.
const HALL = [
  box([0, -1, 0], [20, 0, 20]),
  ...[
    [0, 2.25],
    [3.75, 14],
    [18, 20],
  ].map(([from, to]) => box([9.5, 0, from], [10.5, 3, to])),
];
const sheet = ([x0, z0, x1, z1]) => ({
  positions: [x0, 0, z0, x0, 0, z1, x1, 0, z1, x1, 0, z0],
  indices: [0, 1, 2, 0, 2, 3],
});
const HALL_MESH = [
  [0.4, 0.4, 9.1, 19.6],
  [10.9, 0.4, 19.6, 19.6],
  [9.1, 2.65, 10.9, 3.35],
  [9.1, 14.4, 10.9, 17.6],
].map(sheet);
const gapOf = (track) => Math.round(track.find(({ x }) => x > 10)?.z);

describe.each([
  ['generated', HALL, {}],
  ['ready-made', HALL_MESH, { navmesh: true }],
])('on a %s navmesh', (_, nodes, options) => {
  test('a wide body takes the wide gap, and keeps its width from the walls', async () => {
    const cast = await castOn(nodes, { man: walker(), ogre: walker({ size: 2 }) }, options);
    const [man, ogre] = play(
      cast,
      [send(cast, 'man', [6, 0, 3], [18, 0, 3]), send(cast, 'ogre', [3, 0, 5], [15, 0, 6])],
      300,
    );
    expect([gapOf(man), gapOf(ogre)]).toEqual([3, 15]);
    expect(apart(ogre.at(-1), point([15, 0, 6]))).toBeLessThan(0.1);
    for (const { x, z } of ogre)
      expect(Math.hypot(Math.max(0, Math.abs(x - 10) - 0.5), Math.max(0, z - 14))).toBeGreaterThan(0.9);
  });

  test('a crate that is put in its way turns it to the other gap, and one put on it is stepped out of', async () => {
    const cast = await castOn(nodes, { man: walker() }, options);
    const id = send(cast, 'man', [2, 0, 3], [18, 0, 3]);
    const [[, here]] = play(cast, [id], 2);
    for (const place of [point([10, 0, 3]), { x: here.x + 0.5, y: 0, z: 3.5 }]) cast.add('crate', place);
    const [track] = play(cast, [id], 400);
    expect(gapOf(track)).toBeGreaterThan(13);
    expect(apart(track.at(-1), point([18, 0, 3]))).toBeLessThan(0.1);
  });
});
