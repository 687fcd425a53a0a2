import { inputError, type SourcePosition } from '../core/errors.ts';
import { baseName, type Draft } from './draft.ts';
import { letterFeatures, splitLines } from './letters.ts';
import { checkSize } from './limits.ts';

const OPEN_LETTERS = '.GS';
const HEADER = 'A Moving AI map starts with the lines "type octile", "height N", "width N" and "map".';

export function readMovingAi(text: string, file: string): Draft {
  const lines = splitLines(text).map((line) => line.trim());
  const at = (index: number, column = 1): SourcePosition => ({ file, line: index + 1, column });
  const sizes = new Map<string, number>();
  let index = 0;
  for (; index < lines.length && lines[index].toLowerCase() !== 'map'; index++) {
    const [word, value = ''] = lines[index].toLowerCase().split(/\s+/);
    if (word === 'width' || word === 'height') {
      if (!/^\d+$/.test(value)) throw inputError(at(index), `the ${word} must be a whole number, not "${value}".`);
      sizes.set(word, Number(value));
    } else if (word !== 'type' && word !== '') {
      throw inputError(at(index), `this line is not part of a header. ${HEADER} A text level's name ends in ".txt".`);
    }
  }
  const [width, height] = [sizes.get('width'), sizes.get('height')];
  if (width === undefined || height === undefined || index === lines.length) {
    throw inputError(at(Math.min(index, lines.length - 1)), `the header is incomplete. ${HEADER}`);
  }
  checkSize(width, height, file);

  const codes = new Uint32Array(width * height);
  let y = 0;
  let lastRow = index;
  while (++index < lines.length) {
    const row = lines[index];
    if (row === '') continue;
    if (y === height)
      throw inputError(at(index), `the header says that there are ${height} rows, but here is another.`);
    if (row.length !== width) {
      const message = `this row has ${row.length} cells, but the header says that the width is ${width}.`;
      throw inputError(at(index, Math.min(row.length, width) + 1), message);
    }
    for (let x = 0; x < width; x++) codes[y * width + x] = row.charCodeAt(x);
    y++;
    lastRow = index;
  }
  if (y < height) throw inputError(at(lastRow), `the map ends after ${y} rows, but the header says ${height}.`);

  const origin = { x: 0, y: 0 };
  return {
    name: baseName(file),
    file,
    format: 'moving-ai',
    features: letterFeatures(codes, (letter) => (OPEN_LETTERS.includes(letter) ? undefined : 'solid'), '@'),
    notes: [],
    layOut: () => ({ orientation: 'orthogonal', width, height, cellWidth: 1, cellHeight: 1, origin, objects: [] }),
  };
}
