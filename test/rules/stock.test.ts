import { expect, test } from 'vitest';
import { createRandom, randomItem } from '../../src/core/random.ts';
import { attempt, createRules, createThing } from '../../src/rules/index.ts';
import { roomFor } from '../../src/rules/stock.ts';

const ITEMS = { logs: { max: 5 }, ore: null };
const KINDS = { porter: { can: 'all', attributes: { storage: 6 } }, chest: { attributes: { storage: 7 } } };

test('moving items makes and loses none, and fills nothing beyond its limits', () => {
  const moves = ['logs', 'ore'].flatMap((item) =>
    [1, 3, item, `min(target.${item}, 4)`, `${item} - 2`].flatMap((amount) => [
      { takes: { [item]: amount }, gives: { [`target.${item}`]: amount } },
      { takes: { [`target.${item}`]: amount }, gives: { [item]: amount } },
    ]),
  );
  const actions = Object.fromEntries(
    moves.map((one, index) => [`move${index}`, { target: ['chest', 'porter'], ...one }]),
  );
  const rules = createRules({ items: ITEMS, kinds: KINDS, actions });
  const things = ['porter', 'chest', 'chest'].map((kind, index) =>
    createThing(kind + index, kind, { x: 0, y: 0, w: 1, h: 1 }, { ...KINDS[kind].attributes, logs: 3, ore: 2 }),
  );
  const random = createRandom(1, 'moves');
  const messages = new Set();
  for (let step = 0; step < 1000; step++) {
    const doing = { view: { tick: 0, hz: 1 }, self: things[0], target: randomItem(random, things), tool: null };
    messages.add(attempt(rules, randomItem(random, [...rules.actions.values()]), doing).message);
    const total = (item) => things.reduce((sum, { attributes }) => sum + attributes[item], 0);
    expect([total('logs'), total('ore')]).toEqual([9, 6]);
    for (const thing of things) {
      const { logs, ore, storage } = thing.attributes;
      expect(logs + ore).toBeLessThanOrEqual(storage);
      expect(roomFor(rules, thing, 'logs')).toBe(Math.min(5 - logs, storage - logs - ore));
    }
  }
  expect([...messages]).toEqual(
    expect.arrayContaining([
      undefined,
      'It has not got 3 logs.',
      'It has no room.',
      'The target has no room for more logs.',
    ]),
  );
});

test.each([
  [{ takes: { lgos: 1 } }, /"lgos" is not an attribute.*"logs"/],
  [{ takes: { 'target.logs': 1 } }, /"target" has no part in this action/],
  [{ gives: { holder: 1 } }, /"holder" is not an item or a number/],
  [{ gives: { logs: 1 }, effects: { logs: 0 } }, /also set by "effects"/],
  [{ gives: { logs: 'two' } }, /"two" is not a name/],
  [{ gives: { logs: -1 } }, /0/],
])('%j is refused with its cause', (action, message) => {
  expect(() => createRules({ items: ITEMS, kinds: KINDS, actions: { action } })).toThrow(message);
});

test("a scenario's own stock and storage keep their meaning", () => {
  const sell = { requires: 'stock > 0 and exists(storage)', effects: { stock: 'stock - 1' } };
  const rules = createRules({
    items: ITEMS,
    attributes: { stock: {} },
    kinds: { storage: { can: 'all' } },
    actions: { sell },
  });
  const self = createThing('me', 'storage', { x: 0, y: 0, w: 1, h: 1 }, { stock: 2, logs: 5 });
  attempt(rules, rules.actions.get('sell'), { view: { tick: 0, nearest: () => self }, self, target: null, tool: null });
  expect(self.attributes.stock).toBe(1);
});
