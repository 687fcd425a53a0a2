// Searches share a budget of work for each tick. It may delay a walk, but never ends one.
import { expect, test } from 'vitest';
import { createCast } from '../../src/index.ts';
import { simulateTick } from '../../src/sim/index.ts';
import { hashesOf } from '../support/busy-game.ts';
import { apart, written } from '../support/runs.ts';

/** A square of rooms, 8 cells apart, with a gap in each inner wall. */
function rooms(across) {
  const side = across * 8;
  const isWall = (along, over) => over > 0 && over % 8 === 0 && along % 8 !== 1 + ((over / 8) % 2) * 5;
  return Array.from({ length: side }, (_, y) =>
    Array.from({ length: side }, (_, x) => (isWall(x, y) || isWall(y, x) ? '#' : '.')).join(''),
  );
}

const GOAL = { x: 28.5, y: 28.5 };

async function walkers(setting) {
  const yaml = `tile: 1\n${setting}\nkinds: { w: { speed: 6, brain: { steps: [{ goTo: 'cell(28, 28)' }, idle] } } }`;
  const cast = createCast({ scenario: await written(yaml, rooms(4)) });
  for (let index = 0; index < 12; index++) cast.add('w', { x: 3.5 + (index % 4) * 8, y: 3.5 + (index >> 2) * 8 });
  return cast;
}

const waiting = (cast) => cast.entities().filter(({ id }) => cast.why(id).includes('waiting for a route'));

test('with a tiny budget walkers wait for their routes, say so, and all arrive', async () => {
  const [usual, tiny] = [await walkers(''), await walkers('budget: 100')];
  for (const cast of [usual, tiny]) for (let tick = 0; tick < 3; tick++) simulateTick(cast);
  expect(waiting(usual)).toEqual([]);
  expect(waiting(tiny).length).toBeGreaterThan(6);
  while (tiny.tick < 20 * tiny.scenario.hz) simulateTick(tiny);
  expect(tiny.entities().filter((body) => body.action !== 'idle' || apart(body, GOAL) > 0.5)).toEqual([]);
});

test('when 200 chasers need new routes at once, nearly all are under way within two seconds', async () => {
  const yaml = 'tile: 1\nplayer: player\nkinds: { player: {}, w: { knows: player, brain: { chase: player } } }';
  const cast = createCast({ scenario: await written(yaml, rooms(15)) });
  const { hz } = cast.scenario;
  const play = (ticks) => Array.from({ length: ticks }, () => simulateTick(cast));
  cast.add('player', { id: 'player', x: 3.5, y: 3.5 });
  const ids = Array.from({ length: 200 }, (_, index) =>
    cast.add('w', { x: 4.5 + ((index + 10) % 15) * 8, y: 4.5 + Math.floor((index + 10) / 15) * 8 }),
  );
  play(2 * hz);
  const player = { x: 116.5, y: 116.5 };
  cast.observe('player', player);
  const isRouted = () => {
    const ends = new Map();
    for (const { owner, points } of cast.shapes()) if (points) ends.set(owner, points.at(-1));
    return (id) => ends.has(id) && apart(ends.get(id), player) < 2;
  };
  play(1);
  expect(ids.filter(isRouted()).length).toBeLessThan(190);
  play(2 * hz - 6);
  const before = ids.map((id) => cast.entity(id));
  play(5);
  const moving = before.filter((was) => apart(was, cast.entity(was.id)) > 0.2).map(({ id }) => id);
  expect(moving.filter(isRouted()).length).toBeGreaterThanOrEqual(190);
});

test('a save or a snapshot made in the middle of a search goes on with the same hashes', async () => {
  const unbroken = hashesOf(await walkers('budget: 100'), 70, simulateTick);
  const cast = await walkers('budget: 100');
  let midSearch = 0;
  while (cast.tick < 40 && midSearch < 6) {
    simulateTick(cast);
    const [save, snapshot] = [JSON.parse(JSON.stringify(cast.save())), cast.snapshot()];
    if (!save.state.ground.search) continue;
    midSearch++;
    const next = unbroken.slice(cast.tick, cast.tick + 30);
    const fresh = createCast({ scenario: cast.scenario });
    fresh.load(save);
    expect(hashesOf(fresh, 30, simulateTick)).toEqual(next);
    expect(hashesOf(cast, 30, simulateTick)).toEqual(next);
    cast.restore(snapshot);
  }
  expect(midSearch).toBe(6);
});

test.each(['{ patrol: {} }', '{ priority: [{ patrol: {} }, idle] }'])(
  'a patrol with no route says so until it is given one: %s',
  async (brain) => {
    const cast = createCast({ scenario: await written(`tile: 1\nkinds: { g: { brain: ${brain} } }`, rooms(1)) });
    cast.add('g', { id: 'g', x: 1.5, y: 1.5 });
    for (let tick = 0; tick < 10; tick++) simulateTick(cast);
    expect(cast.why('g')).toContain('no route to patrol');
    cast.observe('g', { attributes: { route: [{ x: 6.5, y: 1.5 }] } });
    for (let tick = 0; tick < 10; tick++) simulateTick(cast);
    expect(cast.why('g')).not.toContain('no route');
    expect(cast.entity('g').x).toBeGreaterThan(2);
  },
);

test('a crowd that asks routeCost on every tick keeps to the budget, answers in time, and can be saved', async () => {
  const brain = "{ priority: [{ when: 'routeCost(player) < 30', do: { chase: player } }, idle] }";
  const yaml = `tile: 1\nbudget: 1000\nplayer: player\nkinds: { player: {}, w: { knows: player, brain: ${brain} } }`;
  const scenario = await written(yaml, rooms(8));
  const cast = createCast({ scenario });
  cast.add('player', { id: 'player', x: 60.5, y: 60.5 });
  for (let index = 0; index < 40; index++) cast.add('w', { x: 1.5 + (index % 6), y: 0.5 + Math.floor(index / 6) });
  const spent = () => (simulateTick(cast), scenario.budget - cast.runtime.world.space.budget.left);
  const first = spent();
  expect(Math.max(...Array.from({ length: 90 }, spent))).toBeLessThan(first / 4);
  cast.observe('player', { x: 12.5, y: 3.5 });
  const copy = createCast({ scenario });
  copy.load(JSON.parse(JSON.stringify(cast.save())));
  const [own, copied] = [cast, copy].map((one) => hashesOf(one, 60, simulateTick));
  expect(copied).toEqual(own);
  expect(cast.entities().filter(({ action }) => action === 'chase')).toHaveLength(40);
});
