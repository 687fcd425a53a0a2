// A scenario with no actions fetches no planner for `tryGoal`. One idle action brings it, as the oracle.
import { expect, test } from 'vitest';
import { createRandom, randomFloat, randomInt } from '../../src/core/random.ts';
import { createCast, loadScenario, textLevel } from '../../src/index.ts';

const GOALS = [
  'true',
  'false',
  'distance(self, well) < 1',
  'distance(self, well) < 1 or distance(self, tree) < 1',
  'distance(self, well) < 1 and distance(self, tree) < 1',
  'distance(self, well) < 5 and distance(self, tree) < 5 and distance(self, gate) > 1',
  'distance(self, well) > 6',
  'distance(self, ghost) < 1',
  'distance(self, gate) < 2',
  'well.depth > 3',
  'self.thirst > 5 and distance(self, well) < 1',
  'self.thirst * self.thirst < 5 and self.thirst < 5 and distance(self, tree) < 1',
];

function rubble(seed) {
  const random = createRandom(seed, 'rubble');
  const cells = Array.from({ length: 14 * 8 }, () => (randomFloat(random) < 0.3 ? '#' : '.'));
  for (const letter of 'DDTTWG') {
    const open = [...cells.keys()].filter((cell) => cells[cell] === '.');
    cells[open[randomInt(random, open.length)]] = letter;
  }
  return textLevel(cells.join('').match(/.{14}/g));
}

const castOn = async (level, blocks, actions) => {
  const definition = {
    level: { spawn: { G: 'guard', W: 'well', T: 'tree', D: 'gate' } },
    attributes: { depth: { default: 1 }, thirst: { default: 0, drift: 1 } },
    kinds: { guard: { brain: 'idle' }, well: {}, tree: {}, ghost: {}, gate: { blocks } },
    actions,
  };
  return createCast({ scenario: await loadScenario(definition, { level }) });
};

test.each([true, 'distance(self, guard) > 1.5'])(
  'it answers as the planner does, where gates block if %s',
  async (blocks) => {
    const seen = new Set();
    for (let seed = 1; seed <= 12; seed++) {
      const [bare, planning] = [await castOn(rubble(seed), blocks), await castOn(rubble(seed), blocks, { hum: {} })];
      expect([bare, planning].map(({ scenario }) => Boolean(scenario.planTrial))).toEqual([false, true]);
      for (const goal of GOALS) {
        const [ours, oracle] = [bare, planning].map((cast) => cast.tryGoal('guard-1', goal));
        // Of equally short ways, either will do.
        const alike = { ...oracle, cost: oracle.cost && expect.closeTo(oracle.cost), steps: ours.steps };
        expect(ours, `seed ${seed}: ${goal}`).toEqual(alike);
        expect(ours.steps.at(-1)?.replace(/\d+/, '')).toBe(oracle.steps.at(-1)?.replace(/\d+/, ''));
        seen.add(`${ours.status} in ${Math.min(2, ours.steps.length)}`);
      }
    }
    expect([...seen].sort()).toEqual(['found in 0', 'found in 1', 'found in 2', 'impossible in 0']);
  },
);
