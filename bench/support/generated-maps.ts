import { createRandom, type Random, randomFloat, randomInt, randomItem } from 'gumption/core';
import { createGrid, createPathfinder } from 'gumption/nav';
import type { BenchMap, Query } from './maps.ts';

const SIDE = 256;
const QUERIES = 600;

type Walls = boolean[][];

const wallsOf = (isWall: (x: number, y: number) => boolean): Walls =>
  Array.from({ length: SIDE }, (_, y) => Array.from({ length: SIDE }, (_, x) => isWall(x, y)));

function fill(walls: Walls, x: number, y: number, width: number, height: number, isWall: boolean): void {
  for (const row of walls.slice(y, y + height)) row.fill(isWall, x, x + width);
}

/** Noise, smoothed by a cellular automaton. */
function caves(random: Random): Walls {
  let walls = wallsOf(() => randomFloat(random) < 0.46);
  for (let pass = 0; pass < 6; pass++) {
    const before = walls;
    walls = wallsOf((x, y) => {
      let count = 0;
      for (let dy = -1; dy < 2; dy++) for (let dx = -1; dx < 2; dx++) count += Number(before[y + dy]?.[x + dx] ?? true);
      return count > 4;
    });
  }
  return walls;
}

/** Rooms, each joined to the nearest earlier one by a corridor two cells wide. */
function dungeon(random: Random): Walls {
  const walls = wallsOf(() => true);
  const rooms: { x: number; y: number }[] = [];
  while (rooms.length < 120) {
    const [x, y] = [10 + randomInt(random, SIDE - 30), 10 + randomInt(random, SIDE - 30)];
    fill(walls, x - 3, y - 3, 6 + randomInt(random, 12), 6 + randomInt(random, 12), false);
    const [near = { x, y }] = rooms.sort((a, b) => Math.hypot(a.x - x, a.y - y) - Math.hypot(b.x - x, b.y - y));
    fill(walls, Math.min(x, near.x), y, Math.abs(x - near.x) + 2, 2, false);
    fill(walls, near.x, Math.min(y, near.y), 2, Math.abs(y - near.y) + 2, false);
    rooms.push({ x, y });
  }
  return walls;
}

/** Open ground, with buildings and a few trees. */
function town(random: Random): Walls {
  const walls = wallsOf(() => randomFloat(random) < 0.002);
  for (let building = 0; building < 200; building++) {
    const [x, y] = [randomInt(random, SIDE), randomInt(random, SIDE)];
    fill(walls, x, y, 4 + randomInt(random, 14), 4 + randomInt(random, 14), true);
  }
  return walls;
}

/** Maps of three kinds from a seed, with random queries. Their lengths come from the search that needs no preparing. */
export function generatedMaps(seed: number): BenchMap[] {
  return Object.entries({ caves, dungeon, town }).map(([kind, generate]) => {
    const random = createRandom(seed, kind);
    const walls = generate(random);
    const rows = walls.map((row) => row.map((isWall) => (isWall ? '#' : '.')).join(''));
    const open = walls.flatMap((row, y) => row.flatMap((isWall, x) => (isWall ? [] : { x, y })));
    const finder = createPathfinder(createGrid(rows));
    const queries: Query[] = [];
    while (queries.length < QUERIES) {
      const [from, to] = [randomItem(random, open), randomItem(random, open)];
      const path = finder.find(from, to);
      if (path.status === 'found') queries.push({ from, to, length: path.length });
    }
    return { name: `${kind} ${seed}`, rows, game: false, queries };
  });
}
