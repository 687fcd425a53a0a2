// The fixtures are never written again. Each comes with what the game that wrote it showed at the time.
// Nothing here asks today's minds to choose as those did, so behaviour is free to get better.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { createCast, loadScenario } from '../../src/index.ts';
import { openRecording, simulateTick } from '../../src/sim/index.ts';
import { apart } from '../support/runs.ts';

const folder = join(import.meta.dirname, 'fixtures/2');
const read = (name) => readFileSync(join(folder, name));
const json = (name) => JSON.parse(read(name).toString());
const gameIn = (name) => JSON.parse(gunzipSync(read(`games/${name}`)).toString());
const WHOLE = { edited: [], dropped: [], reset: [], restarted: [] };

/** Plays to the end, and gives the entities on each of the ticks that `seen` has. */
function shownBy(playback, seen) {
  const shown = {};
  do {
    if (playback.cast.tick in seen) shown[playback.cast.tick] = playback.cast.entities();
  } while (playback.step());
  return shown;
}

test('a save opens with its things, beliefs, notes and walls, and plays on', async () => {
  const counted = [];
  const words = {
    conditions: { alarmed: ({ view }) => view.tick < 60 },
    actions: { count: ({ notes }) => (counted.push(notes.counted), 'running') },
  };
  const cast = createCast({ scenario: await loadScenario('bank.yaml', { read, words }) });
  const [save, { entities, beliefs }] = [json('save.json'), json('save.seen.json')];
  expect(save.gumptionSave).toBe(2);
  expect(cast.load(save)).toEqual(WHOLE);
  expect(cast.tick).toBe(55);
  expect(cast.entities()).toMatchObject(entities);
  for (const id in beliefs) expect(cast.beliefs(id)).toMatchObject(beliefs[id]);
  expect(cast.graph.find({ x: 17.5, y: 1.5 }, { x: 18.5, y: 1.5 })).toMatchObject({ reason: 'goal-blocked' });

  simulateTick(cast);
  expect(counted).toEqual([6, 6, 6]);
  const before = cast.entity(7);
  let furthest = 0;
  for (let tick = 0; tick < 100; tick++) {
    simulateTick(cast);
    furthest = Math.max(furthest, apart(before, cast.entity(7)));
  }
  expect(furthest).toBeGreaterThan(before.w);
});

// Between them they use every plugin. The bank's has the game's own words, the host's edits and a keyframe.
test.each(readdirSync(join(folder, 'games')))('the recording %s opens whole and shows the same game', async (name) => {
  const { recording, seen } = gameIn(name);
  expect(recording.gumptionRecording).toBe(2);
  const playback = await openRecording(recording);
  expect(shownBy(playback, seen)).toMatchObject(seen);
  expect(playback.cast.tick).toBe(playback.lastTick);
  for (const save of [recording.start, ...recording.ticks.flatMap(({ keyframe }) => keyframe ?? [])])
    expect(playback.cast.load(save)).toEqual(WHOLE);
});

test('a recording shows the same game to minds that would choose otherwise', async () => {
  const { recording, seen } = gameIn('bank.json.gz');
  recording.definition.kinds.warden.brain = 'idle';
  const playback = await openRecording(recording);
  expect(shownBy(playback, seen)).toMatchObject(seen);
  expect(playback.partedAt).toBe(1);
});
