// An action's life, and attack tokens.
import { describe, expect, test } from 'vitest';
import { createSimulator } from '../../src/sim/index.ts';
import { throughJson } from '../support/json.ts';
import { problemsOf } from '../support/own-words.ts';
import { attributes, duel, healthOf, hero, told, usesIn, wound } from './duel.ts';
import { fight, fightScenario, resumesAlike, room, run } from './support.ts';

describe('an action with phases', () => {
  const slow = { windup: '0.5s', recover: '1s' };

  test('winds up, strikes and recovers, and the word runs until then', async () => {
    const cast = await duel(slow);
    const intents = run(cast, 10);
    expect(cast.why('foe')).toContain('winding up swing, for 0.2 s more');
    expect(await resumesAlike(await duel(slow).then((other) => (run(other, 10), other)), () => duel(slow))).toBe(true);
    intents.push(...run(cast, 40, { each: () => expect(cast.entity('foe').action).toBe('swing') }));
    expect(told(intents)).toEqual(['1 windup', '16 use', '16 recover', '47 windup']);
    expect(healthOf(cast)).toBe(99);
  });

  test('misses one who has left, and still costs its recovery and its cooldown', async () => {
    const cast = await duel({ ...slow, cooldown: '3s' });
    const intents = run(cast, 110, { each: (tick) => cast.observe('hero', { x: tick > 5 && tick < 20 ? 5 : 10 }) });
    expect(told(intents)).toEqual(['1 windup', '16 use', '16 recover', '106 windup']);
    expect(healthOf(cast)).toBe(100);
  });

  test('is struck at a target that has been removed', async () => {
    const cast = await duel(slow);
    const intents = run(cast, 60, { each: (tick) => tick === 5 && cast.remove('hero') });
    expect(told(intents)).toEqual(['1 windup', '16 use', '16 recover']);
  });

  test.each([
    [5, ['1 windup', '6 cancel']],
    [20, ['1 windup', '16 use', '16 recover', '21 cancel']],
  ])('is cancelled when its brain does something else at tick %i', async (at, expected) => {
    const cast = await duel(slow);
    expect(
      told(run(cast, 60, { each: (tick) => tick === at && cast.observe('foe', { attributes: { alarmed: true } }) })),
    ).toEqual(expected);
  });

  test.each([
    ['an order', 'idle'],
    ['a plan', { achieve: 'hero.health < 100' }],
    ['cover', { takeCover: { from: 'hero', firing: 'swing' } }],
  ])('has them in %s too', async (_, brain) => {
    const rows = room(20, 20).map((row, y) => (y === 10 ? `${row.slice(0, 11)}=${row.slice(12)}` : row));
    const actions = { swing: { target: 'hero', reach: 9, effects: wound, ...slow } };
    const kinds = { hero, foe: { can: 'swing', knows: 'hero', brain } };
    const cast = await fight(
      { rows, attributes, actions, kinds },
      { hero: ['hero', 5, 10.5], foe: ['foe', 12.5, 10.5] },
    );
    if (brain === 'idle') cast.order('foe', { action: 'swing', target: 'hero' });
    const [windup, use, recover, next] = told(run(cast, 40)).map((line) => line.split(' '));
    expect(next).toBeUndefined();
    expect([windup[1], use[1], recover[1], use[0] - windup[0], healthOf(cast)]).toEqual([
      'windup',
      'use',
      'recover',
      15,
      99,
    ]);
  });

  test('that ends with the host waits for its own finish, and says so', async () => {
    const cast = await duel({ ends: 'host', recover: '0.1s' });
    const [first] = usesIn(run(cast, 61));
    expect(cast.why('foe')).toContain('it has waited 2 s for the game to call finish for swing');
    cast.finish(first);
    expect(told(run(cast, 6))).toEqual(['62 recover', '66 use']);
    cast.finish(first);
    expect([told(run(cast, 30)), healthOf(cast)]).toEqual([[], 98]);
  });

  test('an action with none sends no phase', async () => {
    expect(run(await duel({ duration: '0.2s' }), 30).filter(({ type }) => type === 'phase')).toEqual([]);
  });
});

