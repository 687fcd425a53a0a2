// Movement seen from the side, judged as a player would see it.
import { describe, expect, test } from 'vitest';
import { createRandom, randomInt, randomItem } from '../../src/core/random.ts';
import { createCast } from '../../src/index.ts';
import { createStep, keyBits } from '../../src/nav/index.ts';
import { createSimulator, playtest } from '../../src/sim/index.ts';
import { gapOf, written } from '../support/runs.ts';

/** Each seed, and how many cases there are for each that it plays. `GUMPTION_SEEDS=24` plays all on that many seeds. */
const SEEDS = process.env.GUMPTION_SEEDS
  ? Array.from({ length: Number(process.env.GUMPTION_SEEDS) }, (_, index) => [index + 1, 1])
  : [
      [5, 1],
      [3, 2],
      [2, 5],
    ];
const sky = (width, rows) => Array(rows).fill('.'.repeat(width));
const OPEN = [...sky(40, 7), '#'.repeat(40)];
const TUNNEL = [...sky(40, 5), '#'.repeat(40), '.'.repeat(40), '#'.repeat(40)];

/** Steps, pits to climb out of, and one-way platforms. Gives the row above the ground in each column too. */
function hills(random) {
  const tops = [];
  for (let top = 8; tops.length < 36; top = Math.max(6, Math.min(9, top + randomInt(random, 5) - 2)))
    tops.push(...Array(4 + randomInt(random, 6)).fill(top));
  const shelf = randomInt(random, 30);
  const letter = (top, x, y) => (y > top ? '#' : y === 4 && x >= shelf && x < shelf + 4 ? '-' : '.');
  return { tops, rows: sky(1, 11).map((_, y) => tops.map((top, x) => letter(top, x, y)).join('')) };
}

const bakes = {};

/** `things` are `[id, kind, column]`, and `kinds` have a `speed`, if it matters, and the rest as written. */
async function game(seed, { kinds, things, rows, solid = seed % 3 > 0, more = '' }) {
  const random = createRandom(seed, 'side');
  const hz = [30, 10, 60, 20][seed % 4];
  const ground = rows ? { rows, tops: Array(40).fill(6) } : hills(random);
  const acceleration = seed % 8 < 4 ? 0 : [15, 30, 60][seed % 3];
  const lines = Object.entries(kinds).map(([name, { speed, is }]) => {
    const random = createRandom(seed, name);
    const size = [randomItem(random, [0.4, 0.6, 0.9]), randomItem(random, rows ? [0.6, 0.9] : [0.5, 0.8, 1.4])];
    const physics = `{ gravity: 40, jumpSpeed: 17, runSpeed: ${speed ?? randomItem(random, [4, 6, 9])}, acceleration: ${acceleration} }`;
    return `  ${name}: { size: [${size}], solid: ${solid}, physics: ${physics}, ${is} }`;
  });
  const text = `include: doors.yaml
hz: ${hz}
tile: ${randomItem(random, [1, 16, 48])}
ticks: ${14 * hz}
kinds:
${lines.join('\n')}
  crate: { size: 0.9, solid: true }
things:
${things.map(([id, kind, x]) => `  ${id}: { kind: ${kind}, at: [${x}, ${ground.tops[x] - (rows ? 0 : 1)}] }`).join('\n')}
${more}`.replace(/CELL(\d+)/g, (_, x) => `cell(${x}, ${ground.tops[x]})`);
  const scenario = await written(text, ground.rows);
  // Baking takes longer than playing, so games on one level share their bakes.
  scenario.sideView.baked = bakes[`${hz} ${ground.rows}`] ??= scenario.sideView.baked;
  const simulator = createSimulator({ scenario, seed });
  const { cast } = simulator;
  const at = (id) => ({ ...cast.entity(id), ...scenario.frame.toCells(cast.entity(id)) });
  const box = (id) => ({ ...at(id), w: at(id).w / scenario.frame.cellWidth, h: at(id).h / scenario.frame.cellHeight });
  const run = (seconds, onTick = undefined) => {
    simulator.run(cast.tick + seconds * hz, onTick);
  };
  const put = (id, x, y, rest = {}) => cast.observe(id, { ...scenario.frame.toGame({ x, y }), ...rest });
  /** Who moves or turns in the next two seconds. */
  const restless = () => {
    const poses = () => things.map(([id]) => `${at(id).x} ${at(id).y} ${at(id).attributes.faceRight}`);
    const [before, moved] = [poses(), new Set()];
    run(2, () => poses().forEach((pose, index) => pose !== before[index] && moved.add(things[index][0])));
    return [...moved];
  };
  const warnings = () => playtest(scenario, { seed }).warnings.map(({ message, tick }) => `${tick}: ${message}`);
  return { scenario, cast, hz, solid, box, run, put, restless, warnings };
}

