import { describe, expect, test } from 'vitest';
import { createHost } from '../../src/index.ts';
import { simulateTick } from '../../src/sim/index.ts';
import { play } from '../support/own-words.ts';
import { cellOf, centreOf, start, turnOf } from './support.ts';

const YARD = [
  '#################',
  '#.........#.....#',
  '#.........#.....#',
  '#..G....@.......#',
  '#.........#.....#',
  '#...##....#.....#',
  '#.........#.....#',
  '#################',
];
const isBeside = ({ away }) => away < 1.5;
const hasMoved = ({ cells }) => cells > 2;

/** What a player would see of each word, with the guard 5 cells from him at the start. */
const WORDS = [
  [{ goTo: 'cell(13, 5)' }, ({ cell }) => cell === '13,5'],
  [{ seek: 'player' }, isBeside],
  [{ chase: 'player' }, isBeside],
  [{ arrive: 'cell(6, 3)' }, ({ cell }) => cell === '6,3'],
  [{ pursue: 'player' }, isBeside],
  [{ settle: 'player' }, ({ away }) => away < 3],
  [{ follow: 'player' }, ({ away }) => away < 4],
  [{ formation: 'player' }, ({ away }) => away < 4],
  [{ flee: 'player' }, ({ away }) => away > 6],
  [{ evade: 'player' }, ({ away }) => away > 6],
  [{ leave: 'player' }, ({ away }) => away > 6],
  [{ keepRange: { target: 'player', min: 2, max: 3.5 } }, ({ away }) => away >= 1.9 && away <= 3.6],
  [{ orbit: { target: 'player', radius: 2 } }, ({ away, cells }) => away < 3.2 && cells > 5],
  [{ steps: [{ charge: { at: 'player', does: 'gore' } }, 'idle'] }, ({ gores }) => gores === 1],
  [{ takeCover: 'player' }, ({ isHidden }) => isHidden],
  [{ sneak: { to: 'cell(13, 5)', from: 'player' } }, ({ x }) => x > 12],
  [{ searchArea: 'player' }, hasMoved],
  [{ flock: 'guard' }, hasMoved],
  ['wander', hasMoved],
  ['roam', hasMoved],
];

describe.each([
  ['by turns', { turns: { points: 3 }, moves: 4 }],
  ['by turns on hexes', { turns: true, hex: true }],
  ['from cell to cell', { moves: 8 }],
  ['from hex to hex', { moves: 6, hex: true }],
])('%s', (_, mode) => {
  test('each word that moves does what it says', async () => {
    const faults = [];
    for (const [brain, holds] of WORDS) {
      const cast = await start(YARD, {
        ...{ ...mode, player: 'player', actions: { gore: { target: 'player', reach: 'touch' } } },
        kinds: { player: { solid: true }, guard: { solid: true, knows: 'player', can: 'gore', brain } },
      });
      const [cells, gores] = [new Set(), []];
      for (let tick = 0; tick < (mode.turns ? 25 : 300); tick++) {
        if (mode.turns) turnOf(cast, 'guard-1');
        else simulateTick(cast);
        gores.push(...cast.events.filter(({ name, ok }) => name === 'gore' && ok));
        cells.add(cellOf(cast, 'guard-1'));
      }
      const [away, x, isSeen] = ['distance(player)', 'x', 'clearLine(player)'].map((text) =>
        cast.evaluate(text, 'guard-1'),
      );
      const end = { away, x, isHidden: !isSeen, cell: cellOf(cast, 'guard-1'), cells: cells.size, gores: gores.length };
      if (!holds(end) || cells.has('8,3')) faults.push(`${JSON.stringify([brain, end])} ${cast.why('guard-1')}`);
    }
    expect(faults).toEqual([]);
  });

  test('a blow that is wound up is stepped out of', async () => {
    const cast = await start(['......', '..G@..', '......'], {
      ...{ ...mode, actions: { slam: { target: 'player', reach: 'touch', windup: 1 } } },
      kinds: {
        guard: { knows: 'player', can: 'slam', brain: { steps: [{ slam: 'player' }, 'idle'] } },
        player: { knows: 'guard', brain: { priority: ['sidestep', 'idle'] } },
      },
    });
    const blows = Array.from({ length: 60 }, () => play(cast, 1).events).flat();
    expect(blows.map(({ message }) => message)).toEqual(['It is out of reach.']);
  });
});

const CHASE = {
  player: 'player',
  kinds: { player: {}, guard: { speed: 4, knows: 'player', brain: { chase: 'player' } } },
};

