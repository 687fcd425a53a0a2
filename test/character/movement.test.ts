// What a player sees of characters that are seen from above.
import { describe, expect, test } from 'vitest';
import { createCast } from '../../src/index.ts';
import { createHost, playtest, simulateTick } from '../../src/sim/index.ts';
import { apart, written } from '../support/runs.ts';

const room = (width, height) => new Array(height).fill('.'.repeat(width));
const DOORWAY = ['....#.....', '..........', '....#.....'];
const THEN_IDLE = (x, y) => `{ steps: [{ goTo: 'cell(${x}, ${y})' }, idle] }`;

async function castOf(yaml, rows) {
  return createCast({ scenario: await written(`tile: 1\n${yaml}`, rows) });
}

/** Plays for so many seconds, and gives how far each body walked. */
function play(cast, seconds, each = () => {}) {
  const walked = {};
  for (let tick = 0; tick < seconds * cast.scenario.hz; tick++) {
    const before = cast.entities();
    simulateTick(cast);
    for (const was of before) walked[was.id] = (walked[was.id] ?? 0) + apart(was, cast.entity(was.id));
    each(tick);
  }
  return walked;
}

const furthest = (walked) => Math.max(...Object.values(walked));
const nearestPair = (bodies) =>
  Math.min(...bodies.flatMap((a, index) => bodies.slice(0, index).map((b) => apart(a, b))));

describe('a chaser', () => {
  const hunt = ({ hz, reach, solid, size }) => `
hz: ${hz}
attributes: { hits: {} }
actions: { strike: { target: prey, reach: ${reach}, cooldown: 1s, effects: { target.hits: target.hits + 1 } } }
kinds:
  prey: { speed: 2, solid: ${solid}, attributes: { hits: 0 }, brain: { patrol: {} } }
  hound: { speed: 5, solid: ${solid}, size: ${size}, knows: prey, brain: { chase: prey } }
  wolf: { is: hound, can: strike, brain: { priority: [{ strike: prey }, { chase: prey }] } }`;
  const cases = [10, 30, 60].flatMap((hz) =>
    [true, false].flatMap((solid) => ['0.5', '[0.6, 1.4]', '1.6'].map((size) => ({ hz, solid, size }))),
  );

  test.each(cases)('touches one who stands, and stays at rest there: %o', async (setting) => {
    const cast = await castOf(hunt({ ...setting, reach: 1 }), room(12, 8));
    // In a corner, where a large body cannot stand.
    cast.add('prey', { id: 'p', x: 11.5, y: 0.5 });
    cast.add('hound', { id: 'h', x: 2, y: 6 });
    play(cast, 4);
    expect(furthest(play(cast, 2, () => expect(cast.evaluate('touches(prey)', 'h')).toBe(true)))).toBe(0);
  });

  test.each(cases.flatMap((one) => ['touch', 2].map((reach) => ({ ...one, reach }))))(
    'lands a blow each second on one that it can outrun: %o',
    async (setting) => {
      const cast = await castOf(hunt(setting), room(40, 20));
      cast.add('prey', { id: 'p', x: 5.5, y: 3.5, attributes: { route: [{ x: 38, y: 17 }] } });
      cast.add('wolf', { x: 2, y: 3 });
      play(cast, 12, () => expect(cast.events.filter(({ ok }) => ok === false)).toEqual([]));
      expect(cast.entity('p').attributes.hits).toBeGreaterThanOrEqual(11);
    },
  );

  test('one who only shoots does not follow a target that leaves its range', async () => {
    const cast = await castOf(
      `${hunt({ hz: 30, reach: 4, solid: true, size: 1 })}
  turret: { is: wolf, brain: { priority: [{ strike: prey }, idle] } }`,
      room(40, 5),
    );
    cast.add('prey', { x: 4.5, y: 2.5, attributes: { route: [{ x: 38, y: 2.5 }] } });
    cast.add('turret', { id: 't', x: 2.5, y: 2.5 });
    expect(play(cast, 6).t).toBe(0);
  });

  test('sixty surround a player, come to rest with none inside another, and follow when he leaves', async () => {
    const cast = await castOf(
      'player: player\nkinds: { player: { solid: true }, w: { solid: true, knows: player, brain: { chase: player } } }',
      room(40, 24),
    );
    cast.add('player', { id: 'player', x: 14, y: 12 });
    for (let index = 0; index < 60; index++) cast.add('w', { x: 1 + (index % 4) * 1.5, y: 1 + (index >> 2) * 1.5 });
    for (const x of [14, 32]) {
      cast.observe('player', { x });
      play(cast, 16);
      expect(furthest(play(cast, 3))).toBe(0);
      expect(nearestPair(cast.entities())).toBeGreaterThan(0.79);
      expect(cast.evaluate('count(w, touches(it, player))')).toBeGreaterThanOrEqual(3);
      expect(cast.evaluate('count(w, distance(it, player) > 8)')).toBe(0);
    }
  });
});

