import { expect, test } from 'vitest';
import { InputError } from '../../src/core/errors.ts';
import { textLevel } from '../../src/level/index.ts';
import { bakeLevel, createGraph, createGrid, createPathfinder, loadBake, saveBake } from '../../src/nav/index.ts';
import * as graphs from './graph-oracle.ts';
import * as grids from './grid-oracle.ts';

const KEEP = '..#..k/..+.../.H#.~~';
const level = graphs.levelOf(KEEP);
const options = { doors: graphs.doorsOf(KEEP) };
const bytes = bakeLevel(level, options);

test('a loaded graph answers exactly as the one that was saved, and saves to the same bytes', () => {
  for (let seed = 0; seed < 30; seed++) {
    const { graph, width, cell, edit, traveller } = graphs.randomWorld(seed);
    for (let edits = 0; edits < 5; edits++) edit();
    graph.setAttribute(0, 'name', 'café 🏰');
    graph.prepare();
    const saved = saveBake({ graph });
    const loaded = loadBake(saved).graph;
    expect(loaded.cache.landmarks).toEqual(graph.cache.landmarks);
    expect(saveBake({ graph: loaded })).toEqual(saved);
    expect(loaded.attribute(0, 'name')).toBe('café 🏰');
    for (let query = 0; query < 10; query++) {
      const request = [...[cell(), cell()].map(({ x, y }) => y * width + x), traveller()];
      expect(loaded.find(...request)).toEqual(graph.find(...request));
    }
  }
});

test('loaded finders answer exactly as the prepared ones that were saved', () => {
  for (const [seed, mix] of grids.MIXES.entries()) {
    const { grid, cell } = grids.randomWorld(seed, mix);
    const finders = [createPathfinder(grid, mix), createPathfinder(grid, { moves: 8 })];
    for (const finder of finders) finder.prepare();
    const loaded = loadBake(saveBake({ finders })).finders;
    for (const [index, finder] of finders.entries()) {
      expect(loaded[index].prepared?.search.tables ?? loaded[index].space.landmarks.entries).toEqual(
        finder.prepared?.search.tables ?? finder.space.landmarks.entries,
      );
      for (let query = 0; query < 10; query++) {
        const request = [cell(), cell()];
        expect(loaded[index].find(...request)).toEqual(finder.find(...request));
      }
    }
  }
});

test('a graph built by hand keeps its types, points, edges and doors', () => {
  const graph = createGraph({ edgeTypes: { rope: { animation: 'swing', oneAtATime: true } } });
  graph.addPoint({ x: 0.1, y: 2, z: -3, attributes: { cover: [1, { high: true }] } });
  graph.addPoint({ x: 5, y: 2, radius: 0.75 });
  graph.addEdge(0, 1, { type: 'rope', via: [{ x: 2, y: 2, z: 4 }], oneWay: true, attributes: { keys: ['jump'] } });
  graph.addEdge(0, 1, { door: 'gate', width: 2 });
  graph.setDoor('gate', 'locked');
  const loaded = loadBake(saveBake({ graph })).graph;
  const contents = (of) => [of.edgeTypes, of.point(0), of.point(1), of.edgesAt(0), of.doorState('gate'), of.version];
  expect(contents(loaded)).toEqual(contents(graph));
});

test('tables that an edit has outdated are not baked', () => {
  const grid = createGrid(['.#.', '.#.', '...']);
  const finder = createPathfinder(grid);
  finder.prepare();
  grid.setSolid(1, 0, false);
  expect(loadBake(saveBake({ finders: [finder] })).finders[0].find({ x: 0, y: 0 }, { x: 2, y: 0 }).length).toBe(2);
});

test('a bake loads from any view of its bytes, with its level saved elsewhere and laid out otherwise', () => {
  const shifted = Buffer.concat([Buffer.from('abc'), bytes]).subarray(3);
  const moved = textLevel(`\n  ${KEEP.replaceAll('/', '\r\n  ')}\r\n`, { file: 'elsewhere.txt' });
  for (const source of [shifted, bytes.buffer]) {
    const { graph, finders } = loadBake(source, { level: moved, options: { ...options, jump: 2 } });
    expect(graph.find(0, 5, { abilities: ['door'] }).status).toBe('found');
    expect(finders[0].find({ x: 0, y: 1 }, { x: 5, y: 1 }).length).toBe(5);
  }
});

test.each([
  [{ level: graphs.levelOf(KEEP.replace('.H', '#H')) }, 'changed in terrain.'],
  [{ level: graphs.levelOf(KEEP.replace('.k', 'k.')) }, 'changed in objects.'],
  [{ level: graphs.levelOf(`${KEEP}/......`) }, 'changed in size and terrain.'],
  [{ level: { ...level, costs: new Float64Array(18).fill(2) } }, 'changed in costs.'],
  [{ level, options: {} }, 'changed in doors.'],
  [{ level, options: { ...options, jump: 3 } }, 'changed in leaps.'],
])('a bake that is out of date is refused, with what changed (%#)', (given, cause) => {
  expect(() => loadBake(bytes, { ...given, file: 'keep.bake' })).toThrow(new RegExp(`^keep.bake:1:1 .*${cause}`));
});

test('a bake that is cut off anywhere, or has any byte changed, is refused', () => {
  for (let length = 1; length < bytes.length; length++)
    expect(() => loadBake(bytes.subarray(0, length))).toThrow('cut off');
  for (let at = 0; at < bytes.length; at++)
    expect(() => loadBake(bytes.with(at, bytes[at] ^ (1 << (at % 8))))).toThrow(InputError);
  expect(() => loadBake(bytes.with(100, bytes[100] ^ 1))).toThrow('corrupt');
  expect(() => loadBake(Buffer.concat([bytes, Buffer.from('\n')]))).toThrow('corrupt');
});

test('a newer bake, an empty file and another kind of file each say what they are', () => {
  expect(() => loadBake(bytes.with(8, 2))).toThrow('format 2, from a newer Gumption');
  expect(() => loadBake(new Uint8Array(0))).toThrow('empty');
  expect(() => loadBake(Buffer.from('<!doctype html>'))).toThrow('not a Gumption bake');
  expect(() => loadBake('keep.bake')).toThrow('must be a Uint8Array');
  expect(() => loadBake(saveBake({ graph: createGraph() }), { level })).toThrow('does not record the level');
});
