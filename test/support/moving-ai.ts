import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export interface Query {
  from: { x: number; y: number };
  to: { x: number; y: number };
  /** The published shortest length. */
  length: number;
}

const lines = (file: string) => readFileSync(file, 'utf8').trim().split(/\s*\n/);

const toQuery = ([fromX, fromY, toX, toY, length]: number[]): Query => ({
  from: { x: fromX, y: fromY },
  to: { x: toX, y: toY },
  length,
});

/** The names, without `.map`, of the maps in a folder that have a file with this ending beside them. */
export function mapNames(folder: string, ending = '.map.scen'): string[] {
  return readdirSync(folder)
    .filter((file) => file.endsWith(ending))
    .map((file) => file.slice(0, -ending.length))
    .sort();
}

/** Rows of `#` for solid and `.` for open. */
export function readMap(folder: string, name: string): string[] {
  return lines(join(folder, `${name}.map`))
    .slice(4)
    .map((row) => row.replace(/[^.GS]/g, '#').replace(/[GS]/g, '.'));
}

/** 8-way queries between cells. Their lengths hold to within 0.0051, and a few have an end on a solid cell. */
export function readScenario(folder: string, name: string): Query[] {
  return lines(join(folder, `${name}.map.scen`))
    .slice(1)
    .map((line) => toQuery(line.split(/\s+/).slice(-5).map(Number)));
}

/** Any-angle queries between grid corners. */
export function readAnyAngle(folder: string, name: string): Query[] {
  return lines(join(folder, `${name}.anyangle.tsv`))
    .slice(1)
    .map((line) => toQuery(line.split('\t').map(Number)));
}
