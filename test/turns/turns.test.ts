import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { createRandom, randomFloat } from '../../src/core/random.ts';
import { createSimulator, simulateTick } from '../../src/sim/index.ts';
import { problemsOf } from '../support/own-words.ts';
import { cellOf, centreOf, DOORS, game, start, turnOf, turnsOf } from './support.ts';

const HALL = ['############', '#G........@#', '############'];
const ROOM = ['#########', '#G......#', '#.......#', '#.......#', '#......@#', '#########'];
const hunter = (more = {}, guard = {}) => ({
  turns: true,
  player: 'player',
  attributes: { health: { default: 20 } },
  ...more,
  actions: {
    hit: { target: 'player', reach: 'touch', effects: { 'target.health': 'target.health - 1' }, ...more.hit },
  },
  hit: undefined,
  kinds: {
    player: { attributes: { health: 20 }, gone: 'health <= 0' },
    guard: { knows: 'player', can: 'hit', brain: { priority: [{ hit: 'player' }, { chase: 'player' }] }, ...guard },
    ...more.kinds,
  },
});
const hunt = (rows, ...given) => start(rows, JSON.parse(JSON.stringify(hunter(...given))));
const BESIDE = ['####', '#G@#', '####'];

describe('a turn', () => {
  test('spends its points on whole steps and actions', async () => {
    const cast = await hunt(HALL, { hit: { points: 2 } });
    expect(turnOf(cast, 'guard-1', { points: 3 })).toEqual(['2,1', '3,1', '4,1']);
    expect(turnOf(cast, 'guard-1', { points: 6 })).toEqual(['5,1', '6,1', '7,1', '8,1', '9,1']);
    expect(cast.why('guard-1')).toContain('hit costs 2 points, and it has 1 left');
    expect(turnOf(cast, 'guard-1', { points: 5 })).toEqual(['hit', 'hit']);
    expect(turnOf(cast, 'guard-1', { points: 0 })).toEqual([]);
    expect([cast.round, cast.entity('player').attributes.health]).toEqual([4, 18]);
  });

  test.each([
    [4, 8],
    [8, 5],
    [6, 6],
  ])('with %i directions takes %i steps to come beside the player', async (moves, steps) => {
    const cast = await hunt(ROOM, { moves, hex: moves === 6 });
    const told = turnOf(cast, 'guard-1', { points: steps + 1 });
    expect([told.length, told.indexOf('hit')]).toEqual([steps + 1, steps]);
  });

  test('cuts a corner only if the rules say so', async () => {
    const rows = ['#####', '#G#.#', '#.#@#', '#...#', '#####'];
    const [plain, cutting] = [await hunt(rows), await hunt(rows, { moves: { cutCorners: true } })];
    expect(turnOf(plain, 'guard-1', { points: 4 })).toEqual(['1,2', '1,3', '2,3', 'hit']);
    expect(turnOf(cutting, 'guard-1', { points: 3 })).toEqual(['1,2', '2,3', 'hit']);
  });

  test('is held to the speed in cells a turn, and a half adds up', async () => {
    const cast = await hunt(HALL, { turns: { points: 9 } }, { speed: 1.5 });
    expect(turnsOf(cast, 'guard-1', 4)).toEqual(['2,1', '3,1 4,1', '5,1', '6,1 7,1']);
  });

  test('with free steps is a move and an action', async () => {
    const cast = await hunt(HALL, { turns: { step: 0 } }, { speed: 4 });
    expect(turnsOf(cast, 'guard-1', 3)).toEqual(['2,1 3,1 4,1 5,1', '6,1 7,1 8,1 9,1 hit', 'hit']);
  });

  test('opens a door for a point', async () => {
    const cast = await start(['#######', '#G.+.@#', '#######'], {
      ...{ turns: true, attributes: DOORS.attributes, actions: DOORS.actions, spawn: { '+': 'door' } },
      kinds: { door: DOORS.door, player: {}, guard: { knows: 'player', can: 'open', brain: { chase: 'player' } } },
    });
    expect(turnsOf(cast, 'guard-1', 4)).toEqual(['2,1', 'open', '3,1', '4,1']);
  });

  test('goes round a crate and another, and a large body keeps to what it fits through', async () => {
    const rows = ['#########', '#G.c...@#', '#..o....#', '#.......#', '#.......#', '#########'];
    const more = {
      moves: 4,
      spawn: { c: 'crate', o: 'other' },
      kinds: { crate: { solid: true }, other: { turn: {} } },
    };
    const told = turnOf(await hunt(rows, more), 'guard-1', { points: 10 });
    expect([told.includes('3,3'), told.indexOf('hit')]).toEqual([true, 9]);
    const large = await hunt(rows, more, { size: 2 });
    const places = [...large.takeTurn('guard-1', { points: 9 })].flatMap(({ to }) => to ?? []);
    expect(places.filter(({ x }) => Math.abs(x - 3.5) < 1).map(({ y }) => y)).toEqual([4, 4]);
  });

  test('does a free action once', async () => {
    expect(turnsOf(await hunt(BESIDE, { hit: { points: 0 } }), 'guard-1', 2)).toEqual(['hit', 'hit']);
  });
});

