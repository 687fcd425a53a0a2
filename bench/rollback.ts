// A snapshot and a restore of 1,000 guards, beside one of their ticks, on the guards' map and on four copies of it.
import { createGame, type Game, HZ, MAP } from './guards/game.ts';
import { bulkTick, plainCast } from './guards/ours.ts';
import { corpusMap } from './support/maps.ts';
import { scale, scaled } from './support/options.ts';
import { timed } from './support/race.ts';
import { mean, printTable, verdict } from './support/report.ts';

/** As many again come first, to warm up. */
const ROLLBACKS = 50;
/** How many ticks each goes back. */
const DEPTH = 8;

type Costs = Record<'tick' | 'snapshot' | 'restore' | 'replayed', number>;

const sum = (values: Float64Array): number => values.reduce((total, value) => total + value, 0);

/** Mean milliseconds. A replayed tick shows any work that a restore only puts off. */
async function measure(game: Game): Promise<Costs> {
  const playing = await plainCast(game);
  const { cast } = playing;
  const play = (ticks: number): void => {
    for (let tick = 0; tick < ticks; tick++) bulkTick(playing);
  };
  const rollBack = (state: () => string): Costs => {
    const [kept, snapshot] = timed(() => cast.snapshot());
    const [, first] = timed(() => play(DEPTH));
    const expected = state();
    const [, restore] = timed(() => cast.restore(kept));
    const [, again] = timed(() => play(DEPTH));
    if (state() !== expected) throw new Error(`The game went another way after a rollback, by tick ${cast.tick}.`);
    return { tick: first / DEPTH, snapshot, restore, replayed: again / DEPTH };
  };
  const places = (): string => `${cast.tick} ${sum(cast.positions.x)} ${sum(cast.positions.y)}`;
  const series = (): Costs[] => Array.from({ length: scaled(ROLLBACKS) }, () => rollBack(places));
  play(5 * HZ);
  series();
  const rounds = series();
  // A hash makes much garbage, so it checks a rollback that does not count.
  rollBack(() => cast.hash());
  const meanOf = (cost: keyof Costs): number => mean(rounds.map((round) => round[cost]));
  return {
    tick: meanOf('tick'),
    snapshot: meanOf('snapshot'),
    restore: meanOf('restore'),
    replayed: meanOf('replayed'),
  };
}

export default async function (): Promise<void> {
  const map = corpusMap(MAP);
  if (!map) return;
  const levels: [string, Costs][] = [];
  for (const game of [createGame(map, scaled(1000)), createGame(map, scaled(250), 2, 2)])
    levels.push([`${game.rows[0].length} × ${game.rows.length}`, await measure(game)]);
  printTable(
    levels.map(([level, { tick, snapshot, restore, replayed }]) => ({
      ...{ level, 'tick ms': tick, 'snapshot ms': snapshot, 'restore ms': restore, 'replayed tick ms': replayed },
    })),
  );
  if (scale !== 1) return;
  for (const [level, costs] of levels)
    for (const call of ['snapshot', 'restore'] as const)
      verdict(`${call}() on ${level}, beside a tick`, costs[call] / costs.tick, '×', { most: 0.5 });
}
