import { describe, expect, test } from 'vitest';
import { record } from '../../src/index.ts';
import { createSimulator, openRecording, simulateTick } from '../../src/sim/index.ts';
import { throughJson } from '../support/json.ts';
import { castOf, play, problemsOf } from '../support/own-words.ts';
import { bundled } from '../support/runs.ts';
import { cellOf, centreOf, game, start, turnOf } from './support.ts';

const skirmish = await bundled('skirmish/hex');

describe('skirmish/hex', () => {
  test('is fought to the end, one at a time, within the points, and either side may win', () => {
    const outcomes = [];
    for (let seed = 1; seed <= 8; seed++) {
      const cast = castOf(skirmish, { seed });
      while (cast.outcome === 'running' && cast.round < 40) {
        const [actors, costs] = [new Set(), { strike: 2, shoot: 3, heal: 2 }];
        let spent = 0;
        for (const intent of cast.takeTurn()) {
          if (intent.type === 'move')
            expect(Math.hypot(intent.dx, intent.dy)).toBeLessThan(1.01 * skirmish.frame.cellWidth);
          if (intent.type === 'use') expect(cast.perform(intent).ok).toBe(true);
          spent += intent.type === 'move' ? 1 : (costs[intent.action] ?? 0);
          actors.add(intent.id);
        }
        const cells = cast.entities().map((entity) => cellOf(cast, entity));
        expect([actors.size <= 1, spent <= 4, new Set(cells).size]).toEqual([true, true, cells.length]);
      }
      outcomes.push(cast.outcome);
    }
    expect(new Set(outcomes)).toEqual(new Set(['won', 'lost']));
  });

  test('goes the same by steps as by asking for turns', () => {
    const [simulator, cast] = [createSimulator({ scenario: skirmish, seed: 3 }), castOf(skirmish, { seed: 3 })];
    simulator.run();
    while (cast.outcome === 'running') turnOf(cast);
    const fates = (one) => one.entities().map(({ id, attributes }) => [id, attributes]);
    expect([cast.round, fates(cast)]).toEqual([simulator.cast.round, fates(simulator.cast)]);
  });

  test('is recorded and played back', async () => {
    const cast = castOf(skirmish);
    const recorded = record(cast);
    for (let turn = 0; turn < 20; turn++) turnOf(cast);
    const playback = await openRecording(throughJson(recorded()));
    while (playback.step());
    expect([playback.partedAt, playback.cast.hash()]).toEqual([null, cast.hash()]);
  });
});

const BUSY = ['#########', '#G.G#...#', '#G......#', '#.G.#.G@#', '#########'];
const roamers = (mode) =>
  game(BUSY, {
    ...mode,
    kinds: {
      player: { brain: 'wander' },
      guard: { brain: { priority: [{ cooldown: 3, do: { flee: 'player' } }, { roam: 9 }] } },
    },
  });

test.each([
  ['the skirmish', () => skirmish, 9],
  ['a crowd by turns', () => roamers({ turns: { points: 3 } }), 13],
  ['a crowd in real time', () => roamers({ moves: 8 }), 29],
])('%s goes on alike from a save or a snapshot, even between an intent and its answer', async (_, load, gap) => {
  const scenario = await load();
  const cast = castOf(scenario);
  for (let count = 0; count < 8; count++) {
    play(cast, gap);
    const intents = count % 2 ? cast.step() : [];
    const [snapshot, other, hash] = [cast.snapshot(), castOf(scenario), cast.hash()];
    expect(other.load(throughJson(cast.save())).edited).toEqual([]);
    expect([other.tick, other.turn, snapshot.tick]).toEqual([cast.tick, cast.turn, cast.tick]);
    cast.shapes();
    for (const { id } of cast.entities()) cast.why(id);
    expect(cast.hash()).toBe(hash);
    const goOn = (one) => {
      for (const intent of intents) if (intent.type === 'use') one.perform(intent);
      return play(one, 25).hash();
    };
    const later = goOn(cast);
    cast.restore(snapshot);
    expect([goOn(other), goOn(cast)]).toEqual([later, later]);
    cast.restore(snapshot);
  }
});

