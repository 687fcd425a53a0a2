import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { valueAt } from '../../../studio/src/files/edits.ts';
import * as commands from '../../../studio/src/views/brain/commands.ts';
import {
  addState,
  addTransition,
  removeState,
  renameState,
  setTransition,
} from '../../../studio/src/views/brain/machine-commands.ts';
import { addOption, moveOption, renameOption } from '../../../studio/src/views/brain/option-commands.ts';
import { treeOutline } from '../../../studio/src/views/brain/outline.ts';
import { pathAfter, pathFoundAgain } from '../../../studio/src/views/brain/paths.ts';
import { commentsOf, dice } from '../yaml/oracle.ts';
import { after, load } from './support.ts';

const LEVEL = '....\n.c..\n';
const ROOT = ['kinds', 'cat', 'brain'];
const head = 'clock: { day: 1min }\nlevel: { file: level.txt, spawn: { c: cat } }\nkinds:\n  cat:\n    brain:\n';
const TREE = `${head}      priority:
        # first things first
        - when: time > 1
          do: { wait: 1 } # one
        - steps:
            - wait: 2 # two
            - if: time > 2
              then: { wait: 3 }
              else: { seq: [{ wait: 4 }, { wait: 5 }] }
        - random:
            - { weight: 2, wait: 6 }
            - wait: 7 # seven
        - schedule:
            - { hours: 1-2, do: { wait: 8 } }
        - invert: { wait: 9 }
`;
const MACHINE = `${head}      machine:
        initial: NAP
        states:
          NAP: { onEnter: { send: yawn }, wait: 1 } # zzz
          HUNT: { machine: { states: { creep: roam } } }
          EAT: idle
        transitions:
          - { from: [NAP, HUNT.creep], to: EAT, after: 2s }
          - { from: any, to: HUNT.creep, on: mouse }
`;
const STATES = [...ROOT, 'machine'];
const partsOf = (data) => treeOutline(valueAt(data, ROOT), ROOT).boxes;
const waitsIn = (node) => JSON.stringify(node).match(/"wait":\d/g) ?? [];
const comments = (text) =>
  commentsOf(text)
    .map((one) => one.text)
    .sort();

test.each([1, 2, 3, 4])(
  'any drag keeps each word and comment, the tree stays sound, and the pick follows (seed %i)',
  async (seed) => {
    const { pick } = dice(seed);
    let [text, moves] = [TREE, 0];
    for (let round = 0; round < 40; round++) {
      const data = parse(text);
      const [{ path }, onto] = [pick(partsOf(data).slice(1)), pick(partsOf(data))];
      const spot = commands.spotBy(data, ROOT, onto.path, pick(['before', 'after', 'inside']));
      const edits = spot ? commands.moveNode(data, path, spot) : [];
      text = after(text, () => edits);
      moves += Number(edits.length > 0);
      expect(waitsIn(valueAt(parse(text), pathAfter(path, edits))), text).toEqual(waitsIn(valueAt(data, path)));
      expect(waitsIn(parse(text)).sort(), text).toEqual(waitsIn(parse(TREE)).sort());
      expect(comments(text), text).toEqual(comments(TREE));
      await load(text, LEVEL);
    }
    expect(moves).toBeGreaterThan(15);
  },
);

test('every node can be wrapped and unwrapped, replaced, copied and removed, and the tree stays sound', async () => {
  const data = parse(TREE);
  for (const { path, form, parent } of partsOf(data)) {
    for (const wrap of [commands.putInList, ...(form === 'do' ? [] : [commands.addCondition])]) {
      const wrapped = after(TREE, wrap, path);
      await load(wrapped, LEVEL);
      expect(comments(wrapped)).toEqual(comments(TREE));
      if (!('hours' in valueAt(data, path))) expect(parse(after(wrapped, commands.unwrap, path))).toEqual(data);
    }
    await load(after(TREE, commands.replaceNode, path, 'roam'), LEVEL);
    if (parent) await load(after(TREE, commands.removeNode, path), LEVEL);
    await load(
      after(TREE, () => commands.insertNode(commands.spotBy(data, ROOT, path, 'inside'), commands.copyOf(data, path))),
      LEVEL,
    );
  }
});

