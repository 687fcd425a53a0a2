// What characters do in a house of two storeys, in the game's own axes.
import { describe, expect, test } from 'vitest';
import { createCast, record } from '../../src/index.ts';
import { threeD } from '../../src/3d/index.ts';
import { openRecording, simulateTick } from '../../src/sim/index.ts';
import { floorUnder, house, inHouse, UPSTAIRS } from '../support/house.ts';
import { throughJson } from '../support/json.ts';
import { block } from '../support/upstairs.ts';

const GUARD = `
include: keys.rules.yaml
player: player
kinds:
  player: { solid: true, speed: 6 }
  crate: { solid: true }
  barricade: { blocks: true }
  guard:
    solid: true
    speed: 4
    can: [open, take, unlock]
    sight: { range: 30, forget: 30s }
    brain:
      priority:
        - { when: sees(player), do: { chase: player } }
        - { when: remembers(player), do: { search: player } }
        - { when: exists(post), do: { goTo: post } }
        - idle
attributes: { post: { type: place } }`;

const [DOWN, UP] = [0, UPSTAIRS].map((y) => ({ x: 6, y, z: 4 }));
const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);

async function start(yaml = GUARD, level = house()) {
  return createCast({ scenario: await inHouse(yaml, level) });
}

function play(cast, seconds, each = () => {}) {
  for (let tick = 0; tick < seconds * 30; tick++) {
    simulateTick(cast);
    each();
  }
}

describe('a floor between them', () => {
  test('hides the player, who is not touched either', async () => {
    const cast = await start();
    cast.add('player', UP);
    const guard = cast.add('guard', DOWN);
    play(cast, 2);
    expect(cast.inSight(guard)).toEqual([]);
    expect(cast.evaluate('touches(guard, player)')).toBe(false);
    expect(cast.evaluate('distance(guard, player)')).toBeCloseTo(UPSTAIRS);
  });

  test('keeps footsteps from a listener who hears them on its own floor', async () => {
    const yaml = `kinds: { listener: { hearing: 1, sight: { range: 0 }, brain: idle } }`;
    const hears = async (at) => {
      const cast = await start(yaml);
      const listener = cast.add('listener', DOWN);
      cast.noise(at, 6);
      simulateTick(cast);
      return cast.why(listener).includes('heard something');
    };
    expect([await hears({ ...DOWN, x: 10 }), await hears(UP)]).toEqual([true, false]);
  });

  test('lets a walker go straight under a crowd', async () => {
    const cast = await start();
    for (let x = 4; x < 9; x++) cast.add('crate', { ...UP, x });
    const guard = cast.add('guard', { ...DOWN, x: 2, attributes: { post: { ...DOWN, x: 11 } } });
    play(cast, 3, () => expect(cast.entity(guard).z).toBeCloseTo(4));
    expect(cast.entity(guard).x).toBeCloseTo(11, 1);
  });
});

describe.each([1, 8])('with %i units to a metre', (scale) => {
  const inUnits = ({ x, y, z }) => ({ x: x * scale, y: y * scale, z: z * scale });

  test('a guard takes the stairs to the spot over his head, on the floor all the way', async () => {
    const cast = await start(GUARD, house([], { scale }));
    const guard = cast.add('guard', { ...inUnits(DOWN), attributes: { post: inUnits(UP) } });
    play(cast, 12, () => {
      const { x, y, z } = cast.entity(guard);
      const at = { x: x / scale, y: y / scale, z: z / scale };
      expect(Math.abs(at.y - floorUnder(at))).toBeLessThan(0.26);
    });
    expect(apart(cast.entity(guard), inUnits(UP))).toBeLessThan(0.05 * scale);
  });

  test('a host that adds up the moves, or slides by them, has the game that the cast plays alone', async () => {
    const scenario = await inHouse(GUARD, house([], { scale }));
    const [alone, slid, added] = [0, 1, 2].map(() => createCast({ scenario }));
    for (const cast of [alone, slid, added])
      for (const z of [3, 4, 5]) cast.add('guard', { ...inUnits({ ...DOWN, z }), attributes: { post: inUnits(UP) } });
    for (let tick = 0; tick < 400; tick++) {
      simulateTick(alone);
      for (const { type, id, dx, dy, dz } of slid.step()) if (type === 'move') slid.slide(id, dx, dy, dz);
      for (const { type, id, dx, dy, dz } of added.step()) {
        const { x, y, z } = added.entity(id);
        if (type === 'move') added.observe(id, { x: x + dx, y: y + dy, z: z + dz });
      }
    }
    expect(slid.entities()).toEqual(alone.entities());
    for (const guard of added.entities()) expect(apart(guard, inUnits(UP))).toBeLessThan(2 * scale);
  });
});

