import { describe, expect, test } from 'vitest';
import { createGraph, graphShapes, pathShapes } from '../../src/nav/index.ts';
import { centre, graphOf } from './graph-oracle.ts';

const soldier = { size: 0.8, abilities: ['door', 'ladder', 'vault', 'swim'] };
const dog = { size: 0.6, abilities: ['jump'] };
const bat = { size: 0.5, abilities: ['fly'] };
const giant = { size: 1.8, abilities: ['door'] };
const typesOf = (route) => route.legs.map(({ type }) => type).join(' ');

describe('one bake serves every traveller', () => {
  test('the giant goes round the narrow gap', () => {
    const graph = graphOf('...#.../......./...#.../...#.../......./.......');
    const ends = [
      { x: 1, y: 1.5 },
      { x: 6, y: 1.5 },
    ];
    expect(graph.find(...ends, soldier)).toMatchObject({ length: 5, points: ends });
    expect(Math.max(...graph.find(...ends, giant).points.map(({ y }) => y))).toBe(5);
  });

  test('the bat flies the chasm, and the dog jumps only a narrow one', () => {
    const across = (text, who) => graphOf(text).find(centre(0, 0), centre(text.length - 1, 0), who);
    expect(typesOf(across('..___..', bat))).toBe('walk fly walk');
    expect(across('..___..', dog).status).toBe('none');
    expect(across('..__..', dog).points.map(({ x }) => x)).toEqual([0.5, 1.5, 4.5, 5.5]);
    expect(typesOf(across('..=..', soldier))).toBe('walk vault walk');
  });

  test('a ladder is one leg, with the same edge up and down', () => {
    const graph = graphOf('.../#H#/#H#/...');
    const [down, up] = [
      [0, 9],
      [9, 0],
    ].map((ends) => graph.find(...ends, soldier));
    expect(typesOf(down)).toBe('walk ladder walk');
    expect(up.legs[1]).toEqual(down.legs[1]);
    expect(graph.edgeType('ladder')).toMatchObject({ animation: 'climb', oneAtATime: true });
    graph.closeEdge(down.legs[1].edge);
    expect([graph.canUse(down.legs[1].edge, soldier), graph.blockedLeg(up, soldier)]).toEqual([false, 1]);
    expect(graph.explain(0, 9, soldier).text).toBe('the way at 1,1 is closed');
    graph.openEdge(down.legs[1].edge);
    expect([graph.canUse(down.legs[1].edge, soldier), graph.canUse(down.legs[1].edge, dog)]).toEqual([true, false]);
  });

  test('a ladder that bends is still one edge', () => {
    const graph = graphOf('#./#H/.H');
    const legs = [...graph.find(1, 4, soldier).legs, ...graph.find(4, 1, soldier).legs];
    expect(legs).toEqual(Array(4).fill({ type: 'ladder', edge: legs[0].edge }));
  });

  test('the coward avoids the water', () => {
    const graph = graphOf('..~../..~../..~../.....');
    const crossing = (bias) => typesOf(graph.find(centre(0, 0), centre(4, 0), { ...soldier, bias }));
    expect(crossing({})).toContain('swim');
    expect(crossing({ terrain: { water: 9 } })).not.toContain('swim');
    expect(crossing({ edges: { swim: 9 } })).not.toContain('swim');
  });
});

