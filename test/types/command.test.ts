import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { gumption, put } from '../cli/support.ts';

const KEEP = readFileSync(join(import.meta.dirname, 'project/keep.yaml'), 'utf8');
put('keep.txt', '......\n.@..S.');
put('keep.yaml', KEEP);
const printed = gumption('types', 'keep.yaml').stdout;

test('--json gives the names as data, and the declarations', () => {
  const { json, status } = gumption('types', 'keep.yaml', '--json');
  expect(status).toBe(0);
  expect(json).toMatchObject({
    kinds: { guard: { attributes: ['health', 'mood'], states: ['ATTACK', 'REST'] } },
    attributes: { mood: { type: 'text', values: ['calm', 'angry'] }, post: { type: 'place' } },
    actions: ['hit', 'taunt'],
    messages: ['alarm', 'poke'],
    trees: { hunt: ['prey'] },
    words: { values: { aggro: { type: 'number' } } },
    declarations: printed,
  });
});

test('the order in which a file has its names changes nothing', () => {
  const data = { ...parse(KEEP), name: 'keep' };
  for (const part of ['kinds', 'attributes', 'actions'])
    data[part] = Object.fromEntries(Object.entries(data[part]).reverse());
  put('reversed.yaml', stringify(data));
  expect(gumption('types', 'reversed.yaml').stdout).toBe(printed);
});

test('states and messages are found in stored trees, with what is given for their parameters', () => {
  const states = { DEAF: 'idle', UP: { face: 'sender($call)' } };
  const listen = { machine: { states, transitions: [{ from: 'DEAF', to: 'UP', on: '$cry' }] } };
  const brain = { seq: [{ broadcast: 'woof' }, { subtree: 'listen', with: { cry: 'whistle', call: 'heel' } }] };
  put('trees.yaml', stringify({ trees: { listen }, kinds: { dog: { brain }, pup: { is: 'dog' } } }));
  const { kinds, messages } = gumption('types', 'trees.yaml', '--json').json;
  expect(kinds.pup.states).toEqual(['DEAF', 'UP']);
  expect(messages).toEqual(['heel', 'whistle', 'woof']);
});

test("--game adds the module's words, and a faulty scenario prints no declarations", () => {
  put('night.yaml', 'kinds: { owl: { brain: { when: isNight, do: { hoot: { times: 2 } } } } }');
  put(
    'game.mjs',
    `export const words = {
      conditions: { isNight: () => true },
      actions: { hoot: { summary: 'Hoots.', params: { times: 'number' }, tick: () => 'success' } },
    };`,
  );
  const { stdout } = gumption('types', 'night.yaml', '--game', 'game.mjs');
  expect(stdout).toContain('isNight: {};');
  expect(stdout).toMatch(/\/\*\* Hoots\. \*\/\s+hoot: \{ params: \{ times: "number" \} \};/);
  expect(gumption('types', 'night.yaml')).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(/night.yaml:1:\d+ .*isNight/),
  });
});
