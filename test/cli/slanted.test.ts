import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { searchStaggered } from '../../src/cli/path/staggered.ts';
import { createSimulator, loadScenario } from '../../src/index.ts';
import { layoutOf, levelRows, loadLevel } from '../../src/level/index.ts';
import { createGrid, createPathfinder } from '../../src/nav/index.ts';
import { corpusPath, corpusTest, projectRoot } from '../support/corpus.ts';
import { LAYOUTS, layoutTmx, wallRules } from '../support/tiled-layouts.ts';
import { get, gumption, put } from './support.ts';

corpusTest(
  "the corpus's isometric and hex maps have their known walls, centres and steps, and take guards",
  async () => {
    const { maps } = JSON.parse(readFileSync(corpusPath('spaces/answers.json'), 'utf8'));
    expect(maps).toHaveLength(8);
    for (const map of maps) {
      const level = await loadLevel(corpusPath('spaces', map.file), {
        read: readFileSync,
        terrain: { solid: wallRules(map) },
      });
      const [layout, rows] = [layoutOf(level), levelRows(level)];
      expect(
        createHash('sha256')
          .update(`${rows.join('\n')}\n`)
          .digest('hex')
          .slice(0, 16),
      ).toBe(map.grid_sha256_16);
      for (const pair of map.pairs) {
        const [from, to] = [pair.from, pair.to].map(([x, y]) => ({ x: x - map.origin[0], y: y - map.origin[1] }));
        const { x, y } = layout.toPixels(layout.centreOf(from));
        expect([x, y]).toEqual(pair.fromCentre.map((value) => expect.closeTo(value, 6)));
        const path =
          map.orientation === 'isometric'
            ? createPathfinder(createGrid(level), { moves: 4 }).find(from, to)
            : searchStaggered(level, undefined, { from, to, moves: '4', size: 1 }).path;
        expect([path.length, path.points[0], path.points.at(-1)]).toEqual([pair.steps, from, to]);
      }
      const scenario = await loadScenario(`${projectRoot}/scenarios/guards/patrol.yaml`, { read: readFileSync, level });
      const { cast, run } = createSimulator({ scenario });
      const visited = new Set();
      run(300, () => {
        const cells = cast.entities().map((entity) => layout.cellAt(layout.fromPixels(entity)));
        for (const { x, y } of cells) visited.add(`${x},${y}${rows[y][x]}`);
      });
      expect(
        [...visited].filter((cell) => !cell.endsWith('.')),
        map.file,
      ).toEqual([]);
      expect(visited.size, map.file).toBeGreaterThan(5);
    }
  },
);

test.each([LAYOUTS[2], LAYOUTS[5]])('a $name map is baked, searched and drawn on the command line', (tiled) => {
  const file = put(
    'map.tmx',
    layoutTmx(tiled, ['......', '..#...', '..#...', '......', '......'], { origin: [-2, -2] }),
  );
  expect(gumption('bake', file, '-o', 'map.bake').status).toBe(0);
  const ends = ['--from', '0,1', '--to', '5,2'];
  const { json } = gumption('path', file, ...ends, '--bake', 'map.bake', '--json', '--picture', 'path.svg');
  expect([json.points[0], json.points.at(-1)]).toEqual([
    { x: 0, y: 1 },
    { x: 5, y: 2 },
  ]);
  expect(json.points.filter(({ x, y }) => x === 2 && (y === 1 || y === 2))).toEqual([]);
  expect(get('path.svg')).toContain('<polygon');
  expect(gumption('path', file, '--from', '0,1', '--to', '6,2').stderr).toContain('from (0, 0) to (5, 4)');
});
