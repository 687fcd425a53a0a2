import { expect, test } from 'vitest';
import { createRandom, direction, randomFloat } from '../../src/core/index.ts';
import { createAvoidance, createMover, explainHindrance, type Mover } from '../../src/nav/crowd/index.ts';
import { createGrid } from '../../src/nav/grid.ts';
import { seek } from '../../src/nav/steering/index.ts';
import { checkClear, openRows, places, seeds, twoRooms } from './crowd-scenes.ts';

function move(movers: Mover[], dt: number) {
  for (const mover of movers)
    Object.assign(mover, { x: mover.x + mover.velocity.x * dt, y: mover.y + mover.velocity.y * dt });
}

test('whatever they prefer, bodies of any shape and speed enter no wall and nobody', () => {
  for (const seed of seeds(40)) {
    const random = createRandom(seed);
    const between = (low: number, high: number) => low + (high - low) * randomFloat(random);
    const rows = openRows(12, 12).map((row) => row.replace(/./g, () => (between(0, 1) < 0.2 ? '#' : '.')));
    const place = places(random, 0, 0, 12, 12);
    const movers = seeds(70)
      .map((index) =>
        createMover({ id: `${index}`, ...place(), w: between(0.2, 1), h: between(0.2, 1), speed: between(1, 12) }),
      )
      .filter(({ x, y }) => rows[y - 0.5][x - 0.5] === '.');
    const avoidance = createAvoidance(createGrid(rows));
    const dt = [1 / 60, 1 / 10, 1 / 3][seed % 3];
    for (let tick = 0; tick < 120; tick++) {
      for (const mover of movers)
        if (between(0, 1) < 0.05) mover.preferred = seek(mover, { x: between(0, 12), y: 6 }, 20);
      avoidance.steer(movers, dt);
      move(movers, dt);
      checkClear(rows, movers);
      expect(movers.every(({ velocity, speed }) => Math.hypot(velocity.x, velocity.y) <= speed + 1e-9)).toBe(true);
    }
  }
});

test('two groups that a game steers from waypoint to waypoint get through a one-cell door', () => {
  const rows = twoRooms(1, 1);
  for (const seed of seeds(25)) {
    const random = createRandom(seed);
    const starts = [places(random, 0, 0, 9, 11), places(random, 12, 0, 9, 11)];
    let movers = seeds(20).map((index) => createMover({ id: `${index}`, ...starts[index % 2]() }));
    const avoidance = createAvoidance(createGrid(rows));
    for (let tick = 0; tick < 30 * 30 && movers.length > 0; tick++) {
      const onwards = ({ id }: Mover) => (Number(id) % 2 ? -1 : 1);
      for (const mover of movers) {
        const past = (mover.x - 10.5) * onwards(mover);
        const isLinedUp = past > 0 || (past > -1.5 && Math.abs(mover.y - 5.5) < 0.5);
        mover.preferred = seek(mover, { x: 10.5 + onwards(mover) * (isLinedUp ? 9 : -1), y: 5.5 }, 4);
      }
      avoidance.steer(movers, 1 / 30);
      move(movers, 1 / 30);
      checkClear(rows, movers);
      movers = movers.filter((mover) => (mover.x - 10.5) * onwards(mover) < 7);
    }
    expect(movers, `seed ${seed}`).toEqual([]);
  }
});

test('results depend on the movers alone, not on what an avoidance did before', () => {
  const grid = createGrid(twoRooms(1, 1));
  const used = createAvoidance(grid);
  used.steer(
    seeds(900).map((index) => createMover({ id: `${index}`, x: 1 + index / 200, y: 2 })),
    0.1,
  );
  const place = places(createRandom(1), 5, 0, 5, 11);
  const movers = seeds(30).map((index) => createMover({ id: `${index}`, ...place() }));
  for (let tick = 0; tick < 200; tick++) {
    for (const mover of movers) mover.preferred = seek(mover, { x: 12, y: 5.5 }, 4);
    const copies = JSON.parse(JSON.stringify(movers));
    createAvoidance(grid).steer(copies, 0.05);
    used.steer(movers, 0.05);
    expect(copies).toEqual(movers);
    move(movers, 0.05);
  }
});

test('a body that is alone gets exactly its preferred velocity, until it meets a wall', () => {
  const avoidance = createAvoidance(createGrid(openRows(4, 4)));
  const mover = createMover({ id: 'a', x: 2, y: 2, preferred: direction(17) });
  avoidance.steer([mover], 1);
  expect([mover.velocity, explainHindrance(mover)]).toEqual([mover.preferred, null]);
  avoidance.steer([mover], 2);
  expect([mover.velocity.x, explainHindrance(mover)]).toEqual([expect.closeTo(0.8), 'slowed by a wall']);
});

test('a crowd parts for one who does not give way', () => {
  const rows = openRows(20, 9);
  const player = createMover({ id: 'player', x: 1, y: 4.4, givesWay: false, preferred: { x: 2, y: 0 } });
  const place = places(createRandom(1), 6, 2, 5, 5);
  const movers = [...seeds(18).map((index) => createMover({ id: `${index}`, ...place() })), player];
  const avoidance = createAvoidance(createGrid(rows));
  for (let tick = 0; tick < 240; tick++) {
    avoidance.steer(movers, 1 / 30);
    expect(player.velocity).toEqual({ x: 2, y: 0 });
    move(movers, 1 / 30);
    checkClear(rows, movers);
  }
});

test('a chaser walks right up to the body that it approaches, and does not shove it', () => {
  const prey = createMover({ id: 'prey', x: 8, y: 2 });
  const chaser = { ...createMover({ id: 'chaser', x: 1, y: 2, preferred: { x: 4, y: 0 } }), approaching: 'prey' };
  const avoidance = createAvoidance(createGrid(openRows(12, 4)));
  for (let tick = 0; tick < 90; tick++) {
    avoidance.steer([prey, chaser], 1 / 30);
    move([prey, chaser], 1 / 30);
    if (tick === 48) expect(chaser.x).toBeCloseTo(7.2);
  }
  expect([prey.x, chaser.y]).toEqual([8, 2]);
});

test('a mover with a bad number is named', () => {
  const mover = { ...createMover({ id: 'ogre', x: 1, y: 1 }), preferred: { x: NaN, y: 0 } };
  expect(() => createAvoidance(createGrid(openRows(4, 4))).steer([mover], 1)).toThrow(
    /ogre.preferred.x must be a finite/,
  );
});
