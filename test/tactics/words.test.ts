import { expect, test } from 'vitest';
import { createSimulator } from '../../src/sim/index.ts';
import { apart, byId, ofKind, traceOf, written } from '../support/runs.ts';
import { seesByStepping } from './support.ts';

const scenarioOf = (brain, rows, { soldier = '', enemy = 'brain: idle', rest = '' } = {}) =>
  written(
    `
hz: 20
level: { spawn: { S: soldier, E: enemy, G: goal } }
attributes: { hits: { min: 0 } }
actions:
  shoot: { target: enemy, cooldown: 1s, requires: clearLine(target), effects: { target.hits: target.hits + 1 } }
  hurt: { target: [soldier, enemy], effects: { target.hits: target.hits + 1 } }
kinds:
  goal:
  grenade: { can: hurt, missile: { speed: 12, blast: 3, fuse: 1.5s, does: hurt } }
  enemy: { attributes: { hits: 0 }, ${enemy} }
  soldier: { speed: 4, can: shoot, attributes: { hits: 0 }, knows: [enemy, goal], ${soldier} brain: ${brain} }
${rest}`,
    rows,
  );
const play = async (ticks, ...given) => traceOf(await scenarioOf(...given), { ticks });
const open = (width, height) => Array(height).fill('.'.repeat(width));

test('takeCover gives each its own place, crouched where the enemy loses sight of it', async () => {
  const rows = ['..............', '.S..=.........', '.S..=.......E.', '.S..=.........', '..............'];
  const enemy =
    'sight: { range: 20, forget: 0s }, brain: { priority: [{ when: sees(soldier), do: { idle: null, as: aim } }, idle] }';
  const trace = await play(60, '{ takeCover: { from: enemy } }', rows, { enemy });
  const soldiers = ofKind(trace.at(-1), 'soldier');
  expect(new Set(soldiers.map(({ x, y }) => `${x.toFixed(1)},${y.toFixed(1)}`)).size).toBe(3);
  for (const soldier of soldiers)
    expect([soldier.attributes.crouched, seesByStepping(rows, { x: 12.5, y: 2.5 }, soldier, 0.7)]).toEqual([
      true,
      false,
    ]);
  expect([trace[1], trace.at(-1)].map((tick) => byId(tick, 'enemy-1').action)).toEqual(['aim', 'idle']);
});

test('with little budget, soldiers choose cover in turn, and those who wait duck and say so', async () => {
  const rows = ['..............', '.S..=.........', '.S..=.......E.', '.S..=.........', '..............'];
  const scenario = await scenarioOf('{ priority: [{ takeCover: enemy }, idle] }', rows, { rest: 'budget: 100' });
  const simulator = createSimulator({ scenario });
  const soldiers = () => simulator.cast.entities().filter(({ kind }) => kind === 'soldier');
  simulator.step();
  const waiting = soldiers().filter(({ id }) => simulator.cast.why(id).includes('waiting its turn to choose'));
  expect(waiting.map(({ attributes }) => attributes.crouched)).toEqual([true, true]);
  for (let tick = 0; tick < 80; tick++) simulator.step();
  for (const soldier of soldiers()) expect(seesByStepping(rows, { x: 12.5, y: 2.5 }, soldier, 0.7)).toBe(false);
});

test('with no cover, takeCover is passed over', async () => {
  expect(
    byId((await play(2, '{ priority: [{ takeCover: enemy }, idle] }', ['S....E'])).at(-1), 'soldier-1').action,
  ).toBe('idle');
});

test('takePosition meets its query and says why, and a slip in a query is named', async () => {
  const brain =
    '{ takePosition: { against: enemy, query: { ring: [3, 3], around: target, require: { lineOfFire: true }, prefer: { pathCost: -1 } } } }';
  const { cast, run } = createSimulator({ scenario: await scenarioOf(brain, ['S.........E']) });
  run(5);
  expect(cast.why('soldier-1')).toContain('7,0 is the best of 1 places');
  run(60);
  expect(cast.entity('soldier-1').x).toBeCloseTo(7.5, 1);
  await expect(scenarioOf(brain.replace('pathCost', 'pathCots'), ['SE'])).rejects.toThrow('Did you mean "pathCost"?');
});

test('a grenade hurts those who stay, and those who dodge get clear and wait', async () => {
  const rows = [...open(20, 4), 'S........E..........', ...open(20, 4)];
  const lobs = '{ steps: [{ lob: { missile: grenade, at: enemy } }, idle] }';
  const hitsOf = async (enemy) => byId((await play(120, lobs, rows, { enemy })).at(-1), 'enemy-1').attributes.hits;
  expect(await hitsOf('brain: idle')).toBe(1);
  expect(await hitsOf('brain: { priority: [dodge, { goTo: home }] }')).toBe(0);
});