describe('time counts turns', () => {
  const pattern = async (hit, guard, count = 7) =>
    turnsOf(await hunt(BESIDE, { turns: { points: 3 }, hit }, guard), 'guard-1', count)
      .map((one) => one.split('hit').length - 1)
      .join('');

  test('cooldowns, durations, wind-ups and waits', async () => {
    expect(await pattern({ cooldown: '3 turns' })).toBe('1001001');
    expect(await pattern({ cooldown: 1 })).toBe('1111111');
    expect(await pattern({ duration: 3, points: 3 })).toBe('0010010');
    expect(await pattern({ windup: 1, points: 3 })).toBe('0101010');
    expect(await pattern({}, { brain: { steps: [{ hit: 'player' }, { wait: 2 }] } })).toBe('1010101');
    expect(await pattern({}, { brain: { priority: [{ cooldown: 2, do: { hit: 'player' } }, 'idle'] } })).toBe(
      '1010101',
    );
  });

  test('drift comes once a round, however many move', async () => {
    const cast = await hunt(HALL, { turns: { points: 3 }, attributes: { health: { default: 20, drift: -1 } } });
    turnsOf(cast, 'guard-1', 2);
    cast.endRound();
    expect(cast.entity('player').attributes.health).toBe(18);
  });

  test('a stun takes so many turns, before or after the victim has had its own', async () => {
    for (const isLate of [false, true]) {
      const cast = await hunt(BESIDE);
      cast.endRound();
      if (isLate) turnOf(cast, 'guard-1');
      cast.hit('guard-1', { stun: 2 });
      expect(turnsOf(cast, 'guard-1', 3)).toEqual(['', '', 'hit']);
    }
  });

  test('one who is lost from sight is no longer seen in that same round, and is then forgotten', async () => {
    const brain = {
      priority: [
        { when: 'sees(player)', do: { idle: null, as: 'see' } },
        { when: 'remembers(player)', do: { idle: null, as: 'recall' } },
        'idle',
      ],
    };
    const cast = await start(['######', '#G..@#', '####.#', '####.#', '######'], {
      ...{ turns: { points: 2 }, player: 'player' },
      kinds: { player: {}, guard: { sight: { forget: '3 turns' }, brain } },
    });
    cast.walk('player', centreOf(cast, 4, 3));
    const doings = Array.from({ length: 5 }, () => (turnOf(cast, 'guard-1'), cast.entity('guard-1').action));
    expect(doings).toEqual(['recall', 'recall', 'recall', 'idle', 'idle']);
  });

  test('an extra turn takes no time, and turns come by initiative', async () => {
    const cast = await hunt(BESIDE, { hit: { cooldown: 1 } }, { turn: { initiative: 5 } });
    expect(cast.turnOrder()).toEqual(['guard-1', 'player']);
    expect([turnOf(cast), turnOf(cast, 'guard-1', { extra: true }), cast.round]).toEqual([['hit'], [], 1]);
    expect([turnOf(cast), cast.turn]).toEqual([[], { id: 'player', points: 1, isPlayers: true }]);
    expect([cast.step(), cast.turn.id]).toEqual([[], 'player']);
    cast.endTurn();
    expect([turnOf(cast), cast.round]).toEqual([['hit'], 2]);
  });
});

