// Platform links: whether bodies arrive, what brute force finds beyond the graph, and how baking grows.
import { readFile } from 'node:fs/promises';
import { type Level, loadLevel, Terrain, textLevel } from '../src/level/index.ts';
import { bakePlatforms, rebakePlatforms, savePlatforms } from '../src/nav/index.ts';
import { comparePairs } from '../test/platform/oracle.ts';
import { arrives, corpusLevels, generatedRows, HERO, liftsOf, reachablePairs } from '../test/platform/support.ts';
import { corpusPath } from './support/maps.ts';
import { timed } from './support/race.ts';
import { printTable, verdict } from './support/report.ts';

const PAIRS = 1000;
const SMALL_LEVELS = 40;

function widened(level: Level, times: number): Level {
  const { width, height } = level;
  const terrain = new Uint16Array(width * height * times).map(
    (_, cell) => level.terrain[Math.floor(cell / (width * times)) * width + (cell % width)],
  );
  return { ...level, width: width * times, terrain };
}

export default async function (): Promise<void> {
  const sets: Record<string, Level[]> = await corpusLevels(corpusPath);
  const slopes = ['bevy_ecs_tiled/demo.tmx', 'quilly/map2.tmx'];
  sets.slopes = await Promise.all(
    slopes.map((file) => loadLevel(corpusPath('spaces/slopes', file), { read: readFile })),
  );
  const arrivals = Object.entries(sets).flatMap(([name, levels]) =>
    [30, 60, 120].map((hz) => {
      const row = { levels: name, hz, pairs: 0, arrived: 0 };
      for (const level of levels) {
        const platforms = bakePlatforms(level, { ...HERO, hz, lifts: liftsOf(level) });
        const pairs = reachablePairs(platforms, Math.ceil(PAIRS / levels.length), 1);
        row.pairs += pairs.length;
        row.arrived += pairs.filter((pair) => arrives(platforms, pair)).length;
      }
      return row;
    }),
  );
  printTable(arrivals);
  const failures = arrivals.reduce((sum, { pairs, arrived }) => sum + pairs - arrived, 0);
  verdict('reachable pairs on which the body did not arrive', failures, '', { most: 0 });

  const found = { brute: 0, graph: 0 };
  for (let seed = 0; seed < SMALL_LEVELS; seed++) {
    const { brute, graph } = comparePairs(bakePlatforms(textLevel(generatedRows(seed).join('\n')), HERO));
    found.brute += brute;
    found.graph += graph;
  }
  verdict(
    `pairs that brute force finds beyond the graph's ${found.graph}`,
    100 * (found.brute / found.graph - 1),
    '%',
    { most: 2 },
  );

  const growth = [1, 10].map((times) => {
    const level = widened(sets['jelly-jumper'][0], times);
    const rounds = [1, 2].map(() => timed(() => bakePlatforms(level, { ...HERO, hz: 60 })));
    const seconds = Math.min(...rounds.map(([, ms]) => ms)) / 1000;
    return { width: level.width, seconds, KB: savePlatforms(rounds[0][0]).length / 1000 };
  });
  printTable(growth);
  verdict('bake time at ten times the width', growth[1].seconds / growth[0].seconds, '×', { most: 12 });
  verdict('bake size at ten times the width', growth[1].KB / growth[0].KB, '×', { most: 12 });

  const [level] = sets['jelly-jumper'];
  const [whole, wholeMs] = timed(() => bakePlatforms(level, { ...HERO, hz: 60 }));
  const mends = Array.from({ length: 10 }, (_, index) => {
    const { x, y } = whole.rig.footing.spots[Math.floor(((index + 0.5) * whole.rig.footing.spots.length) / 10)];
    const terrain = level.terrain.slice();
    terrain[Math.floor(y) * level.width + Math.floor(x)] |= Terrain.solid;
    return timed(() => rebakePlatforms(whole, { ...level, terrain }))[1];
  });
  printTable([
    {
      'whole bake, ms': wholeMs,
      'one cell built, mean ms': mends.reduce((a, b) => a + b) / 10,
      'worst ms': Math.max(...mends),
    },
  ]);
}
