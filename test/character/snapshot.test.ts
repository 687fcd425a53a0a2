// Going back: snapshots, saves and recordings.
import { describe, expect, test } from 'vitest';
import { createCast, record } from '../../src/index.ts';
import { openRecording, simulateTick } from '../../src/sim/index.ts';
import { busyGame, busyTick, hashesOf } from '../support/busy-game.ts';
import { written } from '../support/runs.ts';

const WHOLE = { edited: [], dropped: [], reset: [], restarted: [] };
const END = 210;
const stored = (data) => JSON.parse(JSON.stringify(data));
const sizeOf = (cast) => JSON.stringify(cast.save()).length;
const room = (width, height) => new Array(height).fill('.'.repeat(width));

function playTo(cast, tick) {
  while (cast.tick < tick) busyTick(cast);
  return cast;
}

describe('a snapshot', () => {
  test.each([0, 44, 100, 160])('of tick %i replays as an unbroken game does, twice', async (tick) => {
    const unbroken = hashesOf(playTo(await busyGame(), tick), END - tick);
    const cast = playTo(await busyGame(), tick);
    const [snapshot, hash, entities] = [cast.snapshot(), cast.hash(), cast.entities()];
    playTo(cast, END);
    for (let again = 0; again < 2; again++) {
      cast.restore(snapshot);
      expect([cast.hash(), cast.entities()]).toEqual([hash, entities]);
      expect(hashesOf(cast, END - tick)).toEqual(unbroken);
    }
  });

  test('leaves no trace of a wrong guess, when one is rolled back every few ticks', async () => {
    const unbroken = hashesOf(await busyGame(), END);
    const guessing = (cast) => {
      if (cast.tick % 7 === 0) {
        const snapshot = cast.snapshot();
        cast.add('thief', { x: 15.5, y: 3.5 });
        cast.remove('porter-1');
        cast.observe('sentry-1', { x: 2.5, attributes: { alert: true } });
        cast.observe('door-2', { attributes: { state: 'open' } });
        cast.graph.setSolid(3, 4, true);
        cast.noise({ x: 9.5, y: 2.5 }, 20);
        for (let tick = 0; tick < 4; tick++) simulateTick(cast);
        cast.restore(snapshot);
      }
      busyTick(cast);
    };
    expect(hashesOf(await busyGame(), END, guessing)).toEqual(unbroken);
  });

  test('can be gone forward to, and outlasts a load', async () => {
    const unbroken = hashesOf(await busyGame(), END);
    const cast = await busyGame();
    const save = cast.save();
    const [early, late] = [30, 155].map((tick) => playTo(cast, tick).snapshot());
    const expectReplay = (snapshot) => {
      cast.restore(snapshot);
      expect(hashesOf(cast, 50)).toEqual(unbroken.slice(snapshot.tick, snapshot.tick + 50));
    };
    expectReplay(early);
    expectReplay(late);
    cast.load(save);
    expectReplay(late);
  });

  test('of another cast is refused, as is a save, and the game stays as it was', async () => {
    const [cast, other] = [playTo(await busyGame(), 10), await busyGame()];
    const hash = cast.hash();
    expect(() => cast.restore(other.snapshot())).toThrow('another cast');
    expect(() => cast.restore(cast.save())).toThrow('use "load"');
    expect(cast.hash()).toBe(hash);
  });
});

