import { expect, test } from 'vitest';
import { createSimulator } from '../../src/index.ts';
import { generateRows, reachableLetters } from '../support/generated-levels.ts';
import { apart, byId, everyTick, ofKind, overlapsWall, solidIn, traceOf, written } from '../support/runs.ts';

const walkers = (fields = '', brain = '{ goTo: goal }') => `
include: doors.yaml
level: { spawn: { '@': walker, S: walker, G: goal, O: statue } }
kinds:
  goal:
  statue: { solid: true }
  walker: { solid: true, speed: 4, knows: goal, brain: ${brain}, ${fields} }
`;

async function start(yaml, rows) {
  const simulator = createSimulator({ scenario: await written(yaml, rows) });
  const { cast } = simulator;
  return { ...simulator, away: (id = 'walker-1') => apart(cast.entity(id), cast.entity('goal-1')) };
}

test.each([0.3, 0.8, 1])('a body of size %s reaches every reachable goal, and never overlaps a wall', async (size) => {
  for (let seed = 0; seed < 24; seed++) {
    const rows = generateRows(seed, '@G', '+');
    const trace = traceOf(
      await written(`${walkers(`size: ${size}, can: open`)}won: distance(walker, goal) < 0.05`, rows),
      { ticks: 2000 },
    );
    everyTick(trace, `seed ${seed}`, (now) => overlapsWall(solidIn(rows), byId(now, 'walker-1')) && 'it is in a wall');
    expect(trace.length < 2000, `seed ${seed}`).toBe(reachableLetters(rows).includes('G'));
  }
});

test('a giant goes round a narrow gap, or says why it cannot', async () => {
  const rows = ['....#....', '.@.....G.', '....#....', '....#....', '.........', '.........'];
  const round = await start(walkers('size: 1.8'), rows);
  round.run(150);
  expect(round.away()).toBeLessThan(0.8);
  const shut = await start(walkers('size: 1.8'), rows.slice(0, 4));
  shut.run(3);
  expect(shut.cast.why('walker-1')).toContain('too wide for the gap at 4,1');
});

test.each([
  ['', ['@.H.G'], 'needs a ladder at 2,0'],
  ['can: open', ['@.L.G'], 'the door "door-1" at 2,0 is locked'],
])('with { %s } on %s it says: %s', async (fields, rows, reason) => {
  const { cast, run } = await start(walkers(fields), rows);
  run(2);
  expect(cast.why('walker-1')).toContain(reason);
});

test('the coward avoids the water, and the bold swim it', async () => {
  const swims = async (fields) => {
    const trace = traceOf(await written(walkers(`abilities: swim, ${fields}`), ['@.~.G', '..~..', '..~..', '.....']), {
      ticks: 90,
    });
    expect(apart(byId(trace.at(-1), 'walker-1'), byId(trace[0], 'goal-1'))).toBeLessThan(0.05);
    return trace.some((tick) => byId(tick, 'walker-1').action === 'swim');
  };
  expect([await swims(''), await swims('bias: { water: 10 }')]).toEqual([true, false]);
});

test('when another blocks a corridor for 10 ticks, it waits and then arrives', async () => {
  const { cast, run, away } = await start(walkers(), ['@O...G']);
  run(10);
  expect(cast.entity('walker-1').x).toBeLessThanOrEqual(0.7 + 1e-6);
  expect(cast.why('walker-1')).toContain('statue-1');
  cast.remove('statue-1');
  run(60);
  expect(away()).toBeLessThan(0.05);
});

test('it goes round those who stand in its way, and with no way past it waits, then fails with the reason', async () => {
  const trace = traceOf(await written(walkers(), ['.OO....', '@.O...G', '.OO....', '.......']), { ticks: 150 });
  everyTick(trace, 'round', (now) =>
    ofKind(now, 'statue').map((statue) => apart(statue, byId(now, 'walker-1')) < 0.79 && 'it overlaps'),
  );
  expect(byId(trace.at(-1), 'walker-1').x).toBeCloseTo(6.5, 1);
  const corridor = await start(walkers(), ['@.O...G']);
  corridor.run(75);
  expect(corridor.cast.why('walker-1')).toContain('blocked by statue-1');
  corridor.run(200);
  expect(corridor.cast.entity('walker-1').x).toBeLessThanOrEqual(1.7 + 1e-6);
  expect(corridor.cast.why('walker-1')).toContain('it cannot get to 6,0: statue-1 is in the way');
});

