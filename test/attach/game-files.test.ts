import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { Folder } from '../../src/cli/studio/folder.ts';
import { levelInFolder } from '../../src/cli/studio/game-files.ts';
import { loadLevel } from '../../src/level/index.ts';
import { storeLevel } from '../../src/level/stored-level.ts';

const mapWith = (name) =>
  JSON.stringify({
    ...{ width: 2, height: 1, tilewidth: 16, tileheight: 16, orientation: 'orthogonal', tilesets: [] },
    layers: [
      { type: 'tilelayer', name: 'Walls', width: 2, height: 1, data: [0, 0] },
      { type: 'objectgroup', name: 'Things', objects: [{ id: 1, name, x: 8, y: 8, point: true }] },
    ],
  });
const [KEEP, YARD] = [mapWith('guard'), mapWith('dog')];

test.each([
  ['by a URL', '/assets/keep.tmj', { 'dist/keep.tmj': KEEP, 'public/assets/keep.tmj': KEEP }, 'public/assets/keep.tmj'],
  ['by more of its path', '/game/one/map.tmj', { 'one/map.tmj': KEEP, 'two/map.tmj': KEEP }, 'one/map.tmj'],
  ['by its size and objects', 'tilemap.json', { 'a.json': YARD, 'b.tmj': KEEP, 'package.json': '{}' }, 'b.tmj'],
  ['not at all, if two maps fit', 'tilemap.json', { 'a.json': KEEP, 'b.tmj': KEEP }, 'tilemap.json'],
])("a game's level is found in the folder %s", async (_, name, files, expected) => {
  const root = mkdtempSync(join(tmpdir(), 'gumption '));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  const level = await loadLevel(name, { read: () => Buffer.from(KEEP) });
  const { file, objects } = levelInFolder(new Folder(root, () => false), storeLevel(level));
  rmSync(root, { recursive: true });
  expect([file, objects[0].source.file]).toEqual([expected, expected]);
});