describe('a game that owns the rules', () => {
  test('answers each action before the next is chosen', async () => {
    const cast = await hunt(['#####', '#@G@#', '#####']);
    const targets = [];
    for (const intent of cast.takeTurn('guard-1', { points: 3 })) {
      if (intent.type !== 'use') continue;
      targets.push(intent.target);
      cast.finish(intent, true);
      cast.remove(intent.target);
    }
    expect(targets.sort()).toEqual(['player', 'player-2']);
  });

  test('may slide, report, ignore or refuse a move', async () => {
    const hosts = [
      (cast, { id, dx, dy }) => cast.slide(id, dx, dy),
      (cast, { id, to }) => cast.observe(id, to),
      () => {},
    ];
    for (const host of hosts) {
      const cast = await hunt(HALL, { tile: 32 });
      for (const intent of cast.takeTurn('guard-1', { points: 3 })) if (intent.type === 'move') host(cast, intent);
      expect(cast.entity('guard-1')).toMatchObject({ x: 144, y: 48 });
    }
    const cast = await hunt(ROOM);
    const entered = [];
    for (const intent of cast.takeTurn('guard-1', { points: 3 })) {
      if (intent.type !== 'move') continue;
      if (cellOf(cast, intent.to).startsWith('3,')) cast.finish(intent, false);
      else entered.push(intent.to);
    }
    expect(entered.length).toBeLessThanOrEqual(3);
    expect(cast.entity('guard-1').x).toBeLessThan(3);
  });

  test('may end a turn early, or remove the one whose turn it is', async () => {
    const cast = await hunt(HALL, { turns: { points: 5 } });
    for (const intent of cast.takeTurn('guard-1')) if (intent.type === 'move') cast.endTurn();
    expect(cellOf(cast, 'guard-1')).toBe('2,1');
    for (const { id, type } of cast.takeTurn('guard-1')) if (type === 'move') cast.remove(id);
    expect([cast.turn, cast.turnOrder()]).toEqual([null, ['player']]);
  });
});

