import type { SourcePosition } from '../../core/errors.ts';

/** Turns offsets, which must never decrease, into positions. */
export function createLocator(text: string, file: string): (offset: number) => SourcePosition {
  const breaks = /\r\n?|\n/g;
  let next = breaks.exec(text);
  let line = 1;
  let lineStart = 0;
  return (offset) => {
    for (; next && breaks.lastIndex <= offset; next = breaks.exec(text))
      [line, lineStart] = [line + 1, breaks.lastIndex];
    return { file, line, column: Math.max(1, offset - lineStart + 1) };
  };
}
