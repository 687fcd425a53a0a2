// 8-way paths after prepare(), beside l1-path-finder (4-way paths) and recast-navigation (navmesh paths).
// It takes `--only games,generated,others,recast`.
import { createGrid, createPathfinder, type Pathfinder } from 'gumption/nav';
import createPlanner from 'l1-path-finder';
import ndarray from 'ndarray';
import { generatedMaps } from './support/generated-maps.ts';
import { type BenchMap, centreOf, corpusMaps, type Query, spread, toNumbers } from './support/maps.ts';
import { arrives, recastPeer } from './support/navmeshes.ts';
import { chosen } from './support/options.ts';
import { checkLength, raceQueries, stopwatch, timedAlone } from './support/race.ts';
import { geometricMean, printTable, verdict } from './support/report.ts';

const QUERIES = 600;
/** Nothing is tuned on the maps of these seeds. Whoever tunes on them must then choose others. */
const SEEDS = [101, 102];

/** A prepared pathfinder whose answers have been checked, and the milliseconds from the map's rows to having it. */
function prepare({ rows, queries }: BenchMap): [Pathfinder, number] {
  const spent = stopwatch();
  const finder = createPathfinder(createGrid(rows));
  finder.prepare();
  const ms = spent();
  for (const query of queries) {
    const result = finder.find(query.from, query.to);
    checkLength('Gumption', query, result.status === 'found' ? result.length : Infinity, query.length, 0.0051);
  }
  return [finder, ms];
}

/** The queries after which a longer preparation has been won back. */
function payback(extraMs: number, savedUs: number): number | string {
  return savedUs > 0 ? Math.max(0, Math.ceil((1000 * extraMs) / savedUs)).toFixed(0) : 'never';
}

/** The peers answer other questions, so their lengths cannot be checked. Only queries that they finish are timed. */
function besideL1(title: string, maps: BenchMap[]): number {
  const table = maps.map((map) => {
    const { name, rows, queries } = map;
    const [finder, oursMs] = prepare(map);
    const plain = createPathfinder(createGrid(rows));
    const [width, height] = [rows[0].length, rows.length];
    const cells = ndarray(toNumbers(rows).flat(), [width, height], [1, width]);
    const [planner, l1Ms] = timedAlone(() => createPlanner(cells));
    const l1 = ({ from, to }: Query): number => planner.search(from.x, from.y, to.x, to.y, []);
    const sample = spread(queries, QUERIES).filter((query) => l1(query) < Infinity);
    const times = raceQueries(sample, { ours: ({ from, to }) => finder.find(from, to), l1 }, { rounds: 7 });
    const { unprepared } = raceQueries(sample, { unprepared: ({ from, to }) => plain.find(from, to) }, { rounds: 2 });
    return {
      [title]: name,
      'prepare ms': oursMs,
      'l1 prepare ms': l1Ms,
      'ours µs': times.ours,
      'l1 µs': times.l1,
      'unprepared µs': unprepared,
      '× l1': times.l1 / times.ours,
      'queries to beat l1': payback(oursMs - l1Ms, times.l1 - times.ours),
      'to beat unprepared': payback(oursMs, unprepared - times.ours),
    };
  });
  printTable(table);
  return geometricMean(table.map((row) => row['× l1']));
}

async function besideRecast(maps: BenchMap[]): Promise<number> {
  const table = [];
  for (const map of maps) {
    const [finder, oursMs] = prepare(map);
    const spent = stopwatch();
    const mesh = await recastPeer(map.rows);
    const recastMs = spent();
    const recast = ({ from, to }: Query): ReturnType<typeof mesh.find> => mesh.find(centreOf(from), centreOf(to));
    const sample = spread(map.queries, QUERIES).filter((one) => arrives(mesh.pointsOf(recast(one)), centreOf(one.to)));
    const times = raceQueries(sample, { ours: ({ from, to }) => finder.find(from, to), recast }, { rounds: 7 });
    mesh.destroy?.();
    table.push({
      map: map.name,
      'prepare ms': oursMs,
      'recast prepare ms': recastMs,
      'ours µs': times.ours,
      'recast µs': times.recast,
      '× recast': times.recast / times.ours,
      'queries to beat recast': payback(oursMs - recastMs, times.recast - times.ours),
    });
  }
  printTable(table);
  return geometricMean(table.map((row) => row['× recast']));
}

export default async function (): Promise<void> {
  const corpus = corpusMaps();
  const games = corpus.filter(({ game }) => game);
  const others = corpus.filter(({ game }) => !game);
  const target = (what: string, ratio: number, least: number): void => verdict(what, ratio, '×', { least });
  const parts = {
    games: () => target('game maps, beside l1-path-finder', besideL1('game map', games), 10),
    generated: () =>
      target('generated maps, beside l1-path-finder', besideL1('generated map', SEEDS.flatMap(generatedMaps)), 10),
    others: () => besideL1('other map', others),
    recast: async () => target('game maps, beside recast-navigation', await besideRecast(games), 5),
  };
  for (const part of chosen(parts)) if (corpus.length > 0 || part === 'generated') await parts[part]();
}
