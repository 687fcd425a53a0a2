// The bytes that a guard holds, and that it allocates in a tick of `simulateTick`.
import { createGame, type Game, HZ, MAP } from './guards/game.ts';
import { bulkTick, type GuardCast, plainCast } from './guards/ours.ts';
import { corpusMap } from './support/maps.ts';
import { allocatedBytes, bytesInUse } from './support/memory.ts';
import { scale, scaled } from './support/options.ts';
import { printTable, verdict } from './support/report.ts';

const TICKS = 10 * HZ;

function play(playing: GuardCast): void {
  for (let tick = 0; tick < TICKS; tick++) bulkTick(playing);
}

/** A cast that is well into its game, and the bytes that it holds, with its level and scenario. */
async function underWay(game: Game): Promise<[GuardCast, number]> {
  const before = bytesInUse();
  const playing = await plainCast(game);
  play(playing);
  return [playing, bytesInUse() - before];
}

export default async function (): Promise<void> {
  const map = corpusMap(MAP);
  if (!map) return;
  const guards = scaled(1000);
  const [game, doubled] = [createGame(map, guards), createGame(map, 2 * guards)];
  // The first cast pays for compiled code. Each is kept, so that none is freed while another is weighed.
  const weighed = [await underWay(game), await underWay(game), await underWay(doubled)];
  const [, [playing, whole], [, twice]] = weighed;
  // What twice the guards add, so that the level is not charged to them.
  const held = (twice - whole) / guards;
  const allocated = allocatedBytes(() => play(playing)) / TICKS / guards;
  for (const [each] of weighed) bulkTick(each);
  printTable([
    {
      guards: `${guards}`,
      'the cast, MB': whole / 1e6,
      'held by a guard, bytes': held,
      'allocated in a tick, bytes': allocated,
    },
  ]);
  if (scale !== 1) return;
  verdict('held for each guard', held / 1000, ' KB', { most: 1.5 });
  verdict('allocated for each guard in a steady tick', allocated, ' bytes', { most: 50 });
}
