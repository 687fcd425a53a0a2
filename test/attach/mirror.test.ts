import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { Mirror, unpack } from '../../src/adapters/attach/mirror.ts';
import { setupOf } from '../../src/adapters/attach/setup.ts';
import { arcadeStep } from '../../src/adapters/phaser/arcade-step.ts';
import { act, sel } from '../../src/decide/index.ts';
import { createCast, loadScenario, record, textLevel } from '../../src/index.ts';
import { createSimulator, openRecording, simulateTick } from '../../src/sim/index.ts';
import { busyGame, busyTick } from '../support/busy-game.ts';
import { projectRoot } from '../support/corpus.ts';
import { YARD } from '../support/own-words.ts';
import { bundled, written } from '../support/runs.ts';
import { bothWays } from '../support/upstairs.ts';
import { until, withLiveStudio } from './support.ts';

const BUNDLED = readdirSync(join(projectRoot, 'scenarios'), { recursive: true })
  .filter((path) => /^[^.]+\.yaml$/.test(path))
  // A file that is only for including has no summary.
  .filter((path) => /^summary:/m.test(readFileSync(join(projectRoot, 'scenarios', path), 'utf8')))
  .map((path) => path.slice(0, -'.yaml'.length));

const characters = (cast) => cast.entities().filter(({ kind }) => cast.scenario.isCharacter(kind));
const shown = (cast) => ({ entities: cast.entities(), why: characters(cast).map(({ id }) => cast.why(id)) });

/** Plays a game, and then requires that the studio shows what the game itself said, on ticks in any order. */
async function expectMirrored({ page, watch }, cast, tick, ticks) {
  const { link, mirror } = await watch(cast);
  cast.watch();
  mirror.watch();
  const truth = new Map();
  const sought = [1, 0.1, 0.93, 0.5, 0.51, 0].map((share) => cast.tick + 1 + Math.floor(share * (ticks - 1)));
  for (let count = 0; count < ticks; count++) {
    tick();
    if (sought.includes(cast.tick)) truth.set(cast.tick, JSON.stringify(shown(cast)));
  }
  await until(() => mirror.lastTick === cast.tick || (mirror.catchUp(100), page.partings > 0));
  mirror.catchUp(Infinity);
  expect(page.partings, cast.scenario.name).toBe(0);
  for (const goal of sought) {
    mirror.seek(goal);
    expect(shown(mirror.cast), `${cast.scenario.name} ${mirror.cast.tick}`).toMatchObject(JSON.parse(truth.get(goal)));
  }
  link.detach();
  return mirror;
}

const hunter = (brain, more = '') => `
level: { spawn: { G: guard, '@': thief } }
${more}
kinds:
  arrow: {}
  thief: { brain: roam }
  guard: { sight: { range: 20 }, brain: ${brain} }`;

test.each(BUNDLED)('%s is shown as the game has it, from the middle of a run', (name) =>
  withLiveStudio({}, async (studio) => {
    const { cast, step } = createSimulator({ scenario: await bundled(name) });
    for (let tick = 0; tick < 7; tick++) step();
    await expectMirrored(studio, cast, step, 120);
  }),
);

test('so is a game in 3D', () =>
  withLiveStudio({}, async (studio) => {
    const scenario = Object.values(await bothWays('guards/patrol')).find((one) => one?.level?.mesh);
    const { cast, step } = createSimulator({ scenario });
    await expectMirrored(studio, cast, step, 100);
  }));

test('so is a game that spawns, removes, makes noises and fells walls, past a routine keyframe', () =>
  withLiveStudio({}, async (studio) => {
    const cast = await busyGame();
    const mirror = await expectMirrored(studio, cast, () => busyTick(cast), 1000);
    expect(mirror.log.segments.map(({ cause }) => cause)).toEqual(['attached', 'routine']);
  }));

test('so is a game that moves bodies by its own physics, and gives sprites as percepts', () =>
  withLiveStudio({}, async (studio) => {
    const cast = createCast({ scenario: await written(hunter('{ chase: thief }'), YARD) });
    const sprites = new Map(cast.entities().map(({ id, x, y }) => [id, { x, y, vx: 0, vy: 0, scene: cast }]));
    const tick = () => {
      for (const { type, id, vx, vy } of cast.step()) if (type === 'move') Object.assign(sprites.get(id), { vx, vy });
      for (const [id, sprite] of sprites)
        cast.observe(id, Object.assign(sprite, { x: sprite.x + sprite.vx / 37, y: sprite.y + sprite.vy / 37 }));
    };
    await expectMirrored(studio, cast, tick, 200);
  }));