describe('a save', () => {
  test('goes on in a fresh cast as the game that wrote it did', async () => {
    const cast = await busyGame();
    const saves = [];
    const unbroken = hashesOf(cast, END, () => {
      if (cast.tick % 20 === 0 && cast.tick < END - 20) saves.push([cast.tick, stored(cast.save())]);
      busyTick(cast);
    });
    expect(saves).toHaveLength(10);
    for (const [tick, save] of saves) {
      const fresh = createCast({ scenario: cast.scenario, seed: 99 });
      expect(fresh.load(save)).toEqual(WHOLE);
      expect(hashesOf(fresh, 30)).toEqual(unbroken.slice(tick, tick + 30));
    }
  });

  test('does not grow with things that came and went before guards who never forget', async () => {
    const yaml = `
tile: 1
kinds:
  rat: { solid: true, brain: wander }
  guard:
    solid: true
    shares: true
    sight: { range: 12, forget: never }
    suspicion: { of: rat }
    brain: { priority: [{ when: sees(rat), do: { chase: rat } }, roam] }`;
    const cast = createCast({ scenario: await written(yaml, room(12, 8)) });
    for (const x of [2.5, 9.5]) cast.add('guard', { x, y: 4.5 });
    const noticed = new Set();
    const sizeAfter = (rats) => {
      for (let rat = 0; rat < rats; rat++) {
        const id = cast.add('rat', { x: 0.5 + (rat % 12), y: 0.5 + (rat % 7) });
        for (let tick = 0; tick < 2; tick++) simulateTick(cast);
        if (cast.inSight('guard-1').includes(id)) noticed.add(id);
        cast.remove(id);
      }
      simulateTick(cast);
      return sizeOf(cast);
    };
    const early = sizeAfter(50);
    expect(sizeAfter(600)).toBeLessThan(early * 1.3);
    expect(noticed.size).toBeGreaterThan(300);
  });

  test('does not grow with the level', async () => {
    const sizes = [];
    for (const side of [16, 256]) {
      const yaml = "tile: 1\nkinds: { w: { solid: true, sight: { range: 4 }, brain: { goTo: 'cell(14, 14)' } } }";
      const cast = createCast({ scenario: await written(yaml, room(side, side)) });
      for (let index = 0; index < 5; index++) cast.add('w', { x: 1.5 + index * 2, y: 1.5 });
      cast.graph.setSolid(1, 10, true);
      for (let tick = 0; tick < 20; tick++) simulateTick(cast);
      sizes.push(sizeOf(cast));
    }
    expect(sizes[1]).toBeLessThan(sizes[0] * 1.05);
  });

  test('says on loading that the tick rate was edited', async () => {
    const save = playTo(await busyGame({ more: 'hz: 30' }), 10).save();
    expect((await busyGame({ more: 'hz: 60' })).load(save).edited).toEqual(['hz']);
    expect((await busyGame({ more: 'hz: 30' })).load(save)).toEqual(WHOLE);
  });
});

describe("a word's notes", () => {
  async function noting(value, heard = []) {
    const ponder = ({ notes }) => (heard.push(notes.kept), (notes.kept ??= value), 'running');
    const scenario = await written('kinds: { sage: { brain: ponder } }', room(3, 3), {
      words: { actions: { ponder } },
    });
    const cast = createCast({ scenario });
    cast.add('sage', { id: 'ada', x: 40, y: 40 });
    return cast;
  }
  const loop = {};
  loop.again = loop;

  test.each([
    ['a function', () => 1, /notes\.kept .*function/],
    ['a Map', new Map(), /notes\.kept .*Map/],
    ['a Set', new Set([1]), /notes\.kept .*Set/],
    ['a Date', new Date(0), /notes\.kept .*Date/],
    ['a typed array', new Float32Array(2), /notes\.kept .*Float32Array/],
    ['a bigint', 1n, /notes\.kept /],
    ['Infinity', Infinity, /notes\.kept .*Infinity/],
    ['NaN, deep inside', { scores: [1, NaN] }, /notes\.kept\.scores\[1\] .*NaN/],
    ['a loop', loop, /notes\.kept\.again /],
  ])('that hold %s are refused by name on saving', async (_, value, named) => {
    const cast = await noting(value);
    cast.step();
    expect(() => cast.save()).toThrow('"ada" cannot be saved');
    expect(() => cast.save()).toThrow(named);
  });

  test('that hold plain data come back from a save', async () => {
    const [value, heard] = [{ best: -1.5, names: ['a', null], done: false }, []];
    const [cast, fresh] = [await noting(value), await noting('other', heard)];
    cast.step();
    fresh.load(stored(cast.save()));
    fresh.step();
    expect(heard).toEqual([value]);
  });
});

describe('a recording', () => {
  async function recorded() {
    const cast = playTo(await busyGame(), 5);
    const soFar = record(cast);
    return { cast: playTo(cast, END), recording: stored(soFar()) };
  }
  async function replayed(recording) {
    const playback = await openRecording(recording);
    while (playback.step());
    return playback;
  }

  test("replays the host's edits, and ends on the game's own hash", async () => {
    const { cast, recording } = await recorded();
    const playback = await replayed(recording);
    expect([playback.partedAt, playback.cast.hash()]).toEqual([null, cast.hash()]);
  });

  test('names the tick on which a mind first chooses otherwise, and still shows the game', async () => {
    const { cast, recording } = await recorded();
    // The host alerts the sentry before tick 60.
    recording.definition.kinds.sentry.brain.priority[0].do = { idle: null, as: 'freeze' };
    // As when a release changes a mind, the load finds nothing edited.
    recording.start.edition = (await openRecording(recording)).cast.save().edition;
    const playback = await replayed(recording);
    expect(playback.partedAt).toBe(60);
    expect(playback.cast.entities()).toEqual(cast.entities());
  });
});
