import './page.ts';
import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkedName, deleteDefinition, findUses, renameDefinition } from '../../../studio/src/files/definitions.ts';
import { renameKey, setAt, writeFile } from '../../../studio/src/files/edits.ts';
import { gather } from '../../../studio/src/files/gather.ts';
import { encode } from '../../../studio/src/files/line-ends.ts';
import { addFiles } from '../../../studio/src/files/new-files.ts';
import { lookAtDisk } from '../../../studio/src/files/outside-edits.ts';
import { planCopies, saveAs } from '../../../studio/src/files/save-as.ts';
import { answerClash, save } from '../../../studio/src/files/saving.ts';
import { edit, editTexts, retrace, unsaved, useWorkspace } from '../../../studio/src/files/workspace.ts';
import { CAT, FILES } from './cat.ts';
import { inFolder, open, settled, textOf } from './folder.ts';

const setValue = (path, value) => edit([setAt(path, value)]);
const DRIFT = ['attributes', 'hunger', 'drift'];
const now = useWorkspace.getState;

async function copyIn(...mains) {
  for (const main of mains) {
    await open(main, 'bundled');
    await save();
  }
}

test('Undo takes back my change, and leaves what another editor wrote since, even on the same line', () =>
  inFolder(FILES, async ({ get, put }) => {
    await open('cat.yaml');
    setValue(DRIFT, 7);
    await save();
    const theirs = (text) => text.replace('max: 100', 'max: 95').replace('speed: 2', 'speed: 4');
    put('cat.yaml', theirs(get('cat.yaml')));
    await lookAtDisk();
    retrace('undos');
    await save();
    expect([get('cat.yaml'), now().undos.length]).toEqual([theirs(CAT), 0]);
    retrace('redos');
    expect(textOf('cat.yaml')).toBe(theirs(CAT).replace('drift: 5', 'drift: 7'));
  }));

test('Undo leaves a value that another editor has changed again', () =>
  inFolder(FILES, async ({ put }) => {
    await open('cat.yaml');
    setValue(DRIFT, 7);
    await save();
    put('cat.yaml', CAT.replace('drift: 5', 'drift: 9'));
    await lookAtDisk();
    retrace('undos');
    expect([textOf('cat.yaml'), unsaved()]).toEqual([CAT.replace('drift: 5', 'drift: 9'), []]);
  }));

test('outside edits merge with unsaved ones, in YAML and in a level, and each line keeps its own end', () =>
  inFolder(FILES, async ({ get, put }) => {
    await open('cat.yaml');
    edit([setAt(['kinds', 'cat', 'size'], 1), writeFile('yard.txt', '#.......\n..c.....\n........\n')]);
    const theirs = `\uFEFF${CAT.replaceAll(':\n', ':\r\n')}    solid: true\n`;
    put('cat.yaml', theirs);
    put('yard.txt', '.......#\n..c.....\n........\n');
    await save();
    expect(get('cat.yaml')).toBe(theirs.replace('    solid', '    size: 1\n    solid'));
    expect(get('yard.txt')).toBe('#......#\n..c.....\n........\n');
  }));

test.each([
  ['ours', '7', '8'],
  ['theirs', '8', '7'],
])('a clash stops a Save, which goes on when %s is kept, and loses neither side', (keep, kept, aside) =>
  inFolder(FILES, async ({ get, put }) => {
    await open('cat.yaml');
    edit([setAt(DRIFT, 7), setAt(['summary'], 'Mine.')]);
    put('cat.yaml', CAT.replace('drift: 5', 'drift: 8').replace('speed: 2', 'speed: 4'));
    await save();
    expect([...now().clashes.keys()]).toEqual(['cat.yaml']);
    await answerClash('cat.yaml', keep);
    const both = CAT.replace('A cat.', 'Mine.').replace('speed: 2', 'speed: 4');
    expect(get('cat.yaml')).toBe(both.replace('drift: 5', `drift: ${kept}`));
    expect(get('cat.clash-1.yaml')).toContain(`drift: ${aside}`);
  }),
);

test('a key that both sides add is a clash, not a doubled key', () =>
  inFolder(FILES, async ({ put }) => {
    await open('cat.yaml');
    setValue(['kinds', 'cat', 'size'], 1);
    put('cat.yaml', `${CAT}    size: 2\n`);
    await lookAtDisk();
    expect(now().clashes.size).toBe(1);
  }));

test('saving another bundled scenario keeps my edit to the rules that they share, with no clash', () =>
  inFolder({}, async ({ get, load }) => {
    await copyIn('dungeon/tree.yaml');
    setValue(['actions', 'open', 'cooldown'], '7s');
    await save();
    await copyIn('dungeon/machine.yaml');
    expect([now().clashes.size, now().origin, unsaved()]).toEqual([0, 'folder', []]);
    expect(get('common/doors.rules.yaml')).toContain('cooldown: 7s');
    await load('dungeon/machine.yaml');
  }));

test('a bundled scenario is saved with the images that its map names', () =>
  inFolder({}, async ({ get }) => {
    await copyIn('guards/patrol.yaml');
    expect(get('guards/stone.svg')).toContain('<svg');
  }));

