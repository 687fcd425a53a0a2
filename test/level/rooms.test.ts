import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cellsUnder, findRooms, levelShapes, type Region, textLevel } from '../../src/level/index.ts';

const withRegions = (rows: string[], ...regions: Region[]) => ({ ...textLevel(rows), regions });
const grids = fc.array(fc.string({ unit: fc.constantFrom(...'...#=~+'), minLength: 7, maxLength: 7 }), {
  minLength: 1,
  maxLength: 7,
});

test('a box covers the cells that it overlaps, and a point its own', () => {
  expect(cellsUnder({ x: 2, y: 3, w: 0, h: 0 })).toEqual([{ x: 2, y: 3 }]);
  expect(cellsUnder({ x: 0.1 + 0.2 + 0.2, y: 1.5000000000000002, w: 1, h: 1 })).toEqual([{ x: 0, y: 1 }]);
  expect(cellsUnder({ x: 1, y: 0.5, w: 0.2, h: 1 }).map(({ x }) => x)).toEqual([0, 1]);
});

test('walls and doors bound rooms, and a door is in none', () => {
  const level = textLevel(['..#...', '..+.#.', '..#...']);
  const rooms = findRooms(level, level.objects);
  expect(rooms.list).toEqual([
    { name: 'room-1', bounds: { x: 0, y: 0, width: 2, height: 3 }, centre: { x: 1, y: 1.5 } },
    { name: 'room-2', bounds: { x: 3, y: 0, width: 3, height: 3 }, centre: { x: 4.5, y: 0.5 } },
  ]);
  expect([2.5, -0.5, 6, NaN].map((x) => rooms.at({ x, y: 1.5 }))).toEqual(Array(4).fill(undefined));
});

test('regions may overlap, and cells outside them make rooms of their own', () => {
  const a = { name: 'a', x: 0, y: 0, width: 2, height: 2 };
  const rooms = findRooms(withRegions(['.....', '.....'], a, { ...a, name: 'b', x: 1 }), []);
  expect([0, 1, 2, 3].map((x) => rooms.at({ x, y: 0 })!.name)).toEqual(['a', 'a', 'b', 'room-1']);
  expect(rooms.list.map((room) => rooms.contains(room, { x: 1.2, y: 1.9 }))).toEqual([true, true, false]);
  expect(rooms.list[0].centre).toEqual({ x: 1, y: 1 });
});

test("an L-shaped region's centre is inside it", () => {
  const points = [
    [1, 0],
    [2, 0],
    [2, 3],
    [5, 3],
    [5, 4],
    [1, 4],
  ].map(([x, y]) => ({ x, y }));
  const rooms = findRooms(
    withRegions(Array(4).fill('.....'), { name: 'L', x: 1, y: 0, width: 4, height: 4, points }),
    [],
  );
  expect([rooms.list[0].centre, rooms.at({ x: 3, y: 2 })!.name]).toEqual([{ x: 1.5, y: 1.5 }, 'room-2']);
});

test('two cells share a room exactly when a walk joins them, and a body fits at each centre', () => {
  const property = fc.property(grids, (rows) => {
    const level = textLevel(rows);
    const rooms = findRooms(level, level.objects);
    const cells = cellsUnder({ x: 3.5, y: rows.length / 2, w: 7, h: rows.length });
    const open = cells.filter(({ x, y }) => '.~'.includes(rows[y][x]));
    for (const room of rooms.list) {
      const walked = new Set([open.find((cell) => rooms.at(cell) === room)!]);
      for (const from of walked)
        for (const to of open) if (Math.abs(from.x - to.x) + Math.abs(from.y - to.y) === 1) walked.add(to);
      expect(cells.filter((cell) => rooms.contains(room, cell))).toEqual(open.filter((cell) => walked.has(cell)));
      expect(cellsUnder({ ...room.centre, w: 1, h: 1 }).every((cell) => rooms.contains(room, cell))).toBe(true);
    }
    expect(cells.filter((cell) => rooms.at(cell))).toEqual(open);
  });
  fc.assert(property, { seed: 1 });
});

test("a terrain's rectangles cover each of its cells once", () => {
  const property = fc.property(grids, (rows) => {
    const drawn = rows.map(() => Array(7).fill(''));
    for (const shape of levelShapes(textLevel(rows, { costs: { water: 2 } }))) {
      if (shape.type !== 'rect') continue;
      for (let y = 0; y < shape.height; y++)
        for (let x = 0; x < shape.width; x++) drawn[shape.y + y][shape.x + x] += shape.role;
    }
    const roles: Record<string, string> = { '#': 'solid', '=': 'lowWall', '~': 'costwater' };
    expect(drawn).toEqual(rows.map((row) => [...row].map((letter) => roles[letter] ?? '')));
  });
  fc.assert(property, { seed: 1 });
  expect(levelShapes(textLevel(['###', '#.#', '#.#', '###']))).toHaveLength(4);
});
