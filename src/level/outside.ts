import { BLOCKS_WALKING, type Level } from './level.ts';
import { fromRuns } from './runs.ts';

/** Drawn ground of fewer cells than this may be only a flower, unless walls close it in. */
const LEAST_FLOOR = { open: 12, walled: 2 };
/** Where no floors are drawn, rooms have at least this share of the open cells. Less is a hut in a field. */
const LEAST_SHARE = 0.05;

const known = new WeakMap<Level, Uint8Array | null>();

/** Visits each 4-connected patch of the cells that pass a test. */
function forEachPatch(
  { width, height }: Level,
  isIn: (cell: number) => boolean,
  visit: (cells: Int32Array, touchesEdge: boolean) => void,
): void {
  const seen = new Uint8Array(width * height);
  const queue = new Int32Array(seen.length);
  for (let first = 0; first < seen.length; first++) {
    let [count, touchesEdge] = [0, false];
    const add = (cell: number): void => {
      if (!seen[cell] && isIn(cell)) seen[(queue[count++] = cell)] = 1;
    };
    add(first);
    for (let next = 0; next < count; next++) {
      const cell = queue[next];
      const x = cell % width;
      touchesEdge ||= x === 0 || x === width - 1 || cell < width || cell + width >= seen.length;
      if (x > 0) add(cell - 1);
      if (x + 1 < width) add(cell + 1);
      if (cell >= width) add(cell - width);
      if (cell + width < seen.length) add(cell + width);
    }
    if (count > 0) visit(queue.subarray(0, count), touchesEdge);
  }
}

function findOutside(level: Level, blank: Uint8Array): Uint8Array | null {
  const isOpen = (cell: number): boolean => !(level.terrain[cell] & BLOCKS_WALKING);
  const beyond = new Uint8Array(blank.length);
  let [hasFloors, inside, open] = [false, 0, 0];
  forEachPatch(
    level,
    (cell) => isOpen(cell) && !blank[cell],
    ({ length }) => (hasFloors ||= length >= LEAST_FLOOR.open),
  );
  forEachPatch(level, isOpen, (cells, touchesEdge) => {
    open += cells.length;
    hasFloors ||= cells.length >= LEAST_FLOOR.walled && cells.every((cell) => !blank[cell]);
    if (touchesEdge) for (const cell of cells) beyond[cell] = blank[cell];
    else inside += cells.length;
  });
  return hasFloors ? blank : inside >= Math.max(LEAST_FLOOR.walled, LEAST_SHARE * open) ? beyond : null;
}

/**
 * 1 for each cell of the empty space outside a level's rooms: where no floor is drawn or, in a level that draws only
 * its walls, all that these do not close in. Null when there is no such space.
 */
export function outsideOf(level: Level): Uint8Array | null {
  const { blank, terrain } = level;
  if (!known.has(level))
    known.set(level, blank ? findOutside(level, fromRuns(blank, new Uint8Array(terrain.length))) : null);
  return known.get(level) ?? null;
}
