import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { insertAt, moveTo, orderKey, removeAt, renameKey, setAt } from '../../../studio/src/files/edits.ts';
import { editText } from '../../../studio/src/files/yaml/edit-text.ts';
import { at, commentsOf, dice, meaningOf, pathsIn, withAliasesFollowing, without } from './oracle.ts';

const AWKWARD = `# The file's own comment.

---
eyes: &eyes { range: 9, angle: 90 }   # shared
base: &base # a base
    speed: &fast 3
    # about tags
    tags: [a, "b, c", 'd']
        # indented under tags
blank:
kinds:
    # the cat
    cat:
        <<: *base
        sight: *eyes # as the rest
        note: >- # folded
            one
            two
        brain:
            priority: # in order
            - when: random(1, 8) > 2 # why
              # about do
              do:
                  chase: mouse
            # about idle
            -   idle # last resort
            - - nested
              - [x: 1, { y }]
            - &node
              flee: dog

    dog: {sight: *eyes, speed: *fast, brain: *node}
    owl:
        can: [
            # at night
            hoot, # loudly
            fly,
            { dive: mouse } # fast
        ]
        wrapped: [a, b, # half
            c, d]
        text: |
            # not a comment
            more
        late: # before the value
            value
# The end.`;
const DATA = parse(AWKWARD, { merge: true });
const VALUES = [
  ...[7, 0.5, true, null, '', 'idle', 'true', '12', "it's", 'a: b', 'f(1, 2)', '# x', '!x', 'two\nlines', '*', ' a'],
  ...[[], {}, ['a', 'b, c'], { when: 'x > 1', do: { priority: ['idle', { chase: 'hero' }] } }, { 'a b': [[1, 2]] }],
];

/** `keeps` says that nothing is deleted. */
function randomEdit(data, { pick, next }) {
  const paths = pathsIn(data);
  const path = pick(paths);
  const [old, fresh] = [at(data, path), `key${Math.floor(next() * 1e6)}`];
  const holders = paths.filter((one) => typeof at(data, one) === 'object' && at(data, one) !== null);
  const roomIn = (holder) => {
    const value = at(data, holder);
    return [...holder, Array.isArray(value) ? Math.floor(next() * (value.length + 1)) : fresh];
  };
  const elsewhere = holders.filter((one) => !`${one.join('/')}/`.startsWith(`${path.join('/')}/`));
  const isList = Array.isArray(old);
  const others = Object.keys(at(data, path.slice(0, -1))).filter((key) => key !== path.at(-1));
  return pick([
    () => ({ edit: setAt(path, pick(VALUES)) }),
    () => ({ edit: removeAt(path) }),
    () => ({
      edit: typeof path.at(-1) === 'string' ? orderKey(path, pick([...others, undefined])) : setAt(path, old),
      keeps: true,
    }),
    () => ({ edit: setAt(path, at(old, pick(pathsIn(old)) ?? [])) }),
    () => ({ edit: insertAt(roomIn(pick(holders) ?? []), pick(VALUES)), keeps: true }),
    () => ({ edit: setAt(path, pick([{ priority: [old] }, { when: true, do: old }, [old, 'x']])), keeps: true }),
    () => ({ edit: moveTo(path, roomIn(pick(elsewhere) ?? [])), keeps: true }),
    () => ({ edit: setAt(path, isList ? old.toReversed() : old), keeps: true }),
    () => ({
      edit: typeof path.at(-1) === 'string' ? renameKey(path.slice(0, -1), path.at(-1), fresh) : setAt(path, old),
      keeps: true,
    }),
  ])();
}

const SEEDS = Number(process.env.GUMPTION_EDIT_SEEDS ?? 40);

test.each([
  ['awkward YAML', AWKWARD, false],
  ['a bundled file', readFileSync('scenarios/dungeon/dungeon.rules.yaml', 'utf8'), false],
  ['JSON', `${JSON.stringify(DATA, null, 2)}\n`, true],
  ['JSON with tabs', JSON.stringify(DATA, null, '\t'), true],
  ['JSON on one line', JSON.stringify(DATA), true],
])('random edits of %s give the data that was meant, and lose no comment', (_, first, isJson) => {
  for (let seed = 0; seed < (isJson ? SEEDS / 4 : SEEDS); seed++) {
    const random = dice(seed);
    for (let [text, step] = [first, 0]; step < 4; step++) {
      const data = parse(text, { merge: true });
      const { edit, keeps } = randomEdit(data, random);
      const story = `seed ${seed}, ${JSON.stringify(edit)} on\n${text}\n`;
      let changed;
      try {
        changed = editText(text, edit);
      } catch (error) {
        throw new Error(`${story}${error.cause?.stack ?? error.stack}`, { cause: error });
      }
      expect(isJson ? JSON.parse(changed) : parse(changed, { merge: true }), story).toEqual(
        withAliasesFollowing(meaningOf(data, edit), edit, text, changed),
      );
      if (edit.op === 'order') {
        const keys = Object.keys(at(parse(changed, { merge: true }), edit.path.slice(0, -1)));
        expect(keys[keys.indexOf(edit.path.at(-1)) + 1], story).toBe(edit.before);
      }
      const [before, after] = [text, changed].map((one) => commentsOf(one).map((comment) => comment.text));
      expect(without(after, before), `${story}gave\n${changed}`).toEqual([]);
      if (keeps) expect(without(before, after), `${story}gave\n${changed}`).toEqual([]);
      text = changed;
    }
  }
});
