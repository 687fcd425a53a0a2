import type { Feature } from './draft.ts';

export function splitLines(text: string): string[] {
  return text.split(/\r\n?|\n/);
}

/** A feature for each letter, in a level that holds one code point for each cell. */
export function letterFeatures(
  codes: Uint32Array,
  terrainOf: (letter: string) => Feature['terrain'],
  alwaysKnown: Iterable<string> = [],
): Feature[] {
  const present = new Set<number>();
  for (let cell = 0; cell < codes.length; cell++) if (codes[cell] !== codes[cell - 1]) present.add(codes[cell]);
  const letters = new Set([...alwaysKnown, ...Array.from(present, (code) => String.fromCodePoint(code))]);
  return Array.from(letters, (letter) => ({
    kind: 'letter',
    name: letter,
    terrain: terrainOf(letter),
    mark(cells) {
      const code = letter.codePointAt(0) ?? 0;
      if (present.has(code)) for (let cell = 0; cell < codes.length; cell++) if (codes[cell] === code) cells[cell] = 1;
    },
  }));
}
