import { expect, test } from 'vitest';
import { cellsUnder } from '../../src/level/index.ts';
import { entities, intGrid, ldtkLevel, load, picture, refusal, solid } from './support.ts';

const WALLS = intGrid('Collisions', 16, 4, [1, 0, 2, 0, 3, 3, 2, 1]);
const values = (...names: (string | null)[]) => ({
  layers: [
    { identifier: 'Collisions', intGridValues: names.map((identifier, index) => ({ value: index + 1, identifier })) },
  ],
});
const project = (...layers: object[]) => ({
  defs: values('dirt', 'ladder', 'stone'),
  levels: [ldtkLevel('One', ...layers)],
});

test('a door of several cells, with a pivot, covers exactly its cells', async () => {
  const door = { __identifier: 'Door', iid: 'd', px: [32, 32], __pivot: [0.5, 1], width: 32, height: 16 };
  const level = await load({ 'a.ldtk': project(WALLS, entities(door)) }, solid('objects:Things'));
  expect(picture(level)).toBe('..../.##.');
  expect(cellsUnder(level.objects[0])).toEqual([
    { x: 1, y: 1 },
    { x: 2, y: 1 },
  ]);
});

test("cells are those of the solid rule's layer, and points and other layers follow", async () => {
  const fields = { route: [{ cx: 1, cy: 0 }], opens: { entityIid: 'd', levelIid: 'x' }, loot: null, hp: 3 };
  const fieldInstances = Object.entries(fields).map(([__identifier, __value]) => ({ __identifier, __value }));
  const fine = intGrid('Fine', 8, 8, [1, ...Array(31).fill(0)]);
  const files = { 'a.ldtk': project(WALLS, fine, entities({ __identifier: 'Mob', px: [16, 16], fieldInstances })) };
  const level = await load(files, solid('intgrid:Fine=1'));
  expect(level).toMatchObject({ width: 8, height: 4, cellWidth: 8 });
  expect(picture(level, 'ladder')).toBe(Array(4).fill('....##..').join('/'));
  expect(level.objects[0]).toMatchObject({ id: 'Mob-1', x: 3, y: 3, w: 2, h: 2 });
  expect(level.objects[0].fields).toEqual({ route: [{ x: 3, y: 1 }], opens: { ref: 'd' }, loot: null, hp: 3 });
});

test('IntGrid values go by number or name, and conventions leave ladders open', async () => {
  const walls = async (...rules: string[]) => picture(await load({ 'a.ldtk': project(WALLS) }, solid(...rules)));
  expect(await walls()).toBe('#.../##.#');
  expect(await walls('intgrid:Collisions=1, stone, 9')).toBe('#.../##.#');
  expect(await walls('intgrid:Collisions')).toBe('#.#./####');
  expect(await refusal(walls('intgrid:Collisions=9'))).toMatch(
    /no value 9. It has 1 \(dirt\), 2 \(ladder\), 3 \(stone\)/,
  );
  const topDown = { ...project(WALLS), defs: values('wall', 'floor', null) };
  expect(picture(await load({ 'a.ldtk': topDown }))).toBe('#.../...#');
});

test('a tile layer can be the walls', async () => {
  const tiles = { __identifier: 'Rocks', __type: 'Tiles', __gridSize: 16, gridTiles: [{ px: [48, 0] }] };
  expect(picture(await load({ 'a.ldtk': project(tiles) }, solid('layer:Rocks')))).toBe('...#/....');
});

test('a level is picked by its name, or by its world and name', async () => {
  const worlds = [
    { identifier: 'Up', levels: [ldtkLevel('Hall', WALLS), ldtkLevel('Attic', WALLS)] },
    { identifier: 'Down', levels: [{ ...ldtkLevel('Hall'), layerInstances: null, externalRelPath: 'a/Hall.ldtkl' }] },
  ];
  const hall = ldtkLevel('Hall', intGrid('Collisions', 16, 4, [0, 0, 0, 0, 0, 0, 0, 1]));
  const files = { 'C#/a#1.LDTK': { levels: [], worlds }, 'C#/a/Hall.ldtkl': hall };
  const pick = (name: string) => load(files, {}, `C#/a#1.LDTK${name}`);
  expect((await pick('')).notes[0]).toMatch(/first level, "Up\/Hall".*"Up\/Attic", "Down\/Hall"/);
  expect((await pick('#Attic')).name).toBe('Attic');
  expect(picture(await pick('#Down/Hall'))).toBe('..../...#');
  expect(await refusal(pick('#Hall'))).toMatch(/Choose from "Up\/Hall", "Down\/Hall"/);
  expect(await refusal(pick('#attik'))).toMatch(/Did you mean "Attic"/);
});

test('a layer of the wrong size is refused at its line', async () => {
  const files = { 'a.ldtk': { levels: [ldtkLevel('One', { ...WALLS, __cHei: 3 })] } };
  expect(await refusal(load(files))).toMatch(/^a.ldtk:14:20 {2}"Collisions" has 8 values, but its 4 × 3 cells need 12/);
});
