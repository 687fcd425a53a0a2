// Routes on the corpus's 3D levels, beside navcat and recast-navigation. Each uses the navmesh that it generates itself.
import { createMeshQuery } from 'gumption/3d';
import { DEFAULT_QUERY_FILTER, findPath } from 'navcat';
import { NavMeshQuery } from 'recast-navigation';
import { corpusLevels, loadCorpusLevel, navcatMeshOf, recastMeshOf, soupOf, type Triple } from './meshes/levels.ts';
import { raceQueries } from './support/race.ts';
import { geometricMean, mean, printTable, verdict } from './support/report.ts';

type Vector = Record<'x' | 'y' | 'z', number>;

const vectorOf = ([x, y, z]: Triple): Vector => ({ x, y, z });
const between = (a: Vector, b: Vector): number => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);

export default async function (): Promise<void> {
  const rows = [];
  for (const answers of corpusLevels()) {
    const level = await loadCorpusLevel(answers);
    const [soup, reach] = [soupOf(level), answers.unitsPerMetre];
    const [own, navcat] = [createMeshQuery(level), navcatMeshOf(soup, answers)];
    const recast = new NavMeshQuery(await recastMeshOf(soup, answers));
    const queries = answers.paths.map((path) => ({ ...path, start: vectorOf(path.from), end: vectorOf(path.to) }));
    type Query = (typeof queries)[number];
    const [extents, options]: [Triple, object] = [
      [reach, reach, reach],
      { halfExtents: vectorOf([reach, reach, reach]) },
    ];
    const entrants = {
      ours: ({ start, end }: Query) => own.findPath(start, end),
      navcat: ({ from, to }: Query) => findPath(navcat, from, to, extents, DEFAULT_QUERY_FILTER),
      recast: ({ start, end }: Query) => recast.computePath(start, end, options),
    };
    const shares = (who: string, pointsOf: (query: Query) => Vector[]): number[] =>
      queries.map((query) => {
        const points = pointsOf(query);
        if (!(between(points.at(-1) ?? query.start, query.end) < reach))
          throw new Error(`${who} stopped short of ${query.to}.`);
        return points.slice(1).reduce((sum, point, at) => sum + between(points[at], point), 0) / query.shortest;
      });
    const ours = shares('Gumption', (query) => (entrants.ours(query) as { points?: Vector[] }).points ?? []);
    const navcats = shares('navcat', (query) => entrants.navcat(query).path.map(({ position }) => vectorOf(position)));
    const recasts = shares('recast-navigation', (query) => entrants.recast(query).path);
    const over = (all: number[]): string =>
      [mean(all), Math.max(...all)].map((share) => (100 * share - 100).toFixed(1)).join(' / ');
    const times = raceQueries(queries, entrants, { rounds: 300, turnMs: 1 });
    rows.push({
      name: answers.file,
      times,
      saved: mean(recasts) - mean(ours),
      lengths: [ours, navcats, recasts].map(over),
    });
  }
  if (rows.length === 0) return;
  printTable(
    rows.map(({ name, times, lengths }) => ({
      ...{
        level: name,
        'ours µs': times.ours,
        'navcat ÷ ours': times.navcat / times.ours,
        'recast ÷ ours': times.recast / times.ours,
      },
      ...{ 'ours: % over shortest, mean / worst': lengths[0], navcat: lengths[1], recast: lengths[2] },
    })),
  );
  for (const peer of ['navcat', 'recast'] as const) {
    const ratios = rows.map(({ times }) => times[peer] / times.ours);
    verdict(`a route, beside ${peer}`, geometricMean(ratios), '×', { least: 1 });
    verdict(`the same on the level where ours does worst`, Math.min(...ratios), '×', { least: 1 });
  }
  verdict("shorter than recast-navigation's", 100 * mean(rows.map(({ saved }) => saved)), '%', { least: 0 });
}
