import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createRandom, direction, type Point, randomFloat } from '../../src/core/index.ts';
import {
  accelerate,
  arrive,
  createWander,
  evade,
  flee,
  flock,
  pursue,
  seek,
  wander,
} from '../../src/nav/steering/index.ts';

const origin = { x: 0, y: 0 };
const after = (from: Point, velocity: Point, seconds: number) => ({
  x: from.x + velocity.x * seconds,
  y: from.y + velocity.y * seconds,
});
const apart = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);

test('seek and flee go straight to and from a point', () => {
  expect([seek(origin, { x: 3, y: 4 }, 10), seek(origin, origin, 10)]).toEqual([{ x: 6, y: 8 }, origin]);
  expect([flee(origin, { x: 0, y: 4 }, 2), flee(origin, { x: 0, y: 4 }, 2, 4)]).toEqual([{ x: 0, y: -2 }, origin]);
  expect(apart(flee(origin, origin, 2), origin)).toBe(2);
  expect(() => seek(origin, { x: NaN, y: 0 }, 1)).toThrow(/target.x/);
});

test('arrive slows in proportion to what is left', () => {
  expect([8, 1, 0].map((x) => arrive(origin, { x, y: 0 }, 4, 2).x)).toEqual([4, 2, 0]);
});

test('a faster pursuer that holds its first course meets its target', () => {
  const whole = fc.integer({ min: -20, max: 20 });
  const property = fc.property(whole, whole, fc.nat(359), (x, y, degrees) => {
    const target = { x, y, velocity: direction(degrees) };
    const velocity = pursue(origin, target, 2, 100);
    const times = Array.from({ length: 3000 }, (_, step) => step / 100);
    expect(
      Math.min(...times.map((time) => apart(after(origin, velocity, time), after(target, target.velocity, time)))),
    ).toBeLessThan(0.02);
  });
  fc.assert(property, { seed: 1 });
  expect(pursue(origin, { x: 3, y: 0, velocity: { x: 0, y: 2 } }, 1, 2)).toEqual({ x: 0.6, y: 0.8 });
});

test('evade turns from where a threat is going, and never towards one that charges', () => {
  expect(evade(origin, { x: -5, y: 0, velocity: { x: 0, y: 3 } }, 1).y).toBeLessThan(0);
  expect(evade(origin, { x: -1, y: 0, velocity: { x: 50, y: 0 } }, 1)).toEqual({ x: 1, y: 0 });
});

test('accelerate changes a velocity by no more than it may', () => {
  expect([0.5, 9].map((dt) => accelerate(origin, { x: 4, y: 0 }, 2, dt).x)).toEqual([1, 4]);
});

test('a wanderer turns smoothly through every quarter, and goes on alike from a copy', () => {
  const state = createWander(1, 'cat');
  const quarters = new Set();
  let last = wander(state, 2, 0.1);
  for (let tick = 0; tick < 1000; tick++) {
    const copy = JSON.parse(JSON.stringify(state));
    const velocity = wander(state, 2, 0.1);
    expect(wander(copy, 2, 0.1)).toEqual(velocity);
    expect(apart(velocity, last)).toBeLessThan((2 * 12 * Math.PI) / 180);
    quarters.add(`${velocity.x > 0} ${velocity.y > 0}`);
    last = velocity;
  }
  expect(quarters.size).toBe(4);
  expect(createWander(1, 'dog')).not.toEqual(createWander(1, 'cat'));
});

test('a flock comes to fly one way, together but apart', () => {
  const random = createRandom(2);
  let birds = Array.from({ length: 12 }, () => ({
    x: 5 * randomFloat(random),
    y: 5 * randomFloat(random),
    velocity: direction(360 * randomFloat(random)),
  }));
  for (let tick = 0; tick < 600; tick++) {
    birds = birds.map((bird) => {
      const velocity = accelerate(bird.velocity, flock(bird, birds, 1), 4, 0.05);
      return { ...after(bird, velocity, 0.05), velocity };
    });
  }
  const gaps = birds.flatMap((a, index) => birds.slice(0, index).map((b) => apart(a, b)));
  expect(Math.min(...gaps)).toBeGreaterThan(0.8);
  expect(Math.max(...gaps)).toBeLessThan(8);
  for (const { velocity } of birds) expect(apart(velocity, birds[0].velocity)).toBeLessThan(0.1);
});
