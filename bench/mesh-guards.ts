// Whole characters on a navmesh, beside the same game glued from recast-navigation, three-mesh-bvh and mistreevous.
import { takeRounds } from './guards/match.ts';
import { createMeshGame, type MeshEntrant } from './meshes/game.ts';
import { glued } from './meshes/glued.ts';
import { MeshJudge } from './meshes/judge.ts';
import { corpusLevels } from './meshes/levels.ts';
import { ours } from './meshes/ours.ts';
import { chosen, scale, scaled } from './support/options.ts';
import { mean, printTable, verdict } from './support/report.ts';

export default async function (): Promise<void> {
  const arena = corpusLevels().find(({ file }) => file.includes('dive'));
  if (!arena) return;
  const game = await createMeshGame(arena, scaled(1000));
  const starts = { glued: async () => glued(game), intents: () => ours(game, false), bulk: () => ours(game, true) };
  const names = chosen(starts);
  const played = await takeRounds(
    names.map((name) => async () => {
      const entrant: MeshEntrant = await starts[name]();
      return { entrant, judge: new MeshJudge(game, entrant) };
    }),
  );
  const peers = played[names.indexOf('glued')]?.times;
  const worst = (times: number[]): number => Math.max(...times.slice(1));
  printTable(
    played.map(({ times, judge: { counts } }, index) => ({
      ...{ entrant: names[index], 'mean ms': mean(times), 'first tick': times[0], 'worst after': worst(times) },
      ...(peers && { 'glued ÷ mean': mean(peers) / mean(times), 'glued ÷ worst': worst(peers) / worst(times) }),
      ...{
        'stops reached': `${counts.stops}`,
        'missed sightings': `${counts.sightingsMissed} of ${counts.sightingsOwed}`,
      },
      ...{ overlaps: `${counts.overlaps}`, 'off the floor': `${counts.offFloor}` },
    })),
  );
  if (scale !== 1 || !peers) return;
  played.forEach(({ times, judge: { counts } }, index) => {
    if (times === peers) return;
    if (counts.sightingsOwed === 0) throw new Error(`No guard of "${names[index]}" had a thief in plain view.`);
    verdict(`${names[index]}, beside the glued game`, mean(peers) / mean(times), '×', { least: 5 });
    const faults = counts.sightingsMissed + counts.overlaps + counts.offFloor;
    verdict(`${names[index]}: missed sightings, overlaps and bodies off the floor`, faults, '', { most: 0 });
  });
}