test('a word’s arguments take the shortest form that holds them', () => {
  const path = [...STATES, 'states', 'EAT'];
  const steps = [
    ['steps', 3],
    ['speed', 1],
    ['steps', undefined],
    ['speed', undefined],
  ];
  let text = after(MACHINE, commands.replaceNode, path, 'roam');
  const forms = steps.map(([key, value]) =>
    valueAt(parse((text = after(text, commands.setArgument, path, 'roam', 'steps', key, value))), path),
  );
  expect(forms).toEqual([{ roam: 3 }, { roam: { steps: 3, speed: 1 } }, { roam: { speed: 1 } }, 'roam']);
});

test('a state keeps what it does on entering when its tree is replaced', () => {
  const path = [...STATES, 'states', 'NAP'];
  expect(valueAt(parse(after(MACHINE, commands.replaceNode, path, 'roam')), path)).toEqual({
    onEnter: { send: 'yawn' },
    do: 'roam',
  });
});

test('a new transition is never taken, until any trigger takes the place of "when: false"', () => {
  const [text, path] = [after(MACHINE, addTransition, STATES, 'EAT', 'NAP'), [...STATES, 'transitions', 2]];
  expect(valueAt(parse(text), path).when).toBe(false);
  for (const [key, value] of Object.entries({ after: '5s', on: 'bell', done: true, when: 'time > 3' }))
    expect(valueAt(parse(after(text, setTransition, path, key, value)), path)).toEqual({
      from: 'EAT',
      to: 'NAP',
      [key]: value,
    });
});

test('renaming or removing a state takes in each mention of it, and of the states inside it', async () => {
  expect(after(MACHINE, renameState, STATES, 'HUNT', 'STALK')).toBe(MACHINE.replaceAll('HUNT', 'STALK'));
  expect(after(MACHINE, renameState, STATES, 'NAP', 'DOZE')).toBe(MACHINE.replaceAll('NAP', 'DOZE'));
  for (const name of ['NAP', 'HUNT', 'EAT']) {
    const text = after(MACHINE, removeState, STATES, name);
    expect(text).not.toContain(name);
    await load(text, LEVEL);
  }
  for (const name of ['EAT', 'any', 'a.b', ' ']) expect(() => addState(parse(MACHINE), STATES, name), name).toThrow();
});

test('an option keeps the word that it was named for, and its comment goes with it to another utility', async () => {
  const text = `${head}      seq:
        - utility: { options: { idle: { weight: 0.1 } } }
        - utility:
            options:
              roam: { weight: 0.2 } # about
              nap: { do: idle }
`;
  const [first, second] = [0, 1].map((index) => [...ROOT, 'seq', index, 'utility', 'options']);
  const renamed = after(text, renameOption, [...second, 'roam'], 'stroll');
  const twinned = after(renamed, addOption, first, ['idle', { weight: 0.1 }], '');
  const copied = after(twinned, renameOption, [...first, 'idle1'], 'rest');
  const moved = after(copied, moveOption, [...second, 'stroll'], first, 'rest');
  await load(moved, LEVEL);
  expect(Object.entries(valueAt(parse(moved), first))).toEqual([
    ['idle', { weight: 0.1 }],
    ['stroll', { weight: 0.2, do: 'roam' }],
    ['rest', { weight: 0.1, do: 'idle' }],
  ]);
  expect(moved).toMatch(/stroll: .* # about\n/);
});

test.each([
  ['follows an item that has moved', ['a', 'b'], ['c', 'a', 'b'], 2],
  ['stays on an item that has changed, beside its twin', ['a', 'a'], ['a', 'b'], 1],
  ['tells twins apart by their order', ['a', 'a'], ['b', 'a', 'a'], 2],
])('after another editor’s change, the pick %s', (_, before, next, index) =>
  expect(pathFoundAgain(['seq', 1], { seq: before }, { seq: next })).toEqual(['seq', index]),
);
