import { describe, expect, test } from 'vitest';
import { textLevel } from '../../src/level/index.ts';
import { bakeGeometry, bakeGraph } from '../../src/nav/index.ts';
import {
  choosePosition,
  controlMap,
  coverQuery,
  createTactics,
  explainChoice,
  findSafeRoute,
  findThrow,
  loadTactics,
  pointOnArc,
  saveTactics,
  threatMap,
} from '../../src/tactics/index.ts';
import { battleRows, GRENADE, heightIn, seesByStepping, tacticsOf } from './support.ts';

const cell = (x, y) => ({ x: x + 0.5, y: y + 0.5 });
const pointsOf = (tactics) => [...Array(tactics.pointCount).keys()];
const pairsOf = (tactics) => pointsOf(tactics).flatMap((a) => pointsOf(tactics).map((b) => [a, b]));
const everyAnswer = (tactics) => [
  pairsOf(tactics).map(([a, b]) =>
    [tactics.sees(a, b), tactics.sees(a, b, 'crouched'), tactics.arc('grenade', a, b)?.seconds].join(),
  ),
  pointsOf(tactics).map((point) => tactics.obstacles(point)),
];

/** By much finer steps, a hair to either side, so that no ray slips between two walls that meet at a corner. */
function seesExactly(rows, from, to, height) {
  const moved = ({ x, y }, by) => ({ x: x + by, y });
  return [-1e-3, 1e-3].some((by) => seesByStepping(rows, moved(from, by), moved(to, by), height, 5000));
}

describe('cover and sight', () => {
  test("a low wall can be shot over, and a building's corner round", () => {
    const tactics = tacticsOf(['.......', '.......', '..=.###', '....###', '....###', '....###']);
    const east = (x, y) => tactics.obstacles(tactics.pointAt(cell(x, y))).find(({ direction }) => direction.x === 1);
    expect(east(1, 2)).toMatchObject({
      over: true,
      left: true,
      right: true,
      height: expect.closeTo(0.9, 1),
      width: expect.closeTo(1, 0),
    });
    expect(east(3, 2)).toMatchObject({ over: false, left: true, right: false, height: expect.closeTo(3, 1) });
    expect(east(3, 4)).toMatchObject({ over: false, left: false, right: false });
  });

  test('stepped rays confirm every "safe", and few safe pairs are called exposed', () => {
    let [safe, calledExposed] = [0, 0];
    for (let seed = 0; seed < 3; seed++) {
      const rows = battleRows(seed);
      const tactics = tacticsOf(rows, { spacing: 4, range: 60 });
      for (const [a, b] of pairsOf(tactics)) {
        for (const [stance, height] of [
          ['standing', 1.6],
          ['crouched', 0.7],
        ]) {
          const isSeen = seesByStepping(rows, tactics.position(a), tactics.position(b), height);
          const said = tactics.sees(a, b, stance);
          if (isSeen && !said && seesExactly(rows, tactics.position(a), tactics.position(b), height))
            expect.unreachable(`seed ${seed}: ${JSON.stringify([a, b].map((one) => tactics.position(one)))} ${stance}`);
          safe += Number(!isSeen);
          calledExposed += Number(!isSeen && said);
        }
      }
    }
    expect(safe).toBeGreaterThan(5000);
    expect(calledExposed / safe).toBeLessThan(0.15);
  });

  test('every open cell has a point within the spacing', () => {
    const rows = battleRows(4);
    const tactics = tacticsOf(rows, { spacing: 4 });
    const open = rows.flatMap((row, y) => [...row].flatMap((letter, x) => ('#='.includes(letter) ? [] : cell(x, y))));
    expect(open.filter((at) => tactics.pointsNear(at, 4).length === 0)).toEqual([]);
    expect(tactics.pointCount).toBeLessThan(open.length / 5);
  });

  test('a felled wall and an opened door give the answers of a fresh bake', () => {
    const level = textLevel(['....#....', '.=..#....', '.........', '....#..#.', '....#....'].join('\n'));
    const make = () => bakeGraph(level, { doors: [{ id: 'gate', box: { ...cell(4, 2), w: 1, h: 1 } }] });
    const change = (graph) => (graph.setDoor('gate', 'open'), graph.setSolid(4, 0, false), graph);
    const options = { spacing: 0, throws: { grenade: GRENADE } };
    const updated = createTactics(make(), options).bake();
    const before = everyAnswer(updated);
    change(updated.graph);
    expect(everyAnswer(updated)).toEqual(everyAnswer(createTactics(change(make()), options)));
    expect(everyAnswer(updated)).not.toEqual(before);
  });

  test('a bake loads with the same answers, and is refused once the level has changed', () => {
    const tactics = tacticsOf(battleRows(1), { spacing: 4 });
    const bytes = saveTactics(tactics);
    expect(everyAnswer(loadTactics(bytes, tactics.graph))).toEqual(everyAnswer(tactics));
    tactics.graph.setSolid(0, 0, true);
    expect(() => loadTactics(bytes, tactics.graph)).toThrow('out of date');
  });

  test("a 3D game's rays give cover and throws, and a change casts again only those that it touches", () => {
    let [wall, casts] = [2.5, 0];
    // A floor, and a thin wall at x = 10.
    const raycast = (from, to) => {
      casts++;
      const at = (share) => ({ y: from.y + (to.y - from.y) * share, z: from.z + (to.z - from.z) * share });
      const [floor, across] = [from.z / (from.z - to.z), (10 - from.x) / (to.x - from.x)];
      const hits = [floor, at(across).z < wall && at(across).y < 4 ? across : NaN].filter(
        (share) => share >= 0 && share <= 1,
      );
      return hits.length > 0 ? Math.min(...hits) * Math.hypot(to.x - from.x, to.y - from.y, to.z - from.z) : null;
    };
    const graph = bakeGeometry(
      { raycast },
      { min: { x: 0.2, y: 0.2, z: -1 }, max: { x: 40, y: 12, z: 6 }, spacing: 1 },
    );
    const tactics = createTactics(graph, { spacing: 2, throws: { grenade: GRENADE } });
    casts = 0;
    tactics.bake();
    const [west, east] = [7, 14].map((x) => tactics.pointAt({ x, y: 1, z: 0 }));
    expect([tactics.sees(west, east), tactics.arc('grenade', west, east) !== undefined]).toEqual([false, true]);
    const whole = casts;
    [wall, casts] = [0, 0];
    tactics.update({ x: 10, y: 0 }, { x: 10, y: 4 });
    expect(tactics.sees(west, east)).toBe(true);
    expect(casts).toBeLessThan(whole / 4);
  });
});

