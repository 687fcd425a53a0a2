// Baked look-ups beside the rays and searches that they replace, how the bake grows, and leapfrog beside a rush.
import { readFileSync } from 'node:fs';
import { createRandom, randomInt } from '../src/core/random.ts';
import { textLevel } from '../src/level/index.ts';
import { bakeGraph } from '../src/nav/index.ts';
import { loadScenario } from '../src/sim/index.ts';
import { createTactics, type Tactics } from '../src/tactics/index.ts';
import { battleRows, GRENADE, sum, tally } from '../test/tactics/support.ts';
import { corpusMaps } from './support/maps.ts';
import { raceQueries, timed } from './support/race.ts';
import { printTable, verdict } from './support/report.ts';

const LEVELS = 200;
const RADIUS = 16;
const geometricMean = (values: number[]): number =>
  Math.exp(values.reduce((total, one) => total + Math.log(one), 0) / values.length);

function tacticsOf(rows: string[]): Tactics {
  return createTactics(bakeGraph(textLevel(rows.join('\n'))), { spacing: 4, range: 40, throws: { grenade: GRENADE } });
}

function lookUps(tactics: Tactics): { cover: number; throws: number } {
  const random = createRandom(1);
  const near = (point: number, radius: number): number => {
    const some = tactics.pointsNear(tactics.position(point), radius);
    return some[randomInt(random, some.length)];
  };
  const queries = Array.from({ length: 500 }, () => randomInt(random, tactics.pointCount)).map((from) => ({
    from,
    at: tactics.position(from),
    threats: [1, 2, 3].map(() => near(from, 40 - RADIUS)),
    target: near(from, GRENADE.range),
  }));
  type Query = (typeof queries)[0];
  const { probe, settings } = tactics;
  const { ballistics } = tactics.throwsOf('grenade');
  const cover = {
    table: ({ at, threats }: Query) => tactics.hiddenPoints(at, RADIUS, threats),
    rays: ({ at, threats }: Query) =>
      tactics
        .pointsNear(at, RADIUS)
        .filter(
          (point) =>
            !threats.some((threat) => probe.sees(tactics.position(threat), tactics.position(point), settings.crouched)),
        ),
  };
  const throws = {
    table: ({ from, target }: Query) => tactics.arc('grenade', from, target),
    rays({ at, target }: Query) {
      const loft = ballistics.search(at, tactics.position(target));
      return loft === 0 ? undefined : ballistics.arc(at, tactics.position(target), loft);
    },
  };
  const [coverRatio, throwRatio] = [cover, throws].map((entrants) => {
    if (queries.some((query) => JSON.stringify(entrants.table(query)) !== JSON.stringify(entrants.rays(query))))
      throw new Error('A table and the rays disagree.');
    const { table, rays } = raceQueries<'table' | 'rays', Query>(queries, entrants);
    return rays / table;
  });
  return { cover: coverRatio, throws: throwRatio };
}

export default async function (): Promise<void> {
  const maps = corpusMaps().filter(({ game, rows }) => game && rows.length <= 512 && rows[0].length <= 512);
  const largest = maps.filter(({ rows }) => rows.length === 512)[0];
  const parts = [128, 256].map((side) => ({
    name: `${largest.name}, middle ${side}`,
    rows: largest.rows.slice(256 - side / 2, 256 + side / 2).map((row) => row.slice(256 - side / 2, 256 + side / 2)),
  }));
  const table = [...parts, ...maps].map(({ name, rows }) => {
    const [tactics, ms] = timed(() => tacticsOf(rows).bake());
    const { pointCount: points, bytes } = tactics;
    const ratios = lookUps(tactics);
    return {
      map: name,
      points,
      seconds: ms / 1000,
      'ms a point': ms / points,
      'sight bytes a point': bytes.sight / points,
      'all bytes a point': (bytes.sight + bytes.obstacles + bytes.throws) / points,
      'cover ×': ratios.cover,
      'throw ×': ratios.throws,
    };
  });
  printTable(table);
  const whole = table.slice(parts.length);
  verdict('a cover query, beside casting the rays', geometricMean(whole.map((row) => row['cover ×'])), '×', {
    least: 20,
  });
  verdict('a throw look-up, beside searching', geometricMean(whole.map((row) => row['throw ×'])), '×', { least: 20 });

  const totals = [];
  for (const name of ['leapfrog', 'rush']) {
    const runs = [];
    for (let seed = 0; seed < LEVELS; seed++) {
      const rows = battleRows(seed);
      const scenario = await loadScenario(`scenarios/assault/${name}.yaml`, {
        read: readFileSync,
        level: textLevel(rows.join('\n')),
      });
      runs.push(tally(scenario, rows));
    }
    totals.push({ name, ...sum(runs) });
  }
  printTable(totals);
  verdict('ticks exposed and moving, leapfrog beside rush', totals[0].exposedMoving / totals[1].exposedMoving, '×', {
    most: 0.5,
  });
}