describe('the player', () => {
  test.each([4, 6, 8])('has a range in %i directions that is what relaxing every step gives', async (moves) => {
    for (let seed = 1; seed <= 5; seed++) {
      const random = createRandom(seed);
      const letter = (x, y) => (x === 5 && y === 5 ? '@' : '......##^G'[Math.floor(randomFloat(random) * 10)]);
      const rows = Array.from({ length: 11 }, (_, y) => Array.from({ length: 11 }, (_, x) => letter(x, y)).join(''));
      const cast = await start(rows, {
        ...{ hex: moves === 6, moves, turns: { points: 5 }, player: 'player', level: { costs: { hazard: 2 } } },
        kinds: { player: {}, guard: { brain: 'idle' } },
      });
      const costs = new Map([['5,5', 0]]);
      const isWall = (x, y) => (rows[y]?.[x] ?? '#') === '#';
      for (let pass = 0; pass < 5; pass++)
        for (const [cell, cost] of [...costs]) {
          const [x, y] = cell.split(',').map(Number);
          const corners = moves === 4 ? [] : moves === 6 ? [y % 2 ? 1 : -1] : [-1, 1];
          for (const [dx, dy] of [
            [1, 0],
            [-1, 0],
            [0, 1],
            [0, -1],
            ...corners.flatMap((dx) => [
              [dx, 1],
              [dx, -1],
            ]),
          ]) {
            const [next, total] = [`${x + dx},${y + dy}`, cost + (rows[y + dy]?.[x + dx] === '^' ? 2 : 1)];
            const isCut = moves === 8 && (isWall(x + dx, y) || isWall(x, y + dy));
            if (isWall(x + dx, y + dy) || rows[y + dy][x + dx] === 'G' || isCut) continue;
            if (total <= 5 && total < (costs.get(next) ?? Infinity)) costs.set(next, total);
          }
        }
      const range = cast.moveRange('player');
      expect(new Map(range.map((cell) => [cellOf(cast, cell), cell.points]))).toEqual(costs);
      for (const { path, x, y } of range.slice(1)) expect(path.at(-1)).toEqual({ x, y });
    }
  });

  test('pays for moves and actions, and is told why one is refused', async () => {
    const cast = await start(['########', '#@..G#.#', '#......#', '########'], {
      ...{ turns: { points: 4 }, player: 'player', actions: { hit: { target: 'guard', reach: 'touch', points: 2 } } },
      kinds: { player: { can: 'hit' }, guard: { brain: 'idle' } },
    });
    const walk = (x, y) => cast.walk('player', centreOf(cast, x, y));
    const hit = () => cast.perform({ type: 'use', id: 'player', action: 'hit', target: 'guard-1' });
    expect([walk(4, 1), walk(5, 1), walk(6, 1)].map(({ message }) => message)).toEqual([
      'guard-1 is there.',
      'The way is blocked.',
      'It is too far for this turn.',
    ]);
    expect([hit().message, cast.pointsOf('player')]).toEqual(['It is out of reach.', 4]);
    expect(walk(3, 1)).toMatchObject({ ok: true, points: 2, path: [centreOf(cast, 2, 1), centreOf(cast, 3, 1)] });
    expect([hit().ok, hit().message]).toEqual([true, 'It takes 2 points, and player has 0 left.']);
    expect([walk(2, 1).message, cast.moveRange('player').length]).toEqual([
      'player has no points left in this round.',
      1,
    ]);
    cast.endRound();
    expect(walk(2, 1).ok).toBe(true);
    expect([cast.slide('player', 1, 0), cast.slide('player', 1, 0)]).toEqual([
      centreOf(cast, 3, 1),
      centreOf(cast, 3, 1),
    ]);
  });

  test('changes from one unit to another, and loses what is left when he ends a turn', async () => {
    const cast = await start(['G....', 'G....'], { turns: { points: 3 }, kinds: { player: {}, guard: { turn: {} } } });
    const walk = (id, x, y) => cast.walk(id, centreOf(cast, x, y)).ok;
    expect([walk('guard-1', 1, 0), walk('guard-2', 1, 1), walk('guard-1', 3, 0)]).toEqual([true, true, true]);
    expect(cast.beginTurn()).toEqual({ id: 'guard-2', points: 2, isPlayers: true });
    cast.endTurn();
    expect([walk('guard-2', 2, 1), cast.pointsOf('guard-2'), cast.round]).toEqual([false, 0, 1]);
  });

  test.each([false, true])('sees a guard just when the guard sees him (hexes: %s)', async (hex) => {
    const rows = ['..#......', '.....#.#.', '.#..@....', '...#..#..', '#....#..G'];
    const cast = await start(rows, {
      hex,
      turns: true,
      player: 'player',
      kinds: { player: { sight: { range: 4 } }, guard: { sight: { range: 4 }, brain: { con: 'sees(player)' } } },
    });
    const view = new Set(cast.fieldOfView('player').map((cell) => cellOf(cast, cell)));
    const answers = rows.flatMap((row, y) =>
      [...row].flatMap((letter, x) => {
        if (letter !== '.') return [];
        cast.observe('guard-1', centreOf(cast, x, y));
        cast.endRound();
        expect(cast.inSight('guard-1').includes('player')).toBe(view.has(`${x},${y}`));
        return view.has(`${x},${y}`);
      }),
    );
    expect(new Set(answers).size).toBe(2);
  });

  test('steps by the keys, and the others wait for him', async () => {
    const scenario = await game(HALL, JSON.parse(JSON.stringify(hunter())));
    const inputs = [
      { tick: 20, keys: ['left'] },
      { tick: 21, keys: [] },
      { tick: 30, keys: ['jump'] },
      { tick: 31, keys: [] },
    ];
    const simulator = createSimulator({ scenario, inputs });
    const cellsAt = (tick) => (simulator.run(tick), ['player', 'guard-1'].map((id) => cellOf(simulator.cast, id)));
    expect([19, 29, 40].map(cellsAt)).toEqual([
      ['10,1', '1,1'],
      ['9,1', '2,1'],
      ['9,1', '3,1'],
    ]);
  });
});

