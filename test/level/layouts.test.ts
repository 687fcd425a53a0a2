import { describe, expect, test } from 'vitest';
import { findRooms, layoutOf, levelRows, planLevel, Terrain, textLevel } from '../../src/level/index.ts';
import { drawnCentre, drawnHolds, layoutLevel, LAYOUTS } from '../support/tiled-layouts.ts';
import { csvLayer, load, picture, refusal, solid, tmx } from './support.ts';

const ROWS = ['#....', '..#..', '.....', '...a.'];
const near = ({ x, y }) => ({ x: expect.closeTo(x, 6), y: expect.closeTo(y, 6) });
const cellsOf = (rows) => rows.flatMap((row, y) => [...row].map((_, x) => ({ x, y })));

describe.each(LAYOUTS)('$name', (tiled) => {
  test.each([[null], [[-3, -5]], [[-4, 2]]])('cells are where Tiled draws them, from %j', async (origin) => {
    const level = await layoutLevel(tiled, ROWS, { origin });
    const [layout, plan, [left, top]] = [layoutOf(level), planLevel(level), origin ?? [0, 0]];
    expect(levelRows(level)).toEqual(ROWS.map((row) => row.replace('a', '.')));
    for (const cell of cellsOf(ROWS)) {
      const centre = layout.centreOf(cell);
      const drawn = drawnCentre(tiled, 4, cell.x + left, cell.y + top);
      expect(layout.toPixels(centre)).toEqual(near(drawn));
      for (let probe = 0; probe < 40; probe++) {
        const pixel = { x: drawn.x + ((probe * 17.31) % 60) - 30.01, y: drawn.y + ((probe * 7.77) % 50) - 25.01 };
        const { x, y } = layout.cellAt(layout.fromPixels(pixel));
        expect(drawnHolds(tiled, 4, x + left, y + top, pixel)).toBe(true);
      }
      if (tiled.orientation === 'hexagonal') continue;
      expect(centre.x > 0 && centre.y > 0 && centre.x < plan.width && centre.y < plan.height).toBe(true);
      expect(plan.terrain[Math.floor(centre.y) * plan.width + Math.floor(centre.x)]).toBe(
        ROWS[cell.y][cell.x] === '#' ? Terrain.solid : 0,
      );
    }
    expect(level.objects[0].cell).toEqual({ x: 3, y: 3 });
    expect(plan.objects[0]).toMatchObject(near(layout.centreOf({ x: 3, y: 3 })));
  });

  test('a tile object stands on the cell that it is drawn over', async () => {
    const { x, y } = drawnCentre(tiled, 4, 3, 1);
    const at = tiled.orientation === 'isometric' ? [4 * 32, 2 * 32] : [x - tiled.w / 2, y + tiled.h / 2];
    const objects = [1, tiled.orientation === 'hexagonal' ? 1 : 4]
      .map((tall) => `<object gid="1" x="${at[0]}" y="${at[1]}" width="${tiled.w}" height="${tall * tiled.h}"/>`)
      .join('');
    const level = await layoutLevel(tiled, ROWS, { objects }, solid('objects:Things'));
    expect(picture(level)).toBe('...../...#./...../.....');
    for (const object of planLevel(level).objects.slice(1))
      expect(object).toMatchObject({ ...near(layoutOf(level).centreOf({ x: 3, y: 1 })), w: 1, h: 1 });
  });

  test('a turned ellipse covers the cells whose centres it covers on the screen', async () => {
    const objects = '<object x="70" y="10" width="120" height="70" rotation="25"><ellipse/></object>';
    const level = await layoutLevel(tiled, ROWS, { objects }, solid('objects:Things'));
    const isometric = tiled.orientation === 'isometric';
    const anchor = isometric ? { x: 128 + 60, y: 40 } : { x: 70, y: 10 };
    const [cos, sin] = [Math.cos((25 * Math.PI) / 180), Math.sin((25 * Math.PI) / 180)];
    const covered = cellsOf(ROWS).map((cell) => {
      const centre = drawnCentre(tiled, 4, cell.x, cell.y);
      const [dx, dy] = [centre.x - anchor.x, centre.y - anchor.y];
      const [x, y] = [dx * cos + dy * sin, dy * cos - dx * sin];
      const [u, v] = isometric ? [y + x / 2, y - x / 2] : [x, y];
      return Number(Math.hypot(u / 60 - 1, v / 35 - 1) <= 1);
    });
    expect(covered).toContain(1);
    expect([...level.terrain]).toEqual(covered);
  });

  test('a wall across the map parts two rooms', async () => {
    const level = await layoutLevel(tiled, ['a.#..', '..#..', '..#..', '..#.b']);
    const rooms = findRooms(level);
    const [a, b] = planLevel(level).objects.map((object) => rooms.at(object));
    expect(a && b && a !== b).toBe(true);
    expect(rooms.at(a.centre)).toBe(a);
  });
});

describe('rules by tile', () => {
  const map = tmx(`<tileset firstgid="1" name="land"><tile id="1" class="rock"/></tileset>
    <tileset firstgid="9" name="sea"><tile id="1" type="rock"/></tileset>
    ${csvLayer('A', `1,2,0,9,${0x80000000 + 10},0`)}${csvLayer('B', '0,0,0,0,0,12')}`);

  test.each([
    ['tiles:2', '.#./...'],
    ['tiles: 1, 10-12', '#../.##'],
    ['tiles:1-4000000000', '##./###'],
    ['empty', '..#/...'],
    ['tileset:sea', '.../###'],
    ['tileset:sea=0,3', '.../#.#'],
    ['class:rock', '.#./.#.'],
  ])('%s', async (rule, rows) => expect(picture(await load({ 'a.tmx': map }, solid(rule)))).toBe(rows));

  test.each([
    ['tiles:', 'tiles:5,6,9-24'],
    ['tiles:9-3', 'tiles:5,6,9-24'],
    ['tiles:0', 'use "empty"'],
    ['empty:A', 'write it as "empty"'],
    ['tileset:see', 'Did you mean "sea"'],
    ['class:rok', 'Did you mean "rock"'],
  ])('%s is refused', async (rule, message) =>
    expect(await refusal(load({ 'a.tmx': map }, solid(rule)))).toContain(message),
  );

  test('they give costs too, and are for Tiled alone', async () => {
    const level = await load({ 'a.tmx': map }, { ...solid('none'), costs: { empty: 2, 'class:rock': 3 } });
    expect([...level.costs]).toEqual([1, 3, 2, 1, 3, 1]);
    expect(await refusal(() => textLevel('..', solid('empty')))).toContain('this is a text level');
  });
});

test('a hex text level has a letter for each hex, and indents every other row', async () => {
  const level = await load({ 'a.hex': ' # # #\r\n# @ .\r\n . ~ G\r\n' });
  expect([level.orientation, level.tiling.staggerIndex, picture(level)]).toEqual(['hexagonal', 'even', '###/#../...']);
  expect(planLevel(level).objects).toMatchObject([
    { type: '@', cell: { x: 1, y: 1 }, x: 1.5, w: 1, h: 1 },
    { type: 'G', cell: { x: 2, y: 2 }, x: 3, source: { line: 3, column: 6 } },
  ]);
  expect(await refusal(load({ 'a.hex': '# # #\n# . #' }))).toMatch(/a.hex:2:1 .*indent every other row/);
});
