import { expect, test } from 'vitest';
import { insertAt, moveTo, orderKey, removeAt, setAt } from '../../../studio/src/files/edits.ts';
import { copyText } from '../../../studio/src/files/yaml/copying.ts';
import { editText, unshared } from '../../../studio/src/files/yaml/edit-text.ts';

const TREE = `brain: # the guard's
  priority:
    # first
    - when: "hurt" # not dead
      do: { flee: foe }
    - chase: foe # last
`;
const [FIRST, LIST] = [{ when: 'hurt', do: { flee: 'foe' } }, ['brain', 'priority']];
const EYES = 'a: { sight: &eyes { range: 9, angle: 90 } }\nb: { sight: *eyes }\nc: { sight: *eyes }\n';

test.each([
  ['a value keeps its quotes', TREE, setAt([...LIST, 0], { ...FIRST, when: 'sad' }), TREE.replace('hurt', 'sad')],
  ['a list is retyped', TREE, setAt(['brain'], { seq: [FIRST, { chase: 'foe' }] }), TREE.replace('priority', 'seq')],
  [
    'a node is wrapped',
    TREE,
    setAt([...LIST, 1], { when: true, do: { chase: 'foe' } }),
    TREE.replace('chase: foe', 'when: true\n      do:\n        chase: foe'),
  ],
  [
    'a node is moved with its comments',
    TREE,
    moveTo([...LIST, 0], [...LIST, 2]),
    `brain: # the guard's
  priority:
    - chase: foe # last
    # first
    - when: "hurt" # not dead
      do: { flee: foe }
`,
  ],
  ['a name becomes a list', 'can:   a  # why\n', setAt(['can'], ['a', 'b']), 'can:   [a, b]  # why\n'],
  [
    'a heading outlives the first entry under it',
    'a:\n  # all\n  b: 1\n  c: 2\n',
    removeAt(['a', 'b']),
    'a:\n  # all\n  c: 2\n',
  ],
  ['an expression is quoted inside braces', 'a: {b: 1}\n', setAt(['a', 'c'], 'f(1, 2)'), "a: {b: 1, c: 'f(1, 2)'}\n"],
  ['a list with no indent stays so', 'a:\n- 1\nb: 2', insertAt(['a', 1], 3), 'a:\n- 1\n- 3\nb: 2'],
  ['a file of comments alone gains a key', '# Mine.', setAt(['a', 'b'], 1), '# Mine.\na:\n  b: 1\n'],
  ['an alias is overridden', EYES, setAt(['b', 'sight', 'range'], 4), EYES.replace('*eyes', '{ <<: *eyes, range: 4 }')],
  ['an anchor stays, and its aliases follow it', EYES, setAt(['a', 'sight', 'range'], 4), EYES.replace('9', '4')],
  ['a number keeps its anchor', 'a: &n 1 # both\nb: *n\n', setAt(['a'], 2), 'a: &n 2 # both\nb: *n\n'],
  ['a retyped value keeps its anchor', 'a: &n 1\nb: *n\n', setAt(['a'], [2]), 'a: &n [2]\nb: *n\n'],
  [
    'a deleted anchor passes to its first alias',
    EYES,
    removeAt(['a', 'sight']),
    'a: {}\nb: { sight: &eyes { range: 9, angle: 90 } }\nc: { sight: *eyes }\n',
  ],
  [
    'an entry changes places with its comments',
    'o:\n  a: 1 # one\n  # about b\n  "b":\n    x: 2 # two\n',
    orderKey(['o', 'b'], 'a'),
    'o:\n  # about b\n  "b":\n    x: 2 # two\n  a: 1 # one\n',
  ],
  ['an entry goes last inside braces', 'o: { a: 1, b: 2 }\n', orderKey(['o', 'a']), 'o: { b: 2, a: 1 }\n'],
  [
    'a copy has the comments and quotes of what was copied',
    TREE,
    insertAt([...LIST, 2], FIRST, copyText(TREE, [...LIST, 0])),
    `${TREE}    # first\n    - when: "hurt" # not dead\n      do: { flee: foe }\n`,
  ],
  [
    'so has one from another editor',
    TREE,
    insertAt([...LIST, 2], { when: 'a', do: 'b' }, '        # mine\n        when: a # if\n        do: b\n'),
    `${TREE}    - # mine\n      when: a # if\n      do: b\n`,
  ],
  [
    'a copy has no anchor and no alias',
    'l:\n  - &x { a: 1 } # one\n',
    insertAt(['l', 1], { a: 1 }, copyText('k: &n 1\nl:\n  - &x { a: *n } # one\nm: *x\n', ['l', 0])),
    'l:\n  - &x { a: 1 } # one\n  - { a: 1 } # one\n',
  ],
  [
    'JSON keeps its tabs, its short lists and its numbers',
    '{\n\t"a": [1.50, 2],\n\t"b": {\n\t\t"c": 1\n\t}\n}',
    setAt(['b', 'd'], 'x'),
    '{\n\t"a": [1.50, 2],\n\t"b": {\n\t\t"c": 1,\n\t\t"d": "x"\n\t}\n}',
  ],
])('%s', (_, text, edit, expected) => expect(editText(text, edit)).toBe(expected));

test('a value stops being shared by giving its anchor to its first alias', () =>
  expect(unshared(EYES, ['a', 'sight'])).toBe(
    'a: { sight: { range: 9, angle: 90 } }\nb: { sight: &eyes { range: 9, angle: 90 } }\nc: { sight: *eyes }\n',
  ));