test('so is a game whose words read its own state, keep a sprite in their notes and call the cast', () =>
  withLiveStudio({}, async (studio) => {
    const clock = { hour: 0 };
    const sprite = new Map();
    const words = {
      conditions: { isNight: { test: () => clock.hour % 24 > 12, why: () => `it is ${clock.hour % 24} o'clock` } },
      values: { post: { type: 'place', get: () => ({ x: 2.5 + Math.floor(clock.hour / 24), y: 1.5 }) } },
      actions: {
        volley(actor) {
          actor.notes.sprite = sprite;
          if (actor.random() < 0.2)
            cast.noise(cast.entity(cast.add('arrow', { x: actor.self.x, y: actor.self.y })), Math.random());
          return actor.goTo({ x: 1.5 + 3 * Math.random(), y: 4.5 });
        },
      },
    };
    const brain = '{ priority: [{ when: isNight, do: volley }, { goTo: post }, idle] }';
    const cast = createCast({ scenario: await written(hunter(brain), YARD, { words }) });
    const tick = () => {
      // What the game only reads must not be taken for the step's answer.
      cast.evaluate('isNight', 'guard-1');
      clock.hour++;
      simulateTick(cast);
    };
    for (let count = 0; count < 15; count++) tick();
    const mirror = await expectMirrored(studio, cast, tick, 120);
    mirror.seek(40);
    expect(mirror.cast.why('guard-1')).toContain("it is 16 o'clock");
    mirror.seek(30);
    expect(mirror.cast.whyNot('guard-1', 'volley').inWords).toContain("it is 6 o'clock");
    expect(cast.entities().filter(({ kind }) => kind === 'arrow').length).toBeGreaterThan(3);
  }));

test('so is a scenario given as data, with closures, trees and values of its own', () =>
  withLiveStudio({}, async (studio) => {
    let isAlarmed = false;
    const definition = {
      level: { spawn: { G: 'guard', '@': 'thief' } },
      kinds: {
        thief: { brain: 'idle' },
        guard: { brain: { priority: [{ when: () => isAlarmed, do: 'roam' }, 'idle'] } },
      },
    };
    const brains = { thief: sel(act('skulk', (actor) => actor.goTo({ x: 1.5, y: 1.5 }))) };
    const scenario = await loadScenario(definition, {
      level: textLevel(YARD),
      brains,
      set: { 'kinds.guard.speed': 7 },
    });
    const cast = createCast({ scenario });
    await expectMirrored(studio, cast, () => ((isAlarmed = cast.tick % 40 > 10), simulateTick(cast)), 100);
  }));

test("so is a platformer with Phaser's jumps", () =>
  withLiveStudio({}, async (studio) => {
    const rows = ['#..........#', '#.......@..#', '#......###.#', '#.G........#', '############'];
    const physics = {
      arcade: arcadeStep({ runSpeed: 4, jumpSpeed: 14, gravity: 30, tileBias: 1 }, { cellWidth: 1, cellHeight: 1 }),
    };
    const rules = `{ hz: 60, level: { spawn: { G: imp, '@': gem } }, kinds: { gem: {}, imp: { physics: arcade, brain: { goTo: 'cell(8, 1)' } } } }`;
    const cast = createCast({ scenario: await written(rules, rows, { words: { physics } }) });
    await expectMirrored(studio, cast, () => simulateTick(cast), 200);
    expect(cast.entity('imp-1').y).toBeLessThan(2);
  }));

test('a game by turns that loops over takeTurn has each of its events told once', () =>
  withLiveStudio({}, async ({ page, watch }) => {
    const cast = createCast({ scenario: await bundled('skirmish/hex'), standIn: true });
    await watch(cast);
    const done = [];
    for (let turn = 0; turn < 40 && cast.outcome === 'running'; turn++)
      for (const intent of cast.takeTurn()) if (intent.type === 'use') done.push(cast.perform(intent));
    await page.meets(cast);
    expect(done.length).toBeGreaterThan(3);
    expect(page.events.filter(({ type }) => type === 'action')).toEqual(done);
    expect(page.partings).toBe(0);
  }));