test('a guard who sees the player on the balcony goes up, and searches there when he has gone', async () => {
  const cast = await start(GUARD, house([], { isWhole: false }));
  cast.add('player', { ...UP, x: 4.6 });
  const guard = cast.add('guard', { ...DOWN, x: 0.8 });
  play(cast, 0.2);
  expect(cast.beliefs(guard)).toMatchObject([{ id: 'player', y: UPSTAIRS, z: 4 }]);
  cast.observe('player', { x: 200 });
  let nearest = Infinity;
  play(cast, 15, () => (nearest = Math.min(nearest, apart(cast.entity(guard), { ...UP, x: 4.6 }))));
  expect(nearest).toBeLessThan(0.6);
});

test('a chaser catches a player who stands on the stairs, and rests', async () => {
  const cast = await start();
  cast.add('player', { x: 14.2, y: 2.25, z: 10.5 });
  const guard = cast.add('guard', { x: 3, y: 0, z: 10.5 });
  play(cast, 5);
  const before = cast.entity(guard);
  play(cast, 2);
  expect(cast.evaluate('touches(guard, player)')).toBe(true);
  expect(cast.entity(guard)).toEqual(before);
});

test('twenty pass each other on the stairs', async () => {
  const cast = await start();
  const posts = Array.from({ length: 20 }, (_, at) => ({
    x: 1 + (at >> 1) * 1.2,
    y: (at % 2) * UPSTAIRS,
    z: 2 + (at % 3) * 2,
  }));
  const ids = posts.map((post) => cast.add('guard', { ...post, y: UPSTAIRS - post.y, attributes: { post } }));
  play(cast, 45);
  expect(ids.filter((id, at) => apart(cast.entity(id), posts[at]) > 1)).toEqual([]);
});

test('a barricade shuts the doorway of its own storey, until it is taken away', async () => {
  const cast = await start();
  const barricade = cast.add('barricade', { x: 14.2, y: UPSTAIRS, z: 4, w: 0.5, h: 2 });
  const [below, above] = [DOWN, UP].map((post) => cast.add('guard', { ...post, x: 17, attributes: { post } }));
  play(cast, 5);
  expect(apart(cast.entity(below), DOWN)).toBeLessThan(0.1);
  expect(cast.entity(above).x).toBeGreaterThan(14.4);
  expect(cast.why(above)).toContain('cannot get to 6,4,4');
  cast.remove(barricade);
  play(cast, 5);
  expect(apart(cast.entity(above), UP)).toBeLessThan(0.1);
});

test('only one who can climb takes the ladder', async () => {
  const ladder = { name: 'Ladder', ...block([3.85, 0, 3.6], [4, UPSTAIRS, 4.4]) };
  const yaml = GUARD.replace('kinds:', 'kinds:\n  climber: { is: guard, abilities: [ladder] }');
  const cast = await start(yaml, house([ladder], { isWhole: false, hasStairs: false }));
  const [climber, guard] = ['climber', 'guard'].map((kind, at) =>
    cast.add(kind, { x: 1, y: 0, z: 2 + 4 * at, attributes: { post: UP } }),
  );
  play(cast, 6);
  expect(apart(cast.entity(climber), UP)).toBeLessThan(0.1);
  expect(cast.entity(guard).y).toBe(0);
  expect(cast.why(guard)).toContain('ladder');
});

