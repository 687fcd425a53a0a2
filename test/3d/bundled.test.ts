// The bundled scenarios, unchanged, on their own levels built in 3D over another floor.
import { expect, test } from 'vitest';
import { createCast } from '../../src/index.ts';
import { createSimulator, playtest, simulateTick } from '../../src/sim/index.ts';
import { bothWays, STOREY } from '../support/upstairs.ts';

test.each(['dungeon/machine', 'assault/grenade', 'assault/leapfrog', 'manor/keys', 'forager/explore', 'arena/brawl'])(
  '%s is won upstairs, with nobody stuck or jittering',
  async (name) => {
    const [, scenario] = await bothWays(name);
    const { outcome, troubles, warnings } = playtest(scenario, { seed: 1, ticks: 6000 });
    expect([outcome, troubles.filter(({ sort }) => sort === 'stuck'), warnings]).toEqual(['won', [], []]);
  },
);

test.each(['guards/patrol', 'assault/leapfrog', 'manor/keys', 'village/life', 'arena/brawl'])(
  'in %s everyone keeps to the floor, and a save goes on as the game does',
  async (name) => {
    const [, scenario] = await bothWays(name);
    const { cast, run } = createSimulator({ scenario });
    const strays = () =>
      cast.entities().filter(({ kind, y }) => scenario.isCharacter(kind) && Math.abs(y - STOREY) > 1e-6);
    run(100, () => expect(strays()).toEqual([]));
    const loaded = createCast({ scenario, standIn: true });
    loaded.load(JSON.parse(JSON.stringify(cast.save())));
    for (let tick = 0; tick < 150; tick++) for (const one of [cast, loaded]) simulateTick(one);
    expect([loaded.hash(), strays()]).toEqual([cast.hash(), []]);
  },
);