test('it notices a door that locks and a wall that falls', async () => {
  const { cast, run, away } = await start(walkers('can: open'), ['@......+.G', '.#########', '..........']);
  run(5);
  cast.observe('door-1', { attributes: { locked: true } });
  run(20);
  expect(cast.entity('walker-1').x).toBeLessThan(2);
  cast.graph.setSolid(9, 1, false);
  cast.load(cast.save());
  run(160);
  expect(away()).toBeLessThan(0.05);
});

const SWAP = "{ goTo: { to: 'cell(15 - home.x, home.y)', within: 0.4 } }";

test('two groups that meet in a doorway get through, without walking through each other', async () => {
  const rows = ['SS.....#.....SS', 'SS.....#.....SS', '...............', 'SS.....#.....SS', '.......#.......'];
  const trace = traceOf(await written(walkers('', SWAP), rows), { ticks: 900 });
  for (const { id, x } of ofKind(trace[0], 'walker'))
    expect(Math.abs(byId(trace.at(-1), id).x - (15 - x)), id).toBeLessThan(0.5);
  const inDoorway = trace.map((tick) => ofKind(tick, 'walker').filter(({ x }) => Math.abs(x - 7.5) < 0.3).length);
  expect(Math.max(...inDoorway)).toBe(1);
});

test('characters take a ladder in turn', async () => {
  const rows = ['S....#####....S', '.....HHHHH.....', 'S....#####....S'];
  const trace = traceOf(await written(walkers('abilities: ladder', SWAP), rows), { ticks: 600 });
  everyTick(
    trace,
    'ladder',
    (now) => now.entities.filter(({ action }) => action === 'climb').length > 1 && 'two climb at once',
  );
  for (const { id, x } of ofKind(trace[0], 'walker'))
    expect(Math.abs(byId(trace.at(-1), id).x - (15 - x)), id).toBeLessThan(0.5);
});

test('choose can pick by the cost of the route rather than by distance', async () => {
  const brain = '{ seq: [{ choose: { kind: goal, by: routeCost(it) } }, { goTo: target }] }';
  const { cast, run } = await start(walkers('', brain), ['G#@...G', '.#.....', '.#.....', '.......']);
  run(60);
  expect(cast.entity('walker-1')).toMatchObject({ x: expect.closeTo(6.5, 1) });
});

const FIELD = new Array(21).fill('.'.repeat(41));
const steering = (hunter, prey) => `
level: { spawn: { S: hunter, E: prey } }
kinds:
  hunter: { speed: 4, knows: prey, brain: ${hunter} }
  prey: { speed: 3, knows: hunter, brain: ${prey} }
won: distance(hunter, prey) < 0.5`;

test('pursuit catches a crossing runner sooner than a plain chase, and evading delays it', async () => {
  const rows = FIELD.with(0, `E${'.'.repeat(40)}`).with(12, `${'.'.repeat(10)}S${'.'.repeat(30)}`);
  const ticks = async (hunter, prey) => traceOf(await written(steering(hunter, prey), rows), { ticks: 900 }).length;
  const runner = "{ arrive: 'cell(40, 0)' }";
  const pursued = await ticks('{ pursue: prey }', runner);
  expect(pursued).toBeLessThan(await ticks('{ seek: prey }', runner));
  const middle = rows.with(0, FIELD[0]).with(10, `${'.'.repeat(15)}E${'.'.repeat(25)}`);
  const caught = async (prey) =>
    traceOf(await written(steering('{ pursue: prey }', prey), middle), { ticks: 900 }).length;
  expect(await caught('{ evade: hunter }')).toBeGreaterThan(3 * (await caught('idle')));
});

test('a flock comes to head one way, and keeps together', async () => {
  const yaml = `
place: { bird: { count: 8 } }
kinds: { bird: { size: 0.4, sight: { range: 50 }, brain: { steps: [{ for: 1s, do: wander }, { flock: bird }] } } }`;
  const trace = traceOf(await written(yaml, FIELD), { ticks: 900 });
  const spread = (tick) => Math.max(...tick.entities.map((bird) => apart(bird, tick.entities[0])));
  expect(spread(trace.at(-1))).toBeLessThan(spread(trace[0]) / 2);
  const middle = (tick) => ({
    x: tick.entities.reduce((sum, { x }) => sum + x, 0) / 8,
    y: tick.entities.reduce((sum, { y }) => sum + y, 0) / 8,
  });
  expect(
    Math.max(...[600, 700, 800].map((tick) => apart(middle(trace[tick]), middle(trace[tick + 30])))),
  ).toBeGreaterThan(2.5);
});