const CROWD = [2, 5, 8, 27, 30, 33].map((x, index) => [`one${index}`, 'ab'[index % 2], x]);
const both = (brain) => ({ a: { is: `knows: mark, brain: ${brain}` }, b: { is: `knows: mark, brain: ${brain}` } });
const PACING = `brain: { steps: [{ goTo: 'CELL34' }, { goTo: 'CELL1' }] }`;

describe.each(SEEDS)('seed %i', (seed, every) => {
  let count = 0;
  const some = (cases) => cases.filter(() => count++ % every === 0);

  test.each(
    some([
      ['goTo', `{ goTo: 'CELL18' }`],
      ['goTo, once', `{ steps: [{ goTo: 'CELL18' }, idle] }`],
      ['arrive', `{ arrive: 'CELL18' }`],
      ['settle', `{ priority: [{ when: settled, do: idle }, { settle: 'CELL18' }] }`],
      ['chase', '{ chase: mark }'],
      ['pursue', '{ pursue: mark }'],
      ['flee', '{ flee: mark }'],
    ]),
  )('a crowd comes to rest: %s', async (word, brain) => {
    const things = [...CROWD, ...(brain.includes('mark') ? [['prey', 'mark', 18]] : [])];
    const { run, box, restless, warnings } = await game(seed, {
      kinds: { ...both(brain), mark: { speed: 2.5, is: 'brain: idle' } },
      things,
    });
    run(14);
    expect(restless()).toEqual([]);
    const offs = CROWD.map(([id]) => Math.abs(box(id).x - 18.5));
    if (word === 'flee') expect(Math.min(...offs)).toBeGreaterThan(8);
    else expect(Math.max(...offs)).toBeLessThan(8);
    if (word === 'chase' || word === 'pursue')
      expect(Math.min(...CROWD.map(([id]) => gapOf(box(id), box('prey'))))).toBeLessThanOrEqual(1e-6);
    expect(warnings()).toEqual([]);
  });

  test.each(some([`{ steps: [{ roam: 12 }, { wait: 0.5s }] }`, '{ patrol: { pause: 1s } }', '{ chase: mark }']))(
    'a crowd on the move looks right: %s',
    async (brain) => {
      const { warnings } = await game(seed, {
        kinds: { ...both(brain), mark: { speed: 2.5, is: PACING } },
        things: [...CROWD.slice(1, 5), ['prey', 'mark', 18]],
        more: 'place: { a: { atLeast: 0, route: { points: 3 } }, b: { atLeast: 0, route: { points: 3 } } }',
      });
      expect(warnings()).toEqual([]);
    },
  );

  test.each(some(['touch', 1.3]))('blows of reach %s land on one who walks away', async (reach) => {
    for (const order of [1, -1]) {
      const { run, cast, box } = await game(seed, {
        rows: OPEN,
        kinds: {
          a: { is: 'knows: mark, can: strike, brain: { priority: [{ strike: mark }, { chase: mark }] }' },
          mark: { speed: 2.5, is: `brain: { goTo: 'CELL39' }` },
        },
        things: [
          ['hunter', 'a', 3],
          ['prey', 'mark', 5],
        ].sort(() => order),
        more: `actions: { strike: { target: mark, reach: ${reach}, duration: 0.3s, cooldown: 0.5s } }`,
      });
      const blows = [];
      run(10, () => blows.push(...cast.events.filter(({ type }) => type === 'action').map(({ ok }) => ok)));
      expect(box('prey').x).toBeGreaterThan(29);
      expect(blows.length).toBeGreaterThan(6);
      expect(blows).not.toContain(false);
    }
  });

  test.each(some([0]))('seek ends on its place, and a chaser that is knocked back returns', async () => {
    const { run, box, put, restless, scenario } = await game(seed, {
      rows: OPEN,
      kinds: { a: { is: `brain: { seek: 'CELL20' }` }, b: { is: 'knows: a, brain: { chase: a }' } },
      things: [
        ['seeker', 'a', 12],
        ['hunter', 'b', 3],
      ],
    });
    run(6);
    expect(Math.abs(box('seeker').x - 20.5)).toBeLessThan(0.15);
    const speed = 8 * scenario.frame.cellWidth;
    put('hunter', box('hunter').x - 2, box('hunter').y - 0.5, { vx: -speed, vy: -speed });
    run(5);
    expect(gapOf(box('hunter'), box('seeker'))).toBeLessThanOrEqual(1e-6);
    expect(restless()).toEqual([]);
  });

  test.each(some(['crate', 'door', 'wall']))('a %s stops it in a tunnel, and is jumped in the open', async (what) => {
    for (const rows of [TUNNEL, OPEN]) {
      const { run, cast, box, put } = await game(seed, {
        rows,
        solid: what === 'crate',
        kinds: { a: { is: `brain: { goTo: 'CELL16' }` } },
        things: [['walker', 'a', 6], ...(what === 'wall' ? [] : [['block', what, 10]])],
      });
      if (what === 'wall') cast.graph.setSolid(10, 6, true);
      run(2.5);
      // A crate may yet be moved, so it waits. Doors and walls are in its links, so it knows at once.
      expect(cast.why('walker').includes('blocks the way')).toBe(rows === TUNNEL && what === 'door');
      run(4, () => expect(gapOf(box('walker'), { x: 10.5, y: 6.5, w: 0.9, h: 0.9 })).toBeGreaterThan(-1e-6));
      expect(box('walker').x > 16).toBe(rows === OPEN);
      if (rows === TUNNEL)
        expect(cast.why('walker')).toContain(
          what === 'wall' ? 'no run, jump or climb leads to 16,6' : 'block blocks the way to 16,6',
        );
      put('walker', 10.45, 6.5);
      run(1);
      expect(gapOf(box('walker'), { x: 10.5, y: 6.5, w: 0.9, h: 0.9 })).toBeGreaterThan(-0.05);
    }
  });

  test.each(some([0]))('it opens a door, and steps out of the ground', async () => {
    const { run, box, put } = await game(seed, {
      rows: TUNNEL.with(6, `${'.'.repeat(10)}+${'.'.repeat(29)}`),
      kinds: { a: { is: `can: open, brain: { goTo: 'CELL16' }` } },
      things: [['walker', 'a', 6]],
    });
    put('walker', 6.5, 7.3);
    run(6);
    expect([box('walker').x, box('walker').y + box('walker').h / 2]).toEqual([
      expect.closeTo(16.5, 0),
      expect.closeTo(7),
    ]);
  });

  test.each(some(['idle', `{ goTo: 'CELL10' }`]))('a friend at %s makes way for the player', async (brain) => {
    for (const rows of [OPEN, TUNNEL]) {
      const { run, cast, box, restless } = await game(seed, {
        rows,
        solid: true,
        kinds: { mark: { speed: 2.5, is: 'brain: idle' }, a: { is: `brain: ${brain}` } },
        things: [
          ['mark', 'mark', 5],
          ['friend', 'a', 10],
        ],
        more: 'player: mark',
      });
      cast.press(['right']);
      run(5, () => expect(gapOf(box('mark'), box('friend'))).toBeGreaterThan(-1e-6));
      expect(box('mark').x).toBeGreaterThan(15);
      cast.press([]);
      run(5);
      expect(restless()).toEqual([]);
    }
  });

  test.each(some([0]))('a save or a snapshot of any tick goes on to the same bits', async () => {
    const { scenario, cast, run, hz } = await game(seed, {
      solid: true,
      kinds: { ...both('{ chase: mark }'), mark: { speed: 2.5, is: PACING } },
      things: [
        ['one', 'a', 14],
        ['two', 'b', 12],
        ['three', 'a', 22],
        ['prey', 'mark', 18],
      ],
    });
    const [loaded, rewound] = [0, 1].map(() => createSimulator({ scenario, seed }));
    run(Math.min(4, 60 / hz), () => {
      loaded.cast.load(JSON.parse(JSON.stringify(loaded.cast.save())));
      const snapshot = rewound.cast.snapshot();
      rewound.run(cast.tick + 1);
      rewound.cast.restore(snapshot);
      for (const other of [loaded, rewound]) other.run(cast.tick);
      expect([loaded.cast.hash(), rewound.cast.hash()]).toEqual([cast.hash(), cast.hash()]);
    });
  });

  test.each(some([0]))(
    "with the game's own physics, chasers touch a walking player and rest when he stands",
    async () => {
      const { scenario, hz } = await game(seed, {
        rows: OPEN,
        kinds: { ...both('{ chase: mark }'), mark: { speed: 2.5, is: 'brain: idle' } },
        things: [
          ['one', 'a', 5],
          ['two', 'b', 2],
          ['mark', 'mark', 8],
        ],
        more: 'player: mark',
      });
      const cast = createCast({ scenario });
      const { frame, level, definition } = scenario;
      const scale = frame.cellWidth;
      const bodies = cast.entities().map(({ id, kind, x, y, w, h }) => ({
        ...{
          id,
          x: x / scale,
          y: y / scale,
          w: w / scale,
          h: h / scale,
          vx: 0,
          vy: 0,
          onSurface: true,
          climbing: false,
        },
        step: createStep(definition.kinds[kind].physics),
      }));
      const player = bodies[2];
      let [touched, movedAt] = [0, 0];
      while (cast.tick < 14 * hz) {
        if (cast.tick < 8 * hz) cast.observe('mark', { x: (player.x += 2.5 / hz) * scale });
        for (const { id, keys } of cast.step().filter(({ type }) => type === 'drive')) {
          const body = bodies.find((one) => one.id === id);
          body.step(body, keyBits(keys), 1 / hz, { level, lifts: [], time: 0 });
          if (keys.length > 0) movedAt = cast.tick;
          const [x, y, vx, vy] = [body.x, body.y, body.vx, body.vy].map((cells) => cells * scale);
          cast.observe(id, { x, y, vx, vy, attributes: { onSurface: body.onSurface } });
          if (cast.tick < 8 * hz && gapOf(body, player) <= 1e-6) touched++;
        }
      }
      expect(touched).toBeGreaterThan(hz);
      expect(movedAt / hz).toBeLessThan(12);
    },
  );
});