describe('bestTurn', () => {
  const duel = (rows, bestTurn, points = 4) =>
    start(rows, {
      ...{ turns: { points }, moves: 4, player: 'player', attributes: { health: { default: 9 } } },
      actions: {
        stab: { target: 'player', reach: 'touch', points: 1 },
        shoot: { target: 'player', reach: 5, points: 2, requires: 'clearLine(target)' },
      },
      kinds: {
        player: { attributes: { health: 9 } },
        guard: { knows: 'player', can: ['stab', 'shoot'], brain: { bestTurn } },
      },
    });

  test('steps out, shoots and steps back, which neither the best cell nor the best action would give', async () => {
    const cast = await duel(['#######', '#....@#', '#G#####', '#######'], {
      actions: { shoot: 10 },
      place: { hidden: 'clearLine(player) ? 0 : 5' },
    });
    expect(turnOf(cast, 'guard-1')).toEqual(['1,1', 'shoot', '1,2']);
    expect(cast.why('guard-1')).toContain(
      'chose to shoot player from 1,1 and go on to 1,2, scoring 15 (shoot 10, hidden 5); the runner-up was to stay at 1,2, scoring 5 (hidden 5)',
    );
  });

  test('sets walking against acting again', async () => {
    const row = ['######', '#G..@#', '######'];
    const [shooter, stabber] = [
      await duel(row, { actions: { shoot: 5, stab: 4 } }),
      await duel(row, { actions: { shoot: 5, stab: 6 } }),
    ];
    expect([turnOf(shooter, 'guard-1'), turnOf(stabber, 'guard-1')]).toEqual([
      ['shoot', 'shoot'],
      ['2,1', '3,1', 'stab', 'stab'],
    ]);
    expect(shooter.why('guard-1')).toContain('the runner-up was to stab player 2 times from 3,1, scoring 8');
  });

  test('finds the best that trying every cell finds', async () => {
    const rows = ['########', '#G..#..#', '#.#...@#', '#...#..#', '########'];
    for (const [a, b] of [
      [1, 2],
      [-3, 1],
      [2, -1],
      [0, -2],
    ]) {
      const cast = await duel(rows, { actions: { shoot: `20 - cellsTo(target)` }, place: `${a} * x + ${b} * y` }, 3);
      cast.observe('guard-1', centreOf(cast, 3, 1));
      const snapshot = cast.snapshot();
      const scores = cast.moveRange('guard-1').flatMap((stand) => {
        cast.restore(snapshot);
        cast.observe('guard-1', stand);
        const shot = cast.evaluate('cellsTo(player) <= 5 and clearLine(player) ? 20 - cellsTo(player) : 0', 'guard-1');
        const ends = shot > 0 && stand.points <= 1 ? cast.moveRange('guard-1', 1 - stand.points) : [];
        return [a * stand.x + b * stand.y, ...ends.map(({ x, y }) => shot + a * x + b * y)];
      });
      cast.restore(snapshot);
      turnOf(cast, 'guard-1');
      expect(Number(/scoring (-?[\d.]+)/.exec(cast.why('guard-1'))[1])).toBe(Math.max(...scores));
    }
  });

  test('draws the range and the choice, and keeps to its plan when the game refuses an action', async () => {
    const cast = await duel(['######', '#G..@#', '######'], { actions: { shoot: 5, stab: 1 } }, 6);
    const uses = [];
    for (const intent of cast.takeTurn('guard-1')) {
      if (intent.type !== 'use') continue;
      if (uses.push(intent.action) === 1)
        expect(cast.shapes().map(({ role }) => role)).toEqual(
          expect.arrayContaining(['reachable', 'spot', 'runner-up']),
        );
      cast.finish(intent, intent.action !== 'shoot', 'It has jammed.');
    }
    expect(uses).toEqual(['shoot', 'stab', 'stab']);
    simulateTick(cast);
  });

  test('names what is amiss with its arguments', async () => {
    expect(await problemsOf(duel(['G@'], { actions: { shot: 1 }, place: { near: 'distanse(player)' } }))).toEqual([
      expect.stringContaining('Did you mean "shoot"'),
      expect.stringContaining('Did you mean "distance"'),
    ]);
  });
});
