// Cheapest paths on hex maps, beside honeycomb-grid's hexes searched by ngraph.path.
import { createRandom, type Point, randomFloat, randomInt } from 'gumption/core';
import { createHexGrid } from 'gumption/nav';
import { defineHex, Grid, type Hex, Orientation, rectangle, ring } from 'honeycomb-grid';
import createGraph from 'ngraph.graph';
import ngraphPath from 'ngraph.path';
import { checkLength, raceQueries, timed } from './support/race.ts';
import { geometricMean, printTable, verdict } from './support/report.ts';

const QUERIES = 40;
const COSTS: Record<string, number> = { '.': 1, f: 2, h: 3, s: 5 };
const MAPS = [
  { name: 'skirmish', side: 32, walls: 0.2, clump: 1, land: '.' },
  { name: 'scattered', side: 128, walls: 0.3, clump: 1, land: '.' },
  { name: 'lakes', side: 200, walls: 0.3, clump: 8, land: '.' },
  { name: 'terrain', side: 128, walls: 0.2, clump: 4, land: '...fhs' },
];

type Query = { from: Point; to: Point };

/** Walls and kinds of land come in square clumps. */
function rowsOf({ name, side, walls, clump, land }: (typeof MAPS)[number]): string[] {
  const letterAt = (x: number, y: number): string => {
    const random = createRandom(Math.floor(y / clump) * side + Math.floor(x / clump), name);
    return randomFloat(random) < walls ? '#' : land[randomInt(random, land.length)];
  };
  return Array.from({ length: side }, (_, y) => Array.from({ length: side }, (_, x) => letterAt(x, y)).join(''));
}

/** The peer's graph is built beforehand, so its searches ask honeycomb-grid only for distances. */
function peers(rows: string[]): Record<'aStar' | 'nba', (query: Query) => number> {
  const side = rows.length;
  const grid = new Grid(defineHex({ orientation: Orientation.POINTY }), rectangle({ width: side, height: side }));
  const graph = createGraph<Hex, number>();
  const open = grid.filter(({ col, row }) => rows[row][col] !== '#');
  for (const hex of open) graph.addNode(hex.row * side + hex.col, hex);
  for (const hex of open) {
    for (const { col, row } of open.traverse(ring({ center: hex, radius: 1 })))
      graph.addLink(hex.row * side + hex.col, row * side + col, COSTS[rows[row][col]]);
  }
  const entrant = (create: typeof ngraphPath.aStar): ((query: Query) => number) => {
    const finder = create(graph, {
      oriented: true,
      distance: (_from, _to, link) => link.data,
      heuristic: (a, b) => grid.distance(a.data, b.data),
    });
    // The path comes goal first.
    return ({ from, to }) =>
      finder
        .find(from.y * side + from.x, to.y * side + to.x)
        .slice(0, -1)
        .reduce((sum, { data: { col, row } }) => sum + COSTS[rows[row][col]], 0);
  };
  return { aStar: entrant(ngraphPath.aStar), nba: entrant(ngraphPath.nba) };
}

export default function (): void {
  const table = MAPS.map((map) => {
    const rows = rowsOf(map);
    const [plain, prepared] = [0, 1].map(() => createHexGrid(rows, { legend: COSTS }));
    const [, prepareMs] = timed(() => prepared.prepare());
    const [ours, oursPrepared] = [plain, prepared].map((grid) => ({ from, to }: Query): number => {
      const result = grid.find(from, to);
      return result.status === 'found' ? result.length : Infinity;
    });
    const random = createRandom(1, map.name);
    const queries: Query[] = [];
    while (queries.length < QUERIES) {
      const [from, to] = [0, 1].map(() => ({ x: randomInt(random, map.side), y: randomInt(random, map.side) }));
      if (ours({ from, to }) < Infinity) queries.push({ from, to });
    }
    const { aStar, nba } = peers(rows);
    for (const query of queries)
      for (const answer of [ours, oursPrepared]) checkLength('Gumption', query, answer(query), aStar(query), 0);
    const times = raceQueries(queries, { ours, oursPrepared, aStar, nba }, { rounds: 4, turnMs: 100 });
    const peer = Math.min(times.aStar, times.nba);
    return {
      map: `${map.name} ${map.side}×${map.side}`,
      'ours µs': times.ours,
      'prepare ms': prepareMs,
      'prepared µs': times.oursPrepared,
      'A* µs': times.aStar,
      'NBA* µs': times.nba,
      '× faster peer': peer / times.ours,
      '× prepared': peer / times.oursPrepared,
    };
  });
  printTable(table);
  for (const [column, what] of [
    ['× faster peer', 'hex paths'],
    ['× prepared', 'prepared hex paths'],
  ] as const) {
    const ratio = geometricMean(table.map((row) => row[column]));
    verdict(`${what}, beside honeycomb-grid with ngraph.path`, ratio, '×', { least: 20 });
  }
}
