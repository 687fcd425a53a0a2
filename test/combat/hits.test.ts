// Hits, shots, teams and targets.
import { describe, expect, test } from 'vitest';
import { record } from '../../src/index.ts';
import { openRecording } from '../../src/sim/index.ts';
import { throughJson } from '../support/json.ts';
import { attributes, duel, healthOf, hero, told, usesIn, wound } from './duel.ts';
import { apart, fight, resumesAlike, room, run, walk } from './support.ts';

describe('a hit', () => {
  const states = { calm: { swing: 'hero' }, angry: { chase: 'attacker' } };
  const brain = { machine: { states, transitions: [{ from: 'calm', to: 'angry', on: 'hit' }] } };

  test('stuns: the swing is cancelled, the brain stops, and then it goes on', async () => {
    const cast = await duel({ windup: '0.5s' });
    run(cast, 5);
    cast.hit('foe', { by: 'hero', stun: 1 });
    const intents = run(cast, 15);
    expect(cast.why('foe')).toBe('stunned: it was hit by hero from 10,10 0.5 s ago, and cannot act for 0.5 s more');
    expect(await resumesAlike(cast, () => duel({ windup: '0.5s' }), 0)).toBe(true);
    expect(told([...intents, ...run(cast, 20)])).toEqual(['6 cancel', '37 windup']);
  });

  test('from behind tells the brain who struck, and from where', async () => {
    const cast = await duel({}, brain, { knows: [], sight: { angle: 60, range: 20 } });
    cast.observe('hero', { x: 3, y: 10 });
    run(cast, 5);
    expect(cast.beliefs('foe')).toEqual([]);
    cast.hit('foe', { by: 'hero' });
    run(cast, 120);
    expect([cast.entity('foe').state, cast.evaluate('touches(foe, hero)')]).toEqual(['angry', true]);
  });

  test.each([
    [11.5, [], 14.5],
    [27, [], 28.6],
    [11.5, [13.5], 12.7],
  ])('throws one at x = %f back, as far as walls and bodies let it', async (x, others, end) => {
    const cast = await duel({}, 'idle');
    cast.observe('foe', { x });
    for (const at of others) cast.add('hero', { x: at, y: 10 });
    const recorded = record(cast);
    cast.hit('foe', { from: { x: 0, y: 10 }, knockback: 3 });
    run(cast, 20);
    expect(Math.abs(cast.entity('foe').x - end)).toBeLessThan(0.1);
    const playback = await openRecording(throughJson(recorded()));
    while (playback.step());
    expect(playback.cast.hash()).toBe(cast.hash());
  });

  test('below its poise interrupts nothing; a faulty one changes nothing', async () => {
    const cast = await duel({ windup: '0.5s' }, undefined, { poise: 5 });
    const intents = run(cast, 5);
    cast.hit('foe', { damage: 4, stun: 1, knockback: 2 });
    const hash = cast.hash();
    for (const hit of [{ stun: -1 }, { damage: NaN }, { from: { x: 1 } }])
      expect(() => cast.hit('foe', hit)).toThrow(RangeError);
    expect(cast.hash()).toBe(hash);
    expect(told([...intents, ...run(cast, 11)])).toEqual(['1 windup', '16 use']);
  });
});

describe('a shot', () => {
  const range = (things, { error = 0, heroBrain, windup } = {}, seed = 1) => {
    const actions = {
      loose: { target: 'hero', cooldown: '1s', windup, aim: { speed: 12, error, projectile: 'arrow' } },
      pierce: { target: ['hero', 'archer'], effects: wound, hit: { damage: 2 } },
    };
    const kinds = {
      hero: { ...hero, team: 'good', brain: heroBrain },
      archer: { team: 'bad', can: 'loose', sight: { range: 30 }, brain: { priority: [{ loose: 'enemy' }, 'idle'] } },
      mate: { team: 'bad', brain: 'idle' },
      arrow: { can: 'pierce', projectile: { does: 'pierce' } },
    };
    return fight({ attributes, actions, kinds, rows: room(30, 60) }, things, seed);
  };

  test('leads a walker, whom it hits each time', async () => {
    const cast = await range({ hero: ['hero', 15, 15], archer: ['archer', 5, 25] });
    cast.slide('hero', 0, 0.1);
    const intents = run(cast, 180, { each: (tick) => tick > 0 && walk(cast, 'hero', { x: 15, y: 58 }, 3) });
    expect(usesIn(intents)[0].aim.y).toBeGreaterThan(17);
    expect(100 - healthOf(cast)).toBe(
      usesIn(intents).length - cast.entities().filter(({ kind }) => kind === 'arrow').length,
    );
    expect(healthOf(cast)).toBeLessThan(96);
  });

  test('goes wide by no more than its error, the same for the same seed', async () => {
    const errors = async (seed) => {
      const cast = await range({ hero: ['hero', 15, 25], archer: ['archer', 5, 25] }, { error: 10 }, seed);
      return usesIn(run(cast, 900)).map(({ aim }) => (Math.atan2(aim.y - 25, aim.x - 5) * 180) / Math.PI);
    };
    const [first, again, other] = [await errors(1), await errors(1), await errors(2)];
    expect([Math.min(...first) < -3, Math.max(...first) > 3, first.every((one) => Math.abs(one) <= 10)]).toEqual([
      true,
      true,
      true,
    ]);
    expect(again).toEqual(first);
    expect(other).not.toEqual(first);
  });

  test('is held while a friend is in the line, and called off if one steps in', async () => {
    const cast = await range(
      { hero: ['hero', 15, 25], archer: ['archer', 5, 25], mate: ['mate', 10, 25.3] },
      { windup: '0.5s' },
    );
    expect(told(run(cast, 30))).toEqual([]);
    expect(cast.why('archer')).toContain('mate is in its line of fire');
    const intents = run(cast, 30, { each: (tick) => cast.observe('mate', { y: tick < 40 ? 27 : 25 }) });
    expect(told(intents)).toEqual(['31 windup', '46 cancel']);
  });

  test('is sidestepped by one who sees it coming, and only by such a one', async () => {
    const heroBrain = { priority: ['sidestep', 'idle'] };
    for (const [brain, isHit] of [
      [heroBrain, false],
      ['idle', true],
    ]) {
      const make = () => range({ hero: ['hero', 13, 25], archer: ['archer', 5, 25] }, { heroBrain: brain });
      const cast = await make();
      run(cast, 8);
      if (!isHit) expect(cast.why('hero')).toContain('it sees arrow-1 coming');
      expect(await resumesAlike(cast, make, 300)).toBe(true);
      expect(healthOf(cast) < 100).toBe(isHit);
    }
  });
});