test('changes that a game makes to its society are shown', () =>
  withLiveStudio({}, async ({ page, watch }) => {
    const { cast, step } = createSimulator({ scenario: await bundled('village/intrigue') });
    const { mirror } = await watch(cast);
    const [a, b] = characters(cast).map(({ id }) => id);
    step();
    cast.society.setBaseline(a, b, { liking: -0.77 });
    step();
    await page.meets(cast);
    expect(mirror.cast.society.opinion(a, b, 'liking')).toEqual(cast.society.opinion(a, b, 'liking'));
    expect(mirror.log.segments).toHaveLength(1);
  }));

test('ticks that cannot be replayed are left out, and the studio goes on from the game as it is', () =>
  withLiveStudio({}, async ({ page, watch }) => {
    const cast = createCast({ scenario: await written(hunter('{ chase: thief }'), YARD) });
    const behindItsBack = cast.observe.bind(cast);
    const { mirror } = await watch(cast);
    const truth = [cast.entities()];
    const play = (ticks) => {
      for (; ticks > 0; ticks--) truth.push((simulateTick(cast), cast.entities()));
    };
    play(20);
    behindItsBack('thief-1', { x: 1.5, y: 4.5 });
    play(10);
    await page.meets(cast);
    play(10);
    await page.meets(cast);
    expect(mirror.breaks).toEqual([{ tick: 20, cause: 'parted' }]);
    const ticks = [];
    mirror.seek(0);
    do {
      ticks.push(mirror.cast.tick);
      expect(mirror.cast.entities()).toEqual(truth[mirror.cast.tick]);
    } while (mirror.step());
    expect(ticks).toEqual([...truth.keys()].filter((tick) => tick < 20 || tick >= 30));
  }));

test('a game that rolls back is followed, and one that loads an old save keeps what led to that', () =>
  withLiveStudio({}, async ({ page, watch }) => {
    const cast = await busyGame();
    const { mirror } = await watch(cast, { name: 'keep' });
    const save = cast.save();
    for (let frame = 0; frame < 100; frame++) {
      const snapshot = cast.snapshot();
      cast.observe('guard-2', { x: 1.5, y: 7.5 });
      for (let ahead = 0; ahead < 3; ahead++) simulateTick(cast);
      if (frame % 10 === 0) await page.meets(cast);
      cast.restore(snapshot);
      simulateTick(cast);
    }
    await page.meets(cast);
    expect([page.partings, mirror.lastTick]).toEqual([0, 100]);
    const before = cast.hash();
    cast.load(save);
    const old = await page.watch('keep', 'reloaded');
    await until(() => old.catchUp(100) && old.cast.hash() === before);
    await page.watch('keep');
    await page.meets(cast);
  }));

test.each(['before', 'after'])('a recording that is begun %s attaching stays true, through a pause', (when) =>
  withLiveStudio({}, async ({ page, watch }) => {
    const words = { conditions: { isBold: () => Math.random() < 0.5 } };
    const brain = '{ priority: [{ when: isBold, do: { chase: thief } }, roam] }';
    const cast = createCast({ scenario: await written(hunter(brain), YARD, { words }) });
    const early = when === 'before' && record(cast);
    const { link } = await watch(cast);
    const soFar = early || record(cast);
    for (const type of ['pause', 'resume', 'pause']) {
      for (let tick = 0; tick < 35; tick++) simulateTick(cast);
      page.send({ type });
      await until(() => link.isPaused === (type === 'pause'));
    }
    await page.meets(cast);
    const playback = await openRecording(soFar());
    while (playback.step());
    expect([playback.partedAt, playback.cast.tick, page.partings]).toEqual([null, 70, 0]);
    expect(playback.cast.entities()).toEqual(cast.entities());
  }),
);

test('a word that the game did not ask is named, and one that it only read is known', () =>
  withLiveStudio({}, async ({ page, watch }) => {
    const words = { conditions: { isBesieged: () => true } };
    const cast = createCast({ scenario: await written(hunter('idle', 'won: not isBesieged'), YARD, { words }) });
    const { mirror } = await watch(cast);
    simulateTick(cast);
    await page.meets(cast);
    mirror.cast.evaluate('isBesieged');
    expect([...mirror.unasked]).toEqual(['isBesieged']);
    mirror.unasked.clear();
    simulateTick(cast);
    expect(cast.outcome).toBe('running');
    await page.meets(cast);
    expect([mirror.cast.outcome, mirror.unasked.size]).toEqual(['running', 0]);
  }));