test('in a flank, one suppresses while the other goes round to the side', async () => {
  const rows = [...open(24, 8), 'S.....=......E..........', 'S.....=.................', ...open(24, 7)];
  const last = (await play(200, '{ flank: { target: enemy, firing: shoot } }', rows)).at(-1);
  const [base, flanker, enemy] = ['soldier-1', 'soldier-2', 'enemy-1'].map((id) => byId(last, id));
  expect([base.action, flanker.action]).toEqual(['suppress', 'flank']);
  const bearing = ({ x, y }) => Math.atan2(y - enemy.y, x - enemy.x);
  expect(Math.abs(Math.cos(bearing(base) - bearing(flanker)))).toBeLessThan(0.4);
  expect(enemy.attributes.hits).toBeGreaterThan(8);
});

test('a squad falls back in turn', async () => {
  const trace = await play(400, '{ steps: [{ fallBack: { to: goal, from: enemy } }, idle] }', [
    'G.....#.....#.....S...E',
    '..................S....',
  ]);
  const actions = trace.map((tick) =>
    ofKind(tick, 'soldier')
      .map(({ action }) => action)
      .join(),
  );
  expect(actions).toEqual(expect.arrayContaining(['fallBack,cover', 'cover,fallBack', 'idle,idle']));
  expect(actions).not.toContain('fallBack,fallBack');
});

test('a search sees every place, and two are quicker than one', async () => {
  const rooms = [
    '.....#.....#.....',
    '.....#.....#.....',
    '.....#.....#.....',
    '##.#####.#####.##',
    '.......SSG.......',
  ];
  const search = async (rows) => {
    const trace = await play(1500, '{ steps: [{ searchArea: { around: goal, radius: 12 } }, idle] }', rows, {
      soldier: 'sight: { range: 5 },',
    });
    const trail = trace.flatMap((tick) => ofKind(tick, 'soldier'));
    for (const x of [0.5, 6.5, 16.5])
      expect(trail.some((at) => apart(at, { x, y: 0.5 }) <= 5 && seesByStepping(rows, at, { x, y: 0.5 }, 0.7, 5))).toBe(
        true,
      );
    return trace.findIndex((tick) => byId(tick, 'soldier-1').action === 'idle');
  };
  const [two, one] = [await search(rooms), await search(rooms.map((row) => row.replace('SS', 'S.')))];
  expect(two).toBeGreaterThan(0);
  expect(two).toBeLessThan(one);
});

test('a formation keeps its shape behind a leader', async () => {
  const rows = [...open(24, 3), 'S.......................', 'S.E.................G...', ...open(24, 4)];
  const enemy = 'speed: 2, knows: goal, brain: { goTo: goal }';
  const last = (await play(260, '{ formation: { leader: enemy, shape: line, spacing: 2 } }', rows, { enemy })).at(-1);
  expect(ofKind(last, 'soldier').map(({ x, y }) => [Math.round(x - 0.5), Math.round(y - 0.5)])).toEqual([
    [20, 2],
    [20, 6],
  ]);
});

test('only so many attack at once, and all get a turn', async () => {
  const brain =
    '{ priority: [{ seq: [{ takeTurn: { target: enemy, most: 2, each: 1s } }, { idle: null, as: attack }] }, idle] }';
  const attackers = (await play(100, brain, ['SSSSS.E']))
    .slice(1)
    .map((tick) => ofKind(tick, 'soldier').filter(({ action }) => action === 'attack'));
  expect(Math.max(...attackers.map(({ length }) => length))).toBe(2);
  expect(new Set(attackers.flat().map(({ id }) => id)).size).toBe(5);
});

test('brains can ask about exposure, cover, threat and control', async () => {
  const holds = async (question, rows) =>
    byId((await play(1, `{ when: '${question}', do: idle }`, rows)).at(-1), 'soldier-1').action === 'idle';
  expect(await holds('exposedTo(enemy) and coveredFrom(enemy) and threat(enemy) > 0', ['S=......E'])).toBe(true);
  expect(await holds('not exposedTo(enemy) and threat(enemy) == 0 and control(enemy) > 0', ['S#......E'])).toBe(true);
  expect(await holds('coveredFrom(enemy) or inBlast', ['S.......E'])).toBe(false);
});
