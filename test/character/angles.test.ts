import { expect, test } from 'vitest';
import { createRandom, randomFloat } from '../../src/core/index.ts';
import { degreesOf } from '../../src/core/maths.ts';
import { createCast } from '../../src/index.ts';
import { simulateTick } from '../../src/sim/index.ts';
import { written } from '../support/runs.ts';

const ROWS = ['..........', '.@....S...', '..........', '..........'];
const castOf = async (yaml, options?) =>
  createCast({
    scenario: await written(
      `tile: 16\nplayer: player\nlevel: { spawn: { '@': player, S: guard } }\n${yaml}`,
      ROWS,
      options,
    ),
  });

test('angles agree with atan2, and are exact at each eighth of a turn', () => {
  const random = createRandom(1);
  for (let run = 0; run < 5000; run++) {
    const [x, y] = [0, 1].map(() => (randomFloat(random) - 0.5) * 10 ** (8 * randomFloat(random) - 4));
    expect(Math.abs(degreesOf(x, y) - (Math.atan2(y, x) * 180) / Math.PI)).toBeLessThan(1e-12);
  }
  const eighths = [
    [1, 0],
    [1, 1],
    [0, 1],
    [-1, 1],
    [-1, 0],
    [-1, -1],
    [0, -1],
    [1, -1],
    [0, 0],
  ];
  expect(eighths.map(([x, y]) => degreesOf(x, y))).toEqual([0, 45, 90, 135, 180, -135, -90, -45, 0]);
});

test.each([
  ['player.velocity.x', 3],
  ['player.speed', 5],
  ['speed', 0],
  ['facing.y', -1],
  ['heading', 270],
  ['bearing(cell(7, 2))', 45],
  ['bearing(self, cell(7, 2))', 225],
  ['angleTo(cell(0, 1))', 90],
  ['signedAngleTo(cell(0, 1))', -90],
  ['signedAngleTo(cell(7, 2))', 135],
  ['angleTo(self, player)', 180],
  ['angleBetween(cell(6, 3), cell(0, 1))', 90],
  ['angleBetween(cell(1, 0), cell(1, 1), cell(0, 0))', 45],
  ['angleTo(ghost) < 360 or ghost.speed >= 0 or ghost.velocity.x >= 0', false],
])('%s is %s', async (expression, value) => {
  const cast = await castOf('kinds: { player: {}, guard: { brain: idle }, ghost: {} }');
  cast.observe('player', { x: 22.4, y: 24 - 64 / 30 });
  cast.step();
  cast.observe('player', { x: 24, y: 24, facing: { x: -1, y: 0 } });
  cast.observe('guard-1', { facing: { x: 0, y: -1 } });
  expect(cast.evaluate(expression, 'guard-1')).toEqual(typeof value === 'number' ? expect.closeTo(value, 9) : value);
});

test('a guard goes by how it last saw the player move', async () => {
  const brain = '{ priority: [{ when: player.speed > 2, do: { idle: , as: startled } }, idle] }';
  const cast = await castOf(`kinds: { player: {}, guard: { sight: { range: 5.5 }, brain: ${brain} } }`);
  const after = (x) => (cast.observe('player', { x }), simulateTick(cast), cast.entity('guard-1').action);
  expect([24, 24, 22, 22, 20, 2, 2].map(after).join(' ')).toBe('idle idle startled idle startled startled startled');
});

test('a brain that asks which way it faces answers a turn at once', async () => {
  const cast = await castOf(
    'kinds: { player: {}, guard: { brain: { priority: [{ when: heading == 90, do: wander }, idle] } } }',
  );
  for (let tick = 0; tick < 5; tick++) simulateTick(cast);
  cast.observe('guard-1', { facing: { x: 0, y: 1 } });
  cast.step();
  expect(cast.entity('guard-1').action).toBe('wander');
});

test.each(['velocity', 'facing', 'speed', 'heading', 'bearing', 'angleTo'])(
  'whatever is called %s already wins',
  async (name) => {
    const kinds = (when, more = '') => `kinds: { player: {}, guard: { brain: { when: "${when}", do: idle } }${more} }`;
    const casts = [
      await castOf(`attributes: { ${name}: { default: 7 } }\n${kinds(`${name} + player.${name} == 14`)}`),
      await castOf(`blackboard: { ${name}: { default: 7 } }\n${kinds(`${name} == 7`)}`),
      await castOf(kinds(`not exists(${name})`, `, ${name}: {}`)),
      await castOf(`things: { ${name}: { kind: player, at: [5, 2] } }\n${kinds(`${name}.x == 5.5`)}`),
      await castOf(kinds(name), { words: { conditions: { [name]: () => true } } }),
      await castOf(kinds(`${name} == 7`), { words: { values: { [name]: { type: 'number', get: () => 7 } } } }),
    ];
    expect(casts.map((cast) => (cast.step(), cast.entity('guard-1').action))).toEqual(casts.map(() => 'idle'));
  },
);
