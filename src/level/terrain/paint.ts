import { listNames } from '../../core/suggest.ts';
import type { Feature, Layout } from '../draft.ts';
import { type Level, Terrain } from '../level.ts';
import { MOST_OUTLINES } from '../limits.ts';
import { Ink, Pen } from './pen.ts';
import { toRuns } from '../runs.ts';
import type { LevelOutline, Shaped } from '../shaped.ts';

/** A terrain's name or a rule's features, and what it costs. */
export type Price = [what: string | Feature[], cost: number];

/** What the rules and conventions have come to. */
export interface Palette {
  terrainNames: string[];
  terrains: Map<string, Feature[]>;
  prices: Price[];
}

export interface Brushwork {
  /** How many cells a tile's side is cut into. */
  by: number;
  /** Whether a shape that says that it is one-way is. */
  heedsShapes: boolean;
  /** Whether one that says that it stops nothing is left out of the walls. */
  heedsSensors: boolean;
  isThing?: Pen['isThing'];
}

/** Gives the cells of some features, above 0 where they are. */
type Marker = (features: readonly Feature[], terrain?: string) => Uint8Array;

export function markAll(features: readonly Feature[], layout: Layout): Uint8Array {
  const cells = new Uint8Array(layout.width * layout.height);
  for (const feature of features) feature.mark(cells, layout);
  return cells;
}

/** Each value, for a block of `by` × `by` cells. */
function enlarge<Cells extends Uint8Array | Uint16Array>(cells: Cells, width: number, by: number, into: Cells): Cells {
  for (let cell = 0; cell < cells.length; cell++) {
    if (cells[cell] === 0) continue;
    const first = by === 1 ? cell : ((cell - (cell % width)) * by + (cell % width)) * by;
    for (let row = 0; row < by; row++)
      for (let column = 0; column < by; column++) into[first + row * width * by + column] = cells[cell];
  }
  return into;
}

export function gridOf({ width, height, cellWidth, cellHeight, origin }: Layout, by: number): Pen['grid'] {
  return {
    width: width * by,
    height: height * by,
    cellWidth: cellWidth / by,
    cellHeight: cellHeight / by,
    origin: { x: origin.x * by, y: origin.y * by },
  };
}

export function drawAll(features: readonly Feature[], layout: Layout, pen = new Pen(layout)): Uint8Array {
  for (const feature of features) feature.draw?.(pen);
  const plain = features.filter(({ draw }) => !draw);
  if (plain.length === 0) return pen.cells;
  const marked = markAll(plain, layout);
  for (let cell = 0; cell < marked.length; cell++) marked[cell] *= Ink.whole;
  return enlarge(marked, layout.width, pen.grid.width / layout.width, pen.cells);
}

/** The terrain and the costs that a marker gives. `terrain` holds what the format itself defines, and is written to. */
export function paintCells(
  { terrains, terrainNames, prices }: Palette,
  terrain: Uint16Array,
  marker: Marker,
): Pick<Level, 'terrain' | 'costs'> {
  for (const [name, features] of terrains) {
    if (features.length === 0 && name !== 'oneWay') continue;
    const bit = 1 << terrainNames.indexOf(name);
    const cells = marker(features, name);
    for (let cell = 0; cell < cells.length; cell++) if (cells[cell] !== 0) terrain[cell] |= bit;
  }
  if (prices.length === 0) return { terrain, costs: null };
  const costs = new Float64Array(terrain.length).fill(1);
  for (const [what, cost] of [...prices].sort((a, b) => a[1] - b[1])) {
    const [cells, bits] = typeof what === 'string' ? [terrain, 1 << terrainNames.indexOf(what)] : [marker(what), ~0];
    for (let cell = 0; cell < costs.length; cell++) if (cells[cell] & bits) costs[cell] = cost;
  }
  return { terrain, costs: costs.some((cost) => cost !== 1) ? costs : null };
}

function shapedBy(pens: Record<LevelOutline['terrain'], Pen>, given: Uint16Array | undefined): Shaped {
  const shaped: Shaped = { outlines: [], solid: [], oneWay: [] };
  for (const terrain of ['solid', 'oneWay'] as const) {
    const { cells, outlines } = pens[terrain];
    for (const outline of outlines) shaped.outlines.push({ terrain, ...outline });
    for (let cell = 0; outlines.length > 0 && cell < cells.length; cell++)
      if (cells[cell] === Ink.part && !((given?.[cell] ?? 0) & Terrain[terrain])) shaped[terrain].push(cell);
  }
  return shaped;
}

/** All of a level that is drawn where the editor shows it. */
export function paintLevel(
  palette: Palette,
  layout: Layout,
  { by, heedsShapes, heedsSensors, isThing }: Brushwork,
  notes: string[],
): Pick<Level, 'terrain' | 'costs' | 'shaped'> {
  const grid = gridOf(layout, by);
  const penFor = (isWall: boolean): Pen => Object.assign(new Pen(grid, isWall), isThing && { isThing });
  const pens = { oneWay: penFor(true), solid: penFor(true) };
  Object.assign(pens.solid, { oneWay: pens.oneWay, heedsShapes, sensors: heedsSensors ? new Set() : undefined });
  drawAll(palette.terrains.get('oneWay') ?? [], layout, pens.oneWay);
  const told = pens.oneWay.outlines.length;
  drawAll(palette.terrains.get('solid') ?? [], layout, pens.solid);
  if (pens.oneWay.outlines.length > told) notes.push('The shapes whose class, name or property says so are oneWay.');
  if (pens.solid.sensors?.size)
    notes.push(
      `Shapes that are marked ${listNames([...pens.solid.sensors])} are left open. A solid rule would close them.`,
    );

  const terrain = new Uint16Array(grid.width * grid.height);
  if (layout.terrain) enlarge(layout.terrain, layout.width, by, terrain);
  const shaped = shapedBy(pens, layout.terrain && terrain);
  const cells = paintCells(palette, terrain, (features, name) =>
    name === 'solid' || name === 'oneWay' ? pens[name].cells : drawAll(features, layout, penFor(false)),
  );
  const count = shaped.outlines.length;
  if (count > MOST_OUTLINES)
    notes.push(
      `It has ${count} shapes, and the limit is ${MOST_OUTLINES}. Bodies seen from the side meet whole cells.`,
    );
  return { ...cells, ...(count > 0 && count <= MOST_OUTLINES && { shaped }) };
}

/** Where the author drew nothing at all, as runs of 1 among runs of 0. Undefined if that is nowhere. */
export function blankRuns(drawn: readonly Feature[] | undefined, layout: Layout): number[] | undefined {
  const cells = drawn && drawAll(drawn, layout);
  return cells?.includes(0) ? toRuns(cells.map((ink) => Number(ink === 0))) : undefined;
}
