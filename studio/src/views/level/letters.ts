import type { Point } from 'gumption/core';

/** Each letter of ground, with its name and its terrain. */
export const GROUNDS: Record<string, { name: string; role: string } | undefined> = {
  '#': { name: 'wall', role: 'solid' },
  '.': { name: 'open ground', role: 'ground' },
  '=': { name: 'low wall', role: 'lowWall' },
  H: { name: 'ladder', role: 'ladder' },
  '-': { name: 'one-way platform', role: 'oneWay' },
  '^': { name: 'hazard', role: 'hazard' },
  '~': { name: 'water', role: 'water' },
  _: { name: 'pit', role: 'pit' },
};

/** A text level's letters. Printing it again changes only the lines that were painted. */
export class Letters {
  readonly rows: string[][];
  private readonly lines: string[];
  private readonly first: number;
  private readonly indent: string;
  /** On hexes, 1 if the first row is the indented sort. Null on squares. */
  private readonly parity: number | null;
  /** Whether it has spaces for its open ground. One "." would make the rest of its short rows solid. */
  private readonly isSpaced: boolean;

  constructor(text: string, isHex: boolean) {
    this.lines = text.split('\n');
    this.first = Math.max(
      0,
      this.lines.findIndex((line) => line.trim() !== ''),
    );
    const drawn = this.lines.slice(this.first, this.lines.findLastIndex((line) => line.trim() !== '') + 1);
    const indents = drawn.filter((line) => line.trim() !== '').map((line) => line.slice(0, line.search(/\S/)));
    this.indent = indents.reduce((least, one) => (one.length < least.length ? one : least), indents[0] ?? '');
    const rows = drawn.map((line) => line.slice(this.indent.length).trimEnd().normalize());
    this.parity = isHex ? Math.max(0, rows[0]?.search(/\S/) ?? 0) : null;
    this.isSpaced = !isHex && rows.some((row) => row.includes(' ')) && !rows.some((row) => row.includes('.'));
    this.rows = rows.map((row) => [...(isHex ? row.replaceAll(' ', '') : row)]);
  }

  get width(): number {
    return this.rows.reduce((most, row) => Math.max(most, row.length), 0);
  }

  at({ x, y }: Point): string {
    const letter = this.rows[y]?.[x] ?? (this.isSpaced ? '.' : '#');
    return letter === ' ' ? '.' : letter;
  }

  /** Cells off the level are passed over. */
  painted(strokes: readonly (readonly [cell: Point, letter: string])[]): string {
    const [rows, { width }] = [[...this.rows], this];
    for (const [cell, letter] of strokes) {
      const { x, y } = cell;
      if (x < 0 || y < 0 || x >= width || y >= rows.length) continue;
      if (rows[y] === this.rows[y] && this.at(cell) === letter) continue;
      rows[y] = [...rows[y]];
      while (rows[y].length < x) rows[y].push(this.written(this.at({ x: rows[y].length, y })));
      rows[y][x] = this.written(letter);
    }
    return this.print(rows);
  }

  /** The last column and row stay the last, so a wall round it stays whole. The ground next to them is stretched or cut. */
  resized(width: number, height: number): { text: string; cut: Point[] } {
    const [olds, cut] = [{ x: this.width, y: this.rows.length }, [] as Point[]];
    const source = (index: number, size: number, old: number): number =>
      index === size - 1 ? old - 1 : Math.min(index, Math.max(0, old - 2));
    const rows = Array.from({ length: height }, (_, y) =>
      Array.from({ length: width }, (_, x) => {
        const from = { x: source(x, width, olds.x), y: source(y, height, olds.y) };
        const isCopy = (from.x !== x && x !== width - 1) || (from.y !== y && y !== height - 1);
        const letter = this.at(from);
        return this.written(isCopy && !GROUNDS[letter] ? '.' : letter);
      }),
    );
    const isCut = (index: number, size: number, old: number): boolean => index >= size - 1 && index < old - 1;
    this.rows.forEach((row, y) =>
      row.forEach((_, x) => (isCut(x, width, olds.x) || isCut(y, height, olds.y)) && cut.push({ x, y })),
    );
    return { text: this.print(rows), cut };
  }

  private written(letter: string): string {
    return this.isSpaced && letter === '.' ? ' ' : letter;
  }

  private print(rows: readonly string[][]): string {
    const { lines, first, indent, parity } = this;
    const printed = rows.map((row, y) => {
      if (row === this.rows[y]) return lines[first + y];
      return indent + (parity === null ? row.join('') : ' '.repeat((parity + y) % 2) + row.join(' '));
    });
    return [...lines.slice(0, first), ...printed, ...lines.slice(first + this.rows.length)].join('\n');
  }
}

/** An empty room. */
export function blankLevel(width: number, height: number, isHex: boolean): string {
  const room = isHex ? '# # #\n # . #\n# # #\n' : '###\n#.#\n###\n';
  return new Letters(room, isHex).resized(width, height).text;
}
