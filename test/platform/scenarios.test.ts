import { resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { createCast } from '../../src/index.ts';
import { createStep, keyBits } from '../../src/nav/index.ts';
import { checkScenario, createSimulator } from '../../src/sim/index.ts';
import { corpusPath, corpusTest, projectRoot } from '../support/corpus.ts';
import { bundled, byId, everyTick, filesOf, overlapsWall, solidIn, traceOf, written } from '../support/runs.ts';
import { generatedRows } from './support.ts';

const sky = (width, rows) => Array(rows).fill('.'.repeat(width));
const FLAT = [...sky(30, 6), `${'.'.repeat(15)}@${'.'.repeat(14)}`, '#'.repeat(30)];

async function play(rows, presses, ticks) {
  const inputs = Object.entries(presses).map(([tick, keys]) => ({ tick: Number(tick), keys }));
  return traceOf(await bundled('platformer/player', rows), { ticks, inputs }).map((tick) => byId(tick, 'player'));
}

describe("the player's controller", () => {
  test('chooses rightly for all 32 combinations of keys, facing and ground', async () => {
    const scenario = await bundled('platformer/player', FLAT);
    for (let bits = 0; bits < 32; bits++) {
      const [left, right, jump, faceRight, onSurface] = [1, 2, 4, 8, 16].map((bit) => (bits & bit) !== 0);
      const cast = createCast({ scenario });
      cast.observe('player', { attributes: { faceRight, onSurface } });
      cast.press(Object.keys({ ...(left && { left }), ...(right && { right }), ...(jump && { jump }) }));
      const opposes = (left && !right && faceRight) || (right && !left && !faceRight);
      const expected = opposes ? 'turn' : !onSurface ? 'fallOff' : jump ? 'jump' : left || right ? 'move' : 'idle';
      expect(cast.step().find(({ type }) => type === 'pose').name, `case ${bits}`).toBe(expected);
    }
  });

  test('starts on the ground facing right, and moves that way with both keys down', async () => {
    const states = await play(FLAT, { 2: ['left', 'right'] }, 3);
    expect(states[0].attributes).toEqual({ faceRight: true, onSurface: true });
    expect(states.map(({ action }) => action)).toEqual([null, 'idle', 'move', 'move']);
    expect(states[3].x).toBeGreaterThan(states[1].x);
  });

  test('left from idle turns on one tick and moves on the next', async () => {
    const [, idle, turn, move] = await play(FLAT, { 2: ['left'] }, 3);
    expect([turn.action, turn.x, turn.attributes.faceRight, move.action]).toEqual(['turn', idle.x, false, 'move']);
    expect(move.x).toBeLessThan(turn.x);
  });

  test('a jump lasts to the top of its arc, and is steered but cannot be turned', async () => {
    const states = await play(FLAT, { 1: ['jump'], 5: ['jump', 'left'], 30: [] }, 70);
    const actions = states.map(({ action }) => action);
    expect(actions.filter((action, tick) => action !== actions[tick - 1])).toEqual([
      null,
      'jump',
      'turn',
      'fallOff',
      'idle',
    ]);
    const last = actions.lastIndexOf('jump');
    expect(Math.min(...states.slice(last - 1, last + 1).map(({ y }) => y))).toBe(Math.min(...states.map(({ y }) => y)));
    expect(states[last].x).toBeLessThan(states[4].x);
    expect(states[last].attributes.faceRight).toBe(true);
    expect(states[actions.lastIndexOf('fallOff')].attributes.onSurface).toBe(true);
  });

  test('a tap jumps lower than a held key', async () => {
    const topOf = async (release) =>
      Math.min(...(await play(FLAT, { 1: ['jump'], [release]: [] }, 40)).map(({ y }) => y));
    expect(await topOf(3)).toBeGreaterThan((await topOf(40)) + 1.5);
  });

  test('fallOff starts on the tick on which the ground ends', async () => {
    const states = await play(['@.......', '##......', '........', '########'], { 1: ['right'] }, 30);
    const first = states.findIndex(({ attributes }) => !attributes.onSurface);
    expect([states[first - 1].action, states[first].action]).toEqual(['move', 'fallOff']);
    expect(states[first + 1].x).toBeGreaterThan(states[first].x);
  });
});

describe('platformer/runner', () => {
  const run = async (rows, options = {}) => {
    const simulator = createSimulator({ scenario: await bundled('platformer/runner', rows), ...options });
    simulator.run(3000);
    return simulator.cast;
  };

  test('clears a ledge of 3 and a gap of 4, and wins its own level', async () => {
    const rows = [
      ...sky(16, 5),
      '..............G.',
      '...###....######',
      '...###....######',
      '@..###^^^^######',
      '#'.repeat(16),
    ];
    expect([(await run(rows)).outcome, (await run(undefined)).outcome]).toEqual(['won', 'won']);
  });

  test('leaps at a goal in the air, is lost on a hazard, and says when there is no way', async () => {
    expect((await run(['.....', '...G.', '.....', '@....', '#####'])).outcome).toBe('won');
    expect((await run(['@.^.G', '#####'], { inputs: [{ tick: 1, keys: ['right'] }] })).outcome).toBe('lost');
    expect((await run(['@.#.G', '#####'])).why('player')).toContain('no run, jump or climb leads to 4,0');
  });

  test('wins generated levels by the five actions, never in a wall', async () => {
    for (let seed = 0; seed < 12; seed++) {
      const rows = generatedRows(seed, 30, 14);
      const trace = traceOf(await bundled('platformer/runner', rows), { ticks: 6000, seed });
      expect(trace.length, rows.join('\n')).toBeLessThan(6000);
      expect(Math.abs(byId(trace.at(-1), 'player').x - byId(trace[0], 'goal-1').x)).toBeLessThan(0.6);
      everyTick(trace, `seed ${seed}`, (tick) => {
        const player = byId(tick, 'player');
        return [
          overlapsWall(solidIn(rows), { ...player, w: player.w - 1e-5, h: player.h - 1e-5 }) && 'in a wall',
          !['turn', 'fallOff', 'jump', 'move', 'idle'].includes(player.action) && `doing ${player.action}`,
        ];
      });
    }
  });

  corpusTest('wins on Tiled and LDtk levels, with a goal that the seed places', async () => {
    for (const file of ['sample-jelly-jumper/level1.tmx', 'ldtk/Typical_2D_platformer_example.ldtk'])
      expect((await run(corpusPath('levels', file))).outcome, file).toBe('won');
  });

  test('check names what the player cannot reach, at its line', async () => {
    const level = ['.......t', '......##', ...sky(8, 4), '@..t.#G#', '########'];
    const read = filesOf({ 'level.txt': level.join('\n') });
    const problems = await checkScenario(resolve(projectRoot, 'scenarios/platformer/runner.yaml'), {
      read,
      level: 'level.txt',
    });
    expect(problems).toEqual([
      { file: 'level.txt', line: 1, column: 8, message: expect.stringContaining('item-1, at 7,0') },
    ]);
  });
});

describe('platformer/chase', () => {
  const rows = [
    ...sky(20, 5),
    '.................@..',
    '.......##.....######',
    '.......##.....######',
    'E......##^^^..######',
    '#'.repeat(20),
  ];

  test.each([
    ['stands still', []],
    ['keeps jumping', [{ tick: 1, keys: ['jump'] }]],
    [
      'runs and jumps',
      [
        { tick: 1, keys: ['jump', 'right'] },
        { tick: 90, keys: ['jump', 'left'] },
        { tick: 120, keys: ['jump'] },
      ],
    ],
  ])('the enemy catches a player who %s', async (_, inputs) => {
    const trace = traceOf(await bundled('platformer/chase', rows), { ticks: 1500, inputs });
    const [enemy, player] = ['enemy-1', 'player'].map((id) => byId(trace.at(-1), id));
    expect(Math.hypot(enemy.x - player.x, enemy.y - player.y)).toBeLessThan(0.85);
    expect(trace.some((tick) => byId(tick, 'enemy-1').action === 'jump')).toBe(true);
  });
});

test("a game's own physics moves the body, and its step function is named in the file", async () => {
  const step = createStep({ gravity: 30, jumpSpeed: 14, runSpeed: 5, acceleration: 40 });
  const yaml = `
level: { spawn: { E: frog, G: pond } }
tile: 16
kinds:
  pond: { size: 0.5 }
  frog: { size: 0.5, physics: hop, knows: pond, brain: { goTo: pond } }
won: touches(frog, pond)`;
  const rows = [...sky(12, 5), 'E...#......G', '#####^^^####'];
  const scenario = await written(yaml, rows, { words: { physics: { hop: step } } });
  const cast = createCast({ scenario });
  const body = { x: 0.5, y: 5.75, w: 0.5, h: 0.5, vx: 0, vy: 0, onSurface: true, climbing: false };
  while (cast.outcome === 'running' && cast.tick < 600) {
    step(body, keyBits(cast.step().find(({ type }) => type === 'drive').keys), 1 / 30, {
      level: scenario.level,
      lifts: [],
      time: 0,
    });
    const [x, y, vx, vy] = [body.x, body.y, body.vx, body.vy].map((cells) => cells * 16);
    cast.observe('frog-1', { x, y, vx, vy, attributes: { onSurface: body.onSurface } });
  }
  expect(cast.outcome).toBe('won');
  await expect(written(yaml.replace('hop', '{ high: 3 }'), rows)).rejects.toThrow('give either "high" and "wide"');
});
