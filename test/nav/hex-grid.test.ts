import { defineHex, Grid, line, Orientation, rectangle } from 'honeycomb-grid';
import { describe, expect, test } from 'vitest';
import { createRandom, randomInt } from '../../src/core/index.ts';
import { layoutOf, textLevel } from '../../src/level/index.ts';
import {
  bakeGraph,
  bakeLevel,
  createFlowField,
  createHexGrid,
  findAway,
  findNearest,
  findPath,
  findReachable,
  loadBake,
} from '../../src/nav/index.ts';
import { createTactics } from '../../src/tactics/index.ts';
import { drawnCentre, drawnHolds, layoutLevel, LAYOUTS } from '../support/tiled-layouts.ts';

const [WIDTH, HEIGHT] = [37, 35];

function randomRows(random, letters, width = WIDTH, height = HEIGHT) {
  const row = () => Array.from({ length: width }, () => letters[randomInt(random, letters.length)]).join('');
  return Array.from({ length: height }, row);
}

const anyCell = (random) => ({ x: randomInt(random, WIDTH), y: randomInt(random, HEIGHT) });
const indexOf = ({ x, y }) => y * WIDTH + x;

describe.each(LAYOUTS.filter(({ orientation }) => orientation === 'hexagonal'))('$name', (tiled) => {
  const stagger = { staggerAxis: tiled.axis, staggerIndex: tiled.index };
  const Hex = defineHex({
    orientation: tiled.axis === 'x' ? Orientation.FLAT : Orientation.POINTY,
    offset: tiled.index === 'odd' ? -1 : 1,
  });
  const peer = new Grid(Hex, rectangle({ width: WIDTH, height: HEIGHT }));
  const offset = ({ x, y }) => ({ col: x, row: y });
  const cells = Array.from({ length: WIDTH * HEIGHT }, (_, at) => ({ x: at % WIDTH, y: Math.floor(at / WIDTH) }));
  const beside = cells.map((cell) => {
    const { q, r } = peer.getHex(offset(cell));
    const ways = [
      [1, 0],
      [0, 1],
      [-1, 1],
      [-1, 0],
      [0, -1],
      [1, -1],
    ];
    return ways.flatMap(([dq, dr]) => peer.getHex([q + dq, r + dr]) ?? []).map(({ col, row }) => row * WIDTH + col);
  });
  /** By relaxing until nothing changes. `costOf` is Infinity for a wall. */
  const costsFrom = (from, costOf) => {
    const costs = cells.map(() => Infinity);
    costs[indexOf(from)] = 0;
    const waiting = [indexOf(from)];
    for (const cell of waiting) {
      for (const next of beside[cell]) {
        if (costs[cell] + costOf(cells[next]) >= costs[next]) continue;
        costs[next] = costs[cell] + costOf(cells[next]);
        waiting.push(next);
      }
    }
    return costs;
  };

  test.each([[{}], [{ a: 2, b: 7 }], [{ a: 0.5, b: 2.25 }]])(
    'paths are cheapest through edits, at costs %j',
    (legend) => {
      const random = createRandom(1, tiled.name);
      const grid = createHexGrid(randomRows(random, '##..a.b'), { ...stagger, legend });
      const costOf = ({ x, y }) => (grid.isSolid(x, y) ? Infinity : grid.costAt(x, y));
      for (let round = 0; round < 12; round++) {
        if (round % 4 === 1) grid.prepare();
        const [from, edited] = [anyCell(random), anyCell(random)];
        grid.setSolid(edited.x, edited.y, true);
        if (round % 4 !== 1 && round % 4 !== 2) grid.setSolid(from.x, from.y, false);
        if (grid.isSolid(from.x, from.y)) continue;
        const costs = costsFrom(from, costOf);
        for (const to of Array.from({ length: 5 }, () => anyCell(random))) {
          const path = grid.find(from, to);
          expect(path.length ?? Infinity).toBe(costs[indexOf(to)]);
          expect(createFlowField(grid, to).costAt(from)).toBe(costs[indexOf(to)]);
          const near = cells.filter((cell) => grid.distance(cell, to) <= 2).map((cell) => costs[indexOf(cell)]);
          expect(findPath(grid, from, to, { within: 2 }).length ?? Infinity).toBe(Math.min(...near));
          const both = Math.min(costs[indexOf(to)], costs[40]);
          expect(findNearest(grid, from, [to, cells[40]]).length ?? Infinity).toBe(both);
          if (path.status === 'none') continue;
          expect(
            path.points.slice(1).every((at, step) => beside[indexOf(path.points[step])].includes(indexOf(at))),
          ).toBe(true);
          expect(path.points.slice(1).reduce((sum, at) => sum + costOf(at), 0)).toBe(path.length);
        }
        expect(findReachable(grid, from, 5)).toHaveLength(costs.filter((cost) => cost <= 5).length);
      }
    },
  );

  test("distances, ranges and lines are honeycomb-grid's, and sight is the same both ways", () => {
    const random = createRandom(2, tiled.name);
    const grid = createHexGrid(randomRows(random, '#...........'), stagger);
    let seen = 0;
    for (let round = 0; round < 300; round++) {
      const from = anyCell(random);
      const near = grid.range(from, 8);
      const to = near[randomInt(random, near.length)];
      expect(grid.distance(from, to)).toBe(peer.distance(offset(from), offset(to)));
      const chain = grid.line(from, to);
      expect(chain).toHaveLength(new Grid(Hex, line({ start: offset(from), stop: offset(to) })).size);
      expect([chain[0], chain.at(-1)]).toEqual([from, to]);
      expect(chain.slice(1).every((cell, step) => grid.distance(cell, chain[step]) === 1)).toBe(true);
      expect(grid.lineOfSight(from, to)).toBe(grid.lineOfSight(to, from));
      seen += Number(grid.lineOfSight(from, to));
    }
    expect(seen > 100 && seen < 280).toBe(true);
    expect([grid.range(cells[720], 3).length, grid.range(cells[720], 3, 3).length]).toEqual([37, 18]);
  });

  test('a graph joins the same hexes, and its routes keep out of the hexagons that Tiled draws', async () => {
    const random = createRandom(3, tiled.name);
    const rows = randomRows(random, '##...');
    const level = await layoutLevel(tiled, rows);
    const [layout, { graph }] = [layoutOf(level), loadBake(bakeLevel(level), { level })];
    const isSolid = (cell) => graph.attribute(indexOf(cell), 'solid');
    for (let round = 0; round < 16; round++) {
      const [from, to, wall] = [anyCell(random), anyCell(random), anyCell(random)];
      graph.setSolid(wall.x, wall.y, true);
      for (const { x, y } of [from, to]) graph.setSolid(x, y, false);
      const costs = costsFrom(from, (cell) => (isSolid(cell) ? Infinity : 1));
      const ends = [from, to].map((cell) => layout.centreOf(cell));
      const route = graph.find(...ends, { size: 1 }, { nearest: true });
      expect(route.status === 'found').toBe(costs[indexOf(to)] < Infinity);
      expect(graph.explain(...ends) === undefined).toBe(route.status === 'found');
      expect(route.length).toBeLessThanOrEqual(costs[indexOf(to)] + 1e-9);
      expect(graph.blockedLeg(route, { size: 1 })).toBe(-1);
      const gap = (at) => Math.hypot(at.x - ends[1].x, at.y - ends[1].y);
      const least = Math.min(
        ...cells.filter((_, at) => costs[at] < Infinity).map((cell) => gap(layout.centreOf(cell))),
      );
      expect(gap(route.points.at(-1))).toBeCloseTo(least, 9);
      const inWalls = route.points.slice(1).flatMap((end, leg) =>
        Array.from({ length: 30 }, (_, step) => {
          const { x, y } = route.points[leg];
          const at = { x: x + ((end.x - x) * step) / 30, y: y + ((end.y - y) * step) / 30 };
          const own = indexOf(layout.cellAt(at));
          return [own, ...beside[own]].some(
            (cell) =>
              isSolid(cells[cell]) && drawnHolds(tiled, HEIGHT, cells[cell].x, cells[cell].y, layout.toPixels(at)),
          );
        }),
      );
      expect(inWalls).not.toContain(true);
    }
  });

  test.each([1, 2, 3, 4])('a gap of %i hexes passes a body of that size and no larger', async (gap) => {
    const lines = Array.from({ length: 13 }, (_, at) =>
      (at === 6 ? '#####' + '.'.repeat(gap) : '').padEnd(14, at === 6 ? '#' : '.'),
    );
    const rows = tiled.axis === 'y' ? lines : [...lines[0]].map((_, y) => lines.map((one) => one[y]).join(''));
    const level = await layoutLevel(tiled, rows);
    const graph = bakeGraph(level);
    const ends = [2, 10].map((at) => layoutOf(level).centreOf(tiled.axis === 'y' ? { x: 6, y: at } : { x: at, y: 6 }));
    expect(graph.blockedLeg(graph.find(...ends, { size: gap }), { size: gap })).toBe(-1);
    expect(graph.explain(...ends, { size: gap + 0.1 }).text).toMatch(/too wide for the gap/);
  });
});

