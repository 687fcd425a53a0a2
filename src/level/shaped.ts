import type { Point } from '../core/geometry.ts';

/** A wall or a platform that is not made of whole cells, in cells. */
export interface LevelOutline {
  terrain: 'solid' | 'oneWay';
  points: Point[];
  /** A polygon, or else a line. */
  isClosed: boolean;
}

/** The slopes, thin walls and other exact shapes of a level. Bodies seen from the side collide with these. */
export interface Shaped {
  outlines: LevelOutline[];
  /** The cells, by index, that have each terrain only because an outline runs through them. */
  solid: number[];
  oneWay: number[];
}

export type Line = Pick<LevelOutline, 'points' | 'isClosed'>;

export interface Size {
  width: number;
  height: number;
}

/** An edge that lies on a cell's border belongs to the cell this far inside its polygon. */
const INWARDS = 1e-7;

export function forEachEdge({ points, isClosed }: Line, visit: (from: Point, to: Point) => void): void {
  for (let index = 1; index < points.length; index++) visit(points[index - 1], points[index]);
  if (isClosed && points.length > 2) visit(points[points.length - 1], points[0]);
}

/** 1 for a polygon drawn clockwise, -1 for one drawn the other way, and 0 for a line. */
export function windingOf(line: Line): number {
  let area = 0;
  if (line.isClosed) forEachEdge(line, (from, to) => (area += from.x * to.y - to.x * from.y));
  return Math.sign(area);
}

/** The shares of the way from `from` to `to` at which it passes a whole number from 0 to `most`. */
function bordersBetween(from: number, to: number, most: number): number[] {
  const shares: number[] = [];
  const end = Math.min(most + 1, Math.max(from, to));
  for (let border = Math.max(0, Math.floor(Math.min(from, to)) + 1); border < end; border++)
    shares.push((border - from) / (to - from));
  return shares;
}

/** Cuts an outline's edges at the cells' borders, and gives each piece that is in the level with its cell and its edge's height. */
export function cutAtCells(
  line: Line,
  size: Size,
  visit: (cell: number, from: Point, to: Point, height: number) => void,
): void {
  const { width, height } = size;
  const inwards = INWARDS * windingOf(line);
  forEachEdge(line, (from, to) => {
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    const shares = [...bordersBetween(from.x, to.x, width), ...bordersBetween(from.y, to.y, height), 1];
    let start = from;
    for (const share of shares.sort((a, b) => a - b)) {
      const end = share === 1 ? to : { x: from.x + dx * share, y: from.y + dy * share };
      if (Math.abs(end.x - start.x) + Math.abs(end.y - start.y) < INWARDS) continue;
      const column = Math.floor((start.x + end.x) / 2 - inwards * Math.sign(dy));
      const row = Math.floor((start.y + end.y) / 2 + inwards * Math.sign(dx));
      if (column >= 0 && row >= 0 && column < width && row < height)
        visit(row * width + column, start, end, Math.abs(dy));
      start = end;
    }
  });
}

export function encloses(line: Line, { x, y }: Point): boolean {
  let isInside = false;
  forEachEdge(line, (from, to) => {
    if (from.y <= y !== to.y <= y && from.x + ((y - from.y) * (to.x - from.x)) / (to.y - from.y) <= x)
      isInside = !isInside;
  });
  return isInside && line.isClosed;
}

/** A level's terrain without what its outlines stand for. */
export function wholeCells(
  terrain: Uint16Array,
  shaped: Shaped,
  bits: Record<LevelOutline['terrain'], number>,
): Uint16Array {
  const whole = terrain.slice();
  for (const name of ['solid', 'oneWay'] as const) for (const cell of shaped[name]) whole[cell] &= ~bits[name];
  return whole;
}
