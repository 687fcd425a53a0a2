import { createRandom, type Random, randomFloat, randomInt, randomItem } from '../../src/core/random.ts';

type Cells = string[][];

const filled = (width: number, height: number, letter: string): Cells =>
  Array.from({ length: height }, () => new Array(width).fill(letter));

/** Corridors one cell wide, with no loops. */
function maze(random: Random): Cells {
  const cells = filled(9 + 2 * randomInt(random, 7), 7 + 2 * randomInt(random, 5), '#');
  const carve = (x: number, y: number): void => {
    cells[y][x] = '.';
    for (;;) {
      const ways = [
        [2, 0],
        [-2, 0],
        [0, 2],
        [0, -2],
      ].filter(([dx, dy]) => cells[y + dy]?.[x + dx] === '#');
      if (ways.length === 0) return;
      const [dx, dy] = randomItem(random, ways);
      cells[y + dy / 2][x + dx / 2] = '.';
      carve(x + dx, y + dy);
    }
  };
  carve(1, 1);
  return cells;
}

/** Rooms with exits one cell wide, some of which have doors. */
function rooms(random: Random, door: string): Cells {
  const cells = filled(18 + randomInt(random, 12), 12 + randomInt(random, 8), '.');
  const divide = (left: number, top: number, right: number, bottom: number): void => {
    const upright = right - left > bottom - top;
    const [from, to, first, last] = upright ? [left, right, top, bottom] : [top, bottom, left, right];
    if (to - from < 9) return;
    // Walls stand on even lines and exits on odd ones, so that no wall blocks an exit.
    const line = (from + 4 + randomInt(random, to - from - 7)) & ~1;
    const exit = (first + randomInt(random, last - first)) | 1;
    for (let along = first; along <= last; along++) {
      cells[upright ? along : line][upright ? line : along] = along === exit ? randomItem(random, ['.', door]) : '#';
    }
    divide(left, top, upright ? line - 1 : right, upright ? bottom : line - 1);
    divide(upright ? line + 1 : left, upright ? top : line + 1, right, bottom);
  };
  divide(0, 0, cells[0].length - 1, cells.length - 1);
  return cells;
}

/** Scattered walls, which leave sealed pockets and corners that only touch. */
function rubble(random: Random): Cells {
  return filled(14 + randomInt(random, 12), 10 + randomInt(random, 8), '.').map((row) =>
    row.map(() => (randomFloat(random) < 0.27 ? '#' : '.')),
  );
}

export const LAYOUTS = ['maze', 'rooms', 'rubble'] as const;

/** A text level whose layout the seed picks, with each of `letters` on a random open cell. */
export function generateRows(seed: number, letters: string, door = '.'): string[] {
  const random = createRandom(seed, 'level');
  const cells = { maze, rooms, rubble }[LAYOUTS[seed % LAYOUTS.length]](random, door);
  for (const letter of letters) {
    const open = cells.flatMap((row, y) => row.flatMap((cell, x) => (cell === '.' ? [{ x, y }] : [])));
    const { x, y } = randomItem(random, open);
    cells[y][x] = letter;
  }
  return cells.map((row) => row.join(''));
}

/** The letters on the cells that can be walked to from the first `@`. */
export function reachableLetters(rows: readonly string[]): string {
  const top = rows.findIndex((row) => row.includes('@'));
  const seen = new Set([`${rows[top].indexOf('@')},${top}`]);
  let letters = '';
  for (const cell of seen) {
    const [x, y] = cell.split(',').map(Number);
    letters += rows[y][x];
    for (const [nx, ny] of [
      [x + 1, y],
      [x - 1, y],
      [x, y + 1],
      [x, y - 1],
    ])
      if (!'#L'.includes(rows[ny]?.[nx] ?? '#')) seen.add(`${nx},${ny}`);
  }
  return letters;
}

/** Two halls and a passage between them, anywhere on the plane, with ogres in the first hall and the hero in the other. */
export function generateDungeon(seed: number, ogres: number) {
  const random = createRandom(seed, 'dungeon');
  const between = (low: number, high: number): number => low + randomInt(random, high - low + 1);
  const hall = { x: between(-30, 10), y: between(-30, 10), w: between(14, 40), h: between(14, 40) };
  const passage = { x: hall.x + hall.w, y: hall.y + between(0, 8), w: between(4, 10), h: between(1, 5) };
  const far = { x: passage.x + passage.w, y: hall.y, w: between(8, 15), h: 15 };
  const rect = ({ x, y, w, h }: typeof hall): string => `X="${x}" Y="${y}" Width="${w}" Height="${h}"`;
  const door = seed % 2 === 0 ? `<Door ${rect({ ...passage, x: passage.x + 2, w: 1 })} State="1"/>` : '';
  const creatures = Array.from(
    { length: ogres },
    (_, index) => `<Ogre X="${hall.x + 1.3 + 2 * index}" Y="${hall.y + between(1, hall.h - 1)}"/>`,
  );
  const floors = [hall, passage, far];
  const xml = `<Game><Map><Tiles><Vector>${floors.map((floor) => `<Floor ${rect(floor)}/>`).join('')}${door}</Vector></Tiles></Map>
    <Creatures><Vector>${creatures.join('')}</Vector></Creatures><Hero X="${far.x + 4}" Y="${far.y + 7}"/></Game>`;
  return { xml, hall, floors };
}
