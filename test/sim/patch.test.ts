import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { bundledScenarios } from '../../src/cli/bundled.ts';
import { createSimulator, loadScenario } from '../../src/sim/index.ts';
import { written } from '../support/runs.ts';

const ZOO = `
level: { spawn: { c: cat, m: mouse, b: bowl } }
attributes: { hunger: { min: 0, max: 100, drift: 1 }, mood: { values: [calm, cross] }, fleas: {} }
actions: { eat: { target: bowl, reach: touch, duration: 9s, effects: { hunger: 0 } } }
kinds:
  bowl: {}
  mouse: { knows: bowl, can: eat, attributes: { hunger: 50 }, brain: { achieve: hunger < 5 } }
  cat:
    attributes: { hunger: 0, mood: cross, fleas: 3 }
    brain: { machine: { states: { NAP: idle, HUNT: { chase: mouse } }, transitions: [{ from: NAP, to: HUNT, after: 1s }] } }`;
const ROWS = ['c........m......b'];

async function afterPatch(edit) {
  const old = createSimulator({ scenario: await written(ZOO, ROWS) });
  old.run(60);
  const { cast, run } = createSimulator({ scenario: await written(edit(ZOO), ROWS) });
  const report = cast.load(old.cast.save());
  const cat = cast.entity('cat-1');
  run(600);
  return { report, cat, before: old.cast.entity('cat-1'), cast };
}

test('with no edit, the report is empty', async () => {
  expect((await afterPatch((text) => text)).report).toEqual({ edited: [], dropped: [], restarted: [], reset: [] });
});

test('a state that still exists is kept, and one that is gone restarts the brain', async () => {
  const kept = await afterPatch((text) =>
    text.replace('NAP: idle', 'PLAY: wander, NAP: idle').replace('states:', 'initial: NAP, states:'),
  );
  expect([kept.cat, kept.report.edited, kept.report.restarted.includes('cat-1')]).toEqual([
    kept.before,
    ['kinds.cat'],
    false,
  ]);
  const lost = await afterPatch((text) => text.replaceAll('HUNT', 'STALK'));
  expect([lost.cat.state, lost.cat.x, lost.report.restarted.includes('cat-1')]).toEqual(['NAP', lost.before.x, true]);
  expect(lost.cast.entity('cat-1').state).toBe('STALK');
});

test('attributes are kept, dropped, reset or added', async () => {
  const { cat, before, report } = await afterPatch((text) =>
    text.replaceAll('fleas', 'lives').replaceAll('cross', 'sly'),
  );
  expect(cat.attributes).toEqual({ hunger: before.attributes.hunger, mood: 'sly', lives: 3 });
  expect(report.reset).toEqual(['cat-1.mood', 'cat-1.fleas']);
});

test('a plan over an action that is gone is made afresh', async () => {
  const { cast, report } = await afterPatch((text) => text.replaceAll('eat', 'nibble'));
  expect(report.restarted).toEqual(['mouse-1']);
  expect(cast.entity('mouse-1').attributes.hunger).toBeLessThan(20);
});

test('things of a kind that is gone are left out', async () => {
  const { cast, report } = await afterPatch((text) =>
    text
      .replace(/ {2}mouse:.*\n/, '')
      .replace(' m: mouse,', '')
      .replace('{ chase: mouse }', 'wander'),
  );
  expect([report.dropped, cast.entity('mouse-1')]).toEqual([['mouse-1'], undefined]);
});

test.each([...bundledScenarios()])('%s goes on from a save when any one brain is replaced', async (_, file) => {
  const scenario = await loadScenario(file, { read: readFileSync });
  const old = createSimulator({ scenario });
  old.run(90);
  for (const kind of [...scenario.brains.keys()].filter((name) => !name.includes('.'))) {
    const { cast, step } = createSimulator({
      scenario: await loadScenario(file, { read: readFileSync, set: { [`kinds.${kind}.brain`]: 'roam' } }),
    });
    expect(cast.load(old.cast.save()).edited).toEqual([`kinds.${kind}`]);
    for (let tick = 0; tick < 30; tick++) step();
    expect([cast.tick, cast.shapes().length > 0]).toEqual([old.cast.tick + 30, true]);
  }
});
