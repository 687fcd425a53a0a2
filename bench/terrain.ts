// Cheapest 8-way paths over terrain costs and portals, after prepare(), beside ngraph.path.
import { createRandom, type Point, randomInt, randomItem } from 'gumption/core';
import { createGrid, createPathfinder } from 'gumption/nav';
import createGraph from 'ngraph.graph';
import ngraphPath from 'ngraph.path';
import { type BenchMap, corpusMaps, type Query, spread } from './support/maps.ts';
import { checkLength, raceQueries, timed } from './support/race.ts';
import { geometricMean, printTable, verdict } from './support/report.ts';

const QUERIES = 24;
const PORTALS = 4;
const PORTAL_COST = 10;
/** Terrain comes in square patches, each of one of these costs. */
const PATCH = 12;
const PATCH_COSTS = [1, 1, 1, 2, 3, 5];

interface Terrain {
  costAt(x: number, y: number): number;
  portals: [Point, Point][];
}

function terrainFor({ name, queries }: BenchMap): Terrain {
  const end = (index: number): Point => queries[randomInt(createRandom(index, name), queries.length)].to;
  const patches = new Map<string, number>();
  return {
    costAt(x, y) {
      const patch = `${Math.floor(x / PATCH)},${Math.floor(y / PATCH)}`;
      if (!patches.has(patch)) patches.set(patch, randomItem(createRandom(1, patch), PATCH_COSTS));
      return patches.get(patch) as number;
    },
    portals: Array.from({ length: PORTALS }, (_, index) => [end(2 * index), end(2 * index + 1)]),
  };
}

function octile(a: Point, b: Point): number {
  const [across, down] = [Math.abs(a.x - b.x), Math.abs(a.y - b.y)];
  return Math.max(across, down) + (Math.SQRT2 - 1) * Math.min(across, down);
}

/** ngraph.path's two exact searches, with an estimate that allows for the portals. Each gives a path's cost. */
function ngraph(rows: string[], { costAt, portals }: Terrain): Record<'aStar' | 'nba', (query: Query) => number> {
  type Place = Point & { toPortal: number };
  const graph = createGraph<Place, number>();
  const idOf = ({ x, y }: Point): number => y * rows[0].length + x;
  const open = (x: number, y: number): boolean => rows[y]?.[x] === '.';
  const mouths = portals.flat();
  const cells = rows.flatMap((row, y) => [...row].map((_, x) => ({ x, y }))).filter(({ x, y }) => open(x, y));
  for (const { x, y } of cells) {
    graph.addNode(idOf({ x, y }), { x, y, toPortal: Math.min(...mouths.map((mouth) => octile(mouth, { x, y }))) });
  }
  for (const to of cells) {
    const cost = costAt(to.x, to.y);
    for (let move = 0; move < 9; move++) {
      const from = { x: to.x + (move % 3) - 1, y: to.y + Math.floor(move / 3) - 1 };
      if (move === 4 || !open(from.x, from.y) || !open(from.x, to.y) || !open(to.x, from.y)) continue;
      graph.addLink(idOf(from), idOf(to), octile(from, to) * cost);
    }
  }
  for (const [a, b] of portals) {
    graph.addLink(idOf(a), idOf(b), PORTAL_COST);
    graph.addLink(idOf(b), idOf(a), PORTAL_COST);
  }
  const entrant = (create: typeof ngraphPath.aStar): ((query: Query) => number) => {
    const finder = create(graph, {
      oriented: true,
      distance: (_from, _to, link) => link.data,
      heuristic: ({ data: a }, { data: b }) => Math.min(octile(a, b), a.toPortal + PORTAL_COST + b.toPortal),
    });
    return ({ from, to }) => {
      // The path comes goal first.
      const nodes = finder.find(idOf(from), idOf(to));
      return nodes
        .slice(1)
        .reduce((sum, node, index) => sum + (graph.getLink(node.id, nodes[index].id)?.data ?? NaN), 0);
    };
  };
  return { aStar: entrant(ngraphPath.aStar), nba: entrant(ngraphPath.nba) };
}

export default function (): void {
  const table = [];
  for (const map of corpusMaps().filter(({ game }) => game)) {
    const terrain = terrainFor(map);
    terrain.portals = terrain.portals.filter(([a, b]) => octile(a, b) >= 2);
    const grid = createGrid(map.rows);
    map.rows.forEach((row, y) => {
      for (let x = 0; x < row.length; x++) if (row[x] === '.') grid.setCost(x, y, terrain.costAt(x, y));
    });
    for (const [a, b] of terrain.portals) grid.addPortal(a, b, { cost: PORTAL_COST });
    const finder = createPathfinder(grid);
    const [, prepareMs] = timed(() => finder.prepare());
    const ours = ({ from, to }: Query): number => {
      const result = finder.find(from, to);
      return result.status === 'found' ? result.length : Infinity;
    };

    const { aStar, nba } = ngraph(map.rows, terrain);
    const sample = spread(map.queries, QUERIES);
    for (const query of sample) checkLength('Gumption', query, ours(query), aStar(query), 1e-6);
    const times = raceQueries(sample, { ours, aStar, nba }, { rounds: 2, turnMs: 200 });
    table.push({
      map: map.name,
      queries: `${sample.length}`,
      'prepare ms': prepareMs,
      'ours µs': times.ours,
      'ngraph A* µs': times.aStar,
      'ngraph NBA* µs': times.nba,
      '× faster peer': Math.min(times.aStar, times.nba) / times.ours,
    });
  }
  if (table.length === 0) return;
  printTable(table);
  const ratio = geometricMean(table.map((row) => row['× faster peer']));
  verdict('terrain costs and links, beside ngraph.path', ratio, '×', { least: 30 });
}
