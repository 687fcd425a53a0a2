// A game's own conditions and values, and how they sleep and are recorded.
import { describe, expect, test } from 'vitest';
import { record } from '../../src/index.ts';
import { openRecording, simulateTick } from '../../src/sim/index.ts';
import { throughJson } from '../support/json.ts';
import { castOf, isAsleep, play, problemsOf, yard } from '../support/own-words.ts';

const GUARD = 'guard-1';
const post = { type: 'place', get: () => ({ x: 9.5, y: 4.5 }) };
const dash = { params: { to: 'place', speed: 'number' }, tick: (actor, { to, speed }) => actor.goTo(to, { speed }) };
const withWords = async (brain, words, more) => castOf(await yard(brain, more, { words }));

describe('a value', () => {
  test('gives each type to conditions, arguments, scores and the ending', async () => {
    const game = { aggro: 0 };
    const values = {
      aggro: { type: 'number', get: () => game.aggro },
      weather: { type: 'text', get: () => 'rain' },
      boss: { type: 'thing', get: () => 'player' },
      fear: { type: 'number', params: { of: 'thing', times: { default: 2 } }, get: (_, of, times) => of.x * times },
      post,
    };
    const options = { rest: { score: 0.5, do: 'idle' }, hunt: { score: 'aggro / 4', do: { chase: 'boss' } } };
    const brain = { when: "weather == 'rain' and post.y == 4.5", do: { utility: { options } } };
    const cast = play(await withWords(brain, { values }, { lost: 'aggro > 3 and touches(guard, boss)' }), 10);
    expect(cast.entity(GUARD).action).toBe('idle');
    expect(cast.evaluate('fear(player) + fear(player, 1)', GUARD)).toBe(28.5);
    game.aggro = 4;
    expect(play(cast, 120).outcome).toBe('lost');
  });

  test("decides an action's checks and effects, for the brain, the host and the planner", async () => {
    const game = { price: 5 };
    const price = { type: 'number', get: ({ target }) => (target.kind === 'player' ? game.price : NaN) };
    const bribe = { target: 'player', requires: 'gold >= price', effects: { gold: 'gold - price', paid: true } };
    const more = {
      attributes: { gold: { default: 3 }, paid: { default: false } },
      actions: { bribe },
      guard: { can: 'bribe', knows: 'player' },
    };
    for (const brain of [{ bribe: 'player' }]) {
      game.price = 5;
      const cast = play(await withWords(brain, { values: { price } }, more), 10);
      expect(cast.perform({ type: 'use', id: GUARD, action: 'bribe', target: 'player' }).ok).toBe(false);
      game.price = 2;
      expect(play(cast, 200).entity(GUARD).attributes).toMatchObject({ gold: 1, paid: true });
    }
  });

  test.each([
    ['number', '4', 'must give a number, or null, but gave "4"'],
    ['number', undefined, 'but gave undefined'],
    ['place', { x: 1, y: NaN }, 'but gave { x: 1, y: NaN }'],
    ['boolean', Promise.resolve(true), 'is async'],
  ])('of type %s that gives %s is an error', async (type, given, message) => {
    const cast = await withWords({ con: 'odd == odd' }, { values: { odd: { type, get: () => given } } });
    expect(() => cast.step()).toThrow(message);
  });

  test('of a thing may be undefined, for none', async () => {
    const prey = { type: 'thing', get: (actor) => actor.known('player')[0] };
    const cast = await withWords({ priority: [{ chase: 'prey' }, 'idle'] }, { values: { prey } });
    expect(play(cast, 2).entity(GUARD).action).toBe('idle');
  });

  test('cannot move the character', async () => {
    const odd = { type: 'text', get: (actor) => actor.goTo(actor.self) };
    const cast = await withWords({ con: "odd == ''" }, { values: { odd } });
    expect(() => cast.step()).toThrow('goTo() is only for an action');
  });

  test.each([
    [{ values: { a: () => 1 } }, 'has no "get" function'],
    [{ values: { a: { type: 'numbr', get: () => 1 } } }, 'Did you mean "number"?'],
    [{ values: { a: { get: () => 1 } } }, '"type" is missing'],
    [{ values: { a: { type: 'number', get: async () => 1 } } }, 'is async'],
    [{ values: { player: { type: 'thing', get: () => null } } }, 'has a meaning in expressions already'],
    [{ actions: { a: { params: { to: 'plaec' }, tick() {} } } }, 'has a fault'],
    [{ actions: { a: { dependsOn: ['plyer'], tick() {} } } }, 'Did you mean "player"?'],
  ])('that is misshapen is refused at load: %j', async (words, message) => {
    expect(await problemsOf(yard('idle', {}, { words }))).toEqual([expect.stringContaining(message)]);
  });
});

