import { beforeAll, describe, expect, test } from 'vitest';
import { createCast } from '../../src/index.ts';
import { corpusPath, corpusTest } from '../support/corpus.ts';
import { generateDungeon, generateRows } from '../support/generated-levels.ts';
import {
  apart,
  bundled,
  byId,
  everyTick,
  gapOf,
  meetsWall,
  ofKind,
  overlapsWall,
  solidIn,
  traceOf,
} from '../support/runs.ts';

const holds = ({ x, y, w, h }, point) => point.x >= x && point.x < x + w && point.y >= y && point.y < y + h;
const deeds = (tick, name) => tick.events.filter((event) => event.type === 'action' && event.ok && event.name === name);
const ray = (entity) => ({ ...entity, w: 1e-6, h: 1e-6 });

const HALLS = [
  { x: 0, y: 0, w: 50, h: 50 },
  { x: 50, y: 0, w: 25, h: 10 },
  { x: 75, y: 0, w: 50, h: 50 },
];

async function runsOf(name, ogres) {
  const runs = [];
  for (let seed = 1; seed <= 14; seed++) {
    const level = seed <= 4 ? undefined : generateDungeon(seed, ogres);
    const floors = level?.floors ?? HALLS;
    const isSolid = (x, y) => !floors.some((floor) => holds(floor, { x, y }));
    runs.push({
      label: `seed ${seed}`,
      hall: floors[0],
      isSolid,
      trace: traceOf(await bundled(name, level), { seed, ticks: 2000 }),
    });
  }
  return runs;
}

function checkWeaponsAndWalls({ trace, label, isSolid }) {
  everyTick(trace, label, (now, before) => {
    const at = (id) => byId(now, id) ?? byId(before, id);
    const shooters = deeds(now, 'shoot').map(({ by }) => by);
    return [
      ...now.entities.map((body) => body.kind !== 'door' && overlapsWall(isSolid, body) && `${body.id} is in a wall`),
      ...deeds(now, 'strike').map(
        ({ by, target }) => apart(at(by), at(target)) > 1.5 + 1e-9 && `${by} struck from afar`,
      ),
      ...shooters.map((by) => at(by).kind !== 'ogre' && 'the hero has no longbow'),
      ...shooters.map(
        (by) =>
          (apart(at(by), at('hero')) > 10 + 1e-9 || meetsWall(isSolid, ray(at(by)), at('hero'))) && `${by} had no shot`,
      ),
      ...ofKind(now, 'ogre').map((ogre) => {
        const earlier = byId(before, ogre.id);
        const gain = ogre.attributes.energy - earlier.attributes.energy;
        if (shooters.includes(ogre.id)) return gain !== -50 && `a shot cost ${-gain}`;
        return (
          (gain < 0 || ogre.attributes.energy > 100 || (gain > 0 && apart(ogre, earlier) > 0)) &&
          `${ogre.id} gained ${gain}`
        );
      }),
    ];
  });
}

function checkMachine({ trace, label, hall }, spotRange) {
  const centre = { x: hall.x + hall.w / 2, y: hall.y + hall.h / 2 };
  const retreating = new Map();
  everyTick(trace, label, (now, before) =>
    ofKind(now, 'ogre').flatMap((ogre) => {
      const earlier = byId(before, ogre.id);
      const [inRoom, hasShot] = [holds(hall, byId(before, 'hero')), earlier.attributes.energy >= 50];
      const next = {
        REST: inRoom && hasShot ? 'ATTACK' : 'REST',
        ATTACK: !hasShot ? 'RETREAT' : inRoom ? 'ATTACK' : 'REST',
        RETREAT: ogre.state === 'REST' && apart(earlier, centre) <= spotRange ? 'REST' : 'RETREAT',
      }[earlier.state];
      const told = now.events
        .filter((event) => event.type === 'transition' && event.by === ogre.id)
        .map(({ from, to }) => `${from}>${to}`);
      retreating.set(ogre.id, ogre.state === 'RETREAT' ? (retreating.get(ogre.id) ?? 0) + 1 : 0);
      return [
        ogre.state !== next && `${ogre.id} went from ${earlier.state} to ${ogre.state}`,
        told.join() !== (next === earlier.state ? '' : `${earlier.state}>${next}`) && `the events say ${told}`,
        ogre.state === 'REST' && apart(ogre, earlier) > 0 && `${ogre.id} moved while resting`,
        retreating.get(ogre.id) > 400 && `${ogre.id} is stuck retreating`,
      ];
    }),
  );
}

