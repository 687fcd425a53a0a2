import type { Point } from '../core/geometry.ts';

/** Whole cells. On hexes, x and y are the axial coordinates q and r. */
export interface SightGrid {
  shape: 'square' | 'hex';
  /** It should be true off the map. */
  isOpaque(x: number, y: number): boolean;
}

/** A wedge of the view. Its row at a depth d holds the cells d × out + c × across, for c from 0 to d. */
type Sector = readonly [outX: number, outY: number, acrossX: number, acrossY: number];

const SECTORS: Record<SightGrid['shape'], readonly Sector[]> = {
  square: [
    [1, 0, 0, 1],
    [0, 1, 1, 0],
    [0, 1, -1, 0],
    [-1, 0, 0, 1],
    [-1, 0, 0, -1],
    [0, -1, -1, 0],
    [0, -1, 1, 0],
    [1, 0, 0, -1],
  ],
  hex: [
    [1, 0, -1, 1],
    [0, 1, -1, 0],
    [-1, 1, 0, -1],
    [-1, 0, 1, -1],
    [0, -1, 1, 0],
    [1, -1, 0, 1],
  ],
};

/** The slopes, column over depth, that are still lit. They are fractions, so that no comparison rounds. */
type Beam = [lowAcross: number, lowOut: number, highAcross: number, highOut: number];

function checkCell({ x, y }: Point): void {
  if (!(Number.isInteger(x) && Number.isInteger(y)))
    throw new RangeError(`A cell has whole coordinates, not ${x}, ${y}.`);
}

/**
 * The cells that can be seen from one, by symmetric shadowcasting: of two open cells, each sees the other or neither
 * does. A wall is seen if any light falls on it. `range` is in steps, with a diagonal as one. Nearer rings come first.
 */
export function fieldOfView({ shape, isOpaque }: SightGrid, from: Point, range: number): Point[] {
  checkCell(from);
  if (!(range >= 0)) throw new RangeError(`A range is a number from 0, not ${range}.`);
  const sectors = SECTORS[shape];
  const seen: Point[] = [{ x: from.x, y: from.y }];
  const lit = sectors.map((): Beam[] => [[0, 1, 1, 1]]);
  for (let depth = 1; depth <= range && lit.some((beams) => beams.length > 0); depth++) {
    // A cell on the edge of a sector is also its neighbour's.
    const edges: Point[] = [];
    sectors.forEach(([outX, outY, acrossX, acrossY], sector) => {
      const onward: Beam[] = [];
      let latest = -1;
      for (const [lowAcross, lowOut, highAcross, highOut] of lit[sector]) {
        const first = Math.floor((2 * depth * lowAcross + lowOut) / (2 * lowOut));
        const last = Math.ceil((2 * depth * highAcross - highOut) / (2 * highOut));
        let beam: Beam | null = null;
        for (let column = first; column <= last; column++) {
          const x = from.x + depth * outX + column * acrossX;
          const y = from.y + depth * outY + column * acrossY;
          const isWall = isOpaque(x, y);
          const isCentreLit = column * lowOut >= depth * lowAcross && column * highOut <= depth * highAcross;
          if ((isWall || isCentreLit) && column !== latest) {
            const isEdge = column === 0 || column === depth;
            if (!isEdge || !edges.some((cell) => cell.x === x && cell.y === y)) seen.push({ x, y });
            if (isEdge) edges.push({ x, y });
            latest = column;
          }
          if (isWall && beam) [beam[2], beam[3], beam] = [2 * column - 1, 2 * depth, null];
          if (isWall || beam) continue;
          beam = [lowAcross, lowOut, highAcross, highOut];
          if (column > first) [beam[0], beam[1]] = [2 * column - 1, 2 * depth];
          onward.push(beam);
        }
      }
      lit[sector] = onward;
    });
  }
  return seen;
}

/** Whether an open cell at `to` would be in the field of view from `from`, at any range. Only the cells between count. */
export function hasLineOfSight({ shape, isOpaque }: SightGrid, from: Point, to: Point): boolean {
  checkCell(from);
  checkCell(to);
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  for (const [outX, outY, acrossX, acrossY] of SECTORS[shape]) {
    const area = outX * acrossY - outY * acrossX;
    const far = (dx * acrossY - dy * acrossX) * area;
    const aside = (outX * dy - outY * dx) * area;
    if (aside < 0 || aside > far) continue;
    // A line that runs between two cells may pass on either side, but must keep to that side.
    let [isLowClear, isHighClear] = [true, true];
    for (let depth = 1; depth < far && (isLowClear || isHighClear); depth++) {
      const [x, y] = [from.x + depth * outX, from.y + depth * outY];
      const low = Math.ceil((2 * depth * aside - far) / (2 * far));
      const high = Math.floor((2 * depth * aside + far) / (2 * far));
      const isLowOpen = !isOpaque(x + low * acrossX, y + low * acrossY);
      isLowClear &&= isLowOpen;
      isHighClear &&= low === high ? isLowOpen : !isOpaque(x + high * acrossX, y + high * acrossY);
    }
    return isLowClear || isHighClear;
  }
  return true;
}
