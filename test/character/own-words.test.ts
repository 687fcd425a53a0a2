// A game's own actions, conditions and values.
import { describe, expect, test } from 'vitest';
import { record } from '../../src/index.ts';
import { openRecording, simulateTick } from '../../src/sim/index.ts';
import { castOf, isAsleep, play, problemsOf, yard } from '../support/own-words.ts';

const GUARD = 'guard-1';
const post = { type: 'place', get: () => ({ x: 9.5, y: 4.5 }) };
const dash = { params: { to: 'place', speed: 'number' }, tick: (actor, { to, speed }) => actor.goTo(to, { speed }) };
const withWords = async (brain, words, more) => castOf(await yard(brain, more, { words }));
const roundTrip = (data) => JSON.parse(JSON.stringify(data));

describe('an action', () => {
  test('walks tick for tick as the built-in word does, and is capped as it is', async () => {
    const words = { values: { post }, actions: { dash } };
    for (const speed of [2, 9]) {
      const [own, builtIn] = [
        await withWords({ dash: { to: 'post', speed } }, words),
        await withWords({ goTo: { to: 'cell(9, 4)', speed } }, {}),
      ];
      for (let tick = 0; tick < 150; tick++) {
        const [a, b] = [own, builtIn].map((cast) => play(cast, 1).entity(GUARD));
        expect([a.x, a.y]).toEqual([b.x, b.y]);
        if (tick === 5) expect(own.why(GUARD).includes("held to its kind's speed of 4")).toBe(speed === 9);
      }
      expect(own.entity(GUARD)).toMatchObject({ x: expect.closeTo(9.5), y: expect.closeTo(4.5) });
    }
  });

  test('is given each parameter by its type, in start too', async () => {
    const calls = [];
    const params = {
      who: 'thing',
      line: 'text',
      mood: 'text',
      gait: { values: ['walk', 'run'] },
      pause: 'time',
      sort: 'kind',
      loud: { default: true },
      extra: { type: 'number', optional: true },
    };
    const greet = {
      params,
      start: (_, given) => calls.push(given),
      tick: (_, given) => (calls.push(given), 'running'),
    };
    const given = {
      who: 'self',
      line: 'Halt! Who goes there?',
      mood: 'mood',
      gait: 'run',
      pause: '500ms',
      sort: 'player',
    };
    play(await withWords({ greet: given }, { actions: { greet } }, { attributes: { mood: { default: 'glum' } } }), 1);
    const { who, ...rest } = calls[0];
    expect(who.id).toBe(GUARD);
    expect(rest).toEqual({ line: given.line, mood: 'glum', gait: 'run', pause: 0.5, sort: 'player', loud: true });
    expect(calls[1]).toEqual(calls[0]);
  });

  test.each([
    [{ dash: { to: 'post', sped: 2 } }, '"sped" is not an argument of dash. Did you mean "speed"?'],
    [{ dash: 'post' }, 'dash needs "speed".'],
    [{ dash: { to: 3, speed: 2 } }, 'this must be a place, not a number.'],
    [{ dash: { to: 'post', speed: 'post' } }, 'this must be a number, not a place.'],
    [{ dash: { to: 'pots', speed: 2 } }, 'Did you mean "post"?'],
    [{ say: { gait: 'rnu' } }, '"rnu" is not one of its values. Did you mean "run"?'],
    [{ say: { line: 5 } }, 'this must be text, not a number.'],
    [{ say: { line: 'self.nmae' } }, '"nmae" is not an attribute.'],
  ])('is checked at load: %j', async (brain, message) => {
    const params = { line: { default: 'hm' }, gait: { values: ['walk', 'run'], default: 'walk' } };
    const words = { values: { post }, actions: { dash, say: { params, tick: () => 'success' } } };
    expect(await problemsOf(yard(brain, {}, { words }))).toEqual([expect.stringContaining(message)]);
  });

  test('is never given nothing for a place that it needs', async () => {
    const cast = await withWords({ priority: [{ dash: { to: 'player', speed: 2 } }, 'idle'] }, { actions: { dash } });
    expect(play(cast, 3).entity(GUARD).action).toBe('idle');
    expect(cast.why(GUARD)).toContain('dash has nothing for its "to"');
  });

  test('faces, and reads beliefs rather than the truth', async () => {
    const seen = [];
    const look = (actor) => {
      seen.push([
        actor.self.facing.y,
        actor.sees('player'),
        actor.known('player').map(({ x }) => x),
        actor.evaluate('unseenFor(player) > 0'),
      ]);
      actor.face(actor.known('player')[0] ?? { x: actor.self.x, y: 9 });
      return 'running';
    };
    const cast = play(await withWords('look', { actions: { look } }), 1);

    cast.observe('player', { x: 4.5, y: 2.5 });
    play(cast, 1);
    cast.observe('player', { x: 9.5, y: 2.5 });
    play(cast, 1);
    expect(seen).toEqual([
      [0, false, [], true],
      [1, true, [4.5], false],
      [0, false, [4.5], true],
    ]);
  });
});

