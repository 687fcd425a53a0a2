// What a 512×512 map takes in memory and in time to prepare, and what the grid search adds to a bundle.
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import { createRandom, type Point, randomFloat, randomInt } from 'gumption/core';
import { createGrid, createPathfinder, type PathfinderOptions } from 'gumption/nav';
import { corpusMaps } from './support/maps.ts';
import { timed } from './support/race.ts';
import { bytesInUse } from './support/memory.ts';
import { printTable, verdict } from './support/report.ts';

const SIDE = 512;
const NOISE = [0.01, 0.1, 0.35];
const QUERIES = 50;

function noisyMap(share: number): { name: string; rows: string[] } {
  const random = createRandom(1, `noise ${share}`);
  const row = (): string => Array.from({ length: SIDE }, () => (randomFloat(random) < share ? '#' : '.')).join('');
  return { name: `${share * 100}% noise`, rows: Array.from({ length: SIDE }, row) };
}

/** The memory is that of the grid and its finder, once prepared and used. */
function measure(rows: string[], moves: PathfinderOptions['moves']): { megabytes: number; seconds: number } {
  const random = createRandom(1);
  const openCell = (): Point => {
    const cell = { x: randomInt(random, SIDE), y: randomInt(random, SIDE) };
    return rows[cell.y][cell.x] === '.' ? cell : openCell();
  };
  const before = bytesInUse() / 1e6;
  const finder = createPathfinder(createGrid(rows), { moves });
  const [, prepareMs] = timed(() => finder.prepare());
  for (let query = 0; query < QUERIES; query++) finder.find(openCell(), openCell());
  const megabytes = bytesInUse() / 1e6 - before;
  // A last use keeps the finder alive while it is weighed.
  finder.find(openCell(), openCell());
  return { megabytes, seconds: prepareMs / 1000 };
}

function bundledKilobytes(): number {
  const { outputFiles } = buildSync({
    stdin: {
      contents: "export { createGrid, createPathfinder } from 'gumption/nav';",
      resolveDir: fileURLToPath(new URL('.', import.meta.url)),
    },
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
  });
  return gzipSync(outputFiles[0].contents, { level: 9 }).length / 1000;
}

export default function (): void {
  const square = corpusMaps().filter(({ rows }) => rows.length === SIDE && rows[0].length === SIDE);
  const table = [...square, ...NOISE.map(noisyMap)].map(({ name, rows }) => {
    const [eight, any] = [measure(rows, 8), measure(rows, 'any')];
    return {
      map: name,
      '8-way MB': eight.megabytes,
      '8-way prepare s': eight.seconds,
      'any-angle MB': any.megabytes,
      'any-angle prepare s': any.seconds,
    };
  });
  printTable(table);
  const most = (heading: Exclude<keyof (typeof table)[0], 'map'>): number =>
    Math.max(...table.map((row) => row[heading]));
  verdict('a prepared 512×512 map, 8-way', most('8-way MB'), ' MB', { most: 20 });
  verdict('a prepared 512×512 map, any-angle', most('any-angle MB'), ' MB', { most: 20 });
  verdict('prepare() on 512×512', Math.max(most('8-way prepare s'), most('any-angle prepare s')), ' s', { most: 10 });
  verdict('createGrid and createPathfinder, bundled and gzipped', bundledKilobytes(), ' KB', { most: 15 });
}
