import { describe, expect, test } from 'vitest';
import { textLevel } from '../../src/level/index.ts';
import { createGraph, createGrid, createPathfinder, findPath, findReachable, smoothPath } from '../../src/nav/index.ts';
import { at, dijkstra, fits, randomWorld, rows } from './grid-oracle.ts';

describe.each([false, true])('prepared: %s', (prepared) => {
  function finderOn(text, options, legend) {
    const finder = createPathfinder(createGrid(rows(text), { legend }), options);
    if (prepared) finder.prepare();
    return finder;
  }

  test('the same search twice gives the same path', () => {
    const finder = finderOn('..../.#../....');
    const first = finder.find(at(0, 0), at(3, 2));
    expect(first.length).toBeCloseTo(4.414, 3);
    expect(finder.find(at(0, 0), at(3, 2))).toEqual(first);
  });

  test('no move cuts a corner', () => {
    expect(finderOn('.#/#.').find(at(0, 0), at(1, 1))).toEqual({ status: 'none', reason: 'disconnected' });
    expect(finderOn('.#/..').find(at(0, 0), at(1, 1)).length).toBe(2);
  });

  test('a smoothed path goes round a wall', () => {
    const smoothed = (finder, to) => smoothPath(finder, finder.find(at(0, 0), to));
    expect(smoothed(finderOn('.../##./...'), at(0, 2)).points).toEqual([at(0, 0), at(2, 0), at(2, 2), at(0, 2)]);
    expect(smoothed(finderOn('...../...../.....'), at(4, 2)).length).toBeCloseTo(Math.hypot(4, 2), 9);
    const linked = finderOn('...#.../...#...');
    linked.grid.addPortal(at(2, 1), at(4, 1), { cost: 0.5 });
    expect(smoothed(linked, at(6, 0))).toMatchObject({
      points: [at(0, 0), at(2, 1), at(4, 1), at(6, 0)],
      length: expect.closeTo(2 * Math.sqrt(5) + 0.5, 9),
    });
  });

  test('a larger body takes the wider gap', () => {
    const text = '...#.../......./...#.../...#.../......./.......';
    expect([1, 2].map((size) => finderOn(text, { moves: 4, size }).find(at(0, 0), at(5, 0)).length)).toEqual([7, 13]);
  });

  test('a walled-in goal can be approached', () => {
    const finder = finderOn('...../...../.###./.#.#./.###.', { moves: 4 });
    expect(finder.find(at(0, 0), at(2, 3)).status).toBe('none');
    expect(findPath(finder, at(0, 0), at(2, 3), { within: 2 })).toMatchObject({ status: 'found', length: 3 });
  });

  test('the nearest place to a solid goal is partial', () => {
    expect(findPath(finderOn('...#'), at(0, 0), at(3, 0), { nearest: true })).toEqual({
      status: 'partial',
      reason: 'nearest',
      points: [at(0, 0), at(2, 0)],
      length: 2,
    });
  });

  test('dear ground is crossed only when that is cheaper', () => {
    expect([2, 10].map((w) => finderOn('.w./.#./...', { moves: 4 }, { w }).find(at(0, 0), at(2, 0)).length)).toEqual([
      3, 6,
    ]);
  });

  test('a one-way cell is entered only its way', () => {
    const finder = finderOn('.>./.#./...', { moves: 4 }, { '>': { oneWay: 'east' } });
    expect([finder.find(at(0, 0), at(2, 0)).length, finder.find(at(2, 0), at(0, 0)).length]).toEqual([2, 6]);
  });

  test('a movement budget goes round walls', () => {
    const reached = findReachable(finderOn('.#./.#./...', { moves: 4 }), at(0, 0), 5);
    expect(reached.map(({ x, y }) => `${x},${y}`)).toEqual(['0,0', '0,1', '0,2', '1,2', '2,2', '2,1']);
  });

  test('a portal behind the start is still taken', () => {
    const finder = finderOn('..........');
    finder.grid.addPortal(at(0, 0), at(9, 0), { cost: 1 });
    if (prepared) finder.prepare();
    expect(finder.find(at(2, 0), at(9, 0))).toEqual({
      status: 'found',
      points: [at(2, 0), at(0, 0), at(9, 0)],
      length: 3,
    });
    finder.grid.removePortal(at(9, 0), at(0, 0));
    expect(finder.find(at(2, 0), at(9, 0)).length).toBe(7);
  });

  test('lifts at one x and y join three floors', () => {
    const graph = createGraph({ edgeTypes: { lift: {} } });
    const floors = [0, 3, 6].map((z) => graph.addPoint({ x: 1, y: 1, z }));
    const lifts = [0, 1].map((floor) => graph.addEdge(floors[floor], floors[floor + 1], { type: 'lift' }));
    if (prepared) graph.prepare();
    const { legs } = graph.find({ x: 1, y: 1, z: 0 }, { x: 1, y: 1, z: 6 }, { abilities: ['lift'] });
    expect(legs).toEqual(lifts.map((edge) => ({ type: 'lift', edge })));
  });

  test('a search that reaches its budget is partial', () => {
    const finder = finderOn('..........');
    expect(findPath(finder, at(0, 0), at(9, 0), { budget: 3 })).toMatchObject({
      status: 'partial',
      reason: 'budget',
      length: 3,
    });
    expect(findPath(finder, at(0, 0), at(9, 0), { budget: 9 }).status).toBe('found');
  });

  test.each([4, 8, 'any'])('with %s moves, a sealed goal is refused without any search', (moves) => {
    const finder = finderOn('...../..>../.....', { moves }, { '>': { oneWay: 'east' } });
    expect(finder.find(at(4, 0), at(0, 0)).status).toBe('found');
    for (const y of [0, 2]) finder.grid.setSolid(2, y, true);
    expect(findPath(finder, at(4, 0), at(0, 0), { budget: 0 })).toEqual({ status: 'none', reason: 'disconnected' });
    expect(finder.find(at(0, 0), at(4, 0)).status).toBe('found');
  });

  test('an edit that is undone leaves no trace in the paths', () => {
    const finder = finderOn('......../.#...#../...#..../........');
    const all = () => Array.from({ length: 32 }, (_, cell) => finder.find(at(0, 0), at(cell % 8, cell >> 3)));
    const before = all();
    finder.grid.setSolid(1, 0, true);
    expect(all()).not.toEqual(before);
    finder.grid.setSolid(1, 0, false);
    expect(all()).toEqual(before);
  });

  test('any-angle paths bend at corners, also when they fall short', () => {
    const finder = finderOn('..../.#../...#', { moves: 'any' });
    expect(finder.find(at(0, 0), at(2.5, 2)).points).toEqual([at(0, 0), at(2, 1), at(2.5, 2)]);
    expect(finder.find(at(0, 0), at(3.5, 2.5)).reason).toBe('goal-blocked');
    expect(findPath(finder, at(0, 0), at(3.6, 2.4), { nearest: true }).points).toEqual([at(0, 0), at(3.5, 1.5)]);
    for (const end of [at(0, 0), at(2, 2)]) {
      expect(finderOn('.#/#.', { moves: 'any' }).find(at(1, 1), end).length).toBe(Math.SQRT2);
    }
  });
});

