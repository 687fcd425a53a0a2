// Whole characters: guards that see, decide, find paths and avoid each other, beside the same game glued from peers.
// To profile one entrant: `node --cpu-prof --import tsx bench/main.ts guards --only bulk`.
import { createGame, type Game, MAP, withDoors } from './guards/game.ts';
import { glued } from './guards/glued.ts';
import { type Entry, playMatch, type Result } from './guards/match.ts';
import { byIntents, inBulk, plainCast, richCast, statsCast, unusedCast } from './guards/ours.ts';
import { corpusMap } from './support/maps.ts';
import { chosen, scale, scaled } from './support/options.ts';
import { mean, printTable, verdict } from './support/report.ts';

type Name = 'glued' | 'intents' | 'bulk' | 'unused' | 'stats' | 'rich' | 'declared' | 'tenfold';
type Results = Map<Name, Result>;

/** What the judge counts for release 5bbe902, with this seed and length. Speed must not come from doing less. */
const RELEASED_STOPS: Partial<Record<Name, number>> = {
  intents: 2777,
  bulk: 2777,
  unused: 2777,
  stats: 2777,
  rich: 2717,
  declared: 2717,
  tenfold: 27949,
};

function entries(map: string[]): Record<Name, () => Entry> {
  const game = createGame(map, scaled(1000));
  const bulk: Entry['start'] = async (game: Game) => inBulk(await plainCast(game));
  return {
    glued: () => ({ game, start: glued }),
    intents: () => ({ game, start: async (game) => byIntents(await plainCast(game)) }),
    bulk: () => ({ game, start: bulk }),
    unused: () => ({ game, start: async (game) => inBulk(await unusedCast(game)) }),
    stats: () => ({ game, start: async (game) => inBulk(await statsCast(game)) }),
    rich: () => ({ game: withDoors(game), start: async (game) => inBulk(await richCast(game)) }),
    declared: () => ({ game: withDoors(game), start: async (game) => inBulk(await richCast(game, true)) }),
    tenfold: () => ({ game: createGame(map, scaled(1000), 5, 2), start: bulk }),
  };
}

function printTimes(results: Results): void {
  const peers = results.get('glued')?.times;
  const plain = results.get('bulk')?.times;
  const worst = (times: number[]): number => Math.max(...times.slice(1));
  printTable(
    [...results].map(([entrant, { guards, times }]) => ({
      ...{ entrant, guards: `${guards}`, 'mean ms': mean(times), 'first tick': times[0], 'worst after': worst(times) },
      ...(plain && { 'mean ÷ bulk': mean(times) / mean(plain) }),
      ...(peers && { 'glued ÷ mean': mean(peers) / mean(times), 'glued ÷ worst': worst(peers) / worst(times) }),
    })),
  );
}

function printCounts(results: Results): void {
  printTable(
    [...results].map(([entrant, { judge }]) => ({
      entrant,
      'stops reached': `${judge.counts.stops}`,
      'missed sightings': `${judge.counts.sightingsMissed} of ${judge.counts.sightingsOwed}`,
      overlaps: `${judge.counts.overlaps}`,
      'in walls': `${judge.counts.inWalls}`,
      'doors opened': judge.doorsOpened > 0 ? `${judge.doorsOpened}` : '',
    })),
  );
}

function giveVerdicts(results: Results): void {
  const compare = (what: string, over: Name, under: Name, goal: Parameters<typeof verdict>[3]): void => {
    const [a, b] = [results.get(over), results.get(under)];
    if (a && b) verdict(what, mean(a.times) / mean(b.times), '×', goal);
  };
  compare('step and slide, beside the glued game', 'glued', 'intents', { least: 10 });
  compare('simulateTick, beside the glued game', 'glued', 'bulk', { least: 15 });
  compare('with doors, hearing, footsteps and a game condition', 'rich', 'bulk', { most: 1.6 });
  // The same work differs by up to a tenth from one entrant to the next.
  compare("with 300 of the game's words that are not used", 'unused', 'bulk', { most: 1.1 });
  compare('ten times the guards', 'tenfold', 'bulk', { most: 17 });
  for (const [name, { judge }] of results) {
    const released = RELEASED_STOPS[name];
    if (released === undefined) continue;
    const { stops, sightingsOwed, sightingsMissed, overlaps, inWalls } = judge.counts;
    if (sightingsOwed === 0) throw new Error(`No guard of "${name}" had a thief in plain view.`);
    verdict(`${name}: stops reached, off the release's`, 100 * Math.abs(stops / released - 1), '%', { most: 5 });
    verdict(`${name}: missed sightings, overlaps and bodies in walls`, sightingsMissed + overlaps + inWalls, '', {
      most: 0,
    });
  }
}

export default async function (): Promise<void> {
  const map = corpusMap(MAP);
  if (!map) return;
  const all = entries(map);
  const names = chosen(all);
  const played = await playMatch(names.map((name) => all[name]()));
  const results = new Map(names.map((name, index) => [name, played[index]]));
  printTimes(results);
  printCounts(results);
  if (scale === 1) giveVerdicts(results);
}
