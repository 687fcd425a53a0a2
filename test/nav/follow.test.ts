import { expect, test } from 'vitest';
import { textLevel } from '../../src/level/index.ts';
import { createFollower, finishCrossing, follow } from '../../src/nav/follow/index.ts';
import { bakeGraph, createGraph } from '../../src/nav/index.ts';

const at = (x, y) => ({ x: x + 0.5, y: y + 0.5, z: 0 });

/** A host that moves half a cell a tick, and takes three ticks over any crossing. It saves each follower on every tick. */
function host(graph, options = {}) {
  const turns = {};
  const bodies = [];
  const tick = () => {
    for (const body of bodies) {
      body.follower = JSON.parse(JSON.stringify(body.follower));
      const step = (body.step = follow(graph, body.follower, body.at, { turns, ...options }));
      if (step.type === 'move') {
        const away = Math.hypot(step.to.x - body.at.x, step.to.y - body.at.y, step.to.z - body.at.z);
        for (const axis of 'xyz') body.at[axis] += (step.to[axis] - body.at[axis]) * Math.min(1, 0.5 / away);
      }
      if (step.type === 'cross' && step.begins) Object.assign(body, { left: 3 }).played.push(step.animation);
      if (step.type === 'cross' && --body.left === 0) {
        const ok = !body.slips?.pop();
        if (ok) body.at = { ...step.to };
        finishCrossing(body.follower, ok);
      }
    }
  };
  const add = (id, from, to) => bodies[bodies.push({ at: from, follower: createFollower(id, to), played: [] }) - 1];
  const run = (ticks, watch) => {
    for (let count = 0; count < ticks; count++) {
      tick();
      watch?.();
    }
  };
  return { add, run, turns };
}

const door = (id, x, y, state) => ({ id, box: { ...at(x, y), w: 1, h: 1 }, state });

test('each special edge becomes its animation, and the follower waits for the host and carries on', () => {
  const graph = bakeGraph(textLevel(['...HH..=..__....']), {
    doors: [door('gate', 1, 0), door('arch', 14, 0, 'open')],
  });
  const { add, run } = host(graph, { traveller: { abilities: ['door', 'ladder', 'vault', 'jump'] } });
  const body = add('a', at(0, 0), at(15, 0));
  run(60);
  expect(body).toMatchObject({ at: at(15, 0), step: { type: 'arrived' }, played: ['open', 'climb', 'vault', 'jump'] });
});

test("a game's own edge type is followed in three dimensions, and a failed crossing is tried again", () => {
  const graph = createGraph({ edgeTypes: { lift: { animation: 'ride' } } });
  const floors = [0, 5, 10].map((z) => graph.addPoint({ x: 1, y: 1, z }));
  graph.addEdge(floors[0], floors[1], { type: 'lift' });
  graph.addEdge(floors[1], floors[2], { type: 'lift' });
  const { add, run } = host(graph, { traveller: { abilities: ['lift'] } });
  const body = Object.assign(add('a', { x: 1, y: 1, z: 0 }, { x: 1, y: 1, z: 10 }), { slips: [true] });
  run(20);
  expect(body).toMatchObject({ at: { z: 10 }, step: { type: 'arrived' }, played: ['ride', 'ride', 'ride'] });
});

test('when a door locks ahead, the follower goes another way', () => {
  const graph = bakeGraph(textLevel(['.........', '.#######.', '.........']), { doors: [door('gate', 6, 0)] });
  const { add, run } = host(graph, { traveller: { abilities: ['door'] } });
  const body = add('a', at(0, 0), at(8, 0));
  run(3);
  graph.setDoor('gate', 'locked');
  run(40);
  expect(body).toMatchObject({ at: at(8, 0), played: [] });
});

test('a follower with no way says so, and sets off when a wall falls', () => {
  const graph = bakeGraph(textLevel(['..#..']));
  const { add, run } = host(graph);
  const body = add('a', at(0, 0), at(4, 0));
  run(5);
  expect(body.step).toEqual({ type: 'stuck', reason: 'disconnected' });
  graph.setSolid(2, 0, false);
  run(10);
  expect(body.step).toEqual({ type: 'arrived' });
});

test('a ladder is taken in turn, from both ends, and everyone gets over', () => {
  const graph = bakeGraph(textLevel(['....HHH....']));
  const { add, run, turns } = host(graph, { traveller: { abilities: ['ladder'] } });
  const bodies = [0, 1, 9, 10].map((x) => add(`from ${x}`, at(x, 0), at(10 - x, 0)));
  let waited = 0;
  run(70, () => {
    expect(bodies.filter(({ follower }) => follower.crossing).length).toBeLessThan(2);
    waited += bodies.filter(({ step }) => step.type === 'wait').length;
  });
  expect(waited).toBeGreaterThan(0);
  expect(bodies.map(({ step }) => step.type)).toEqual(new Array(4).fill('arrived'));
  expect(turns).toEqual({});
});

test('a follower on a budget goes on from where each partial route ends', () => {
  const { add, run } = host(bakeGraph(textLevel(['.'.repeat(30), '.'.repeat(30)])), { budget: 6 });
  const body = add('a', at(0, 0), at(29, 0));
  const seen = new Set();
  run(90, () => seen.add(body.step.type));
  expect([...seen]).toEqual(['move', 'arrived']);
});
