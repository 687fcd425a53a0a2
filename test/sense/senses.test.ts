import { expect, test } from 'vitest';
import { createRandom, randomFloat } from '../../src/core/random.ts';
import { createGrid, createPathfinder } from '../../src/nav/index.ts';
import { createThing } from '../../src/rules/thing.ts';
import { canSee, Chart, clearLine, createSight, Memory, soundDistance } from '../../src/sense/index.ts';
import { createSimulator } from '../../src/sim/index.ts';
import { generateRows } from '../support/generated-levels.ts';
import { apart, meetsWall, solidIn, written } from '../support/runs.ts';

function scenes(count) {
  return Array.from({ length: count }, (_, seed) => {
    const [rows, random] = [generateRows(seed % 9, ''), createRandom(seed)];
    const walls = { isSolid: solidIn(rows) };
    const point = () => {
      const at = { x: randomFloat(random) * rows[0].length, y: randomFloat(random) * rows.length };
      return walls.isSolid(Math.floor(at.x), Math.floor(at.y)) ? point() : at;
    };
    return { rows, walls, from: point(), to: point() };
  });
}

test('sight agrees with trigonometry and with small steps along the line', () => {
  let seen = 0;
  for (const { walls, from, to } of scenes(1500)) {
    const inCone = apart(from, to) <= 12 && Math.abs(Math.atan2(to.y - from.y, to.x - from.x)) <= (80 * Math.PI) / 180;
    const [thin, thick] = [1e-6, 0.05].map((w) => !meetsWall(walls.isSolid, { ...from, w, h: w }, to));
    const sees = canSee(walls, createSight({ range: 12, angle: 160 }), { ...from, facing: { x: 1, y: 0 } }, to);
    if (thin === thick) expect(sees).toBe(inCone && thin);
    seen += Number(sees);
  }
  expect(seen).toBeGreaterThan(50);
});

test('a chart holds what was seen and no more, also after a save', () => {
  const rows = ['..#..', '..#..'];
  const chart = new Chart(5, 2);
  chart.look({ isSolid: solidIn(rows) }, createSight({ range: 9 }), { x: 0.5, y: 0.5, facing: { x: 1, y: 0 } });
  for (const one of [chart, new Chart(5, 2, chart.save())])
    expect([0, 1, 2, 3, 4].map((x) => one.hasSeen(x, 1))).toEqual([true, true, true, false, false]);
});

test('a sound goes as far as the shortest path round the walls', () => {
  for (const { rows, walls, from, to } of scenes(300).filter(({ walls, from, to }) => !clearLine(walls, from, to))) {
    const [start, goal] = [from, to].map(({ x, y }) => ({ x: Math.floor(x), y: Math.floor(y) }));
    const length = Math.max(apart(from, to), createPathfinder(createGrid(rows)).find(start, goal).length ?? Infinity);
    if (Math.abs(length - 20) > 1e-6)
      expect(soundDistance(walls, from, to, 20)).toBeCloseTo(length > 20 ? Infinity : length);
  }
});

async function watch(guard, rows) {
  const yaml = `
hz: 10
level: { spawn: { S: guard, '@': thief } }
player: thief
kinds:
  thief: { speed: 4, footsteps: 6 }
  guard: { ${guard} }`;
  return createSimulator({ scenario: await written(yaml, rows), inputs: [] });
}

test('a guard hears a noise round a corner but not through a wall, and goes to it', async () => {
  const listener = 'hearing: 1, sight: { range: 0 }, brain: { priority: [{ goTo: noise }, idle] }';
  for (const [gap, x] of [
    ['.', 2.5],
    ['#', 0.5],
  ]) {
    const { cast, run } = await watch(listener, ['S#.', `.${gap}.`]);
    cast.noise({ x: 2.5, y: 0.5 }, 5);
    run(40);
    expect(cast.entity('guard-1').x).toBeCloseTo(x, 1);
  }
});

test('footsteps carry by the pace', async () => {
  for (const [stride, action] of [
    [0.4, 'alert'],
    [0.1, 'idle'],
  ]) {
    const { cast } = await watch(
      'hearing: 1, brain: { priority: [{ when: hears, do: { idle: null, as: alert } }, idle] }',
      ['S....@'],
    );
    cast.slide('thief', -stride, 0);
    cast.step();
    expect(cast.entity('guard-1').action).toBe(action);
  }
});

test('suspicion builds in sight, faster when near, and fades out of it', async () => {
  const guard =
    'suspicion: { of: thief, builds: 2s, fades: 4s }, brain: { priority: [{ when: suspicion(thief) >= 1, do: { idle: null, as: sure } }, idle] }';
  const ticksToBeSure = async (row) => {
    const simulator = await watch(guard, [row]);
    while (simulator.cast.entity('guard-1').action !== 'sure') simulator.step();
    return simulator;
  };
  const [near, halfWay] = [await ticksToBeSure('S@.........#.'), await ticksToBeSure('S....@.....#.')];
  expect([near.cast.tick, halfWay.cast.tick]).toEqual([15, 20]);
  near.cast.observe('thief', { x: 12.5 });
  near.cast.load(JSON.parse(JSON.stringify(near.cast.save())));
  near.run(35);
  expect(near.cast.why('guard-1')).toContain('50% suspicious of thief');
});

test('what one of a squad sees, the others remember but do not see', async () => {
  const brain =
    'brain: { priority: [{ when: sees(thief), do: { idle: null, as: sees } }, { when: remembers(thief), do: { idle: null, as: told } }, idle] }';
  for (const [shares, second] of [
    [true, 'told'],
    [false, 'idle'],
  ]) {
    const { cast, step } = await watch(`shares: ${shares}, ${brain}`, ['@.S#S']);
    step();
    expect(['guard-1', 'guard-2'].map((id) => cast.entity(id).action)).toEqual(['sees', second]);
  }
});

test('a kind that was asked for in vain is found once a sort of it is seen', () => {
  const memory = new Memory([], (kind, sort) => kind === sort || (kind === 'wolf' && sort === 'beast'));
  const box = { x: 1, y: 1, w: 1, h: 1 };
  memory.see(createThing('rock-1', 'rock', box, {}), 0);
  expect(memory.freshest('beast', box)).toBeNull();
  memory.see(createThing('wolf-1', 'wolf', box, {}), 1);
  expect(memory.freshest('beast', box)?.id).toBe('wolf-1');
});
