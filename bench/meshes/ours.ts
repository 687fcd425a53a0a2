import { createCast, loadScenario } from 'gumption';
import { meshLevel, threeD } from 'gumption/3d';
import { simulateTick } from 'gumption/sim';
import { HZ } from '../guards/game.ts';
import { PLAIN_KINDS } from '../guards/ours.ts';
import type { MeshEntrant, MeshGame } from './game.ts';

/** In bulk the cast moves the bodies. Otherwise the game applies each intent. */
export async function ours(game: MeshGame, inBulk: boolean): Promise<MeshEntrant> {
  const level = meshLevel(game.soup, { navmesh: game.navMesh, drop: 0, jump: 0 });
  const cast = createCast({
    scenario: await loadScenario({ hz: HZ, kinds: PLAIN_KINDS }, { level, plugins: [threeD] }),
  });
  const guards = game.rounds.map((route) =>
    cast.add('guard', { ...route[0], attributes: { route: [...route, route[0]] } }),
  );
  const thieves = Array.from({ length: game.thieves }, (_, thief) => cast.add('thief', game.thiefAt(thief, 0)));
  const places = Float64Array.from(game.rounds.flatMap(([{ x, y, z }]) => [x, y, z]));
  const sprites = new Map(guards.map((id, guard) => [id, guard]));
  const copyAll = (): void => {
    simulateTick(cast);
    const { x, y, z } = cast.positions;
    // The columns are in the cast's own axes. The guards were added first.
    for (let guard = 0; guard < guards.length; guard++) {
      places[3 * guard] = x[guard] + level.origin.x;
      places[3 * guard + 1] = z[guard];
      places[3 * guard + 2] = y[guard] + level.origin.y;
    }
  };
  const applyEach = (): void => {
    for (const intent of cast.step()) {
      if (intent.type !== 'move') continue;
      const { x, y, z = 0 } = cast.slide(intent.id, intent.dx, intent.dy, intent.dz);
      const guard = sprites.get(intent.id) as number;
      places[3 * guard] = x;
      places[3 * guard + 1] = y;
      places[3 * guard + 2] = z;
    }
    cast.endTick();
  };
  return {
    places,
    tick() {
      for (let thief = 0; thief < thieves.length; thief++) cast.observe(thieves[thief], game.thiefAt(thief, cast.tick));
      if (inBulk) copyAll();
      else applyEach();
    },
    seesThief: (guard) => cast.inSight(guards[guard]).some((id) => cast.kindOf(id) === 'thief'),
  };
}