describe('on a hex level', () => {
  const drawn = (middle) => {
    const level = textLevel(['# # # # # # #', ` . . ${middle} . .`, '# # # # # # #'], { hex: true });
    const [from, to] = [0, 6].map((x) => layoutOf(level).centreOf({ x, y: 1 }));
    return { level, from, to };
  };

  test.each([
    ['. _ _', 'jump', 'needs a jump at 3,1'],
    ['. = .', 'vault', 'needs a vault at 3,1'],
    ['. ~ .', 'swim', 'needs to swim at 3,1'],
    ['. + .', 'door', 'needs to open a door at 3,1'],
  ])('"%s" needs the ability %s', (middle, ability, why) => {
    const { level, from, to } = drawn(middle);
    const graph = bakeGraph(level, { doors: level.objects.map((box) => ({ id: box.id, box })) });
    expect(graph.explain(from, to).text).toBe(why);
    const traveller = { abilities: [ability] };
    const route = graph.find(from, to, traveller);
    expect(route.legs.map(({ type }) => type)).toEqual(['walk', ability, 'walk']);
    expect(graph.blockedLeg(route, traveller)).toBe(-1);
    graph.closeEdge(route.legs[1].edge);
    expect(graph.blockedLeg(route, traveller)).toBe(1);
    expect(graph.find(from, to, traveller).status).toBe('none');
  });

  test('a low wall is cover, until it is felled', () => {
    const { level, from } = drawn('. = .');
    const graph = bakeGraph(level);
    const tactics = createTactics(graph, { spacing: 0 });
    const [threat, behind] = [from, layoutOf(level).centreOf({ x: 4, y: 1 })].map((at) => tactics.pointAt(at));
    const sees = () => ['standing', 'crouched'].map((stance) => tactics.sees(threat, behind, stance));
    expect(sees()).toEqual([true, false]);
    expect(tactics.obstacles(behind)).toContainEqual(
      expect.objectContaining({ direction: { x: -1, y: 0 }, over: true }),
    );
    graph.setTerrain(3, 1, 'lowWall', false);
    expect(sees()).toEqual([true, true]);
  });

  test('a grid flees, points the way and refuses what is no hex', () => {
    const grid = createHexGrid(drawn('. . .').level);
    expect(findAway(grid, { x: 2, y: 1 }, { x: 0, y: 1 }, 3).points.at(-1)).toEqual({ x: 5, y: 1 });
    const way = createFlowField(createHexGrid(['..', '..']), { x: 0, y: 1 }).directionAt({ x: 0, y: 0 });
    expect([way.x, way.y]).toEqual([expect.closeTo(0.5), expect.closeTo(0.866)]);
    expect(() => grid.find({ x: 0.5, y: 1 }, { x: 1, y: 1 })).toThrow('whole numbers');
    expect(() => createHexGrid(textLevel('..'))).toThrow('Use createGrid');
  });
});

test.each(LAYOUTS)('a link drawn across a wall joins the cells at its ends, on $name', async (tiled) => {
  const [from, to] = [1, 5].map((x) =>
    tiled.orientation === 'isometric' ? { x: (x + 0.5) * 32, y: 80 } : drawnCentre(tiled, 5, x, 2),
  );
  const objects = `<object type="teleport" x="${from.x}" y="${from.y}"><polyline points="0,0 ${to.x - from.x},0"/></object>`;
  const level = await layoutLevel(tiled, Array(5).fill('...#...'), { objects });
  const ends = [1, 5].map((x) => layoutOf(level).centreOf({ x, y: 2 }));
  const graph = bakeGraph(level);
  expect(graph.find(...ends, { abilities: ['teleport'] }).legs.map(({ type }) => type)).toEqual(['teleport']);
  expect(graph.explain(...ends).text).toBe('needs a teleport at 1,2');
});
