import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { pack, unpack } from '../../src/character/save/beliefs.ts';
import { createCast, loadScenario, textLevel } from '../../src/index.ts';
import { createThing } from '../../src/rules/thing.ts';
import { Memory } from '../../src/sense/memory.ts';
import { simulateTick } from '../../src/sim/index.ts';

const field = (side: number) => textLevel(Array.from({ length: side }, () => '.'.repeat(side)));

async function hungryVillage(budget: number) {
  const set = { budget, 'place.villager.count': 40, 'place.food.count': 20, 'place.bed.count': 40 };
  const scenario = await loadScenario('scenarios/village/life.yaml', { read: readFileSync, level: field(24), set });
  const cast = createCast({ scenario });
  const ids = cast.entities().flatMap(({ id, kind }) => (kind === 'villager' ? id : []));
  for (const id of ids) cast.observe(id, { attributes: { hunger: 70 } });
  return { scenario, cast, ids };
}

test('those who must wait to plan say so, and all have a plan within two seconds', async () => {
  const { cast, ids } = await hungryVillage(4000);
  simulateTick(cast);
  const waiting = ids.filter((id) => cast.intentions(id).plan.length === 0);
  expect(waiting.length).toBeGreaterThan(20);
  for (const id of waiting) expect(cast.why(id)).toContain('waiting its turn');
  const planned = new Set<string>();
  while (cast.tick < 20) {
    simulateTick(cast);
    for (const id of ids) if (cast.intentions(id).plan.length > 0) planned.add(id);
  }
  expect(planned.size).toBe(ids.length);
});

test('a mass re-plan goes the same way after a load or a restore on each tick, and with no sleep', async () => {
  const [plain, restored, awake] = await Promise.all([1, 2, 3].map(() => hungryVillage(3000)));
  const loaded = createCast({ scenario: plain.scenario });
  awake.cast.sleeps = false;
  for (let tick = 0; tick < 40; tick++) {
    loaded.load(JSON.parse(JSON.stringify(plain.cast.save())));
    const snapshot = restored.cast.snapshot();
    simulateTick(restored.cast);
    restored.cast.restore(snapshot);
    const others = [loaded, restored.cast, awake.cast];
    for (const cast of [plain.cast, ...others]) simulateTick(cast);
    for (const cast of others) expect(cast.hash()).toBe(plain.cast.hash());
  }
}, 60_000);

test('one who remembers much forgets what it sees to be gone, and plans with further things when the near will not do', async () => {
  const scenario = await loadScenario(
    {
      hz: 10,
      level: { spawn: { b: 'bush', R: { kind: 'bush', ripe: true }, B: 'bear' } },
      attributes: { ripe: { type: 'boolean' }, fed: { type: 'boolean' } },
      actions: { eat: { target: 'bush', reach: 'touch', requires: ['target.ripe'], effects: { fed: true } } },
      kinds: {
        bush: { attributes: { ripe: false } },
        bear: {
          can: 'all',
          attributes: { fed: false },
          familiar: 60,
          sight: { range: 3, forget: 'never' },
          brain: { achieve: { goal: 'fed', consider: 1 } },
        },
      },
    },
    { level: textLevel([`B....${'b'.repeat(7)}R${'b'.repeat(32)}`]) },
  );
  const cast = createCast({ scenario });
  const [bear, ...ids] = cast
    .entities()
    .sort((a, b) => a.x - b.x)
    .map(({ id }) => id);
  cast.remove(ids[0]);
  cast.remove(ids[39]);
  for (let tick = 0; tick < 60; tick++) simulateTick(cast);
  expect(cast.entity(bear)?.attributes.fed).toBe(true);
  expect(new Set(cast.beliefs(bear).map(({ id }) => id))).toEqual(new Set(ids.slice(1)));
});

test('saved memories come back whole, whatever their order, and what all know is held once', () => {
  const things = Array.from({ length: 50 }, (_, x) => createThing(`t${x}`, 'rock', { x, y: 0, w: 1, h: 1 }, { x }));
  const memories = [0, 1, 2].map((own) => {
    const memory = new Memory();
    for (const thing of things) memory.see(thing, 0);
    memory.see({ ...things[own], y: 3, facing: { x: 0, y: 1 }, attributes: { x: -1 } }, 5, undefined, 'friend');
    return memory;
  });
  const packed = pack(memories.map((memory) => memory.all()));
  expect(packed.beliefs).toHaveLength(53);
  expect(packed.memories.flat(2).length).toBeLessThan(30);
  expect(pack(memories.map((memory) => memory.save().reverse()))).toEqual(packed);
  memories.forEach((memory, index) =>
    expect(new Memory(unpack(packed.memories[index], packed.beliefs)).save()).toEqual(memory.save()),
  );
});
