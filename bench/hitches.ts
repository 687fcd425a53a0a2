// The worst tick when many characters need a search or a plan at once, beside a mean tick of the glued guards.
import { createGame, MAP } from './guards/game.ts';
import { glued } from './guards/glued.ts';
import { playMatch } from './guards/match.ts';
import { costs, crowd, LOCKED_ROOMS, repath } from './hitches/chases.ts';
import { replan } from './hitches/replan.ts';
import type { Phase } from './hitches/situation.ts';
import { corpusMap } from './support/maps.ts';

import { chosen, scale } from './support/options.ts';
import { figure, mean, printTable, verdict } from './support/report.ts';

const SITUATIONS = { crowd, repath, replan, costs, ...LOCKED_ROOMS };
const PLAYS = 3;

const worstOf = ({ times }: Phase): number => Math.max(...times);

/**
 * After as many plays to warm up, each phase keeps the play in which its worst tick was least. The plays are the same game,
 * so a hitch of our own is in all of them, and one from other load on the machine is not.
 */
function playWarm(play: () => Phase[]): Phase[] {
  for (let warm = 0; warm < PLAYS; warm++) play();
  const plays = Array.from({ length: PLAYS }, play);
  return plays[0].map((_, index) => plays.map((phases) => phases[index]).sort((a, b) => worstOf(a) - worstOf(b))[0]);
}

export default async function (): Promise<void> {
  const map = corpusMap(MAP);
  if (!map) return;
  const names = chosen(SITUATIONS);
  const [peers] = await playMatch([{ game: createGame(map, 1000), start: glued }]);
  const yardstick = mean(peers.times);
  console.log(`The glued game's mean tick for 1,000 guards is ${figure(yardstick)} ms.\n`);
  const played: [string, Phase[]][] = [];
  for (const name of names) played.push([name, playWarm(await SITUATIONS[name](map))]);
  printTable(
    played.flatMap(([situation, phases]) =>
      phases.map((phase) => ({
        ...{ situation, phase: phase.name, 'mean ms': mean(phase.times), 'worst ms': worstOf(phase) },
        'worst ÷ glued': worstOf(phase) / yardstick,
        '% under way at 2 s': phase.underWay === undefined ? '' : 100 * phase.underWay,
      })),
    ),
  );
  if (scale !== 1) return;
  // A cast's first tick is in the table, but is not warm: it may prepare the level.
  for (const [name, [, ...phases]] of played) {
    const worst = Math.max(...phases.map(worstOf));
    verdict(`${name}: the worst tick, beside the glued game's mean`, worst / yardstick, '×', { most: 0.5 });
    const shares = phases.flatMap(({ underWay }) => underWay ?? []);
    // Villagers who know of no food explore, with no plan, so their share has no target.
    if (name === 'repath')
      verdict(`${name}: under way after two seconds`, 100 * Math.min(...shares), '%', { least: 95 });
  }
}