/** What ogres were seen to do in some runs. */
function behaviours(runs) {
  const seen = new Set();
  for (const tick of runs.flatMap(({ trace }) => trace)) {
    for (const event of tick.events) {
      const doer = byId(tick, event.by);
      if (event.type === 'transition') seen.add(`${event.from}>${event.to}`);
      if (event.ok && doer) seen.add(`${doer.state ?? doer.kind} ${event.name}`);
    }
  }
  return [...seen].sort();
}

test('the default level is two halls, with the ogre and the hero in their places', async () => {
  const scenario = await bundled('dungeon/tree');
  expect(scenario.level.regions.map(({ x, y, width, height }) => ({ x, y, w: width, h: height }))).toEqual(HALLS);
  expect(createCast({ scenario }).entities()).toMatchObject([
    { id: 'hero', x: 100, y: 20 },
    { id: 'ogre-1', x: 25, y: 25 },
  ]);
});

describe('dungeon/tree', () => {
  test('weapons, energy and walls keep their rules, and every weapon is used', async () => {
    const runs = await runsOf('dungeon/tree', 1);
    runs.forEach(checkWeaponsAndWalls);
    expect(behaviours(runs)).toEqual(['hero open', 'hero strike', 'ogre shoot', 'ogre strike']);
  });

  test('an ogre kills a hero whom it sees, and lets be one behind a wall', async () => {
    const inView = traceOf(await bundled('dungeon/tree', ['O..............@']), { inputs: [], ticks: 9000 });
    expect(ofKind(inView.at(-1), 'hero')).toEqual([]);
    const hidden = traceOf(await bundled('dungeon/tree', ['O..#@', '.....']), { inputs: [], ticks: 200 });
    expect(hidden.at(-1).entities).toEqual(hidden[1].entities);
  });

  test('it runs on text levels that lack the ogre, the hero or both', async () => {
    for (let seed = 0; seed < 12; seed++) {
      const rows = generateRows(seed, ['', '@', 'O', '@O'][seed % 4], '+');
      const trace = traceOf(await bundled('dungeon/tree', rows), { seed, ticks: 600 });
      checkWeaponsAndWalls({ trace, label: `seed ${seed}`, isSolid: solidIn(rows) });
      if (seed % 4 < 3) expect(behaviours([{ trace }])).toContain('ogre shoot');
    }
  });

  corpusTest('it runs on a Moving AI map', async () => {
    const trace = traceOf(await bundled('dungeon/tree', corpusPath('grids/den520d.map')), { ticks: 800 });
    expect(behaviours([{ trace }])).toEqual(['hero strike', 'ogre shoot', 'ogre strike']);
  });

  test('keys steer the hero: an unlocked door opens for him, a locked one says why not, and he strikes', async () => {
    const inputs = [
      { tick: 1, keys: ['left'] },
      { tick: 20, keys: ['right', 'strike'] },
    ];
    const trace = traceOf(await bundled('dungeon/tree', ['L.@.+.O']), { inputs, ticks: 60 });
    const attempts = trace.flatMap(({ events }) => events.filter(({ by }) => by === 'hero'));
    expect(attempts.slice(0, 3)).toMatchObject([
      { name: 'open', target: 'door-1', ok: false, message: 'This door is locked. Unlock it first.' },
      { name: 'open', target: 'door-2', ok: true },
      { name: 'strike', target: 'ogre-1', ok: true },
    ]);
    expect(byId(trace[19], 'hero').x).toBeCloseTo(1.4);
    expect(byId(trace[20], 'hero').x).toBeCloseTo(1.65);
  });
});

