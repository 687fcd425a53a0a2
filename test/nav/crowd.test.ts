import { describe, expect, test } from 'vitest';
import { createRandom, direction, hash, InputError } from '../../src/core/index.ts';
import { createCrowd } from '../../src/nav/crowd/index.ts';
import { createGrid } from '../../src/nav/grid.ts';
import { checkClear, doorway, openRows, places, secondsToArrive, seeds, twoRooms } from './crowd-scenes.ts';

const scene = (rows: string[]) => {
  const grid = createGrid(rows);
  return { rows, grid, crowd: createCrowd(grid) };
};

describe('two groups that meet get through, touching no wall and nobody', () => {
  test.each([
    ['a one-cell door', { size: 0.8 }, 30, 20],
    ['a one-cell door, 20 each way', { size: 0.8, each: 20 }, 8, 45],
    ['a two-cell door', { size: 0.8, width: 2, each: 15 }, 8, 30],
    ['a one-cell corridor', { size: 0.8, length: 6, each: 6 }, 15, 45],
    ['a door exactly as wide as they are', { size: 1, each: 5 }, 15, 25],
    ['a door, at mixed sizes and speeds', { length: 2, each: 10 }, 15, 50],
  ])('%s', (_name, options, count, seconds) => {
    for (const seed of seeds(count)) {
      const meeting = doorway(seed, options);
      expect(secondsToArrive(meeting, [10, 30, 60][seed % 3]), `seed ${seed}`).toBeLessThan(seconds);
      for (const { x, y, goal } of meeting.crowd.members)
        expect(Math.hypot(x - goal!.x, y - goal!.y)).toBeLessThan(1.5);
    }
  });

  test('a corridor with bends', () => {
    const rows = [
      '.....####',
      '.......##',
      '.....#.##',
      '######.##',
      '###....##',
      '###.#####',
      '###......',
      '####.....',
      '####.....',
    ];
    for (const seed of seeds(15)) {
      const { crowd } = scene(rows);
      const random = createRandom(seed);
      const [north, south] = [places(random, 0, 0, 4, 3), places(random, 5, 6, 4, 3)];
      for (let count = 0; count < 3; count++) {
        crowd.add({ ...north(), goal: south(), within: 0.5 });
        crowd.add({ ...south(), goal: north(), within: 0.5 });
      }
      expect(secondsToArrive({ rows, crowd }), `seed ${seed}`).toBeLessThan(60);
    }
  });
});

test.each([0, 45, 90, 200])('a pair that meets head-on at %d° passes with little delay', (degrees) => {
  const open = scene(openRows(20, 20));
  const { x, y } = direction(degrees);
  const ends = [-6, 6].map((along) => ({ x: 10 + x * along, y: 10 + y * along }));
  open.crowd.add({ ...ends[0], goal: ends[1] });
  open.crowd.add({ ...ends[1], goal: ends[0] });
  expect(secondsToArrive(open)).toBeLessThan(1.1 * (12 / 4));
});

test.each([3, 8, 24, 60])('%d on a circle swap with those opposite', (count) => {
  const open = scene(openRows(40, 40));
  for (const index of seeds(count)) {
    const { x, y } = direction((360 * index) / count);
    open.crowd.add({ x: 20 + 12 * x, y: 20 + 12 * y, goal: { x: 20 - 12 * x, y: 20 - 12 * y } });
  }
  expect(secondsToArrive(open)).toBeLessThan(3 * (24 / 4));
});

test('a member goes round a hollow line of those who do not give way, and they stay put', () => {
  const open = scene(openRows(20, 9));
  const line = seeds(5).map((y) => ({ x: 10.5 - Math.abs(y - 2) * 0.4, y: y + 0.5 }));
  for (const place of line) open.crowd.add({ ...place, givesWay: false });
  open.crowd.add({ x: 2.5, y: 2.5, goal: { x: 17.5, y: 2.5 } });
  expect(secondsToArrive(open)).toBeLessThan(10);
  expect(open.crowd.members.slice(0, 5).map(({ x, y }) => ({ x, y }))).toEqual(line);
});

test('a member waits while another blocks a corridor, says so, and then arrives', () => {
  const corridor = scene(['........']);
  const { crowd } = corridor;
  crowd.add({ id: 'cart', x: 4.5, y: 0.5, givesWay: false });
  crowd.add({ id: 'ann', x: 0.5, y: 0.5, goal: { x: 7.5, y: 0.5 } });
  expect(secondsToArrive(corridor, 30, 4)).toBe(Infinity);
  expect(crowd.why('ann')).toBe('going to (7.5, 0.5): blocked by cart');
  expect(crowd.remove('cart')).toBe(true);
  expect(secondsToArrive(corridor)).toBeLessThan(1.1);
  expect(crowd.why('ann')).toBe('has arrived at (7.5, 0.5)');
});

test('one who stands in a door steps aside, and can say for whom', () => {
  const { rows, crowd } = scene(twoRooms(1, 1));
  crowd.add({ id: 'idler', x: 10.5, y: 5.5 });
  const walker = crowd.add({ id: 'walker', x: 5.5, y: 5.5, goal: { x: 18.5, y: 5.5 } });
  const [reasons, roles] = [new Set(), new Set()];
  for (let tick = 0; tick < 200; tick++) {
    crowd.step(1 / 30);
    checkClear(rows, crowd.members);
    reasons.add(crowd.why('idler'));
    for (const { role } of crowd.shapes()) roles.add(role);
  }
  expect([walker.status, ...reasons]).toEqual(['arrived', 'standing', 'standing: giving way to walker']);
  expect([...roles].sort()).toEqual(['body', 'giving-way', 'path', 'preferred', 'velocity']);
});