describe('among solid bodies', () => {
  const walkers = (brain) => `
player: player
kinds:
  player: { solid: true, speed: 4 }
  crate: { solid: true, size: 1 }
  table: { solid: true, size: [6, 1] }
  friend: { solid: true, speed: 5, brain: idle }
  sentry: { is: friend, givesWay: false }
  w: { solid: true, brain: ${brain} }
  back: { solid: true, brain: ${THEN_IDLE(1, 10)} }`;

  test('ten who are sent to one point all end beside it', async () => {
    const cast = await castOf(walkers(THEN_IDLE(10, 10)), room(20, 20));
    for (let index = 0; index < 10; index++) cast.add('w', { x: 0.5 + index * 2, y: 0.5 });
    play(cast, 10);
    for (const body of cast.entities())
      expect([body.action, apart(body, { x: 10.5, y: 10.5 }) < 3.5]).toEqual(['idle', true]);
    expect(furthest(play(cast, 2))).toBe(0);
  });

  test.each(['crate', 'player', 'sentry'])('a %s in the only doorway is waited for, and then named', async (kind) => {
    const cast = await castOf(walkers(THEN_IDLE(9, 1)), DOORWAY);
    cast.add(kind, { id: 'it', x: 4.5, y: 1.5 });
    const ids = [0.5, 1.5, 2.5].map((y) => cast.add('w', { x: 0.5, y }));
    play(cast, 12, () => expect(nearestPair(cast.entities())).toBeGreaterThan(0.79));
    for (const id of ids) expect(cast.why(id)).toContain('it cannot get to 9,1: it is in the way');
    expect(furthest(play(cast, 40))).toBe(0);
    cast.remove('it');
    play(cast, 6);
    expect(cast.entities().map(({ action }) => action)).toEqual(['idle', 'idle', 'idle']);
  });

  test('with a second doorway it takes that', async () => {
    const cast = await castOf(walkers(THEN_IDLE(9, 1)), [...DOORWAY, ...new Array(8).fill(DOORWAY[0]), DOORWAY[1]]);
    cast.add('crate', { x: 4.5, y: 1.5 });
    cast.add('w', { id: 'a', x: 0.5, y: 1.5 });
    play(cast, 15);
    expect(apart(cast.entity('a'), { x: 9.5, y: 1.5 })).toBeLessThan(0.05);
  });

  test('a long thing is as wide as it looks, and no wider', async () => {
    const cast = await castOf(walkers(THEN_IDLE(9, 0)), room(10, 2));
    cast.add('table', { x: 5, y: 1.5 });
    cast.add('w', { id: 'a', x: 0.5, y: 1.5 });
    play(cast, 6, () => {
      const { x, y } = cast.entity('a');
      expect(x > 2 && x < 8 && y > 0.61).toBe(false);
    });
    expect(cast.entity('a').action).toBe('idle');
  });

  test('one who idles in the only doorway lets a walker by', async () => {
    const cast = await castOf(walkers(THEN_IDLE(9, 1)), DOORWAY);
    cast.add('friend', { x: 4.5, y: 1.5 });
    cast.add('w', { id: 'a', x: 0.5, y: 1.5 });
    play(cast, 8, () => expect(nearestPair(cast.entities())).toBeGreaterThan(0.79));
    expect(apart(cast.entity('a'), { x: 9.5, y: 1.5 })).toBeLessThan(0.05);
  });

  test.each([
    ['open ground', room(14, 3)],
    ['a doorway', DOORWAY.map((row) => row.padEnd(14, '.'))],
    ['a corridor with a niche', ['######.#######', '..............', '##############']],
  ])('an idle friend makes way for the player on %s', async (_, rows) => {
    const cast = await castOf(walkers('idle'), rows);
    cast.add('player', { id: 'player', x: 0.5, y: 1.5 });
    cast.add('friend', { id: 'f', x: 4.5, y: 1.5 });
    cast.press(['right']);
    play(cast, 4, () => expect(nearestPair(cast.entities())).toBeGreaterThan(0.79));
    expect(cast.entity('player').x).toBeGreaterThan(13);
    expect(play(cast, 3).f).toBe(0);
  });

  test.each([
    ...[0, 3, 5, 9].flatMap((nook) => [2.5, 5.5].map((speed) => ({ nook, speed, size: 0.8, pace: 4 }))),
    ...[7, 9].map((nook) => ({ nook, speed: 4, size: 0.95, pace: 5 })),
  ])(
    'and for a player whom the game stops at the first touch, in a corridor: %o',
    async ({ nook, speed, size, pace }) => {
      const side = [...'#'.repeat(20)].map((wall, x) => (nook > 0 && x === nook ? '.' : wall)).join('');
      const kinds = `player: player\nkinds: { player: { solid: true, speed: 5 }, friend: { solid: true, size: ${size}, speed: ${speed}, brain: idle } }`;
      const cast = await castOf(kinds, [side, '.'.repeat(20)]);
      const player = { x: 2.5, y: 1.5 };
      cast.add('player', { id: 'player', ...player });
      cast.add('friend', { id: 'f', x: 4.5, y: 1.5 });
      play(cast, 10, () => {
        const [friend, next] = [cast.entity('f'), player.x + pace / cast.scenario.hz];
        const room = (0.8 + size) / 2;
        if (next < 15 && (Math.abs(friend.x - next) >= room || Math.abs(friend.y - player.y) >= room)) player.x = next;
        cast.observe('player', player);
      });
      expect(player.x).toBeGreaterThan(14);
    },
  );

  test('the player stops against a crate, touching it', async () => {
    const cast = await castOf(walkers('idle'), DOORWAY);
    cast.add('player', { id: 'player', x: 0.5, y: 1.5 });
    cast.add('crate', { x: 4.5, y: 1.5 });
    cast.press(['right']);
    play(cast, 3);
    expect(cast.entity('player').x).toBeCloseTo(3.6, 9);
  });

  test('a hundred and twenty get through one door from both sides', async () => {
    const rows = room(15, 21).map((row, y) => row + (y === 10 ? '.' : '#') + row);
    const cast = await castOf(walkers(THEN_IDLE(29, 10)), rows);
    for (let index = 0; index < 60; index++) {
      const [x, y] = [5 + (index % 5) * 1.5, 2 + Math.floor(index / 5) * 1.5];
      cast.add('w', { x, y });
      cast.add('back', { x: 31 - x, y });
    }
    const isOver = () => cast.evaluate('count(w, it.x < 16) + count(back, it.x > 15)') === 0;
    while (cast.tick < 180 * 30 && !isOver()) simulateTick(cast);
    expect(isOver()).toBe(true);
    play(cast, 10);
    expect(new Set(cast.entities().map(({ action }) => action))).toEqual(new Set(['idle']));
  });
});