describe('in real time', () => {
  test('a straight run is at an even speed, and ends at rest on a centre', async () => {
    const cast = await start(['G........@'], { moves: 4, ...CHASE });
    const xs = Array.from({ length: 90 }, () => play(cast, 1).entity('guard-1').x);
    for (let tick = 0; tick < 59; tick++) expect(xs[tick]).toBeCloseTo(0.5 + ((tick + 1) * 4) / 30);
    expect(new Set(xs.slice(61))).toEqual(new Set([8.5]));
  });

  test('a body comes to rest on a centre when the game makes each move a tick late', async () => {
    const cast = await start(['G...#', '###.#', '#@..#'], { moves: 4, ...CHASE });
    let late = [];
    const moves = Array.from({ length: 150 }, () => {
      const now = cast.step().filter(({ type }) => type === 'move');
      for (const { id, dx, dy } of late) cast.observe(id, { x: cast.entity(id).x + dx, y: cast.entity(id).y + dy });
      return (late = now).length;
    });
    expect(moves.slice(100).some(Boolean)).toBe(false);
    expect(cast.entity('guard-1')).toMatchObject({ x: expect.closeTo(2.5, 1), y: expect.closeTo(2.5, 1) });
  });

  test('a tap of a key is one whole cell, and one who stands in the way steps aside', async () => {
    const cast = await start(['######', '#@.G.#', '####.#', '######'], {
      moves: 4,
      player: 'player',
      kinds: { player: {}, guard: { brain: 'idle' } },
    });
    const hold = (keys, ticks) => (cast.press(keys), play(cast, ticks));
    hold(['right'], 1);
    expect(hold([], 30).entity('player')).toMatchObject(centreOf(cast, 2, 1));
    hold(['right'], 90);
    expect(['player', 'guard-1'].map((id) => cellOf(cast, id))).toEqual(['4,1', '4,2']);
  });

  test('a player whom the game slides cannot enter the cell of another, who gives up on getting by', async () => {
    const cast = await start(['#######', '#@..G.#', '#######'], {
      moves: 4,
      player: 'player',
      kinds: { player: {}, guard: { brain: { goTo: 'cell(1, 1)' } } },
    });
    expect(cast.slide('player', 4, 0).x).toBeLessThan(4);
    const whys = Array.from({ length: 120 }, () => play(cast, 1).why('guard-1'));
    expect(whys.join()).toContain('player is in the way');
    expect(cellOf(cast, 'guard-1')).toBe('4,1');
  });
});

test("by turns a host puts an engine's sprites on their cells, and waits for the player", async () => {
  const cast = await start(['G........@'], { turns: { points: 2 }, ...CHASE });
  const host = createHost(cast, {
    spawn: ({ x, y }) => ({ x, y }),
    sense: (sprite) => sprite,
    apply: () => true,
    place: (sprite, { x, y }) => Object.assign(sprite, { x, y }),
  });
  const after = (frames) => (Array.from({ length: frames }, () => host.advance(0.1)), host.spriteOf('guard-1').x);
  expect(after(20)).toBe(0.5);
  cast.endTurn();
  expect(after(20)).toBe(2.5);
});

test('one who is adopted onto a taken cell stands beside it, and plays on', async () => {
  const [here, there] = await Promise.all([0, 1].map(() => start(['G....@'], { turns: true, ...CHASE })));
  turnOf(here, 'guard-1');
  const id = there.adopt(here.export('guard-1'), centreOf(there, 0, 0));
  expect([cellOf(there, id), turnOf(there, id)]).toEqual(['1,0', ['2,0']]);
});

test.each([4, 8])('an orbit by %i directions goes all the way round where it only grazes the walls', async (moves) => {
  const rows = ['G........', '.........', '.........', '....@....', '.........', '.........', '.........'];
  const kinds = { player: {}, guard: { knows: 'player', brain: { orbit: 'player' } } };
  const cast = await start(rows, { moves, kinds });
  const cells = new Set();
  for (let tick = 0; tick < 400; tick++) {
    simulateTick(cast);
    cells.add(cellOf(cast, 'guard-1'));
  }
  expect([...cells]).toEqual(expect.arrayContaining(['1,3', '4,0', '7,3', '4,6']));
});

test('why names whose turn it is, and a score that has no value', async () => {
  const guard = { brain: { bestTurn: { place: { range: '-cellsTo(player)' } } }, knows: 'player' };
  const cast = await start(['@..G'], { turns: true, player: 'player', kinds: { player: {}, guard } });
  cast.step();
  expect(cast.why('guard-1')).toContain('is waiting for player');
  cast.remove('player');
  turnOf(cast, 'guard-1');
  expect(cast.why('guard-1')).toContain('where range is infinite');
});
