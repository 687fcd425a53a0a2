import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folder, gumption, put } from '../cli/support.ts';
import { DOMAIN, INPUTS, LEVEL, PROBLEM, SCENARIO, TREES } from './samples.ts';

/** All at once, as Windows and a hurried author might leave a file. */
const asSaved = (text) => `\uFEFF${text}\n\n \n`.replaceAll('\n', '\r\n');
mkdirSync(join(folder, 'мой уровень/地图 1'), { recursive: true });

test('a scenario, its level and its inputs give the same run', () => {
  put('a.txt', LEVEL);
  const clean = gumption('run', put('a.yaml', SCENARIO), '--inputs', put('a.jsonl', INPUTS), '--json');
  put('мой уровень/地图 1/Höhle.TXT', asSaved(LEVEL));
  put('мой уровень/地图 1/RULES.YML', asSaved(SCENARIO.replace('a.txt', 'Höhle.TXT')));
  const main = put('мой уровень/Spiel eins.YAML', asSaved('include: .\\地图 1\\RULES.YML\n'));
  expect(clean.status).toBe(0);
  expect(gumption('run', main, '--inputs', put('A B.JSONL', asSaved(INPUTS)), '--json').json).toEqual(clean.json);
});

test('PDDL gives the same plan', () => {
  const { json } = gumption(
    'plan',
    put('D.PDDL', asSaved(DOMAIN)),
    put('P.PDDL', asSaved(PROBLEM.toUpperCase())),
    '--json',
  );
  expect(json).toMatchObject({ status: 'found', cost: 5, steps: ['(go home mill)', '(go mill port)'] });
});

test.each(Object.entries(TREES))('%s gives the same leaves', (name, text) => {
  const { conditions, actions } = gumption('import', put(name, text), '--json').json;
  expect(actions).toContain('Hit');
  expect(gumption('import', put(`Ä ${name.toUpperCase()}`, asSaved(text)), '--json').json).toMatchObject({
    conditions,
    actions,
  });
});