describe('a word that says what it depends on', () => {
  const nightGame = async (more) => {
    const game = { hour: 12, asked: 0 };
    const isNight = {
      test: () => (game.asked++, game.hour > 20),
      why: () => `it is ${game.hour} o'clock`,
      ...more(game),
    };
    const brain = { priority: [{ when: 'isNight', do: { wait: 99 } }, 'idle'] };
    return { game, cast: await withWords(brain, { conditions: { isNight } }) };
  };
  const tracked = (game) => ({ dependsOn: [], version: () => game.hour });

  test('lets its brain sleep, and wakes it on the tick of a change', async () => {
    const { game, cast } = await nightGame(tracked);
    play(cast, 100);
    expect(game.asked).toBeLessThan(4);
    expect(cast.why(GUARD)).toContain("it is 12 o'clock");
    game.hour = 22;
    expect(play(cast, 1).entity(GUARD).action).toBe('wait');
  });

  test('is asked again after a rollback', async () => {
    const { game, cast } = await nightGame(tracked);
    const snapshot = play(cast, 10).snapshot();
    game.hour = 22;
    play(cast, 10).restore(snapshot);
    expect(play(cast, 1).entity(GUARD).action).toBe('wait');
  });

  test('alone spares its kind from tracking the others; one that does not say is asked on every tick', async () => {
    for (const says of [true, false]) {
      const { game, cast } = await nightGame(says ? tracked : () => ({}));
      cast.observe('player', { x: 4.5, y: 2.5 });
      expect(play(cast, 20).inSight(GUARD)).toEqual(says ? [] : ['player']);
      expect(game.asked === 20).toBe(!says);
    }
  });

  test('plays as it does with sleeping off', async () => {
    const runs = [];
    for (const sleeps of [true, false]) {
      const game = { to: 0 };
      const posts = [post.get(), { x: 1.5, y: 1.5 }];
      const values = { post: { type: 'place', dependsOn: [], version: () => game.to, get: () => posts[game.to] } };
      const scared = {
        dependsOn: ['player'],
        test: (actor) => actor.known('player').some((one) => one.x - actor.self.x < 1),
      };
      const brain = { priority: [{ when: 'scared', do: { wait: 1 } }, { dash: { to: 'post', speed: 3 } }] };
      const words = { values, conditions: { scared }, actions: { dash: { ...dash, dependsOn: [] } } };
      const cast = Object.assign(await withWords(brain, words, { guard: { sight: { range: 3, forget: 1 } } }), {
        sleeps,
      });
      const run = { hashes: [], slept: 0 };
      for (let tick = 0; tick < 400; tick++) {
        game.to = Math.floor(tick / 90) % 2;
        if (tick % 70 === 0) cast.observe('player', { x: 1.5 + (tick % 9), y: 1.5 });
        run.slept += Number(isAsleep(play(cast, 1), GUARD));
        if (tick % 10 === 0) run.hashes.push(cast.hash());
      }
      runs.push(run);
    }
    expect(runs[0].hashes).toEqual(runs[1].hashes);
    expect(runs[0].slept).toBeGreaterThan(100);
  });

  test('and is not used changes nothing', async () => {
    const never = () => expect.unreachable();
    const words = {
      values: { post: { ...post, get: never, version: never } },
      conditions: { a: never },
      actions: { dash },
    };
    const [plain, wordy] = [await withWords('patrol', {}), await withWords('patrol', words)];
    expect(play(wordy, 30).hash()).toBe(play(plain, 30).hash());
    expect(isAsleep(wordy, GUARD)).toBe(isAsleep(plain, GUARD));
  });
});

test('a recording plays with no code: each walk, value, draw and line for why', async () => {
  const game = { toll: 0 };
  const words = {
    values: {
      post: { type: 'place', get: (actor) => (actor.notes.post ??= { x: 1.5 + 9 * actor.random(), y: 4.5 }) },
      toll: { type: 'number', get: () => game.toll, why: () => `the toll is ${game.toll}`, version: () => game.toll },
      boss: { type: 'thing', get: () => 'player' },
    },
    actions: { dash, stroll: { tick: (actor) => actor.run('wander'), halt: (actor) => void actor.random() } },
  };
  const brain = {
    steps: [
      { dash: { to: 'post', speed: 'toll + 1' } },
      { for: '1s', do: 'stroll' },
      { for: 1, do: { chase: 'boss' } },
      { pay: 'boss' },
    ],
  };
  const more = {
    attributes: { gold: { default: 50 } },
    actions: { pay: { target: 'player', effects: { gold: 'gold - toll' } } },
    guard: { can: 'pay' },
  };
  const cast = await withWords(brain, words, more);
  const recorded = record(cast);
  const lines = [];
  const line = (one) => [one.entities(), one.why(GUARD)];
  for (let tick = 0; tick < 300; tick++) {
    game.toll = 1 + Math.floor(tick / 50);
    simulateTick(cast);
    cast.menu(GUARD);
    lines.push(line(cast));
  }
  expect(cast.entity(GUARD).attributes.gold).toBeLessThan(50);
  const playback = await openRecording(throughJson(recorded()));
  for (const expected of lines) {
    playback.step();
    playback.cast.menu(GUARD);
    expect(line(playback.cast)).toEqual(expected);
  }
  expect(playback.partedAt).toBeNull();
  expect(lines[3][1]).toContain('the toll is 1');
});

test.each([
  [{ prefer: { light: -1 } }, [10.5, 4.5]],
  [{ prefer: { light: 1 }, require: { wet: true } }, [7.5, 1.5]],
  [{ prefer: { 'it.y - it.x': 1 }, require: { 'light(it) < -4': true } }, [1.5, 4.5]],
])('a value is a measure in a position query: %j', async (wishes, [x, y]) => {
  const values = {
    light: { type: 'number', params: { at: 'place' }, get: (_, at) => -at.x - at.y },
    wet: { type: 'boolean', get: (_, at) => at.x > 7 },
  };
  const brain = { steps: [{ takePosition: { query: { near: 12, ...wishes } } }, 'idle'] };
  const guard = play(await withWords(brain, { values }), 150).entity(GUARD);
  expect(guard).toMatchObject({ x: expect.closeTo(x), y: expect.closeTo(y) });
});