describe('doors', () => {
  const ends = [centre(0, 0), centre(4, 0)];

  test('a door leg runs from one side to the other and names its door', () => {
    const route = graphOf('..+..').find(...ends, soldier);
    expect(route.points.map(({ x }) => x)).toEqual([0.5, 1.5, 3.5, 4.5]);
    expect(route.legs.map(({ door }) => door)).toEqual([undefined, '2,0', undefined]);
  });

  test('who passes depends on its state, on keys and on what each avoids', () => {
    const graph = graphOf('..+..');
    const passers = () =>
      [[dog], [soldier], [soldier, { keys: ['2,0'] }], [soldier, { avoid: { doors: ['2,0'] } }]].map(
        ([who, access]) => graph.find(...ends, who, { ...access, budget: 0 }).status !== 'none',
      );
    expect(passers()).toEqual([false, true, true, false]);
    graph.setDoor('2,0', 'locked');
    expect(passers()).toEqual([false, false, true, false]);
    expect(graph.find(centre(2, 0), ends[1], soldier).legs.map(({ type }) => type)).not.toContain('door');
    graph.setDoor('2,0', 'open');
    expect(passers()).toEqual([true, true, true, false]);
  });

  test('a giant needs both leaves of a double door', () => {
    const graph = graphOf('..+../..+..');
    expect(graph.find({ x: 1, y: 1 }, { x: 4, y: 1 }, giant).legs).toMatchObject([
      { door: '2,0', doors: ['2,0', '2,1'] },
    ]);
    graph.setDoor('2,1', 'locked');
    expect(graph.explain({ x: 1, y: 1 }, { x: 4, y: 1 }, giant).obstacles).toMatchObject([
      { kind: 'door', door: '2,1' },
    ]);
  });
});

test('a route keeps clear of a body in its way, for that search alone', () => {
  const graph = graphOf('......./......./.......');
  const ends = [centre(0, 1), centre(6, 1)];
  const avoid = { boxes: [{ x: 3.4, y: 1.5, w: 0.8, h: 0.8 }] };
  const straight = graph.find(...ends, soldier);
  const round = graph.find(...ends, soldier, { avoid });
  expect([straight, round].map((route) => graph.blockedLeg(route, soldier, { avoid }))).toEqual([0, -1]);
  expect(graph.find(...ends, soldier)).toEqual(straight);
  expect(graph.explain(...ends, soldier, { avoid: { points: [3, 10, 17] } }).text).toBe(
    'something is in the way at 3,1',
  );
});

test('a wall that falls opens a way, and the version tells followers', () => {
  const graph = graphOf('.#.');
  const start = graph.changes();
  graph.prepare();
  expect(graph.find(0, 2).status).toBe('none');
  graph.setSolid(1, 0, false);
  expect([graph.version, graph.find(0, 2).length]).toEqual([1, 2]);
  graph.restore(start);
  expect([graph.version, graph.find(0, 2).status]).toEqual([0, 'none']);
  expect(() => graph.restore({ ...start, cells: [[1, 0]], closedEdges: [999] })).toThrow('it has no edge 999');
  expect(graph.changes()).toEqual(start);
});

test.each([
  ['.../#H#/#H#/...', [0, 9], dog, 'needs a ladder at 1,1'],
  ['...#.../......./...#...', [8, 12], giant, 'too wide for the gap at 3,1'],
  ['..._.~~.', [0, 7], { size: 0.8 }, 'needs a jump at 3,0, then needs to swim at 5,0'],
  ['.___.', [0, 4], dog, 'needs to fly at 1,0'],
  ['.____./.####./.HHHH.', [0, 5], dog, 'needs a ladder at 1,2'],
  ['.=.', [0, 2], dog, 'needs a vault at 1,0'],
  ['.+.', [0, 2], dog, 'needs to open a door at 1,0'],
  ['.#.', [0, 2], bat, 'there is no way from 0,0 to 2,0'],
  ['.#.', [0, 1], bat, 'the goal at 1,0 is in a wall'],
  ['.~', [0, 1], dog, 'needs to swim at 1,0'],
  ['..../..##', [centre(0, 0), centre(3, 0)], giant, 'too big to stand at 3,0'],
])('on %s the reason is given', (text, ends, who, reason) => {
  expect(graphOf(text).explain(...ends, who).text).toBe(reason);
});

test('cells are points with a clear radius and attributes, and edges with a width', () => {
  const graph = graphOf('...../..~../...../...._');
  graph.setAttribute(7, 'cover', 0.5);
  expect(graph.point(graph.pointAt({ x: 2.2, y: 1.9 }))).toEqual({
    id: 7,
    ...centre(2, 1),
    z: 0,
    radius: 1.5,
    attributes: { water: true, cover: 0.5 },
  });
  expect(['water', 'cover', 'pit', 'toString'].map((name) => graph.attribute(7, name))).toEqual([
    true,
    0.5,
    undefined,
    undefined,
  ]);
  expect(graph.edgesAt(7).find(({ to }) => to === 12)).toMatchObject({
    type: 'swim',
    width: 3,
    cost: 2,
    oneWay: false,
  });
});

