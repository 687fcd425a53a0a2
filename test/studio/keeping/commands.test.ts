import './page.ts';
import { expect, test } from 'vitest';
import { isAlias, isMap, isSeq, LineCounter, parse, parseDocument, visit } from 'yaml';
import { BUNDLED } from '../../../studio/src/files/disk.ts';
import { BUNDLED_LISTINGS } from '../../../studio/src/files/listings.ts';
import { editProject } from '../../../studio/src/files/project.ts';
import { edit, openScenario, rawOf, retrace, sourceAt, useWorkspace } from '../../../studio/src/files/workspace.ts';
import { at, commentsOf, dice, meaningOf, withAliasesFollowing, without } from '../yaml/oracle.ts';
import { COMMANDS, MODULES, NOT_COMMANDS, PASTE_A_UTILITY, placesIn } from './commands.ts';
import { settled } from './folder.ts';

const ROUNDS = Number(process.env.GUMPTION_EDIT_ROUNDS ?? 1);
const driven = new Set();
const read = (text) => parse(text, { merge: true });

/** With a comment of its own on every line that can have one. */
function commented(text) {
  const inScalars = [];
  visit(parseDocument(text), { Scalar: (_, { range }) => void inScalars.push(range) });
  return text.replace(/^([^#\n]*[^#\s])$/gm, (line, _, start) => {
    const end = start + line.length;
    return inScalars.some(([from, to]) => from < end && end < to) ? line : `${line} # at ${start}`;
  });
}

/**
 * The lines that an edit at a path may change: the entry's, with the comments above it; those of any brackets that it
 * stands in; the first of a parent that it may empty; a `<<` that brings it in; and the aliases' of an anchor inside it. A new entry of a block has none.
 */
function ownLines(text, path, isNew, isTaken = false) {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, merge: true });
  const [lines, own] = [text.split('\n'), new Set()];
  const lineAt = (offset) => lineCounter.linePos(offset).line - 1;
  const add = (from, to = from) => Array.from({ length: to - from + 1 }, (_, index) => own.add(from + index));
  const addAliases = (anchor) =>
    visit(document, { Alias: (_, one) => void (one.source === anchor && add(lineAt(one.range[0]))) });
  let [node, start] = [document.contents, 0];
  for (const [depth, key] of path.entries()) {
    if (node.flow || isAlias(node) || !(isMap(node) || isSeq(node)) || isSeq(node) !== (typeof key === 'number')) break;
    const item = isSeq(node) ? node.items[key] : node.items.find((pair) => String(pair.key) === key);
    if (node.items.length === 1) add(lineAt(start));
    // An entry that is taken away must not leave the one that it hid.
    const mayUncover = isTaken && depth === path.length - 1;
    const merge = (!item || mayUncover) && !isNew && isMap(node) && node.items.find((pair) => pair.key.source === '<<');
    if (merge) add(lineAt(merge.key.range[0]), lineAt(merge.value.range[1] - 1));
    if (merge && mayUncover && merge.value.anchor) addAliases(merge.value.anchor);
    if (!item || (isNew && depth === path.length - 1)) return own;
    start = isSeq(node) ? text.lastIndexOf('- ', item.range[0] - 1) : item.key.range[0];
    node = isSeq(node) ? item : item.value;
  }
  let first = lineAt(start);
  while (/^\s*#/.test(lines[first - 1] ?? '')) first--;
  add(first, lineAt(text.slice(0, node.range[1]).trimEnd().length));
  visit(node, { Node: (_, { anchor }) => void (anchor && addAliases(anchor)) });
  return own;
}

function checkLines(before, after, edit, story) {
  const own = new Set([
    ...ownLines(before, edit.path, edit.op === 'insert', ['move', 'remove'].includes(edit.op)),
    ...(edit.op === 'move' ? ownLines(before, edit.to, true) : []),
  ]);
  const [old, next] = [before.split('\n'), after.split('\n')];
  let found = 0;
  const changed = old.filter((line, index) => {
    if (own.has(index) || line === '') return false;
    const place = next.indexOf(line, found);
    if (place >= 0) found = place + 1;
    return place < 0;
  });
  expect(changed, `${story} changed other lines`).toEqual([]);
}

