import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { Reservations } from '../../src/character/tasks/reservations.ts';
import { createRandom, randomFloat, randomItem } from '../../src/core/random.ts';
import { createCast, loadScenario } from '../../src/index.ts';
import { simulateTick } from '../../src/sim/index.ts';
import { projectRoot } from '../support/corpus.ts';
import { throughJson } from '../support/json.ts';
import { deedsIn, play } from './support.ts';

const workshop = (set) =>
  loadScenario(join(projectRoot, 'scenarios/colony/workshop.yaml'), { read: readFileSync, set });
const bundled = await workshop({});
/** The same in a third of the ticks. */
const scenario = await workshop({ hz: 10, 'kinds.worker.sight.every': 30 });
const ITEMS = ['logs', 'planks', 'chairs', 'berries'];
/** What each action makes and uses up, written out here apart from the rules. The others only move items. */
const RECIPES = {
  saw: { logs: -4, planks: 4 },
  join: { planks: -4, chairs: 1 },
  raise: { planks: -4 },
  pick: { berries: 6 },
  eat: { berries: -1 },
};
const CAPACITY = { tree: 1, bed: 1, wall: 1, heap: 1, mill: 2, bench: 2, cart: 3, store: 6, pantry: 6 };

const totalOf = (things) =>
  ITEMS.map((item) => things.reduce((sum, { attributes }) => sum + (attributes[item] ?? 0), 0));

test.each([
  [1, bundled],
  [2, scenario],
  [3, scenario],
])(
  'the order is delivered, and all have worked, eaten and slept: seed %i',
  (seed, scenario) => {
    const cast = createCast({ scenario, seed });
    const deeds = [];
    while (cast.tick < scenario.ticks && cast.outcome === 'running') deeds.push(...deedsIn(play(cast, 20)));
    expect(cast.outcome).toBe('won');
    const doers = (...names) => new Set(deeds.flatMap(({ name, by }) => (names.includes(name) ? by : []))).size;
    expect([doers('chop', 'saw', 'join'), doers('eat'), doers('sleep')]).toEqual([20, 20, 20]);
    expect(['raise', 'raze'].map((action) => deeds.filter(({ name }) => name === action).length)).toEqual([7, 5]);
  },
  60_000,
);

function checkClaims(cast, things) {
  const byId = new Map(things.map((thing) => [thing.id, thing]));
  const [claims, jobs] = [cast.claims(), cast.jobs().filter(({ by }) => by)];
  const faults = [];
  for (const { thing, by } of claims) {
    if (!byId.has(thing) || !byId.has(by)) faults.push(`${by} holds ${thing}, and one of them is gone`);
    else if (cast.isBusy(by)) faults.push(`${by} holds ${thing} while it is under orders`);
    const own = claims.filter((one) => one.thing === thing && !one.waits);
    const seats = new Map(own.flatMap((one) => (one.slot === undefined ? [] : [[one.by, one.slot]])));
    if (seats.size > CAPACITY[byId.get(thing)?.kind] || new Set(seats.values()).size < seats.size)
      faults.push(`${thing} is overbooked`);
  }
  for (const { by, id } of jobs) if (!byId.has(by)) faults.push(`${id} is with ${by}, who is gone`);
  if (new Set(jobs.map(({ by }) => by)).size < jobs.length) faults.push('one has two jobs');
  if (faults.length > 0) throw new Error(`At tick ${cast.tick}, ${faults.join('; ')}.`);
}

/** The same mishaps befall each cast, which may be replaced by one that is loaded from its save. */
function disturb(casts, random, ledger) {
  const [cast] = casts;
  const things = cast.entities();
  const anyOf = (...kinds) =>
    randomItem(
      random,
      things.filter(({ kind }) => kinds.includes(kind)),
    );
  const worker = anyOf('worker');
  const all = (act) => casts.forEach(act);
  const remove = ({ id }) => {
    const before = totalOf(things);
    const own = totalOf([cast.entity(id)]);
    all((one) => one.remove(id));
    checkClaims(cast, cast.entities());
    // What it does not put down goes with it.
    const lost = totalOf(cast.entities()).map((count, index) => before[index] - count);
    lost.forEach((count, index) => (expect(count >= 0 && count <= own[index]).toBe(true), (ledger[index] -= count)));
    if (cast.kindOf(id) === undefined && id === worker.id) expect(lost.slice(0, 3)).toEqual([0, 0, 0]);
  };
  const job = randomItem(random, [...cast.jobs(), { id: 'none' }]);
  const place = anyOf('bed', 'tree', 'bush');
  const inUse = things.filter(({ id, kind }) => ['tree', 'heap', 'bed'].includes(kind) && cast.claims(id).length > 0);
  randomItem(random, [
    () => all((one) => one.order(worker.id, { action: null, target: place.id })),
    () => all((one) => one.hit(worker.id, { stun: 2 })),
    () => all((one) => one.cancelJob(job.id)),
    () => all((one) => one.observe(worker.id, { attributes: { hunger: 85 } })),
    () => (remove(worker), all((one) => one.add('worker', { x: 22.5, y: 12.5 }))),
    () => remove(inUse.length > 0 ? randomItem(random, inUse) : anyOf('tree', 'heap', 'bed')),
    () => {
      const save = throughJson(cast.save());
      casts[0] = createCast({ scenario });
      expect(casts[0].load(save).restarted).toEqual([]);
    },
    () => {
      const snapshot = cast.snapshot();
      play(cast, 15);
      cast.restore(snapshot);
    },
  ])();
}

function stir(seed) {
  // The second is never saved or rolled back, and its brains never sleep.
  const casts = [createCast({ scenario, seed }), Object.assign(createCast({ scenario, seed }), { sleeps: false })];
  const random = createRandom(seed, 'mishaps');
  const ledger = totalOf(casts[0].entities());
  let heaps = 0;
  for (let tick = 1; tick <= 1900; tick++) {
    if (randomFloat(random) < 0.04) disturb(casts, random, ledger);
    for (const one of casts) simulateTick(one);
    const [cast, plain] = casts;
    for (const { name } of deedsIn(cast.events))
      ITEMS.forEach((item, index) => (ledger[index] += RECIPES[name]?.[item] ?? 0));
    heaps += cast.events.filter(({ dropped }) => dropped).length;
    const things = cast.entities();
    expect(totalOf(things), `at tick ${tick}`).toEqual(ledger);
    checkClaims(cast, things);
    if (tick % 100 === 0) expect(cast.hash(), `at tick ${tick}`).toBe(plain.hash());
  }
  expect(heaps).toBeGreaterThan(5);
  for (const { id, kind } of casts[0].entities()) if (kind === 'worker') casts[0].press([], id);
  expect([casts[0].claims(), casts[0].jobs().filter(({ by }) => by)]).toEqual([[], []]);
}

test.each([11, 12])('no item is made or lost but by a rule, and no claim outlives its holder: seed %i', stir, 180_000);

afterEach(() => vi.restoreAllMocks());

test.each([
  ['removed', /one of them is gone/],
  ['release', /under orders|overbooked|one of them is gone/],
])('that test fails if reservations forget `%s`', (method, fault) => {
  vi.spyOn(Reservations.prototype, method).mockImplementation(() => {});
  expect(() => stir(11)).toThrow(fault);
});
