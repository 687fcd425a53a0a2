import { inputError, type SourcePosition } from '../core/errors.ts';

/** Cells in a level: 4096 × 4096. */
const MOST_CELLS = 16_777_216;
/** Tiles in all of a Tiled map's layers. Each decompresses to four bytes. */
export const MOST_TILES = 4 * MOST_CELLS;
/** Letters that become objects in a text level. */
export const MOST_THINGS = 250_000;
/** Slopes and other shapes that are kept exactly. */
export const MOST_OUTLINES = 250_000;
/** Maps that a world joins. */
export const MOST_MAPS = 10_000;
/** The cells that a tile's side can be cut into. */
export const MOST_SUBDIVISIONS = 16;
/** Elements within elements, or JSON values within values. */
const DEEPEST_NESTING = 200;

export function checkSize(width: number, height: number, at: SourcePosition | string, hint = ''): void {
  if (width < 1 || height < 1) throw inputError(at, `this level is ${width} × ${height}, so it has no cells.`);
  if (width * height > MOST_CELLS) {
    throw inputError(
      at,
      `this level is ${width} × ${height} cells. The limit is ${MOST_CELLS} cells (4096 × 4096). ${hint}`.trim(),
    );
  }
}

export function checkNesting(depth: number, at: SourcePosition): void {
  if (depth > DEEPEST_NESTING) throw inputError(at, `this is nested too deeply. The limit is ${DEEPEST_NESTING}.`);
}
