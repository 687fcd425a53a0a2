import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { bundledScenarios } from '../../src/cli/bundled.ts';
import { createSimulator, loadScenario, playtest, textLevel } from '../../src/index.ts';
import { bundled } from '../support/runs.ts';

const SEEDS = Array.from({ length: 12 }, (_, index) => index + 1);

test('every seed of the brawl ends, and each enemy shows its manner', async () => {
  const scenario = await bundled('arena/brawl');
  const reports = SEEDS.map((seed) => playtest(scenario, { seed }));
  expect(reports.filter(({ outcome }) => outcome === 'running')).toEqual([]);
  expect(new Set(reports.map(({ ticks }) => ticks)).size).toBeGreaterThan(SEEDS.length / 2);
  expect(reports.flatMap(({ troubles, warnings }) => [...troubles, ...warnings])).toEqual([]);
  const manners = {
    grunt: ['orbit', 'swing'],
    archer: ['keepRange', 'loose'],
    bat: ['orbit', 'charge'],
    boss: ['STALK', 'RAGE'],
    hound: ['follow', 'bite'],
  };
  for (const [kind, doings] of Object.entries(manners))
    expect(reports.flatMap(({ time }) => Object.keys(time[kind]))).toEqual(expect.arrayContaining(doings));
});

test("a grunt's swing does not go through a wall", async () => {
  const level = textLevel(['#########', '#g#@#b#a#', '#########', '#c#f#####', '#########']);
  const scenario = await loadScenario(bundledScenarios().get('arena/brawl'), {
    read: readFileSync,
    level,
    set: { 'actions.swing.reach': 3, 'kinds.grunt.knows': 'hero', 'kinds.boss.size': 0.9 },
  });
  const { cast, run } = createSimulator({ scenario });
  run(120);
  expect([cast.why('grunt-1'), cast.entity('hero').attributes.health]).toEqual([
    expect.stringContaining('passed over swing'),
    16,
  ]);
});