test('a planner fetches the key from downstairs to open a door upstairs', async () => {
  const door = { name: 'Door', extras: { locked: true }, ...block([14, UPSTAIRS, 3], [14.4, 6.5, 5]) };
  const yaml = `
include: keys.rules.yaml
level: { spawn: { Door: { kind: door, locked: true } } }
won: touches(thief, gem)
kinds:
  gem: { size: 0.2 }
  thief: { can: [open, take, unlock], knows: [key, door, gem], brain: { achieve: touches(gem) } }`;
  const cast = await start(yaml, house([door]));
  cast.add('key', DOWN);
  cast.add('gem', UP);
  cast.add('thief', { ...UP, x: 17 });
  const done = [];
  play(cast, 30, () => done.push(...cast.events.filter(({ type }) => type === 'action').map(({ name }) => name)));
  expect([cast.outcome, done]).toEqual(['won', ['take', 'unlock', 'open']]);
});

test('an arrow flies down from the balcony, over the head of whoever stands under it', async () => {
  const yaml = `
attributes: { hits: { default: 0 } }
actions:
  shoot: { target: dummy, reach: 12, cooldown: 1s, aim: { speed: 10, projectile: arrow } }
  strike: { target: dummy, effects: { target.hits: target.hits + 1 } }
kinds:
  dummy: { attributes: { hits: 0 } }
  arrow: { can: strike, projectile: { range: 12, does: strike } }
  archer: { can: shoot, sight: { range: 12 }, brain: { shoot: dummy } }`;
  const cast = await start(yaml, house([], { isWhole: false }));
  cast.add('archer', { ...UP, x: 4.5 });
  const [far, under] = [0.6, 4.3].map((x) => cast.add('dummy', { ...DOWN, x }));
  play(cast, 2.9);
  expect([far, under].map((id) => cast.entity(id).attributes.hits)).toEqual([3, 0]);
});

test('a save, a snapshot, a recording and an export all keep heights', async () => {
  const scenario = await inHouse(GUARD, house([], { isWhole: false }));
  const cast = createCast({ scenario });
  cast.add('player', { ...UP, x: 4.6 });
  const guard = cast.add('guard', { ...DOWN, x: 0.8, attributes: { post: UP } });
  const recording = record(cast);
  play(cast, 4);
  expect(cast.entity(guard).y).toBeGreaterThan(0.5);
  const [saved, snapshot, exported] = [throughJson(cast.save()), cast.snapshot(), throughJson(cast.export(guard))];
  cast.observe('player', { x: 5, y: UPSTAIRS, z: 5 });
  play(cast, 4);
  const end = cast.hash();
  const replay = await openRecording(throughJson(recording()), 'house.json', { plugins: [threeD] });
  while (replay.cast.tick < cast.tick) replay.step();
  expect(replay.cast.hash()).toBe(end);

  const loaded = createCast({ scenario });
  loaded.load(saved);
  cast.restore(snapshot);
  for (const one of [loaded, cast]) {
    one.observe('player', { x: 5, y: UPSTAIRS, z: 5 });
    play(one, 4);
    expect(one.hash()).toBe(end);
  }
  const other = createCast({ scenario });
  const adopted = other.adopt(exported, { ...UP, x: 17 });
  expect(other.entity(adopted)).toMatchObject({ ...UP, x: 17, attributes: { post: UP } });
});

test('a position that lacks one of its three coordinates is refused', async () => {
  const cast = await start();
  expect(() => cast.add('guard', { x: 3, y: 4 })).toThrow(/z undefined/);
  expect(() => cast.add('guard', { ...UP, attributes: { post: { x: 3, y: 4 } } })).toThrow(/z/);
  expect(() => cast.noise({ x: 3, y: 4 }, 5)).toThrow(RangeError);
});