describe('throws', () => {
  test.each([Infinity, 5])('stepping each arc under a ceiling of %d confirms that it clears and lands', (ceiling) => {
    const rows = battleRows(2);
    const [tactics, top] = [tacticsOf(rows, { spacing: 4, ...(ceiling < Infinity && { ceiling }) }), heightIn(rows)];
    let overWalls = 0;
    for (const [a, b] of pairsOf(tactics)) {
      const arc = tactics.arc('grenade', a, b);
      if (!arc) continue;
      const [at, velocity, dt] = [{ ...arc.from }, { ...arc.velocity }, arc.seconds / 1000];
      expect(Math.hypot(velocity.x, velocity.y, velocity.z)).toBeLessThan(GRENADE.speed + 1e-6);
      for (let step = 0; step < 1000; step++) {
        Object.assign(at, {
          x: at.x + velocity.x * dt,
          y: at.y + velocity.y * dt,
          z: at.z + (velocity.z - 4.9 * dt) * dt,
        });
        velocity.z -= 9.8 * dt;
        if (at.z < top(at.x, at.y) || at.z > ceiling) expect.unreachable(`${a} to ${b} hits at ${at.x}, ${at.y}`);
      }
      expect(Math.hypot(at.x - tactics.position(b).x, at.y - tactics.position(b).y, at.z)).toBeLessThan(0.11);
      expect(pointOnArc(arc, arc.seconds).x).toBeCloseTo(at.x);
      overWalls += Number(!tactics.sees(a, b));
    }
    expect(overWalls).toBeGreaterThan(20);
  });

  test('with no throw from here it finds the nearest place that has one, and it spares friends', () => {
    const tactics = tacticsOf(Array(3).fill('.....................#....'));
    expect(findThrow(tactics, 'grenade', cell(15, 1), cell(24, 1))).toMatchObject({ status: 'here', safe: true });
    expect(findThrow(tactics, 'grenade', cell(0, 1), cell(24, 1), { within: 0 })).toMatchObject({
      status: 'move',
      stand: cell(12, 1),
    });
    expect(findThrow(tactics, 'grenade', cell(15, 1), cell(24, 1), { friends: [cell(24, 1)] })).toEqual({
      status: 'none',
      reason: 'friend-in-blast',
    });
    const { stand, arc } = findThrow(tactics, 'grenade', cell(5, 1), cell(6, 1));
    expect(Math.hypot(stand.x - arc.to.x, stand.y - arc.to.y)).toBeGreaterThan(GRENADE.blast);
  });
});

describe('choosing', () => {
  const rows = ['...............', '...............', '..###########..', '...............', '...............'];
  const threats = [cell(7, 4)];

  test('cover is hidden from the threat, says why it won, and is not one that is taken', () => {
    const tactics = tacticsOf(rows);
    const first = choosePosition(tactics, coverQuery(8), { from: cell(1, 3), threats });
    expect(seesByStepping(rows, threats[0], first.position, 0.7)).toBe(false);
    expect(explainChoice(first)).toMatch(/is the best of \d+ places \(\d+ failed cover\), ahead of/);
    const second = choosePosition(tactics, coverQuery(8), { from: cell(1, 3), threats, taken: [first.position] });
    expect(second.position).not.toEqual(first.position);
  });

  test('a flanking place is in the ring, has a line of fire, and is at the angle asked for', () => {
    const tactics = tacticsOf(Array(15).fill('.'.repeat(15)));
    const query = { ring: [4, 5], around: 'target', require: { lineOfFire: true }, prefer: { flank: { ideal: 90 } } };
    const { position } = choosePosition(tactics, query, { from: cell(0, 7), threats: [cell(7, 7)] });
    expect([position.x, Math.abs(position.y - 7.5)]).toEqual([7.5, 4]);
  });

  test('the more cautious a traveller, the further it goes to keep out of sight', () => {
    const tactics = tacticsOf(rows);
    const goesBehind = (caution) =>
      findSafeRoute(tactics, cell(0, 3), cell(14, 3), { threats, caution }).points.some(({ y }) => y < 2);
    expect([0, 5].map(goesBehind)).toEqual([false, true]);
  });

  test('threat falls only where it is seen, and control goes to the nearer side', () => {
    const tactics = tacticsOf(rows);
    const at = (map, x, y) => map(tactics.pointAt(cell(x, y)));
    expect([3, 1].map((y) => Math.sign(at(threatMap(tactics, threats), 7, y)))).toEqual([1, 0]);
    expect([3, 1].map((y) => Math.sign(at(controlMap(tactics, [cell(7, 0)], threats), 7, y)))).toEqual([-1, 1]);
  });
});
