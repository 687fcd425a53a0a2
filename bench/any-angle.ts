// Any-angle paths after prepare(), beside navcat, whose paths are near the shortest.
import { createGrid, createPathfinder } from 'gumption/nav';
import { mapNames, readAnyAngle } from '../test/support/moving-ai.ts';
import { centreOf, corpusMaps, gridsFolder, lengthOf, type Query, spread } from './support/maps.ts';
import { arrives, navcatPeer } from './support/navmeshes.ts';
import { checkLength, raceQueries, timed } from './support/race.ts';
import { geometricMean, printTable, verdict } from './support/report.ts';

const QUERIES = 200;

export default function (): void {
  const table = [];
  const errors: number[] = [];
  for (const { name, rows, queries } of corpusMaps().filter((map) => map.game)) {
    const finder = createPathfinder(createGrid(rows), { moves: 'any' });
    const [, prepareMs] = timed(() => finder.prepare());
    const ours = ({ from, to }: Query): number => {
      const result = finder.find(from, to);
      return result.status === 'found' ? result.length : Infinity;
    };
    if (mapNames(gridsFolder, '.anyangle.tsv').includes(name)) {
      for (const query of readAnyAngle(gridsFolder, name)) errors.push(Math.abs(ours(query) / query.length - 1) || 0);
    }

    const mesh = navcatPeer(rows);
    const navcat = ({ from, to }: Query): ReturnType<typeof mesh.find> => mesh.find(from, to);
    const sample = spread(queries, QUERIES)
      .map(({ from, to, length }) => ({ from: centreOf(from), to: centreOf(to), length }))
      .filter((query) => query.length > 0 && arrives(mesh.pointsOf(navcat(query)), query.to));
    // No any-angle path is longer than the published 8-way one.
    for (const query of sample)
      checkLength('Gumption', query, Math.max(ours(query), query.length), query.length, 0.0051);
    const excess = sample.map((query) => lengthOf(mesh.pointsOf(navcat(query))) / ours(query) - 1);
    const times = raceQueries(sample, { ours, navcat });
    table.push({
      map: name,
      queries: `${sample.length}`,
      'prepare ms': prepareMs,
      'ours µs': times.ours,
      'navcat µs': times.navcat,
      '× navcat': times.navcat / times.ours,
      'navcat at worst, % longer': Math.max(...excess) * 100,
    });
  }
  if (table.length === 0) return;
  printTable(table);
  verdict(`any-angle, worst error in ${errors.length} published lengths`, Math.max(...errors) * 100, '%', {
    most: 0.01,
  });
  verdict('any-angle, beside navcat', geometricMean(table.map((row) => row['× navcat'])), '×', { least: 1 });
}
