import { test } from 'vitest';
import { readTrees } from '../../src/decide/import/index.ts';
import { createCast, createSimulator, loadScenario, record } from '../../src/index.ts';
import { plan, readPddl } from '../../src/plan/index.ts';
import { openRecording, parseInputs } from '../../src/sim/index.ts';
import { fuzz, JSON_PIECES } from '../support/fuzz.ts';
import { filesOf } from '../support/runs.ts';
import { DOMAIN, INPUTS, LEVEL, PROBLEM, SCENARIO, TREES } from './samples.ts';

const load = (text) => loadScenario('a.yaml', { read: filesOf({ 'a.yaml': text, 'a.txt': LEVEL }) });

test('a damaged scenario runs, or gives a located error', () =>
  fuzz('scenario', SCENARIO, async (text) => {
    const onError = (error) => {
      throw error;
    };
    createSimulator({ scenario: await load(text), onError }).run(15);
  }));

test('so does a damaged expression', async () => {
  const cast = createCast({ scenario: await load(SCENARIO) });
  await fuzz(
    'expression',
    "not (hunger + 2 * -key.x >= 3 % 2) or some(cat, it.mood == 'calm' and distance(it) < 9) ? max(1, time) : 0",
    (text) => cast.evaluate(text, 'elf'),
  );
});

test('a damaged PDDL domain or problem is solved, or gives a located error', async () => {
  await fuzz('domain', DOMAIN, (text) => plan(readPddl(text, PROBLEM)), /[\w?:-]+|./gs);
  await fuzz('problem', PROBLEM, (text) => plan(readPddl(DOMAIN, text)), /[\w?:-]+|./gs);
});

test.each(Object.entries(TREES))('a damaged %s is read, or gives a located error', (name, sample) =>
  fuzz(name, sample, (text) => readTrees(text, name), name === 'a.b3' ? JSON_PIECES : undefined),
);

test('so are damaged inputs', () => fuzz('inputs', INPUTS, (text) => parseInputs(text, 'a.jsonl'), JSON_PIECES));

test('a damaged save or recording opens, or gives a located error', async () => {
  const { cast, run } = createSimulator({ scenario: await load(SCENARIO) });
  const take = record(cast);
  run(3);
  const parsed = (text) => {
    try {
      return JSON.parse(text);
    } catch {
      return null;
    }
  };
  await fuzz('save', JSON.stringify(cast.save()), (text) => cast.load(parsed(text)), JSON_PIECES);
  await fuzz(
    'recording',
    JSON.stringify(take()),
    async (text) => (await openRecording(parsed(text))).step(),
    JSON_PIECES,
  );
});
