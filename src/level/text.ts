import { inputError, type SourcePosition } from '../core/errors.ts';
import { baseName, createFields, createNumbering, type Draft, type Feature, type Layout } from './draft.ts';
import { finishLevel, type LevelOptions } from './finish.ts';
import { HEX_PITCH, HEX_SIDE } from './hex-layout.ts';
import { LevelLayout } from './layout.ts';
import { letterFeatures, splitLines } from './letters.ts';
import type { Level, LevelObject, Tiling } from './level.ts';
import { checkSize, MOST_THINGS } from './limits.ts';

const TERRAIN_LETTERS = new Map<string, Feature['terrain']>([
  ['.', undefined],
  ['#', 'solid'],
  ['=', 'lowWall'],
  ['H', 'ladder'],
  ['-', 'oneWay'],
  ['^', 'hazard'],
  ['~', 'water'],
  ['_', 'pit'],
]);

/** These are things even when a rule names them. Any other letter that a rule names is ground. */
const THING_LETTERS = '+L@OSkGtEf';

interface Rows {
  /** Without blank lines around them, shared indentation or trailing space. */
  rows: string[];
  locate(x: number, y: number): SourcePosition;
}

function trimRows(text: string, file: string): Rows {
  const lines = splitLines(text.replace(/^\uFEFF/, '').trimEnd()).map((line) => line.trimEnd());
  const first = lines.findIndex((line) => line !== '');
  if (first < 0) throw inputError(file, 'this level is empty. Draw it with "#" for walls and "." for open ground.');
  const indent = lines.reduce((least, line) => (line ? Math.min(least, line.search(/\S/)) : least), Infinity);
  return {
    rows: lines.slice(first).map((line) => line.slice(indent).normalize()),
    locate: (x, y) => ({ file, line: first + y + 1, column: indent + x + 1 }),
  };
}

function lengthOf(row: string): number {
  return row.length - (row.match(/[\uD800-\uDBFF][\uDC00-\uDFFF]/g)?.length ?? 0);
}

/** Hexes with pointy tops: a space parts the letters of a row, and every other row is indented by one. */
export function readHexText(text: string, file: string): Draft {
  const drawn = trimRows(text, file);
  const first = drawn.rows[0].search(/\S/);
  const indentOf = (y: number): number => (first + y) % 2;
  const rows = drawn.rows.map((row, y) => {
    const letters = [...row];
    const stray = letters.findIndex((letter, x) => /\p{Zs}/u.test(letter) === (x % 2 === indentOf(y)));
    if (stray < 0) return letters.filter((_, x) => x % 2 === indentOf(y)).join('');
    const form = 'Write a letter for every hex with one space between them, and indent every other row by one space.';
    throw inputError(drawn.locate(stray, y), `this is out of step with the hexes round it. ${form}`);
  });
  const draft = readRows({ rows, locate: (x, y) => drawn.locate(2 * x + indentOf(y), y) }, file);
  const [tile, step] = [2 * HEX_SIDE, HEX_PITCH].map((y) => ({ x: 1, y }));
  const staggerIndex = first === 0 ? 'odd' : 'even';
  const tiling: Tiling = { staggerAxis: 'y', staggerIndex, tile, step, offset: { x: 0, y: 0 } };
  return {
    ...draft,
    layOut(walls, used) {
      const grid: Layout = { ...draft.layOut(walls, used), orientation: 'hexagonal', cellHeight: tile.y, tiling };
      const layout = new LevelLayout(grid);
      for (const thing of grid.objects) Object.assign(thing, layout.objectCentreOf(thing.cell), { h: tile.y / step.y });
      return grid;
    },
  };
}

export function readTextLevel(text: string, file: string): Draft {
  return readRows(trimRows(text, file), file);
}

