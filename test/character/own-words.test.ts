// A game's own actions.
import { describe, expect, test } from 'vitest';
import { throughJson } from '../support/json.ts';
import { castOf, play, problemsOf, yard } from '../support/own-words.ts';

const GUARD = 'guard-1';
const post = { type: 'place', get: () => ({ x: 9.5, y: 4.5 }) };
const dash = { params: { to: 'place', speed: 'number' }, tick: (actor, { to, speed }) => actor.goTo(to, { speed }) };
const withWords = async (brain, words, more) => castOf(await yard(brain, more, { words }));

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
    const [save, snapshot] = [throughJson(cast.save()), cast.snapshot()];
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
