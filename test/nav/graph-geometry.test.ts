import { expect, test } from 'vitest';
import { bakeGeometry, loadBake, saveBake } from '../../src/nav/index.ts';

const AXES = ['x', 'y', 'z'];

/** Boxes, each as its low and high x, y and z. A ray that starts in one stops at once, or else passes out of it. */
const worldOf = (boxes, solidInside) => ({
  raycast(from, to) {
    let nearest = Infinity;
    for (const box of boxes) {
      let [enter, leave] = [-Infinity, Infinity];
      for (const [index, axis] of AXES.entries()) {
        const times = box
          .slice(index * 2, index * 2 + 2)
          .map((side) => (side - from[axis] || 1e-300) / (to[axis] - from[axis]));
        [enter, leave] = [Math.max(enter, Math.min(...times)), Math.min(leave, Math.max(...times))];
      }
      if (enter < leave && enter <= 1 && leave > 0 && (solidInside || enter >= 0))
        nearest = Math.min(nearest, Math.max(0, enter));
    }
    return nearest === Infinity ? null : nearest * Math.hypot(...AXES.map((axis) => to[axis] - from[axis]));
  },
});

const bounds = { min: { x: 0, y: 0, z: -1 }, max: { x: 12, y: 6, z: 8 } };
const floor = [0, 12, 0, 6, -1, 0];
const typesOf = (route) => [...new Set(route.legs.map(({ type }) => type))].join(' ');
const [west, east] = [
  { x: 1, y: 1, z: 0 },
  { x: 11, y: 1, z: 0 },
];

test.each([true, false])('a doorway admits only those who fit (solid inside: %s)', (solidInside) => {
  const world = worldOf([floor, [5.9, 6.1, 0, 4.1, 0, 9], [5.9, 6.1, 5.4, 6, 0, 9]], solidInside);
  const graph = bakeGeometry(world, bounds);
  const route = graph.find(west, east, { size: 0.8 });
  expect(route.length).toBeGreaterThan(2 * Math.hypot(5, 3.5));
  for (const [index, to] of route.points.slice(1).entries()) {
    expect(world.raycast({ ...route.points[index], z: 1 }, { ...to, z: 1 })).toBeNull();
  }
  expect(graph.explain(west, east, { size: 1.8 }).text).toMatch(/^too wide for the gap at [56]/);
  expect(graph.point(graph.pointAt({ x: 6.11, y: 1, z: 0 })).x).toBe(6.25);
  expect(loadBake(saveBake({ graph }), { geometry: world }).graph.find(west, east, { size: 0.8 })).toEqual(route);
});

test.each([true, false])(
  'stairs lead up to a second floor, and a drop leads down (solid inside: %s)',
  (solidInside) => {
    const stairs = Array.from({ length: 8 }, (_, stair) => [2 + stair / 2, 6, 4, 6, 0, (stair + 1) / 3]);
    const graph = bakeGeometry(worldOf([floor, [6, 12, 0, 6, 2.8, 3], ...stairs], solidInside), { ...bounds, drop: 4 });
    const upstairs = { ...east, z: 3 };
    const climb = graph.find(east, upstairs, { size: 0.8, abilities: ['drop'] });
    expect([typesOf(climb), Math.min(...climb.points.map(({ x }) => x)) < 3]).toEqual(['walk', true]);
    expect(typesOf(graph.find(upstairs, east, { size: 0.8, abilities: ['drop'] }))).toBe('walk drop');
    expect(graph.find(east, { x: 1, y: 1, z: 7 }).reason).toBe('goal-blocked');
  },
);

test('a gap is jumped and a low wall vaulted, within the limits given', () => {
  const world = worldOf(
    [
      [0, 3, 0, 6, -1, 0],
      [4.5, 12, 0, 6, -1, 0],
      [8, 8.4, 0, 6, 0, 0.9],
    ],
    true,
  );
  const athlete = { size: 0.8, abilities: ['jump', 'vault'] };
  const cross = (limits) => bakeGeometry(world, { ...bounds, ...limits }).find(west, east, athlete);
  expect(typesOf(cross({ jump: 1.5, vault: 1 }))).toBe('walk jump vault');
  expect([cross({ jump: 1, vault: 1 }).status, cross({ jump: 2, vault: 0.8 }).status]).toEqual(['none', 'none']);
});

test('bad geometry and bounds are refused', () => {
  expect(() => bakeGeometry({ raycast: () => false }, bounds)).toThrow(
    'raycast must give a distance or null, but it gave false',
  );
  expect(() => bakeGeometry(worldOf([]), { ...bounds, spacing: 0.001 })).toThrow('spacing must be wide enough');
  expect(() => bakeGeometry(worldOf([]), { min: bounds.max, max: bounds.min })).toThrow('max.x must be at least min.x');
});
