import { expect, test } from 'vitest';
import { attempt, createRules, createThing } from '../../src/rules/index.ts';

const rules = createRules({
  attributes: {
    gold: { min: 0, max: 10 },
    locked: { type: 'boolean' },
    state: { values: ['closed', 'open'] },
    owner: { type: 'thing' },
  },
  actions: {
    open: {
      target: 'chest',
      reach: 2,
      requires: "target.state == 'closed'",
      verify: [{ that: 'not target.locked', else: 'It is locked.' }],
      effects: { 'target.state': 'open', 'target.owner': 'self' },
    },
    swap: { target: 'chest', cooldown: '1s', effects: { gold: 'target.gold * 2', 'target.gold': 'gold' } },
    share: { target: 'chest', effects: { 'target.state': 'open', gold: '0 / 0' } },
    smash: { target: 'chest', tool: 'axe', removes: ['target', 'tool'] },
  },
  kinds: { thief: { can: ['open', 'swap', 'share', 'smash'] }, chest: {}, axe: {} },
});

function scene(chestAttributes = {}, x = 1) {
  const thing = (kind, at, attributes) => createThing(kind, kind, { x: at, y: 0, w: 1, h: 1 }, attributes);
  const doing = {
    view: { tick: 0, hz: 10 },
    self: thing('thief', 0, { gold: 1 }),
    target: thing('chest', x, chestAttributes),
    tool: null,
  };
  return {
    ...doing,
    axe: thing('axe', 0, {}),
    act: (name, change = {}) => attempt(rules, rules.actions.get(name), { ...doing, ...change }),
  };
}

test('an action whose checks pass has its effects', () => {
  const { act, target } = scene();
  expect(act('open')).toEqual({ ok: true, removed: [] });
  expect(target.attributes).toEqual({ state: 'open', owner: 'thief' });
});

test.each([
  [{ state: 'open' }, 1, "It requires target.state == 'closed'."],
  [{ locked: true }, 1, 'It is locked.'],
  [{}, 2.1, 'It is out of reach.'],
])('a chest with %j at %s is not opened: %s', (attributes, x, message) => {
  const { act, target } = scene({ ...attributes }, x);
  expect(act('open')).toEqual({ ok: false, message });
  expect(target.attributes).toEqual(attributes);
});

test('effects read the values from before, keep their bounds, and start the cooldown', () => {
  const { act, self, target, view } = scene({ gold: 8 });
  act('swap');
  expect([self.attributes.gold, target.attributes.gold]).toEqual([10, 1]);
  expect([9, 10].map((tick) => act('swap', { view: { ...view, tick } }).ok)).toEqual([false, true]);
});

test('if one effect cannot be applied, none is', () => {
  const { act, target } = scene();
  expect(act('share')).toEqual({ ok: false, message: '"gold" must be a number, not NaN.' });
  expect(target.attributes).toEqual({});
});

test('the actor, the target and the tool must be of the right kinds', () => {
  const { act, axe, self, target } = scene();
  expect([
    act('smash').ok,
    act('smash', { tool: axe, target: self }).ok,
    act('smash', { tool: axe, self: target }).ok,
  ]).toEqual([false, false, false]);
  expect(act('smash', { tool: axe })).toEqual({ ok: true, removed: [target, axe] });
});
