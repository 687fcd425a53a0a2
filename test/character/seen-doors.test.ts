import { expect, test } from 'vitest';
import { createCast, loadScenario, textLevel } from '../../src/index.ts';
import { simulateTick } from '../../src/sim/index.ts';

/** The short way to the post is round a corner and through the door. The long way is along the bottom. */
const LEVEL = [
  '###########',
  '#G#...+..P#',
  '#.#.#####.#',
  '#...#####.#',
  '#.#######.#',
  '#.#######.#',
  '#.#######.#',
  '#.........#',
  '###########',
];

async function play(doors, locked, hidden = false) {
  const scenario = await loadScenario(
    {
      hz: 10,
      level: { spawn: { G: 'guard', P: 'post', '+': { kind: 'door', locked } } },
      attributes: { open: { default: false }, locked: { default: false, hidden } },
      actions: {
        open: {
          target: 'door',
          reach: 'touch',
          verify: [{ that: 'not target.locked', else: 'Locked.' }],
          effects: { 'target.open': true },
        },
      },
      kinds: {
        door: { attributes: { open: false, locked: false }, blocks: 'not open', openWith: 'open' },
        post: {},
        guard: { doors, can: 'open', knows: 'post', sight: { range: 4, forget: 'never' }, brain: { goTo: 'post' } },
      },
    },
    { level: textLevel(LEVEL) },
  );
  const cast = createCast({ scenario });
  const { id } = cast.entities().find(({ kind }) => kind === 'guard');
  const run = { cast, scenario, id, trail: [], tries: 0, sawAt: -1 };
  for (let tick = 0; tick < 200; tick++) {
    simulateTick(cast);
    run.tries += cast.events.filter(({ type }) => type === 'action').length;
    if (run.sawAt < 0 && cast.beliefs(id).some((one) => one.id.startsWith('door'))) run.sawAt = tick;
    run.trail.push([cast.entity(id).x, cast.entity(id).y]);
  }
  const [x, y] = run.trail.at(-1);
  return { ...run, hasArrived: x > 8.5 && y < 2.5, wentToDoor: run.trail.some(([a, b]) => a > 3 && a < 6 && b < 3) };
}

test('a guard who knows the doors never goes near a locked one', async () => {
  expect(await play(undefined, true)).toMatchObject({ hasArrived: true, wentToDoor: false });
});

test('one who goes by sight walks alike until it sees the door, and then turns back from a locked one', async () => {
  const [locked, unlocked] = await Promise.all([true, false].map((one) => play('seen', one)));
  expect(locked.sawAt).toBeGreaterThan(5);
  expect(locked.trail.slice(0, locked.sawAt)).toEqual(unlocked.trail.slice(0, locked.sawAt));
  expect(locked).toMatchObject({ hasArrived: true, wentToDoor: true, tries: 0 });
  expect(unlocked).toMatchObject({ hasArrived: true, tries: 1 });
});

test('a lock that cannot be seen is tried once, and the door is used again after it has been seen open', async () => {
  const { cast, id, ...run } = await play('seen', true, true);
  expect(run).toMatchObject({ hasArrived: true, tries: 1 });
  const door = cast.entities().find(({ kind }) => kind === 'door').id;
  const lowestOnWayFrom = (x, y) => {
    cast.observe(id, { x, y });
    let lowest = 0;
    for (let tick = 0; tick < 120; tick++) lowest = Math.max(lowest, (simulateTick(cast), cast.entity(id).y));
    return lowest;
  };
  cast.observe(door, { attributes: { locked: false } });
  expect(lowestOnWayFrom(1.5, 1.5)).toBeGreaterThan(7);
  cast.observe(id, { x: 7.5, y: 1.5 });
  for (const open of [true, false]) {
    cast.observe(door, { attributes: { open } });
    simulateTick(cast);
  }
  expect(lowestOnWayFrom(1.5, 1.5)).toBeLessThan(4);
});