test('a blow that is seen coming is sidestepped', async () => {
  const actions = { swing: { target: 'hero', reach: 2, windup: '0.6s', effects: wound } };
  const kinds = {
    hero: { ...hero, brain: { priority: ['sidestep', 'idle'] } },
    foe: {
      can: 'swing',
      knows: 'hero',
      brain: { priority: [{ swing: 'hero' }, { chase: { target: 'hero', within: 1.5 } }] },
    },
  };
  const cast = await fight({ attributes, actions, kinds }, { hero: ['hero', 10, 10], foe: ['foe', 13, 10] });
  expect(usesIn(run(cast, 200)).length).toBeGreaterThan(3);
  expect(healthOf(cast)).toBe(100);
});

describe('teams and threat', () => {
  const field = (brain, more) => {
    const kinds = {
      orc: { team: ['horde', 'town'], speed: 0, brain },
      knight: { team: 'town' },
      squire: { is: 'knight' },
      deer: { team: 'wild' },
    };
    const things = {
      orc: ['orc', 10, 10],
      mate: ['orc', 11, 10],
      deer: ['deer', 10, 11],
      near: ['squire', 13, 10],
      far: ['knight', 10, 16],
    };
    return fight({ kinds, ...more }, things);
  };
  const targetOf = (cast) => (run(cast, 1), cast.why('orc').match(/(?:threat is|keeps to) (\w+)/)[1]);

  test('"enemy" is the nearest of a team that it fights, and follows a change of sides', async () => {
    const teams = { horde: { enemies: 'town' }, town: { enemies: 'horde' } };
    const cast = await field(
      { seq: [{ set: { foe: 'enemy', count: 'enemies' } }, 'idle'] },
      { teams, blackboard: { foe: { type: 'thing' }, count: {} } },
    );
    const seen = () => (run(cast, 1), cast.blackboard('orc'));
    expect(seen()).toEqual({ foe: 'near', count: 2 });
    cast.observe('far', { y: 12.6 });
    expect(seen().foe).toBe('near');
    cast.observe('orc', { attributes: { team: 'town' } });
    expect(seen()).toEqual({ foe: 'mate', count: 1 });
  });

  test('the target changes for damage, but not for a step nearer, and damage is forgotten', async () => {
    const cast = await field({ seq: ['chooseTarget', 'idle'] }, { teams: { horde: { enemies: 'town' } } });
    expect(targetOf(cast)).toBe('near');
    cast.observe('far', { y: 12.8 });
    expect([targetOf(cast), cast.why('orc')]).toEqual(['near', expect.stringContaining('it keeps to near')]);
    cast.observe('far', { y: 18 });
    cast.hit('orc', { by: 'far', damage: 10 });
    expect(targetOf(cast)).toBe('far');
    run(cast, 450);
    expect(targetOf(cast)).toBe('near');
  });

  test("a scenario's own enemy, team, follow and charge keep their meanings", async () => {
    const kinds = {
      enemy: {},
      pet: {
        can: ['charge', 'follow'],
        brain: { when: "team == 'red'", do: { steps: [{ charge: 'enemy' }, 'follow'] } },
      },
    };
    const definition = {
      attributes: { team: { default: 'red' } },
      actions: { charge: { target: 'enemy' }, follow: {} },
      kinds,
    };
    const cast = await fight(definition, { pet: ['pet', 5, 5], foe: ['enemy', 9, 5] });
    expect(usesIn(run(cast, 3)).map(({ action }) => action)).toEqual(['charge', 'follow']);
    expect(apart(cast.entity('pet'), { x: 5, y: 5 })).toBe(0);
  });
});