function readRows({ rows, locate }: Rows, file: string): Draft {
  const lengths = rows.map(lengthOf);
  const width = lengths.reduce((most, length) => Math.max(most, length));
  const height = rows.length;
  checkSize(width, height, file);

  const notes: string[] = [];
  const hasSpaces = rows.some((row) => /\p{Zs}/u.test(row));
  // An editor may have stripped open ground from the ends of rows that are drawn with spaces.
  const drawnWithSpaces = hasSpaces && !rows.some((row) => row.includes('.'));
  const short = lengths.findIndex((length) => length < width);
  if (hasSpaces) notes.push('Spaces are read as open ground.');
  if (short >= 0) {
    const rest = drawnWithSpaces ? 'open' : 'solid';
    notes.push(`Line ${locate(0, short).line} is shorter than the longest. The rest of each short row is ${rest}.`);
  }

  const codes = new Uint32Array(width * height).fill((drawnWithSpaces ? '.' : '#').charCodeAt(0));
  const isDrawn = new Uint8Array(hasSpaces ? codes.length : 0);
  rows.forEach((row, y) => {
    if (row === '' && !drawnWithSpaces) {
      throw inputError({ ...locate(0, y), column: 1 }, 'this blank line parts the level in two. Remove or fill it.');
    }
    const unseen = /[\p{Cc}\p{Cf}]/u.exec(row);
    if (unseen) {
      const what = unseen[0] === '\t' ? 'a tab' : `an invisible character (code ${unseen[0].codePointAt(0)})`;
      throw inputError(locate(unseen.index, y), `${what} has no clear width. Write one letter for each cell.`);
    }
    let cell = y * width;
    if (hasSpaces) [...row].forEach((letter, x) => (isDrawn[cell + x] = Number(!/\p{Zs}/u.test(letter))));
    for (const letter of row.replace(/\p{Zs}/gu, '.')) codes[cell++] = letter.codePointAt(0) ?? 0;
  });

  const features = letterFeatures(codes, (letter) => TERRAIN_LETTERS.get(letter), TERRAIN_LETTERS.keys());
  const findThings = (used: readonly Feature[]): LevelObject[] => {
    const ground = [...TERRAIN_LETTERS.keys(), ...used.map(({ name }) => name)];
    const groundCodes = new Set(
      ground.filter((name) => !THING_LETTERS.includes(name)).map((name) => name.codePointAt(0)),
    );
    const number = createNumbering();
    const things: LevelObject[] = [];
    codes.forEach((code, index) => {
      if (groundCodes.has(code)) return;
      const cell = { x: index % width, y: Math.floor(index / width) };
      const [type, source] = [String.fromCodePoint(code), locate(cell.x, cell.y)];
      if (things.length === MOST_THINGS) {
        throw inputError(source, `over ${MOST_THINGS} letters are things. If "${type}" is ground, name it in a rule.`);
      }
      const box = { x: cell.x + 0.5, y: cell.y + 0.5, w: 1, h: 1 };
      things.push({
        id: number(type),
        type,
        name: '',
        layer: '',
        shape: 'rect',
        ...box,
        cell,
        fields: createFields(),
        source,
      });
    });
    return things;
  };
  const grid = {
    orientation: 'orthogonal',
    width,
    height,
    cellWidth: 1,
    cellHeight: 1,
    origin: { x: 0, y: 0 },
  } as const;
  return {
    name: baseName(file),
    file,
    format: 'text',
    features,
    artwork: hasSpaces ? [{ kind: 'letter', name: '', mark: (cells) => cells.set(isDrawn) }] : undefined,
    notes,
    layOut: (_walls, used) => ({ ...grid, objects: findThings(used) }),
  };
}

/** A level with one letter to a cell. `file` names it in errors. With `hex`, it is drawn as a `.hex` file is. */
export function textLevel(
  rows: string | readonly string[],
  options: LevelOptions & { file?: string; hex?: boolean } = {},
): Level {
  const lines: unknown = typeof rows === 'string' ? [rows] : rows;
  if (!Array.isArray(lines) || !lines.every((line) => typeof line === 'string')) {
    throw new TypeError(`A text level is a string or an array of strings, but got ${typeof rows}.`);
  }
  const text = lines.map((line) => line.replace(/\r?\n?$/, '')).join('\n');
  return finishLevel((options.hex ? readHexText : readTextLevel)(text, options.file ?? 'level'), options);
}