test('Rename and Delete see every scenario that shares the file', () =>
  inFolder({ ...FILES, 'other.yaml': CAT.replaceAll(/\bcat\b/g, 'hero') }, async ({ get, load }) => {
    await copyIn('dungeon/machine.yaml', 'dungeon/tree.yaml');
    const before = get('dungeon/machine.yaml');
    const files = new Set((await findUses('kinds', 'hero')).map(({ file }) => file));
    expect([...files].sort()).toEqual(['dungeon/dungeon.rules.yaml', 'dungeon/machine.yaml', 'dungeon/tree.yaml']);
    await renameDefinition('kinds', 'hero', 'knight');
    await save();
    for (const main of ['dungeon/machine.yaml', 'dungeon/tree.yaml'])
      expect((await load(main)).rules.kinds.has('knight')).toBe(true);
    expect(get('other.yaml')).not.toContain('knight');
    retrace('undos');
    await save();
    expect(get('dungeon/machine.yaml')).toBe(before);
    await deleteDefinition('attributes', 'energy');
    expect(Object.keys((await settled()).attributes)).not.toContain('energy');
  }));

test('reserved and duplicate names are refused', () =>
  inFolder({ ...FILES, 'big.yaml': 'include: cat.yaml\nattributes: { thirst: {} }\n' }, async () => {
    await open('cat.yaml');
    const rename = (to) => renameDefinition('attributes', 'hunger', to);
    for (const name of ['time', 'self', 'x', 'constructor']) await expect(rename(name)).rejects.toThrow(/is reserved/);
    await expect(rename('cat')).rejects.toThrow('"cat" is taken by an object.');
    await expect(rename('thirst')).rejects.toThrow('"thirst" is taken in big.yaml.');
    await expect(checkedName('kinds', 'cat')).rejects.toThrow('"cat" is taken.');
    expect(edit([renameKey(['kinds', 'cat'], 'speed', 'brain')])).toBe(false);
    expect(unsaved()).toEqual([]);
    for (const section of ['attributes', 'actions', 'kinds', 'world'])
      expect(await checkedName(section, ' soif ')).toBe('soif');
  }));

test('while the text cannot be read, forms, Rename and Delete are refused', () =>
  inFolder(FILES, async () => {
    await open('cat.yaml');
    const broken = CAT.replace('A cat.', '"A cat.');
    editTexts(new Map([['cat.yaml', broken]]));
    for (const job of [findUses, deleteDefinition, renameDefinition])
      await expect(job('attributes', 'hunger', 'need')).rejects.toThrow(/^Mend the text first: cat\.yaml:\d+/);
    expect([edit([setAt(DRIFT, 1)]), textOf('cat.yaml')]).toEqual([false, broken]);
  }));

test('a failed Save names the file and the cause, writes the others, and can be tried again', () =>
  inFolder(FILES, async ({ root, get }) => {
    await open('cat.yaml');
    edit([setAt(DRIFT, 7), writeFile('pen.txt', '..\n')]);
    mkdirSync(join(root, 'pen.txt'));
    await save();
    expect(now().failures).toEqual(['Not saved: pen.txt: illegal operation on a directory.']);
    expect([get('cat.yaml').includes('drift: 7'), unsaved()]).toEqual([true, ['pen.txt']]);
    rmSync(join(root, 'pen.txt'), { recursive: true });
    await save();
    expect([now().failures, get('pen.txt')]).toEqual([[], '..\n']);
  }));

test('a file that is removed from disk is noticed, and Save writes it back', () =>
  inFolder(FILES, async ({ root, get }) => {
    await open('cat.yaml');
    rmSync(join(root, 'yard.txt'));
    await lookAtDisk();
    expect(unsaved()).toEqual(['yard.txt']);
    await save();
    expect(get('yard.txt')).toBe(FILES['yard.txt']);
  }));

test('an import that is undone is not saved, nor is its image', () =>
  inFolder(FILES, async ({ root }) => {
    await open('cat.yaml');
    const dropped = { 'a.tmx': '<map><tileset><image source="../../a.png"/></tileset></map>', 'a.png': 'png' };
    const bytes = new Map(Object.entries(dropped).map(([name, text]) => [name, encode(text)]));
    const { files } = await gather(new Map([['a.tmx', 'a.tmx']]), bytes);
    addFiles(files, 'levels/', [setAt(['level', 'file'], 'levels/a.tmx')]);
    retrace('undos');
    await save();
    expect(existsSync(join(root, 'levels'))).toBe(false);
    retrace('redos');
    await save();
    expect(existsSync(join(root, 'levels/a.png'))).toBe(true);
  }));

test('Save as copies what was edited, shares the rest, and leaves the original as it was', () =>
  inFolder({}, async ({ get, load, list }) => {
    await copyIn('dungeon/tree.yaml');
    const originals = list().map((path) => [path, get(path)]);
    setValue(['actions', 'shoot', 'reach'], 4);
    await expect(planCopies('dungeon/tree')).rejects.toThrow('dungeon/tree.yaml is there already.');
    await expect(planCopies('../out')).rejects.toThrow('inside');
    await saveAs(await planCopies('mine/near'));
    expect(list().filter((path) => path.startsWith('mine/'))).toEqual([
      'mine/near.dungeon.rules.yaml',
      'mine/near.yaml',
    ]);
    expect(originals.map(([path]) => [path, get(path)])).toEqual(originals);
    expect((await load('mine/near.yaml')).definition.actions.shoot.reach).toBe(4);
    retrace('undos');
    expect([(await settled()).actions.shoot.reach, unsaved()]).toEqual([10, ['mine/near.dungeon.rules.yaml']]);
  }));
