// Whole games, judged as a player would see them: no jitter, orbit, overlap, body in a wall or stalled chase.
import { describe, expect, test } from 'vitest';
import { bundledScenarios } from '../../src/cli/bundled.ts';
import { createRandom, randomInt, randomItem } from '../../src/core/random.ts';
import { playtest } from '../../src/sim/index.ts';
import { generateRows } from '../support/generated-levels.ts';
import { bundled, written } from '../support/runs.ts';

const seeds = (count) => Array.from({ length: count }, (_, index) => index + 1);

/** The first of each sort, with how many there were. */
function summary(warnings) {
  return [...new Set(warnings.map(({ sort }) => sort))].map((sort) => {
    const all = warnings.filter((one) => one.sort === sort);
    return `${sort} ×${all.length}, first with ${all[0].run}, at tick ${all[0].tick}: ${all[0].message}`;
  });
}

/** A hall with pillars, between which the largest body fits. */
function hall(random) {
  const [width, height] = [20 + randomInt(random, 10), 14 + randomInt(random, 6)];
  const isPillar = (x, y) => x % 5 === 4 && y % 5 === 4 && randomInt(random, 2) === 0;
  return seeds(height).map((y) => seeds(width).reduce((row, x) => row + (isPillar(x, y) ? '#' : '.'), ''));
}

/** Two rooms, and one door that is `span` cells wide. */
function twoRooms(random, span) {
  const top = 2 + randomInt(random, 6);
  const door = span === 1 ? randomItem(random, ['.', '+']) : '.';
  return seeds(12).map((y) => '.'.repeat(12) + (y >= top && y < top + span ? door : '#') + '.'.repeat(12));
}

const TO_REST = (goal) => `{ steps: [{ goTo: '${goal}' }, idle] }`;

/** The brains of the crowd, and of the one `mark` that it may go to, chase or flee. */
const GAMES = {
  'go to one point': { crowd: (goal) => TO_REST(goal) },
  'go to one point, again and again': { crowd: (goal) => `{ goTo: '${goal}' }` },
  'chase one who stands': { crowd: () => '{ chase: mark }', mark: 'idle' },
  'chase one who walks': { crowd: () => '{ chase: mark }', mark: '{ roam: 15 }' },
  patrol: { crowd: () => 'patrol' },
  roam: { crowd: () => 'roam' },
  flee: {
    crowd: () => '{ priority: [{ when: distance(mark) < 5, do: { flee: mark } }, idle] }',
    mark: '{ roam: 15 }',
  },
  'pass through one door from both sides': { crowd: (goal) => TO_REST(goal), isTwoWay: true },
};

async function generate({ crowd, mark, isTwoWay }, seed) {
  const random = createRandom(seed, 'believable');
  const hz = [30, 10, 60, 20][seed % 4];
  // Mazes, rooms and rubble have gaps of one cell.
  const isRoomy = seed % 5 < 2;
  const sizes = [0.4, 0.6, 0.8, 0.95, ...(isRoomy ? [1.3, 1.8] : [])];
  const rows = isTwoWay ? twoRooms(random, isRoomy ? 2 : 1) : isRoomy ? hall(random) : generateRows(seed, '', '+');
  const count = randomItem(random, isRoomy || isTwoWay ? [2, 8, 20] : [1, 4, 10]);

  // Each starts on a cell of its own, with room round it for its size.
  const step = isRoomy ? 2 : 1;
  const isOpen = (x, y) => rows[y]?.[x] === '.';
  const isClear = (x, y) => [-1, 0, 1].every((dx) => [-1, 0, 1].every((dy) => isOpen(x + dx, y + dy)));
  const free = rows
    .flatMap((row, y) => [...row].map((_, x) => [x, y]))
    .filter(([x, y]) => x % step === 0 && y % step === 0 && (isRoomy ? isClear(x, y) : isOpen(x, y)));
  const take = (isWanted = (cell) => Boolean(cell)) =>
    free.splice(free.indexOf(randomItem(random, free.filter(isWanted))), 1)[0];

  const goal = `cell(${take()})`;
  const body = (speed) => `size: ${randomItem(random, sizes)}, speed: ${speed}, solid: true, can: open, knows: mark`;
  const kinds = ['a', 'b', 'c', 'd'].map((name, index) => {
    const own = isTwoWay ? `cell(${index % 2 === 0 ? 22 : 2}, ${index < 2 ? 3 : 8})` : goal;
    return `  ${name}: { ${body(randomItem(random, [2, 3, 4.5, 7]))}, brain: ${crowd(own)} }`;
  });
  const things = seeds(count).map((number) => {
    const at = isTwoWay ? take(([x]) => x < 12 === (number % 2 === 0)) : take();
    return `  walker${number}: { kind: ${'abcd'[number % 4]}, at: [${at}] }`;
  });
  const text = `include: doors.yaml
hz: ${hz}
tile: ${randomItem(random, [1, 16, 48])}
ticks: ${30 * hz}
kinds:
  mark: { ${body(1.5)}, brain: ${mark ?? 'idle'} }
${kinds.join('\n')}
things:
${[...things, ...(mark ? [`  theMark: { kind: mark, at: [${take()}] }`] : [])].join('\n')}
place: { ${[...'abcd'].map((name) => `${name}: { atLeast: 0, route: { points: 3 } }`)} }`;
  return { scenario: await written(text, rows), run: `seed ${seed} (${hz} Hz, a crowd of ${count})` };
}

describe('on generated levels, with mixed sizes, speeds and tick rates, it looks right when crowds', () => {
  test.each(Object.entries(GAMES))('%s', async (_, game) => {
    const warnings = [];
    for (const seed of seeds(10)) {
      const { scenario, run } = await generate(game, seed);
      const report = playtest(scenario, { seed });
      // Standing still would look right too.
      const squares = Object.entries(report.heat).flatMap(([kind, heat]) => (kind === 'mark' ? [] : heat));
      const bodies = Object.keys(scenario.definition.things).filter((id) => id !== 'theMark');
      if (game !== GAMES.flee && bodies.length > 1) expect(squares.length, run).toBeGreaterThan(bodies.length);
      warnings.push(...report.warnings.map((one) => ({ ...one, run })));
    }
    expect(summary(warnings)).toEqual([]);
  });
});

/** Villagers plan and talk, which costs more than all the rest together. */
const secondsOf = (name) => (name.startsWith('village/') ? 12 : 50);

test.each([...bundledScenarios().keys()])('20 seeds of %s look right, and no hero dithers', async (name) => {
  const scenario = await bundled(name);
  const ticks = Math.min(scenario.ticks, secondsOf(name) * scenario.hz);
  const warnings = seeds(20).flatMap((seed) => {
    const { warnings, troubles } = playtest(scenario, { seed, ticks });
    const dithering = troubles.filter(({ sort, kind }) => sort === 'dithered' && kind === 'hero');
    return [...warnings, ...dithering.map((one) => ({ ...one, message: `${one.id} dithers ${one.why}.` }))].map(
      (one) => ({ ...one, run: `seed ${seed}` }),
    );
  });
  expect(summary(warnings)).toEqual([]);
});