test.each([{}, { duration: '0.3s' }, { windup: '0.3s', recover: '0.2s' }])(
  'a cooldown is the same by perform, by finish and with no answer: %j',
  async (more) => {
    const answers = [() => false, (cast, intent) => (cast.finish(intent), true), () => true];
    const ticks = [];
    for (const answer of answers) {
      const cast = await duel({ cooldown: '1s', ...more });
      ticks.push(
        usesIn(run(cast, 150, { takes: (intent) => intent.type === 'use' && answer(cast, intent) })).map(
          ({ tick }) => tick,
        ),
      );
    }
    expect(ticks[0].length).toBeGreaterThan(3);
    expect(ticks[0].length).toBeLessThan(6);
    expect(ticks).toEqual([ticks[0], ticks[0], ticks[0]]);
  },
);

test('a pose is sent for each swing, and once for a walk that has arrived', async () => {
  const poses = async (word) => {
    const cast = await duel({ windup: '0.5s' }, { ask: 'act' }, { body: { act: { do: word } } });
    const intents = run(cast, 85);
    return [intents.filter(({ type }) => type === 'pose').length, usesIn(intents).length];
  };
  expect([await poses({ swing: 'hero' }), await poses({ goTo: 'cell(13, 10)' })]).toEqual([
    [5, 5],
    [1, 0],
  ]);
});

describe('attack tokens', () => {
  test.each([{}, { moves: 4 }])('in a corridor, those behind pass their turn on: %j', async (movement) => {
    const attack = { priority: [{ swing: 'hero' }, { chase: { target: 'hero', within: 1.2 } }] };
    const brain = { priority: [{ seq: [{ takeTurn: { target: 'hero', most: 1 } }, attack] }, { orbit: 'hero' }] };
    const grunts = [1, 2, 3, 4].map((x) => [`grunt${x}`, ['grunt', x + 0.5, 1.5]]);
    const cast = await fight(
      {
        ...movement,
        rows: room(12, 3),
        actions: { swing: { target: 'hero', reach: 1.6, windup: '0.5s', recover: '0.6s' } },
        kinds: { hero: { solid: true }, grunt: { solid: true, can: 'swing', knows: 'hero', brain } },
      },
      { hero: ['hero', 10.5, 1.5], ...Object.fromEntries(grunts) },
    );
    // Were each to wait out its 3 seconds, there would be one blow in 10.
    expect(run(cast, 900).filter(({ type }) => type === 'use').length).toBeGreaterThan(6);
  });

  const turn = { takeTurn: { target: 'hero', most: 2, each: '1s' } };
  const swing = { swing: 'hero' };
  const body = { attack: { priority: 2, holds: true, reaction: 'never', do: swing }, rest: { do: 'idle' } };
  const BRAINS = {
    seq: { brain: { priority: [{ seq: [turn, swing] }, 'idle'] } },
    steps: { brain: { priority: [{ steps: [turn, { wait: '0.3s' }, swing] }, 'idle'] } },
    body: { body, brain: { priority: [{ seq: [turn, { ask: 'attack' }] }, { ask: 'rest' }] } },
    'a slow thinker': { thinkEvery: 5, brain: { priority: [{ seq: [turn, swing] }, 'idle'] } },
  };
  const mob = (foe, count = 6) => {
    const actions = { swing: { target: 'hero', windup: '0.8s', recover: '0.5s' } };
    const kinds = { hero, foe: { team: 'mob', can: 'swing', knows: 'hero', ...foe }, elder: { is: 'foe' } };
    const foes = Array.from({ length: count }, (_, index) => [
      `f${index}`,
      [index % 2 ? 'elder' : 'foe', 5 + index, 5],
    ]);
    return fight({ attributes, actions, kinds }, { hero: ['hero', 10, 10], ...Object.fromEntries(foes) });
  };
  const swinging = (cast) => cast.entities().filter(({ action }) => action === 'swing' || action === 'attack');

  test.each(Object.keys(BRAINS))('in %s: never more than two, no swing cut short, and equal shares', async (name) => {
    const cast = await mob(BRAINS[name]);
    const counts = [];
    const intents = run(cast, 1200, { each: () => counts.push(swinging(cast).length) });
    expect(Math.max(...counts)).toBe(2);
    expect(intents.filter(({ phase }) => phase === 'cancel')).toEqual([]);
    const shares = [0, 1, 2, 3, 4, 5].map((index) => usesIn(intents).filter(({ id }) => id === `f${index}`).length);
    expect(Math.min(...shares)).toBeGreaterThan(6);
    expect(Math.max(...shares) - Math.min(...shares)).toBeLessThanOrEqual(1);
    expect(await resumesAlike(cast, () => mob(BRAINS[name], 0))).toBe(true);
  });

  test.each([
    ['dies', (cast) => cast.remove('f0')],
    ['is stunned', (cast) => cast.hit('f0', { stun: 5 })],
  ])('one who %s gives its token up', async (_, befall) => {
    const cast = await mob(BRAINS.steps);
    run(cast, 15);
    expect(cast.why('f2')).toContain('number 1 in line to attack hero, after f0 and f1');
    befall(cast);
    run(cast, 12);
    expect(swinging(cast).map(({ id }) => id)).toEqual(['f1', 'f2']);
  });
});