test("a game's own plugin must be lent", async () => {
  const plugins = [{ name: 'weather', compile: () => null }];
  const setup = setupOf(await written(hunter('idle'), YARD, { plugins }));
  expect(() => new Mirror(setup, 30, {}, {})).toThrow(/its own plugin "weather". Start the studio with --game/);
  expect(new Mirror(setup, 30, { plugins }, {}).isReady).toBe(false);
});

test('attaching changes nothing in a game', () =>
  withLiveStudio({}, async ({ watch }) => {
    const [alone, watched] = [await busyGame(), await busyGame()];
    await watch(watched);
    for (let tick = 0; tick < 300; tick++) [alone, watched].forEach((cast) => busyTick(cast));
    expect(watched.hash()).toBe(alone.hash());
  }));

test('an hour of play keeps only its last minutes', () =>
  withLiveStudio({}, async ({ page, watch }) => {
    const cast = createCast({ scenario: await written(hunter('roam', 'hz: 5'), YARD) });
    const { mirror } = await watch(cast, { name: 'long' });
    for (let minute = 0; minute < 60; minute++) for (let tick = 0; tick < 300; tick++) simulateTick(cast);
    await page.meets(cast);
    await until(() => mirror.log.segments.every(({ state }) => state));
    const fromServer = await page.watch('long');
    await page.meets(cast);
    for (const { firstTick, lastTick } of [mirror, fromServer]) {
      expect((lastTick - firstTick) / 5).toBeGreaterThanOrEqual(300);
      expect((lastTick - firstTick) / 5).toBeLessThanOrEqual(360);
    }
  }));

/** Plays so many routine keyframes, and gives the cause of each keyframe that the game sent with its state. */
async function statesSent({ page, watch }, cast, keyframes) {
  const { mirror } = await watch(cast);
  const receive = vi.spyOn(mirror, 'receive');
  for (let count = 0; count < keyframes; count++) {
    for (let tick = 0; tick < 151; tick++) simulateTick(cast);
    await page.meets(cast);
    await until(() => mirror.log.segments.at(-1).state);
  }
  const sent = receive.mock.calls.map(([bytes]) => unpack(bytes)).filter(({ header }) => header.type === 'keyframe');
  return sent.filter(({ body }) => body.length > 0).map(({ header }) => header.cause);
}

test('a game sends its state only once, and any tick can be had from the states that the studio works out', () =>
  withLiveStudio({}, async (studio) => {
    const rules = hunter('{ chase: thief }', 'hz: 5');
    const [cast, twin] = [
      createCast({ scenario: await written(rules, YARD) }),
      createCast({ scenario: await written(rules, YARD) }),
    ];
    expect(await statesSent(studio, cast, 6)).toEqual([]);
    const mirror = await studio.page.watch('game 0');
    await studio.page.meets(cast);
    for (const goal of [149, 150, 151, 460, 751]) {
      while (twin.tick < goal) simulateTick(twin);
      mirror.seek(0);
      mirror.seek(goal);
      expect(mirror.cast.hash()).toBe(twin.hash());
    }
  }));

test('a game with a plugin of its own, which the server never runs, is asked for its state', () =>
  withLiveStudio({}, async (studio) => {
    const plugins = (studio.page.lent.plugins = [{ name: 'weather', compile: () => null }]);
    const cast = createCast({ scenario: await written(hunter('roam', 'hz: 5'), YARD, { plugins }) });
    expect(await statesSent(studio, cast, 2)).toEqual(['asked', 'asked']);
  }));

test('ticks after a keyframe that has no state are not shown, if those before it could not be replayed', () =>
  withLiveStudio({}, async ({ page, watch }) => {
    const cast = createCast({ scenario: await written(hunter('{ chase: thief }', 'hz: 5'), YARD) });
    const behindItsBack = cast.observe.bind(cast);
    const { mirror } = await watch(cast);
    for (let tick = 0; tick < 200; tick++) {
      if (tick === 100) behindItsBack('thief-1', { x: 1.5, y: 4.5 });
      simulateTick(cast);
    }
    await page.meets(cast);
    mirror.seek(170);
    expect([mirror.cast.tick, mirror.breaks]).toEqual([200, [{ tick: 100, cause: 'parted' }]]);
  }));