test.each([{ moves: 8 }, { size: 2 }, { moves: 'any' }, { moves: 'any', size: 2 }])(
  'straightened paths enter no wall and cost no more than steps do: %o',
  (options) => {
    const { size = 1, moves } = options;
    const isPoint = moves === 'any' && size === 1;
    for (let seed = 0; seed < 150; seed++) {
      const { grid, model, cell } = randomWorld(seed, { costs: seed % 2 === 0 });
      const [from, to] = [cell(), cell()];
      const stepped = dijkstra(model, from, { moves: 8, size })[to.y][to.x];
      const finder = createPathfinder(grid, options);
      const result = smoothPath(
        finder,
        finder.find(...[from, to].map(({ x, y }) => (isPoint ? at(x + 0.5, y + 0.5) : at(x, y)))),
      );
      expect(result.status).toBe(stepped < Infinity ? 'found' : 'none');
      if (result.status === 'none') continue;
      expect(result.length).toBeLessThan(stepped + 1e-9);
      for (const [index, end] of result.points.slice(1).entries()) {
        const start = result.points[index];
        for (let part = 0; part <= 1; part += 1 / 128) {
          const [x, y] = [start.x + (end.x - start.x) * part, start.y + (end.y - start.y) * part];
          const span = (value) =>
            isPoint
              ? [Math.floor(value - 1e-9), Math.floor(value + 1e-9)]
              : [Math.floor(value + 1e-9), Math.ceil(value - 1e-9)];
          const clear = span(x).flatMap((column) => span(y).map((row) => fits(model, column, row, size)));
          expect(isPoint ? clear.includes(true) : !clear.includes(false), `seed ${seed}`).toBe(true);
        }
      }
    }
  },
);

