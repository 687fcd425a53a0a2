import { expect, test } from 'vitest';
import { createCast, createSimulator, loadScenario } from '../../src/index.ts';
import { written } from '../support/runs.ts';

test.each([
  ['text', () => 'kinds: {}'],
  ['a response', () => new Response('kinds: {}')],
  ['nothing', () => undefined],
])('a read function that gives %s is told to give bytes', async (_, read) => {
  await expect(loadScenario('a.yaml', { read })).rejects.toThrow('"read" must return the file\'s bytes');
});

test('a cast that is not given a loaded scenario says so', async () => {
  const loading = written('kinds: {}', ['..']);
  const advice = '{ scenario: await loadScenario(';
  for (const create of [createCast, createSimulator])
    for (const scenario of [loading, 'a.yaml']) expect(() => create({ scenario })).toThrow(advice);
  const scenario = await loading;
  expect(() => createCast(scenario)).toThrow(advice);
});

test.each([
  ['items', 'won: hut.logs > 3\nkinds: { hut: { attributes: { logs: 1 } } }', 'logs'],
  ['attributes', 'won: hut.logs > 3\nkinds: { hut: { attributes: { logs: 1 } } }', 'logs'],
  ['kinds', 'won: count(hut) > 3', 'hut'],
])('%s written as a list is one mistake', async (section, rest, name) => {
  const { problems } = await written(`${section}: [${name}]\n${rest}`, ['..']).catch((error) => error);
  expect(problems.map(({ message }) => message)).toEqual([expect.stringContaining(`such as "${name}:"`)]);
});

test('why tells how to learn more of a character that does nothing', async () => {
  const yaml = 'things: { dog: { kind: dog, at: d } }\nkinds: { cat: {}, dog: { brain: { chase: cat } } }';
  const cast = createCast({ scenario: await written(yaml, ['d.']) });
  cast.step();
  expect(cast.why('dog')).toContain('watch it to learn why');
  cast.watch('dog');
  cast.step();
  expect(cast.why('dog')).toMatch(/^nothing: it knows of no cat/);
});

test('why says that one who flees and stands still has nowhere better', async () => {
  const things = 'things: { dog: { kind: dog, at: d }, cat: { kind: cat, at: c } }';
  const scenario = await written(`${things}\nkinds: { dog: {}, cat: { knows: dog, brain: { flee: dog } } }`, ['d.c..']);
  const { cast, run } = createSimulator({ scenario });
  cast.watch('cat');
  run(60);
  expect(cast.why('cat')).toContain('no place within 10 steps is further away');
});