test.each([
  ['a crate', '#', 'crate: { kind: crate, at: [12, 5] }'],
  ['a locked door', 'L', ''],
])('a runner that finds %s in a tunnel takes the way over it', async (_, cell, things) => {
  const rows = [...sky(26, 4), `${'.'.repeat(6)}${'#'.repeat(14)}......`, `.@${'.'.repeat(22)}G.`, '#'.repeat(26)];
  if (cell === 'L') rows[5] = `${rows[5].slice(0, 12)}L${rows[5].slice(13)}`;
  const scenario = await written(
    `include: doors.yaml
level: { spawn: { '@': runner, G: goal } }
things: { ${things} }
kinds:
  goal:
  crate: { size: 0.9, solid: true }
  runner: { solid: true, knows: goal, physics: { high: 2, wide: 3 }, brain: { steps: [{ goTo: goal }, idle] } }`,
    rows,
  );
  const { cast, run } = createSimulator({ scenario });
  let nearest = Infinity;
  run(
    300,
    () => (nearest = Math.min(nearest, cast.entity('runner-1').y > 5 ? Math.abs(cast.entity('runner-1').x - 12.5) : 9)),
  );
  // The door is in its links, so it never enters the tunnel.
  if (cell === 'L') expect(nearest).toBeGreaterThan(6.5);
  else expect(nearest).toBeLessThan(1);
  expect(gapOf(cast.entity('runner-1'), cast.entity('goal-1'))).toBeLessThan(0);
  expect(playtest(scenario, { ticks: 300 }).warnings).toEqual([]);
});