describe('a word that an action runs', () => {
  /** Goes to a place, waits there, and counts the round. */
  const round = {
    params: { to: 'place' },
    start: (actor) => void (actor.notes.there = false),
    tick(actor, { to }) {
      actor.notes.there ||= actor.run('goTo', { to, speed: 3 }) === 'success';
      const status = actor.notes.there ? actor.run('wait', '1s') : 'running';
      if (status === 'success') actor.run('set', { rounds: 'rounds + 1' });
      return status;
    },
  };
  const rounds = { type: 'number', get: (actor) => actor.evaluate('rounds') };
  const brain = {
    priority: [
      { when: 'alarmed', do: 'idle' },
      { when: 'done < 2', do: { round: 'cell(4, 4)' } },
      { wait: 99, as: 'over' },
    ],
  };
  const more = { blackboard: { rounds: {} }, attributes: { alarmed: { default: false } } };
  const start = () => withWords(brain, { actions: { round }, values: { done: rounds } }, more);
  const endOf = (cast) => {
    while (cast.entity(GUARD).action !== 'over' && cast.tick < 500) play(cast, 1);
    return cast.tick;
  };

  test('keeps its own state, through a save and a snapshot', async () => {
    const cast = play(await start(), 40);
    const [save, snapshot] = [roundTrip(cast.save()), cast.snapshot()];
    const [end, hash] = [endOf(cast), cast.hash()];
    // The walk is 2.8 cells at 3 a second, and each wait is 30 ticks.
    expect(end).toBeGreaterThan(28 + 60);
    expect(end).toBeLessThan(28 + 60 + 8);
    const other = await start();
    other.load(save);
    cast.restore(snapshot);
    for (const one of [other, cast]) expect([endOf(one), one.hash()]).toEqual([end, hash]);
  });

  test('starts afresh after an interruption, be the action a function or hooks', async () => {
    const tick = (actor) => actor.run('wait', 1);
    for (const nap of [tick, { tick }]) {
      const napping = { priority: [{ when: 'alarmed', do: 'idle' }, { steps: ['nap', { wait: 99, as: 'over' }] }] };
      const cast = play(await withWords(napping, { actions: { nap } }, more), 20);
      for (const alarmed of [true, false]) play((cast.observe(GUARD, { attributes: { alarmed } }), cast), 1);
      expect(endOf(cast)).toBe(22 + 30);
    }
  });

  test('can be an action of the rules, or a chase of a thing', async () => {
    const maul = (actor) => {
      const [prey] = actor.known('player');
      return actor.run('bite', prey) === 'failure' ? actor.run('chase', prey) : 'running';
    };
    const bite = {
      target: 'player',
      reach: 'touch',
      cooldown: '1s',
      effects: { 'target.health': 'target.health - 1' },
    };
    const rules = {
      attributes: { health: { default: 9 } },
      actions: { bite },
      guard: { can: 'bite', knows: 'player' },
    };
    const { health } = play(await withWords('maul', { actions: { maul } }, rules), 150).entity('player').attributes;
    expect([5, 6]).toContain(health);
  });

  test.each([
    [(actor) => actor.run('wiat', 1), 'Did you mean "wait"?'],
    [(actor) => actor.run('wait'), 'wait needs "time".'],
    [(actor) => actor.run('takeCover', 'player'), `"runs: ['takeCover']"`],
    [(actor) => actor.goTo({ x: 1 }), 'goTo() needs a place'],
    [(actor) => actor.known('plyer'), 'Did you mean "player"?'],
  ])('that is misused is an error of that tick: %s', async (odd, message) => {
    const cast = await withWords('odd', { actions: { odd } });
    expect(() => cast.step()).toThrow(message);
  });

  test("of a plugin works once it is named in 'runs'", async () => {
    const hide = { runs: ['takeCover'], tick: (actor) => actor.run('takeCover', 'player') };
    const cast = await withWords('hide', { actions: { hide } }, { guard: { knows: 'player' } });
    cast.observe(GUARD, { x: 4.5, y: 1.5 });
    cast.observe('player', { x: 9.5, y: 1.5 });
    expect(play(cast, 120).evaluate('clearLine(player)', GUARD)).toBe(false);
  });
});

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
  const playback = await openRecording(roundTrip(recorded()));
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
