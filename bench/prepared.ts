// 8-way paths after prepare(), beside l1-path-finder (4-way paths) and recast-navigation (navmesh paths).
import { createGrid, createPathfinder } from 'gumption/nav';
import createPlanner from 'l1-path-finder';
import ndarray from 'ndarray';
import { centreOf, corpusMaps, type Query, spread, toNumbers } from './support/maps.ts';
import { arrives, recastPeer } from './support/navmeshes.ts';
import { checkLength, raceQueries, timed } from './support/race.ts';
import { geometricMean, printTable, verdict } from './support/report.ts';

const QUERIES = 600;

export default async function (): Promise<void> {
  const table = [];
  for (const { name, rows, game, queries } of corpusMaps()) {
    const finder = createPathfinder(createGrid(rows));
    const [, prepareMs] = timed(() => finder.prepare());
    for (const query of queries) {
      const result = finder.find(query.from, query.to);
      checkLength('Gumption', query, result.status === 'found' ? result.length : Infinity, query.length, 0.0051);
    }

    const [width, height] = [rows[0].length, rows.length];
    const planner = createPlanner(ndarray(toNumbers(rows).flat(), [width, height], [1, width]));
    const l1 = ({ from, to }: Query): number => planner.search(from.x, from.y, to.x, to.y, []);
    const mesh = await recastPeer(rows);
    const recast = ({ from, to }: Query): ReturnType<typeof mesh.find> => mesh.find(centreOf(from), centreOf(to));

    // The peers answer other questions, so their lengths cannot be checked. Only queries that both finish are timed.
    const sample = spread(queries, QUERIES).filter(
      (query) => l1(query) < Infinity && arrives(mesh.pointsOf(recast(query)), centreOf(query.to)),
    );
    const times = raceQueries(sample, { ours: ({ from, to }) => finder.find(from, to), l1, recast }, { rounds: 7 });
    mesh.destroy?.();
    table.push({
      map: name,
      game: game ? 'yes' : 'no',
      queries: `${sample.length}`,
      'prepare ms': prepareMs,
      'ours µs': times.ours,
      'l1 µs': times.l1,
      'recast µs': times.recast,
      '× l1': times.l1 / times.ours,
      '× recast': times.recast / times.ours,
    });
  }
  if (table.length === 0) return;
  printTable(table);
  const games = table.filter((row) => row.game === 'yes');
  verdict('prepared 8-way, beside l1-path-finder', geometricMean(games.map((row) => row['× l1'])), '×', { least: 5 });
  verdict('prepared 8-way, beside recast-navigation', geometricMean(games.map((row) => row['× recast'])), '×', {
    least: 5,
  });
}
