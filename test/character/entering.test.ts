// What a game hands to a cast either works, or is refused there and then.
import { describe, expect, test } from 'vitest';
import { createCast } from '../../src/index.ts';
import { simulateTick } from '../../src/sim/index.ts';
import { apart, written } from '../support/runs.ts';

const ROOM = new Array(5).fill('.'.repeat(12));
const HUNT = `
tile: 1
attributes: { hits: {} }
actions: { strike: { target: prey, reach: touch, cooldown: 1s, effects: { target.hits: target.hits + 1 } } }
kinds:
  prey: { solid: true, attributes: { hits: 0 }, brain: idle }
  wolf: { solid: true, knows: prey, can: strike, brain: { priority: [{ strike: prey }, { chase: prey }] } }`;

async function hunt(wolf, prey) {
  const cast = createCast({ scenario: await written(HUNT, ROOM) });
  const ids = [cast.add('wolf', { id: wolf, x: 1.5, y: 2.5 }), cast.add('prey', { id: prey, x: 9.5, y: 2.5 })];
  expect(ids).toEqual([wolf, prey]);
  return cast;
}

describe('a numeric id', () => {
  test('comes back as that number in intents, entities and positions, even if it is 0', async () => {
    const cast = await hunt(7, 0);
    const intents = [];
    for (let tick = 0; tick < 120; tick++) simulateTick(cast, (intent) => (intents.push(intent), false));
    expect(intents).toContainEqual(expect.objectContaining({ type: 'move', id: 7 }));
    expect(intents).toContainEqual(expect.objectContaining({ type: 'use', id: 7, target: 0 }));
    expect(cast.entity(0).attributes.hits).toBeGreaterThan(0);
    expect(apart(cast.entity(7), cast.entity(0))).toBeLessThan(1.2);
    expect(cast.entities().map(({ id }) => id)).toEqual([7, 0]);
    expect(cast.positions.ids).toEqual([7, 0]);
  });

  test('is still a number after a load, and can be observed and removed', async () => {
    const cast = await hunt(7, 0);
    const fresh = createCast({ scenario: cast.scenario });
    fresh.load(JSON.parse(JSON.stringify(cast.save())));
    fresh.observe(7, { x: 4.5 });
    fresh.remove(0);
    expect(fresh.entities()).toMatchObject([{ id: 7, x: 4.5 }]);
  });

  test.each([
    [7, 'is taken'],
    ['7', 'is taken'],
    [NaN, 'text or a number'],
    [null, 'text or a number'],
  ])('%o is refused beside 7', async (id, cause) => {
    const cast = await hunt(7, 0);
    const before = cast.hash();
    expect(() => cast.add('prey', { id, x: 5, y: 1 })).toThrow(cause);
    expect(cast.hash()).toBe(before);
  });
});

describe.each([null, NaN, Infinity])('%o for a coordinate', (bad) => {
  test.each([
    ['observe', (cast) => cast.observe('p', { x: bad, y: 1, attributes: { hits: 3 } })],
    ['add', (cast) => cast.add('prey', { x: 3, y: bad })],
    ['slide', (cast) => cast.slide('w', 0.1, bad)],
    ['noise', (cast) => cast.noise({ x: bad, y: 1 }, 5)],
    ['tell', (cast) => cast.tell('w', 'p', { x: bad })],
  ])('is refused by %s, and changes nothing', async (_, call) => {
    const [cast, untouched] = [await hunt('w', 'p'), await hunt('w', 'p')];
    expect(() => call(cast)).toThrow(new RegExp(`finite.*${bad}`));
    expect(cast.hash()).toBe(untouched.hash());
    for (const one of [cast, untouched]) simulateTick(one);
    expect(cast.hash()).toBe(untouched.hash());
  });
});

describe("a game's word", () => {
  const waiter = (words) =>
    written('tile: 1\nkinds: { w: { brain: { priority: [{ when: isReady(), do: serve }, idle] } } }', ROOM, {
      words: { conditions: { isReady: () => true }, actions: { serve: () => 'running' }, ...words },
    });

  test.each([
    ['isReady', { conditions: { isReady: async () => false } }],
    ['serve', { actions: { serve: async () => 'success' } }],
    ['serve', { actions: { serve: { tick: async () => 'success' } } }],
  ])('that is async is refused by name with the scenario: %s', async (name, words) => {
    await expect(waiter(words)).rejects.toThrow(`"${name}" is async`);
  });

  test('that gives a promise is reported by name, and does not count as true', async () => {
    const errors = [];
    let served = 0;
    const scenario = await waiter({
      conditions: { isReady: () => Promise.resolve(true) },
      actions: { serve: () => (served++, 'running') },
    });
    const cast = createCast({ scenario, onError: ({ message }) => errors.push(message) });
    cast.add('w', { x: 1.5, y: 1.5 });
    expect(cast.step()).toEqual([]);
    expect(errors).toEqual([expect.stringContaining('"isReady" is async')]);
    expect(served).toBe(0);
  });
});