describe.each([
  ['by turns', { turns: true }],
  ['by turns on hexes', { turns: { points: 2 }, hex: true }],
  ['from cell to cell', { moves: 4 }],
  ['from hex to hex', { moves: 6, hex: true }],
])("the README's guard, %s,", (_, mode) => {
  test('patrols, chases, searches, and goes back', async () => {
    const readme = readFileSync(new URL('../../README.md', import.meta.url), 'utf8');
    const { guard } = parse(/```yaml\n([^]*?)```/.exec(readme)[1]);
    const rows = [
      '##############',
      '#G...........#',
      '#............#',
      '#....####....#',
      '#............#',
      '##############',
      '#@############',
    ];
    const cast = await start(rows, { ...mode, player: 'player', kinds: { player: {}, guard } });
    cast.observe('guard-1', { attributes: { route: [centreOf(cast, 1, 1), centreOf(cast, 6, 1)] } });
    const [doings, cells] = [[], new Set()];
    const pass = (seconds) => {
      for (let tick = 0; tick < seconds * (mode.turns ? 1 : 30); tick++) {
        if (mode.turns) turnOf(cast, 'guard-1');
        else simulateTick(cast);
        const { action } = cast.entity('guard-1');
        if (action && action !== doings.at(-1)) doings.push(action);
        cells.add(cellOf(cast, 'guard-1'));
      }
    };
    pass(12);
    expect([...cells].sort()).toEqual(expect.arrayContaining(['1,1', '3,1', '5,1']));
    cast.observe('player', centreOf(cast, 11, 1));
    pass(20);
    expect(cast.evaluate('touches(player)', 'guard-1')).toBe(true);
    cast.observe('player', centreOf(cast, 1, 6));
    pass(30);
    expect(doings).toEqual(['patrol', 'chase', 'search', 'patrol']);
  });
});

test('what cannot work is refused, with the cause', async () => {
  const kinds = { player: {}, guard: { brain: 'idle' } };
  const problems = (definition) => problemsOf(game(HALL, { kinds, ...definition }));
  expect(await problems({ moves: 6 })).toEqual([expect.stringContaining('6 directions need a hex map')]);
  expect(await problems({ kinds: { player: {}, guard: { brain: 'bestTurn' } } })).toEqual([
    expect.stringContaining('needs "turns: true"'),
  ]);
  expect(await problems({ turns: { points: 'vigour' } })).toEqual([expect.stringContaining('vigour')]);
  const [plain, cast] = [await start(HALL, { kinds }), await start(HALL, { kinds, turns: true })];
  expect(() => plain.takeTurn('guard-1')).toThrow('has no turns');
  expect(() => cast.takeTurn('guard-1', { points: -1 })).toThrow('Action points are a number');
  expect(() => cast.takeTurn('gaurd-1')).toThrow('Did you mean "guard-1"');
});

test("a scenario's own names win over the new ones", async () => {
  const cast = await start(HALL, {
    attributes: { pointsLeft: { default: 7 }, cellsTo: { default: 1 } },
    actions: { bestTurn: { effects: { pointsLeft: 'pointsLeft + cellsTo' } } },
    kinds: {
      player: {},
      guard: {
        can: 'bestTurn',
        attributes: { pointsLeft: 7, cellsTo: 1 },
        brain: { when: 'pointsLeft == 7', do: 'bestTurn' },
      },
    },
  });
  simulateTick(cast);
  expect(cast.entity('guard-1').attributes.pointsLeft).toBe(8);
});