test.each([
  [{ windup: -1 }, '"windup" must be at least 0'],
  [{ recover: '-1s' }, '"recover" must be a time'],
  [{ windup: '2 seconds' }, '"windup" must be a time such as 2s'],
  [{ ends: 'hots' }, '"ends" must be "host"'],
  [{ hit: { stun: -1 } }, '"stun" must be at least 0'],
  [{ aim: { speed: 0 } }, '"speed" must be more than 0'],
  [{ aim: { speed: 1, error: -2 } }, '"error" must be at least 0'],
  [{ aim: { speed: 1, projectile: 'hero' } }, 'is not a kind that has "projectile"'],
])('an action with %j is refused at load', async (fields, message) => {
  const definition = { actions: { swing: { target: 'hero', ...fields } }, kinds: { hero: {} } };
  expect(await problemsOf(fightScenario(definition))).toEqual([expect.stringContaining(message)]);
});

test('one who is taken to another level in mid-swing starts its swing afresh there', async () => {
  const [from, to] = [await duel({ windup: '0.5s' }), await duel({ windup: '0.5s' })];
  run(from, 5);
  to.remove('foe');
  to.adopt(throughJson(from.export('foe')), { x: 11.5, y: 10 });
  expect(told(run(to, 20))).toEqual(['2 windup', '17 use', '19 windup']);
});

test('the simulator ends what waits for an animation', async () => {
  const scenario = await fightScenario({
    actions: { bow: { ends: 'host' } },
    kinds: { page: { can: 'bow', brain: 'bow' } },
    things: { page: { kind: 'page', at: [3, 3] } },
  });
  const { cast, run: play } = createSimulator({ scenario });
  let bows = 0;
  play(90, () => (bows += cast.events.filter(({ type }) => type === 'action').length));
  expect(bows).toBe(6);
});

test('one who is out of reach does not keep a token from those who are in it', async () => {
  const actions = { swing: { target: 'hero', reach: 1.5, windup: '0.5s', recover: '0.5s' } };
  const brain = { priority: [{ seq: [{ takeTurn: 'hero' }, { swing: 'hero' }] }, { chase: 'hero' }] };
  const kinds = { hero, foe: { can: 'swing', solid: true, knows: 'hero', brain } };
  const foes = Array.from({ length: 12 }, (_, index) => [
    `f${index}`,
    ['foe', 4 + (index % 4), 8 + Math.floor(index / 4)],
  ]);
  const cast = await fight({ attributes, actions, kinds }, { hero: ['hero', 12, 10], ...Object.fromEntries(foes) });
  // Two at a time, at a second each, could make 40.
  expect(usesIn(run(cast, 600)).length).toBeGreaterThan(30);
});

test('a wind-up tells the host how long it is, and where the target was', async () => {
  const [intent] = run(await duel({ windup: '1 / 2' }), 1).filter(({ type }) => type === 'phase');
  expect(intent).toMatchObject({ id: 'foe', action: 'swing', phase: 'windup', seconds: 0.5, at: { x: 10, y: 10 } });
});
