import { describe, expect, test } from 'vitest';
import { createRandom, randomInt } from '../../src/core/random.ts';
import { simulateTick } from '../../src/sim/index.ts';
import { cellOf, centreOf, start } from './support.ts';

const DOORWAY = [
  '#############',
  '#.....#.....#',
  '#.....#.....#',
  '#...........#',
  '#.....#.....#',
  '#.....#.....#',
  '#############',
];
const CORRIDOR = [
  '###################',
  '#....#########....#',
  '#....#########....#',
  '#.................#',
  '#....#########....#',
  '#....#########....#',
  '###################',
];
const NICHE = ['###########', '#.........#', '#######.###', '###########'];
const SEEDS = Number(process.env.GUMPTION_SEEDS ?? 2);

const MODES = [4, 6, 8].flatMap((moves) => [
  [moves, 'in real time', {}],
  [moves, 'by turns', { turns: { points: 2 } }],
]);

/** Sends each walker from one cell to another, and watches that no two ever share a cell or pass through each other. */
async function send(rows, moves, mode, trips, seconds, speeds = [4]) {
  const cast = await start(rows, {
    ...{ hex: moves === 6, moves, ...mode, spawn: { '@': null, G: null } },
    attributes: { goal: { type: 'place' }, pace: { default: 4 } },
    kinds: { walker: { speed: 'pace', attributes: { goal: null, pace: 4 }, brain: { goTo: 'goal' } } },
  });
  const ids = trips.map(([from, to], index) =>
    cast.add('walker', {
      ...centreOf(cast, ...from),
      attributes: { goal: centreOf(cast, ...to), pace: speeds[index % speeds.length] },
    }),
  );
  const wanted = trips.map(([, to]) => to.join());
  const places = () => ids.map((id) => cast.scenario.frame.toCells(cast.entity(id)));
  const faults = [];
  const isLate = () => (mode.turns ? cast.round : cast.tick / 30) > seconds;
  let [before, cells] = [places(), []];
  while (!isLate() && cells.join(' ') !== wanted.join(' ')) {
    simulateTick(cast);
    const now = places();
    cells = ids.map((id) => cellOf(cast, id));
    if (new Set(cells).size < ids.length) faults.push(`two share a cell on tick ${cast.tick}`);
    now.forEach((a, i) => {
      if (now.some((b, j) => j < i && Math.hypot(a.x - b.x, a.y - b.y) < 0.7)) faults.push(`${ids[i]} overlaps`);
      const stride = Math.hypot(a.x - before[i].x, a.y - before[i].y);
      if (stride > (mode.turns ? 1.42 : speeds[i % speeds.length] / 30 + 1e-9)) faults.push(`${ids[i]} jumps`);
    });
    before = now;
  }
  expect(faults.slice(0, 3)).toEqual([]);
  expect(cells).toEqual(wanted);
  return cast;
}

/** So many from each room go to cells of their own in the other. */
function crossing(rows, count, seed) {
  const random = createRandom(seed);
  const last = rows[0].length - 1;
  const room = (columns) => columns.flatMap((x) => [1, 2, 3, 4, 5].map((y) => [x, y]));
  const pick = (cells) => Array.from({ length: count }, () => cells.splice(randomInt(random, cells.length), 1)[0]);
  const [west, east] = [[1, 2, 3, 4], [1, 2, 3, 4].map((x) => last - x)];
  const trips = (from, to, ends = pick(room(to))) => pick(room(from)).map((cell, index) => [cell, ends[index]]);
  return [...trips(west, east), ...trips(east, west)];
}

describe.each(MODES)('with %i directions, %s', (moves, _, mode) => {
  test('two crowds pass through one doorway', async () => {
    for (let seed = 1; seed <= SEEDS; seed++)
      await send(DOORWAY, moves, mode, crossing(DOORWAY, 7, seed), 120, [4, 3, 5]);
  });

  test('two crowds pass through one long corridor', async () => {
    for (let seed = 1; seed <= SEEDS; seed++)
      await send(CORRIDOR, moves, mode, crossing(CORRIDOR, 6, seed), 150, [4, 3, 5]);
  });

  test('two who meet in a corridor pass at its one niche, whichever is the older', async () => {
    const trips = [
      [
        [1, 1],
        [9, 1],
      ],
      [
        [9, 1],
        [1, 1],
      ],
    ];
    await send(NICHE, moves, mode, trips, 40);
    await send(NICHE, moves, mode, [...trips].reverse(), 40);
  });

  test('one who stands in a doorway steps aside, and goes back', async () => {
    await send(
      DOORWAY,
      moves,
      mode,
      [
        [
          [6, 3],
          [6, 3],
        ],
        [
          [1, 3],
          [11, 3],
        ],
      ],
      30,
    );
  });
});