test('many with one goal gather round it and come to rest', () => {
  const rooms = scene(twoRooms(2, 1));
  const start = places(createRandom(1), 0, 0, 8, 11);
  for (let count = 0; count < 25; count++) rooms.crowd.add({ ...start(), goal: { x: 16, y: 5.5 } });
  expect(secondsToArrive(rooms)).toBeLessThan(25);
  for (const { x, y } of rooms.crowd.members) expect(Math.hypot(x - 16, y - 5.5)).toBeLessThan(5);
});

test('a member notices a wall that comes down on its route, and one that opens', () => {
  const { grid, crowd } = scene(twoRooms(1, 1));
  const member = crowd.add({ x: 0.5, y: 0.5, goal: { x: 20.5, y: 0.5 } });
  const giant = crowd.add({ x: 2, y: 9, w: 1.5, goal: { x: 18, y: 9 } });
  const run = (seconds: number) => seeds(seconds * 20).forEach(() => crowd.step(1 / 20));
  run(1);
  grid.setSolid(10, 5, true);
  run(4);
  expect([member.status, crowd.why(giant.id)]).toEqual(['no-route', 'has no route to (18, 9) that its body fits']);
  for (const y of [7, 8]) grid.setSolid(10, y, false);
  run(10);
  expect([member.status, giant.status]).toEqual(['arrived', 'arrived']);
});

test('members keep their own state when others come and go', () => {
  const { crowd } = scene(openRows(100, 10));
  const members = seeds(30).map((index) => crowd.add({ x: 3 * index + 1, y: 1, goal: { x: 3 * index + 1, y: 9 } }));
  crowd.step(0.25);
  for (const index of [0, 7, 29]) crowd.remove(members[index].id);
  crowd.setVelocity(members[8].id, { x: 0, y: -2 });
  crowd.step(0.25);
  expect([6, 8, 28].map((index) => [members[index].x, members[index].y])).toEqual([
    [19, 3],
    [25, 1.5],
    [85, 3],
  ]);
  expect([crowd.members.length, crowd.get('member-8'), crowd.add({ x: 1, y: 1 }).id]).toEqual([
    27,
    undefined,
    'member-31',
  ]);
});

test("a member's view changes its speed and its manners, and notices when it is stale", () => {
  const { crowd } = scene(openRows(20, 3));
  const member = crowd.add({ x: 1, y: 1, preferred: { x: 4, y: 0 } });
  Object.assign(member, { speed: 2, givesWay: false });
  crowd.step(1);
  expect([member.x, member.velocity]).toEqual([3, { x: 2, y: 0 }]);
  crowd.load(crowd.save());
  expect(() => member.x).toThrow(/a save has been loaded/);
  expect(crowd.get(member.id)).toMatchObject({ x: 3, speed: 2, givesWay: false });
});

test('members that start on one spot spread out', () => {
  const { rows, crowd } = scene(openRows(12, 12));
  for (let count = 0; count < 20; count++) crowd.add({ x: 1, y: 6 });
  for (let tick = 0; tick < 300; tick++) crowd.step(1 / 30);
  expect(() => checkClear(rows, crowd.members)).not.toThrow();
});

test('a crowd that is saved and loaded on every step ends with the same bits', () => {
  const { rows, crowd } = doorway(3, { length: 2 });
  let save = crowd.save();
  for (let tick = 0; tick < 400; tick++) {
    const copy = createCrowd(createGrid(rows));
    copy.load(JSON.parse(JSON.stringify(save)));
    copy.step(1 / 30);
    crowd.step(1 / 30);
    save = copy.save();
  }
  expect(save).toEqual(crowd.save());
});

test('a bad save or call is refused, and leaves the crowd as it was', () => {
  const { crowd } = doorway(1, {});
  crowd.step(0.1);
  const good = crowd.save();
  const withMember = (change: object) => ({
    ...good,
    members: [...good.members, { ...good.members[0], id: 'new', ...change }],
  });
  const changes = [{ x: null }, { route: {} }, { status: 'lost' }, { id: 'member-1' }, { velocity: 1 }];
  for (const bad of [null, { ...good, crowd: 2 }, { ...good, members: [null] }, ...changes.map(withMember)]) {
    expect(() => crowd.load(bad as never)).toThrow(InputError);
  }
  expect(() => crowd.add({ x: 10.5, y: 0.5 })).toThrow(/overlaps a wall/);
  expect(() => crowd.add({ x: 1, y: 1, w: 0 })).toThrow(/w must be a number above 0/);
  expect(() => crowd.add({ x: 1, y: 1, goal: { x: 99, y: 1 } })).toThrow(/goal must be on the map/);
  expect(() => crowd.setGoal('member-1', { x: NaN, y: 1 })).toThrow(/goal.x/);
  expect(() => crowd.why('membr-1')).toThrow(/Did you mean "member-1"/);
  expect(() => crowd.step(-1)).toThrow(/dt/);
  expect(hash(crowd.save())).toBe(hash(good));
});
