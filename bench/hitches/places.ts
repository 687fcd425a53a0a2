// Where the player and those who want him stand. All places are centres of cells.
import { createRandom, type Point, randomInt } from 'gumption/core';

export const cellOf = ({ x, y }: Point): Point => ({ x: Math.floor(x), y: Math.floor(y) });
export const apart = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

/** The cells that can be walked to from a place, nearest first. */
export function cellsFrom(rows: string[], from: Point): Point[] {
  const seen = new Set([from.y * rows[0].length + from.x]);
  const cells = [from];
  for (const { x, y } of cells) {
    for (const next of [
      { x: x + 1, y },
      { x: x - 1, y },
      { x, y: y + 1 },
      { x, y: y - 1 },
    ]) {
      const key = next.y * rows[0].length + next.x;
      if (rows[Math.floor(next.y)]?.[Math.floor(next.x)] !== '.' || seen.has(key)) continue;
      seen.add(key);
      cells.push(next);
    }
  }
  return cells;
}

/** The cells of the largest open area, nearest first to its top one. */
export function mainArea(rows: string[]): Point[] {
  const left = rows.map((row) => [...row]);
  let largest: Point[] = [];
  left.forEach((row, y) => {
    for (let x = row.indexOf('.'); x >= 0; x = row.indexOf('.', x)) {
      const area = cellsFrom(rows, { x: x + 0.5, y: y + 0.5 });
      for (const cell of area.map(cellOf)) left[cell.y][cell.x] = '#';
      if (area.length > largest.length) largest = area;
    }
  });
  return largest;
}

/** The cells of the square that lies `radius` cells round a place. */
export function ring(centre: Point, radius: number): Point[] {
  const offsets = Array.from({ length: 2 * radius + 1 }, (_, index) => index - radius);
  return offsets.flatMap((dy) =>
    offsets.flatMap((dx) =>
      Math.max(Math.abs(dx), Math.abs(dy)) === radius ? { x: centre.x + dx, y: centre.y + dy } : [],
    ),
  );
}

/** The first of some places with room to build round it. */
export function clearing(rows: string[], places: Point[]): Point {
  const isOpen = ({ x, y }: Point): boolean => rows[Math.floor(y)]?.[Math.floor(x)] === '.';
  const found = places.find((place) => [1, 2, 3, 4, 5].every((radius) => ring(place, radius).every(isOpen)));
  if (!found) throw new Error('The map has no clearing.');
  return found;
}

/** So many different places, the same on every run. */
export function scatter(places: Point[], count: number): Point[] {
  const [random, picked] = [createRandom(1, 'hitches'), new Set<Point>()];
  while (picked.size < Math.min(count, places.length)) picked.add(places[randomInt(random, places.length)]);
  return [...picked];
}