test('points and edges added by hand join a baked level', () => {
  const graph = graphOf('..#..', { edgeTypes: { rope: { animation: 'swing' } } });
  const tower = graph.addPoint({ x: 2.5, y: 0.5, z: 4, radius: 0.5, attributes: { exposed: true } });
  graph.addEdge(centre(1, 0), tower, { type: 'rope', cost: 3 });
  graph.addEdge(tower, centre(3, 0), { type: 'drop', cost: 1, via: [{ x: 3.5, y: 0.5, z: 4 }] });
  const climber = { abilities: ['rope', 'drop'] };
  const route = graph.find(centre(0, 0), centre(4, 0), climber);
  expect([typesOf(route), route.length]).toEqual(['walk rope drop drop walk', 6]);
  expect(
    graph.find(centre(0, 0), { x: 2.4, y: 0.5, z: 4 }, { ...climber, bias: { terrain: { exposed: 2 } } }).length,
  ).toBeCloseTo(7.1);
  expect(graph.find(centre(4, 0), centre(0, 0), climber).status).toBe('none');
  expect(graph.explain(centre(0, 0), centre(4, 0), { abilities: ['drop'] }).text).toBe('needs "rope" at 1,0');
  expect(() => graph.find(centre(0, 0), centre(40, 0), climber)).toThrow('to must be on the map');
  expect(pathShapes(route).map(({ role }) => role)).toEqual(['path', 'edge:rope', 'edge:drop', 'edge:drop']);
});

test('shapes show each type of edge, joined along rows', () => {
  const graph = graphOf('...~._.+.');
  graph.setDoor('7,0', 'locked');
  const drawn = graphShapes(graph).map(({ role, points }) => `${role} ${points[0].x}-${points[1].x}`);
  expect(drawn).toEqual([
    'edge:walk 0.5-2.5',
    'edge:swim 2.5-4.5',
    'edge:fly 4.5-6.5',
    'edge:closed 6.5-8.5',
    'edge:jump 4.5-6.5',
  ]);
});

test('misuse gets a clear error, and the graph still works', () => {
  const graph = graphOf('..+..');
  const before = graph.find(0, 4, soldier);
  for (const [misuse, message] of [
    [() => graph.find({ x: NaN, y: 0 }, 1), 'from.x must be a finite number'],
    [() => graph.find(0, centre(7, 0)), 'to must be on the map, from (0, 0) to (5, 1), but it is (7.5, 0.5)'],
    [() => graph.find(0, 5), "one of the graph's 5 points"],
    [() => graph.find(0, 1, { size: NaN }), "A traveller's size"],
    [() => graph.find(0, 1, { abilities: ['ladders'] }), 'Did you mean "ladder"?'],
    [() => graph.find(0, 1, { bias: { terrain: { watter: 2 } } }), 'Did you mean "water"?'],
    [() => graph.find(0, 1, { bias: { edges: { swim: Infinity } } }), 'The bias for "swim"'],
    [() => graph.find(0, 1, soldier, { keys: '2,0' }), 'keys must be a list'],
    [() => graph.addEdge(0, 1, { cost: -1 }), "An edge's cost"],
    [() => graph.addEdge(0, 1, { type: 'swimm' }), 'Did you mean "swim"?'],
    [() => graph.addPoint({ x: 0, y: 0, z: Infinity }), 'point.z'],
    [() => graph.setDoor('gate', 'open'), 'is not a door of this graph'],
    [() => graph.closeEdge(-1), "one of the graph's edges"],
    [() => createGraph().setSolid(0, 0, true), 'not baked from a level'],
  ]) {
    expect(misuse).toThrow(message);
    expect(graph.find(0, 4, soldier)).toEqual(before);
  }
});