function checkComments(before, after, keeps, story) {
  const [had, has] = [before, after].map((texts) => texts.flatMap(commentsOf).map(({ text }) => text));
  expect(without(has, had), `${story} doubled comments`).toEqual([]);
  if (keeps) expect(without(had, has), `${story} lost comments`).toEqual([]);
}

test('every command of the forms and the graphs is driven here', () => {
  const exported = MODULES.flatMap((module) =>
    Object.keys(module).filter((name) => typeof module[name] === 'function'),
  );
  expect(without(exported, [...Object.keys(COMMANDS), ...NOT_COMMANDS])).toEqual([]);
});

test.each(BUNDLED_LISTINGS.map(({ path }, index) => [path, index]))(
  'on %s, each command changes only its own lines, gives the data that was meant, and can be undone',
  async (main, seed) => {
    openScenario(main, 'bundled');
    await settled();
    const plain = new Map(
      [...useWorkspace.getState().texts.keys()].map((path) => [path, commented(BUNDLED.get(path))]),
    );
    const raws = new Map([...plain].map(([path, text]) => [path, `\uFEFF${text.replaceAll('\n', '\r\n')}`]));
    const stored = new Map([...raws].map(([path, raw]) => [path, { raw }]));
    openScenario(main, 'bundled', { texts: plain, stored });
    let data = await settled();
    const random = dice(seed);
    const order = Array.from({ length: ROUNDS }, () => Object.keys(COMMANDS))
      .flat()
      .map((name) => [name === PASTE_A_UTILITY ? 0 : random.next(), name])
      .sort(([a], [b]) => a - b);
    for (const [, name] of order) {
      const { edits = [], keeps } = COMMANDS[name](data, placesIn(data), { ...random, sourceAt }) ?? {};
      const story = `${name} ${JSON.stringify(edits)}`;
      const { texts, definitions } = useWorkspace.getState();
      let [meant, stepped] = [data, texts];
      for (const one of edits) {
        const changed = editProject({ main, texts: stepped, definitions }, [one]);
        for (const [path, text] of changed) checkLines(stepped.get(path), text, one, story);
        const before = [...changed.keys()].map((path) => stepped.get(path));
        const pasted = one.source === undefined ? [] : [one.source];
        checkComments([...before, ...pasted], [...changed.values()], keeps || one.op !== 'set', story);
        meant = meaningOf(meant, one);
        const old = stepped;
        stepped = new Map([...stepped, ...changed]);
        // Each file adds its fields to a definition.
        const merged = (own, place) =>
          place.length > 2
            ? at(own, place)
            : Object.assign({}, ...definitions.files.map((path) => at(read(stepped.get(path)), place)));
        for (const [path, text] of changed) meant = withAliasesFollowing(meant, one, old.get(path), text, merged);
        // A field that is taken from one file shows what an included file says of it.
        const field = one.path.slice(0, 3);
        const shown = definitions.files.map((path) => at(meant, field) ?? at(read(stepped.get(path)), field));
        meant = meaningOf(meant, { op: 'set', path: field, value: shown.findLast((value) => value !== undefined) });
      }
      if (edits.length === 0) continue;
      driven.add(name);
      expect(edit(edits), story).toBe(true);
      expect(useWorkspace.getState().texts, story).toEqual(stepped);
      data = await settled();
      expect(data, story).toEqual(meant);
    }
    expect(useWorkspace.getState().undos.length).toBeGreaterThan(10);
    while (useWorkspace.getState().undos.length > 0) retrace('undos');
    expect(new Map([...raws.keys()].map((path) => [path, rawOf(path)]))).toEqual(raws);
  },
);

test('each command found a place to edit in some scenario', () =>
  expect(without(Object.keys(COMMANDS), [...driven])).toEqual([]));
