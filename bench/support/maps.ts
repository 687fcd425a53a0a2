import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Point } from 'gumption/core';
import { mapNames, type Query, readMap, readScenario } from '../../test/support/moving-ai.ts';

export type { Query };

export interface BenchMap {
  name: string;
  rows: string[];
  /** From a game, not generated or drawn from a street map. Targets are means over these. */
  game: boolean;
  /** The published 8-way queries whose ends are both open. */
  queries: Query[];
}

const projectRoot = fileURLToPath(new URL('../..', import.meta.url));
const corpusRoot = resolve(projectRoot, process.env.GUMPTION_CORPUS ?? '../shared/corpus');
export const corpusPath = (...parts: string[]): string => resolve(corpusRoot, ...parts);
export const gridsFolder = corpusPath('grids');

function hasCorpus(): boolean {
  if (existsSync(gridsFolder)) return true;
  console.log('Skipped: it needs the corpus (set GUMPTION_CORPUS).');
  return false;
}

/** The corpus's grid maps. Without the corpus there are none, and it says so. */
export function corpusMaps(): BenchMap[] {
  if (!hasCorpus()) return [];
  const sources = readFileSync(resolve(corpusRoot, 'SOURCES.tsv'), 'utf8').split('\n');
  return mapNames(gridsFolder).map((name) => {
    const rows = readMap(gridsFolder, name);
    const open = ({ x, y }: Point): boolean => rows[y][x] === '.';
    return {
      name,
      rows,
      game: sources.some((line) => line.startsWith(`grids/${name}.map\t`) && / game\b/.test(line)),
      queries: readScenario(gridsFolder, name).filter(({ from, to }) => open(from) && open(to)),
    };
  });
}

/** The rows of one of the corpus's maps. Without the corpus there are none, and it says so. */
export function corpusMap(name: string): string[] | undefined {
  return hasCorpus() ? readMap(gridsFolder, name) : undefined;
}

/** At most `count` queries, spread evenly from the shortest to the longest. */
export function spread(queries: Query[], count: number): Query[] {
  if (queries.length <= count) return queries;
  const sorted = [...queries].sort((a, b) => a.length - b.length);
  return Array.from({ length: count }, (_, index) => sorted[Math.floor(((index + 0.5) * sorted.length) / count)]);
}

/** 1 for solid and 0 for open, row by row, as the grid peers take a map. */
export function toNumbers(rows: string[]): number[][] {
  return rows.map((row) => [...row].map((letter) => (letter === '#' ? 1 : 0)));
}

export function lengthOf(points: Point[]): number {
  return points
    .slice(1)
    .reduce((sum, { x, y }, index) => sum + Math.hypot(x - points[index].x, y - points[index].y), 0);
}

export const centreOf = ({ x, y }: Point): Point => ({ x: x + 0.5, y: y + 0.5 });
