// Whole characters: guards that see, decide, find paths and avoid each other, beside the same game glued from peers.
import { createGame, type Entrant, type Game, HZ } from './guards/game.ts';
import { glued } from './guards/glued.ts';
import { ours } from './guards/ours.ts';
import { corpusMaps } from './support/maps.ts';
import { timed } from './support/race.ts';
import { printTable, verdict } from './support/report.ts';

const MAP = 'AR0011SR';
const TICKS = 20 * HZ;

type Row = Record<'guards' | 'mean ms' | 'median' | 'p99' | 'cells a second' | '% chasing', number>;

/** Every tick counts, the first too, in which everyone needs a path. */
function measure(entrant: Entrant, { rows }: Game): Row {
  let [before, walked, chasing] = [entrant.guards(), 0, 0];
  const times = Array.from({ length: TICKS }, (_, tick) => {
    const [, ms] = timed(entrant.tick);
    if ((tick + 1) % HZ !== 0) return ms;
    const now = entrant.guards();
    now.forEach(({ x, y, isChasing }, index) => {
      if (rows[Math.floor(y)][Math.floor(x)] !== '.') throw new Error(`A guard is in a wall at ${x}, ${y}.`);
      walked += Math.hypot(x - before[index].x, y - before[index].y);
      chasing += Number(isChasing);
    });
    before = now;
    return ms;
  }).sort((a, b) => a - b);
  const looks = (before.length * TICKS) / HZ;
  if (walked / looks < 1 || chasing === 0) throw new Error('The guards did not patrol and chase.');
  return {
    ...{
      guards: before.length,
      'mean ms': times.reduce((sum, ms) => sum + ms) / TICKS,
      median: times[TICKS / 2],
      p99: times[Math.floor(0.99 * TICKS)],
    },
    ...{ 'cells a second': walked / looks, '% chasing': (100 * chasing) / looks },
  };
}

export default async function (): Promise<void> {
  const map = corpusMaps().find(({ name }) => name === MAP)?.rows;
  if (!map) return;
  const game = createGame(map, 1000);
  measure(await ours(game), game);
  const small = measure(await ours(game), game);
  const crowd = createGame(map, 1000, 5, 2);
  const large = measure(await ours(crowd), crowd);
  const peers = measure(glued(game), game);
  printTable([
    { entrant: 'Gumption', ...small },
    { entrant: 'Gumption', ...large },
    { entrant: 'Yuka, mistreevous and easystarjs', ...peers },
  ]);
  verdict('beside the glued game', peers['mean ms'] / small['mean ms'], '×', { least: 20 });
  verdict('the 99th-percentile tick, beside the median', small.p99 / small.median, '×', { most: 3 });
  verdict('ten times the guards', large['mean ms'] / small['mean ms'], '×', { most: 12 });
}
