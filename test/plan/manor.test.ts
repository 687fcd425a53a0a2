import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { checkScenario, createSimulator } from '../../src/sim/index.ts';
import { projectRoot } from '../support/corpus.ts';
import { generateRows } from '../support/generated-levels.ts';
import { apart, bundled, byId, filesOf, gapOf, ofKind, traceOf } from '../support/runs.ts';

const run = async (rows, seed = 1) => traceOf(await bundled('manor/keys', rows), { seed, ticks: 30_000 });
const actionsOf = (trace) => trace.flatMap(({ events }) => events.filter(({ type }) => type === 'action'));

/** By the true codes: whether keys and doors lead from the hero to the goal. */
function isSolvable(rows, start) {
  const cellOf = ({ x, y }) => `${Math.floor(x)},${Math.floor(y)}`;
  const reached = new Set([cellOf(byId(start, 'hero'))]);
  for (let size = 0; size < reached.size;) {
    size = reached.size;
    const codes = ofKind(start, 'key')
      .filter((key) => reached.has(cellOf(key)))
      .map((key) => key.attributes.code);
    const shut = ofKind(start, 'door')
      .filter(({ attributes }) => attributes.locked && !codes.includes(attributes.code))
      .map(cellOf);
    for (const cell of reached) {
      const [x, y] = cell.split(',').map(Number);
      for (const [nx, ny] of [
        [x + 1, y],
        [x - 1, y],
        [x, y + 1],
        [x, y - 1],
      ])
        if ((rows[ny]?.[nx] ?? '#') !== '#' && !shut.includes(`${nx},${ny}`)) reached.add(`${nx},${ny}`);
    }
  }
  return reached.has(cellOf(byId(start, 'goal-1')));
}

test('the hero wins exactly the manors that can be won, by the rules, and never repeats a failed pair', async () => {
  let [won, failures] = [0, 0];
  for (let seed = 0; seed < 45; seed++) {
    const rows = generateRows(seed, `@G${'k'.repeat(2 + (seed % 5))}${seed % 3 === 1 ? '' : 'LLL+'}`, 'L');
    const trace = await run(rows, seed);
    const [start, last] = [trace[0], trace.at(-1)];
    for (const { attributes } of ofKind(start, 'door').filter((door) => door.attributes.locked))
      expect(ofKind(start, 'key').filter((key) => key.attributes.code === attributes.code)).toHaveLength(1);
    const hasWon = apart(byId(last, 'hero'), byId(last, 'goal-1')) < 0.7;
    expect([hasWon, byId(last, 'hero').attributes.gaveUp === true], `seed ${seed}\n${rows.join('\n')}`).toEqual([
      isSolvable(rows, start),
      !hasWon,
    ]);
    const tries = actionsOf(trace)
      .filter(({ name }) => name === 'unlock')
      .map(({ target, tool }) => `${target} ${tool}`);
    expect(new Set(tries).size).toBe(tries.length);
    for (const tick of trace) {
      for (const { target, tool } of actionsOf([tick])) {
        expect(gapOf(byId(tick, 'hero'), byId(tick, target))).toBeLessThan(1e-5);
        if (tool) expect(byId(tick, tool).attributes.holder).toBe('hero');
      }
    }
    won += Number(hasWon);
    failures += actionsOf(trace).filter(({ ok }) => !ok).length;
  }
  expect(won).toBeGreaterThan(30);
  expect(failures).toBeGreaterThan(10);
});

test('worlds that differ only in hidden codes give the same moves until an attempt goes differently', async () => {
  const told = (trace) => trace.map((tick) => JSON.stringify([byId(tick, 'hero'), tick.events]));
  const first = await run(undefined, 1);
  let differing = 0;
  for (let seed = 2; seed < 8; seed++) {
    const other = await run(undefined, seed);
    const [a, b] = [told(first), told(other)];
    const parting = a.findIndex((line, tick) => line !== b[tick]);
    if (parting < 0) continue;
    differing++;
    const [mine, theirs] = [first, other].map((trace) => actionsOf([trace[parting]])[0]);
    expect(mine).toMatchObject({ name: 'unlock', target: theirs.target, tool: theirs.tool, ok: !theirs.ok });
  }
  expect(differing).toBeGreaterThan(2);
});

test('so do worlds that differ only behind a door, until it opens', async () => {
  const behind = (room) => ['.k.@...#' + room[0], '.......L' + room[1], '.......#' + room[2]];
  const traces = await Promise.all(
    [
      ['....G', '.....', '.....'],
      ['.#...', '..LG#', '.#.k.'],
    ].map((room) => run(behind(room))),
  );
  const upToOpening = (trace) =>
    trace
      .slice(
        0,
        trace.findIndex((tick) => actionsOf([tick])[0]?.name === 'unlock'),
      )
      .map((tick) => byId(tick, 'hero'));
  expect(upToOpening(traces[0]).length).toBeGreaterThan(10);
  expect(upToOpening(traces[0])).toEqual(upToOpening(traces[1]));
});

test('he gives up with the reason, and check finds a key that is locked behind its own door', async () => {
  const simulator = createSimulator({ scenario: await bundled('manor/keys', ['@..L.kG']) });
  simulator.run();
  expect(simulator.cast.outcome).toBe('lost');
  expect(simulator.cast.why('hero')).toMatch(/gave up.*I know of no goal.*to unlock door-1, I need some key/);
  const check = (row) =>
    checkScenario(resolve(projectRoot, 'scenarios/manor/keys.yaml'), {
      read: filesOf({ 'a.txt': row }),
      level: 'a.txt',
    });
  expect((await check('@..L.kG'))[0].message).toMatch(
    /hero can never achieve touches\(goal\): .*to take key-1, I must be there.*circle/,
  );
  expect(await check('@.kL..G')).toEqual([]);
});
