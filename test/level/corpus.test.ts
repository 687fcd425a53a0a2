import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { type Level, levelRows, loadLevel } from '../../src/level/index.ts';
import { corpusPath, corpusTest } from '../support/corpus.ts';

function expectations() {
  const [header, ...lines] = readFileSync(corpusPath('levels/expected.tsv'), 'utf8').trim().split('\n');
  expect(lines.length).toBeGreaterThan(50);
  return lines.map((line) => {
    const row = Object.fromEntries(line.split('\t').map((value, index) => [header.split('\t')[index], value]));
    row.path = corpusPath('levels', row.file) + (row.level ? `#${row.level}` : '');
    return row;
  });
}

const digest = (level: Level) =>
  createHash('sha256')
    .update(`${levelRows(level).join('\n')}\n`)
    .digest('hex')
    .slice(0, 16);

/** The published walls leave out tile objects, and this map's street signs have collision shapes. */
const WITH_TILE_OBJECTS = 'excalibur-tiled/example-city.tmx';

corpusTest('every level of the corpus has its published size, walls and objects', async () => {
  for (const row of expectations()) {
    const isThing = () => row.file === WITH_TILE_OBJECTS;
    const level = await loadLevel(row.path, { read: readFileSync, terrain: { solid: row.solid_rule }, isThing });
    const walls = levelRows(level).join('').replaceAll('.', '').length;
    const found = [
      level.width,
      level.height,
      walls,
      level.objects.length,
      level.origin.x,
      level.origin.y,
      digest(level),
    ];
    const columns = ['width', 'height', 'solid_cells', 'objects', 'origin_x', 'origin_y', 'grid_sha256_16'];
    expect(found.map(String), row.path).toEqual(columns.map((column) => row[column]));
    expect(new Set(level.objects.map(({ id }) => id)).size).toBe(level.objects.length);
  }
});

corpusTest('conventions find the published walls, unless a property of the map marks more', async () => {
  const oneOfEach = new Map(expectations().map((row) => [row.file, row]));
  const differing: string[] = [];
  for (const row of oneOfEach.values()) {
    const level = await loadLevel(row.path, { read: readFileSync });
    if (digest(level) !== row.grid_sha256_16) differing.push(/"(.*)"/.exec(level.notes[0])![1]);
  }
  expect(differing).toEqual(['property:collides', ...Array(4).fill('layer-property:solid')]);
});

corpusTest('every Moving AI map is open on ".", "G" and "S" alone', async () => {
  const maps = readdirSync(corpusPath('grids')).filter((name) => name.endsWith('.map'));
  expect(maps.length).toBeGreaterThan(5);
  for (const name of maps) {
    const path = corpusPath('grids', name);
    const rows = readFileSync(path, 'utf8').trim().split(/\r?\n/).slice(4);
    const level = await loadLevel(path, { read: readFileSync });
    expect(levelRows(level)).toEqual(rows.map((row) => row.replace(/[^.GS]/g, '#').replace(/[GS]/g, '.')));
  }
});
