import { createCast, loadScenario, textLevel } from 'gumption';
import { simulateTick } from 'gumption/sim';
import { type Entrant, type Game, GUARD, HZ } from './game.ts';

export async function ours({ rows, rounds, thieves, thiefAt }: Game): Promise<Entrant> {
  const { speed, patrolSpeed, range, angle, forget } = GUARD;
  const brain = {
    priority: [
      { when: 'sees(thief)', do: { chase: 'thief' } },
      { when: 'remembers(thief)', do: { goTo: { to: 'thief', within: 0.5 } } },
      { patrol: { speed: patrolSpeed } },
    ],
  };
  const kinds = { thief: {}, guard: { speed, solid: true, sight: { range, angle, forget }, brain } };
  const cast = createCast({ scenario: await loadScenario({ hz: HZ, kinds }, { level: textLevel(rows) }) });
  for (const route of rounds) cast.add('guard', { ...route[0], attributes: { route: [...route, route[0]] } });
  const ids = Array.from({ length: thieves }, (_, thief) => cast.add('thief', thiefAt(thief, 0)));
  return {
    tick() {
      ids.forEach((id, thief) => cast.observe(id, thiefAt(thief, cast.tick)));
      simulateTick(cast);
    },
    guards: () =>
      cast
        .entities()
        .filter(({ kind }) => kind === 'guard')
        .map(({ x, y, action }) => ({ x, y, isChasing: action === 'chase' })),
  };
}