describe('when the level changes', () => {
  const yaml = `include: doors.yaml\nkinds: { w: { solid: true, can: open, brain: ${THEN_IDLE(9, 1)} }, still: { brain: idle } }`;

  test.each([
    ['a wall that is built on it', (cast) => cast.graph.setSolid(2, 1, true)],
    ['a door that is locked on it', (cast) => cast.add('door', { x: 2.5, y: 1.5, attributes: { locked: true } })],
    ['a wall that it is knocked into', (cast, id) => cast.observe(id, { x: 4.3, y: 0.5 })],
  ])('it steps out of %s, whatever it is doing', async (_, trap) => {
    for (const kind of ['w', 'still']) {
      const cast = await castOf(yaml, DOORWAY);
      const id = cast.add(kind, { x: 2.5, y: 1.5 });
      trap(cast, id);
      const trapped = cast.entity(id);
      simulateTick(cast);
      expect(cast.why(id)).toContain('stepping out of a wall');
      play(cast, 6);
      if (kind === 'w') expect(cast.entity(id).action).toBe('idle');
      expect(apart(cast.entity(id), trapped)).toBeGreaterThan(0.6);
    }
  });

  test('rooms follow a wall that is built, and felled', async () => {
    const cast = await castOf(yaml, DOORWAY);
    const sameRoom = () => cast.evaluate('inRoom(cell(0, 1), cell(9, 1))');
    const answers = [true, false].map((solid) => (cast.graph.setSolid(4, 1, solid), sameRoom()));
    expect(answers).toEqual([false, true]);
  });

  test('a brain that cannot reach its first choice gets on with its second', async () => {
    const brain = "{ priority: [{ goTo: 'cell(9, 1)' }, { goTo: 'cell(0, 0)' }] }";
    const cast = await castOf(`kinds: { w: { brain: ${brain} } }`, DOORWAY);
    cast.graph.setSolid(4, 1, true);
    cast.add('w', { id: 'a', x: 3.5, y: 2.5 });
    expect(play(cast, 4).a).toBeCloseTo(Math.hypot(3, 2), 1);
    cast.graph.setSolid(4, 1, false);
    play(cast, 5);
    expect(cast.entity('a').x).toBeCloseTo(9.5, 1);
  });
});