describe('dungeon/machine', () => {
  let runs;
  beforeAll(async () => void (runs = await runsOf('dungeon/machine', 1)));

  test('weapons, energy and walls keep their rules', () => runs.forEach(checkWeaponsAndWalls));

  test('the four transitions are taken in order, exactly when they hold', () =>
    runs.forEach((run) => checkMachine(run, 3)));

  test('a few seeds of the default level show every behaviour', () => {
    expect(behaviours(runs.slice(0, 4))).toEqual(
      expect.arrayContaining([
        'ATTACK shoot',
        'ATTACK>REST',
        'ATTACK>RETREAT',
        'REST strike',
        'REST>ATTACK',
        'RETREAT>REST',
        'hero strike',
      ]),
    );
  });

  test('with the centre free, the ogre rests right on it', async () => {
    const trace = traceOf(await bundled('dungeon/machine', ['O........', '.........', '........@']), {
      inputs: [],
      ticks: 200,
    });
    const rested = trace.find(({ events }) => events.some(({ from }) => from === 'RETREAT'));
    expect(apart(byId(rested, 'ogre-1'), { x: 4.5, y: 1.5 })).toBeLessThan(0.03);
  });

  test('a resting ogre shoots a hero who is in range but outside its room', async () => {
    const floors = '<Floor X="0" Y="0" Width="6" Height="6"/><Floor X="6" Y="0" Width="6" Height="6"/>';
    const xml = `<Game><Map><Tiles><Vector>${floors}</Vector></Tiles></Map><Creatures><Vector><Ogre X="3" Y="3"/></Vector></Creatures><Hero X="9" Y="3"/></Game>`;
    expect(
      behaviours([{ trace: traceOf(await bundled('dungeon/machine', { xml }), { inputs: [], ticks: 200 }) }]),
    ).toEqual(['REST shoot']);
  });
});

describe('dungeon/pack', () => {
  let runs;
  beforeAll(async () => void (runs = await runsOf('dungeon/pack', 6)));

  test('every ogre keeps the rules and the machine, and none is stuck', () => {
    runs.forEach(checkWeaponsAndWalls);
    runs.forEach((run) => checkMachine(run, 4.5));
  });

  test('no ogre comes to rest on another', () => {
    for (const { trace, label } of runs) {
      everyTick(trace, label, (now) => {
        const arrived = now.events.filter(({ from }) => from === 'RETREAT').map(({ by }) => byId(now, by));
        const resting = ofKind(now, 'ogre').filter(({ state }) => state === 'REST');
        return arrived.map(
          (ogre) => resting.some((other) => other !== ogre && gapOf(ogre, other) < -1e-6) && `${ogre.id} overlaps`,
        );
      });
    }
  });

  test('while the hero is at sword range of one, the others go on shooting', () => {
    const isMelee = (tick, shooter) =>
      ofKind(tick, 'ogre').some(
        (ogre) => ogre.id !== shooter && byId(tick, 'hero') && apart(ogre, byId(tick, 'hero')) <= 1.5,
      );
    const shots = runs
      .slice(0, 4)
      .flatMap(({ trace }) => trace.flatMap((tick) => deeds(tick, 'shoot').filter(({ by }) => isMelee(tick, by))));
    expect(shots.length).toBeGreaterThan(10);
  });

  test('in mazes and small rooms, retreats still end', async () => {
    for (let seed = 0; seed < 9; seed++) {
      const rows = generateRows(seed, '@OOOO', '+');
      const trace = traceOf(await bundled('dungeon/pack', rows), { seed, ticks: 2500 });
      checkWeaponsAndWalls({ trace, label: `seed ${seed}`, isSolid: solidIn(rows) });
      for (const { id } of ofKind(trace.at(-1), 'ogre')) {
        expect(
          trace.slice(-1200).some((tick) => byId(tick, id).state !== 'RETREAT'),
          `${id}, seed ${seed}`,
        ).toBe(true);
      }
    }
  });
});