describe('making grids', () => {
  const picture = (grid) => [0, 1, 2].map((x) => (grid.isSolid(x, 0) ? '#' : grid.costAt(x, 0))).join('');

  test('text, numbers and levels agree', () => {
    expect(picture(createGrid(['.#w\r'], { legend: { w: 3 } }))).toBe('1#3');
    expect(picture(createGrid(['.#🌲'], { legend: { '🌲': { solid: true }, '#': 2 } }))).toBe('12#');
    expect(picture(createGrid([[0, -1, 7]], { legend: { 7: 3 } }))).toBe('1#3');
    expect(picture(createGrid([Uint8Array.of(0, 2, 0)]))).toBe('1#1');
    expect(picture(createGrid(textLevel('.=~', { costs: { water: 3 } })))).toBe('1#3');
    expect(createGrid(['.']).isSolid(-1, 0)).toBe(true);
  });

  test.each([
    [[], 'first row'],
    [['..', '.'], 'length of row 1 must be 2'],
    ['..\n..', 'a list of text rows'],
    [[[0, NaN]], 'Cell (1, 0) must be a finite number, but it is NaN'],
    [[0, 1], 'first row'],
    [{ ...textLevel('..'), orientation: 'hexagonal' }, 'Use createHexGrid'],
  ])('bad rows are refused (%#)', (source, message) => {
    expect(() => createGrid(source)).toThrow(message);
  });
});

test.each([4, 8, 'any'])('with %s moves, misuse gets a clear error and the finder still works', (moves) => {
  const grid = createGrid(['...', '...']);
  const finder = createPathfinder(grid, { moves });
  const before = finder.find(at(0, 0), at(2, 1));
  for (const [misuse, message] of [
    [() => finder.find(at(NaN, 0), at(1, 1)), 'from.x must be a finite number, but it is NaN'],
    [() => finder.find(at(0, 0), at(1, '1')), 'to.y must be a finite number, but it is "1"'],
    [() => finder.find(at(0, 0), at(4, 1)), /^to must be .* the map.* but it is \(4, 1\)/],
    [() => finder.find(at(0, -1), at(1, 1)), /^from must be .* but it is \(0, -1\)/],
    [() => finder.find(at(0, 0)), 'to must be a point'],
    [() => findPath(finder, at(0, 0), at(1, 1), { within: -1 }), 'within must be'],
    [() => findPath(finder, at(0, 0), at(1, 1), { budget: NaN }), 'budget must be'],
    [() => grid.setCost(1, 0, -1), 'A cost must be a finite number, 0 or more, but it is -1'],
    [() => grid.setCost(1, 0, Infinity), 'but it is Infinity'],
    [() => grid.setSolid(0.5, 0, true), 'whole numbers from (0, 0) to (2, 1), but it is (0.5, 0)'],
    [() => grid.setOneWay(0, 0, 'up'), 'but it is "up"'],
    [() => grid.addPortal(at(0, 0), at(2, 1), { cost: NaN }), "A portal's cost"],
    [() => grid.addPortal(at(0, 0), at(9, 1)), 'but it is (9, 1)'],
    [() => createPathfinder(grid, { moves: 6 }), 'moves must be 4, 8 or "any"'],
    [() => createPathfinder(grid, { size: 0.8 }), 'size must be a whole number'],
  ]) {
    expect(misuse).toThrow(message);
    expect(misuse).toThrow(RangeError);
    expect(finder.find(at(0, 0), at(2, 1))).toEqual(before);
  }
});