describe.each([
  [30, 60],
  [30, 20],
  [30, 15],
  [60, 30],
  [60, 47],
])('when the game moves bodies by velocity, at %i ticks and %i frames a second', (hz, fps) => {
  const MAZE = ['....#.......', '....#..#....', '.......#....', '....#..#....', '....#.......'];

  /** Gives a function that plays for so many seconds, and gives the most that a body walked. */
  function byVelocity(cast) {
    const bodies = new Map(cast.entities().map(({ id, x, y }) => [id, { x, y, vx: 0, vy: 0 }]));
    const host = createHost(cast, {
      spawn: ({ id }) => bodies.get(id),
      sense: ({ x, y }) => ({ x, y }),
      apply: (body, { type, vx, vy }) => type === 'move' && Boolean(Object.assign(body, { vx, vy })),
    });
    return (seconds, each = () => {}) => {
      let walked = 0;
      for (let frame = 0; frame < seconds * fps; frame++) {
        host.advance(1 / fps);
        for (const [id, body] of bodies) {
          const end = cast.slide(id, body.vx / fps, body.vy / fps);
          walked += apart(body, end);
          Object.assign(body, end);
        }
        each(bodies);
      }
      return walked;
    };
  }

  test.each([0.8, 1])('a crowd of size %s arrives and rests, though it is knocked about', async (size) => {
    const cast = await castOf(
      `hz: ${hz}\nkinds: { w: { solid: true, size: ${size}, speed: 4, brain: ${THEN_IDLE(10, 2)} } }`,
      MAZE,
    );
    for (const y of [0.5, 2.5, 4.5]) cast.add('w', { x: 0.5, y });
    const run = byVelocity(cast);
    run(1);
    run(1 / fps, (bodies) => Object.assign(bodies.get('w-2'), cast.slide('w-2', -1.3, 0.7)));
    run(12);
    for (const body of cast.entities()) expect([body.action, body.x > 8]).toEqual(['idle', true]);
    expect(run(2)).toBe(0);
    expect(nearestPair(cast.entities())).toBeGreaterThan(0.95 * size);
  });

  test.each(['idle', "{ goTo: 'cell(58, 1)' }"])('a chaser touches one whose brain is %s', async (brain) => {
    const kinds = `{ prey: { solid: true, speed: 2, brain: ${brain} }, w: { solid: true, speed: 4, knows: prey, brain: { chase: prey } } }`;
    const cast = await castOf(`hz: ${hz}\nkinds: ${kinds}`, room(60, 3));
    cast.add('prey', { x: 4.5, y: 1.5 });
    cast.add('w', { x: 0.5, y: 1.5 });
    let touches = 0;
    byVelocity(cast)(6, () => {
      touches += Number(cast.evaluate('touches(w, prey)'));
      expect(nearestPair(cast.entities())).toBeGreaterThan(0.6);
    });
    expect(touches).toBeGreaterThan(fps);
  });
});

test("why says when a word asks for more than its kind's speed, and only then", async () => {
  const cast = await castOf(
    `kinds:
  eager: { speed: 2, brain: { goTo: { to: 'cell(11, 1)', speed: 9 } } }
  calm: { speed: 2, brain: { goTo: { to: 'cell(11, 5)', speed: 2 } } }`,
    room(12, 8),
  );
  cast.add('eager', { id: 'e', x: 1.5, y: 1.5 });
  cast.add('calm', { id: 'c', x: 1.5, y: 5.5 });
  play(cast, 2);
  expect(cast.entity('e').x).toBeCloseTo(cast.entity('c').x, 5);
  expect(cast.why('e')).toContain("held to its kind's speed of 2");
  expect(cast.why('c')).not.toContain('speed of');
});

test('a large chaser at the back of a crowd round a walking target does not pace to and fro', async () => {
  const pillars = '3,3 8,3 13,3 3,8 13,8 18,8 3,13 18,13'.split(' ');
  const rows = room(23, 16).map((row, y) =>
    [...row].map((_, x) => (pillars.includes(`${x},${y}`) ? '#' : '.')).join(''),
  );
  const cells = '18,4 8,6 2,10 14,14 8,10 6,14 16,6 8,12 20,12 20,6 6,4 10,6 8,14 6,10 8,8 14,10 20,14 6,2 10,14 16,14';
  const things = cells.split(' ').map((cell, index) => `w${index + 1}: { kind: ${'bcda'[index % 4]}, at: [${cell}] }`);
  const yaml = `hz: 10
kinds:
  body: { solid: true, knows: mark, thinkEvery: 3, brain: { chase: mark } }
  mark: { is: body, size: 1, speed: 1.5, brain: { roam: 15 } }
  a: { is: body, size: 0.95, speed: 4.5 }
  b: { is: body, size: 1.8, speed: 7 }
  c: { is: body, size: 1, speed: 3 }
  d: { is: body, size: 0.6, speed: 3 }
things: { ${things}, theMark: { kind: mark, at: [14, 12] } }`;
  expect(playtest(await written(yaml, rows), { seed: 21, ticks: 200 }).warnings).toEqual([]);
});
