import { createRandom, randomInt } from '../../src/core/random.ts';
import { textLevel } from '../../src/level/index.ts';
import { bakeGraph } from '../../src/nav/index.ts';
import { createSimulator, traceTick } from '../../src/sim/index.ts';
import { createTactics } from '../../src/tactics/index.ts';

export const GRENADE = { speed: 15, range: 12, blast: 2 };

export function tacticsOf(rows, options = {}) {
  return createTactics(bakeGraph(textLevel(rows.join('\n'))), { spacing: 0, throws: { grenade: GRENADE }, ...options });
}

export const heightIn = (rows) => (x, y) =>
  ({ '#': 3, '=': 0.9, undefined: Infinity })[rows[Math.floor(y)]?.[Math.floor(x)]] ?? 0;

/** By small steps from eyes at 1.6 to a height. Steps can miss a sliver of wall, so this errs towards "seen". */
export function seesByStepping(rows, from, to, height, perCell = 200) {
  const top = heightIn(rows);
  const steps = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) * perCell) * 2 + 1;
  for (let step = 0; step <= steps; step++) {
    const share = step / steps;
    // The nudge keeps the sample off the corner that a diagonal line only grazes.
    const [x, y] = [from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share];
    const z = 1.6 + (height - 1.6) * share;
    if ([-1e-7, 1e-7].every((by) => z < top(x + by, y + by) && z < top(x + by, y - by))) return false;
  }
  return true;
}

/** A field with buildings and low walls: soldiers in the west, the goal in the east, and enemies between. */
export function battleRows(seed, soldiers = 2 + (seed % 3)) {
  const random = createRandom(seed, 'battle');
  const pick = (count) => randomInt(random, count);
  const [width, height] = [36 + pick(12), 18 + pick(8)];
  const cells = Array.from({ length: height }, () => Array(width).fill('.'));
  for (let count = (width * height) / 32; count > 0; count--) {
    const [x, y, long, letter] = [2 + pick(width - 6), pick(height - 4), 2 + pick(3), '##='[pick(3)]];
    const [w, h] = letter === '#' && pick(2) ? [2, 2] : pick(2) ? [long, 1] : [1, long];
    for (let row = y; row < y + h; row++) cells[row].fill(letter, x, x + w);
  }
  const top = 2 + pick(height - 8);
  for (let index = 0; index < soldiers; index++) cells[top + index][1] = 'S';
  cells[2 + pick(height - 4)][width - 2] = 'G';
  for (let count = 1 + pick(2); count > 0; count--)
    cells[pick(2) * (height - 1)][(width >> 1) + pick(width >> 1)] = 'E';
  return cells.map((row) => row.join(''));
}

/** Runs an assault, and counts soldiers' ticks from the trace alone. */
export function tally(scenario, rows) {
  const simulator = createSimulator({ scenario });
  const counts = { exposedMoving: 0, ifStanding: 0, covering: 0, behindCover: 0, uncovered: 0, otherwise: 0 };
  let before = traceTick(simulator.cast).entities;
  simulator.run(undefined, () => {
    const { entities } = traceTick(simulator.cast);
    const [soldiers, enemies] = ['soldier', 'enemy'].map((kind) => entities.filter((one) => one.kind === kind));
    const hasMoved = ({ id, x, y }) => before.some((old) => old.id === id && (old.x !== x || old.y !== y));
    const isSeen = (soldier, height) => enemies.some((enemy) => seesByStepping(rows, enemy, soldier, height, 4));
    const coverers = soldiers.filter((one) => one.action === 'cover' && !hasMoved(one));
    const advancers = soldiers.filter(({ action }) => action === 'advance');
    counts.exposedMoving += soldiers.filter(
      (one) => hasMoved(one) && isSeen(one, one.attributes.crouched ? 0.7 : 1.6),
    ).length;
    counts.ifStanding += soldiers.filter((one) => hasMoved(one) && isSeen(one, 1.6)).length;
    counts.covering += coverers.length;
    counts.behindCover += coverers.filter((one) => !isSeen(one, 0.7)).length;
    counts.uncovered += Number(advancers.length > 0 && coverers.length === 0);
    counts.otherwise += soldiers.length - coverers.length - advancers.length;
    before = entities;
  });
  return { ...counts, won: Number(simulator.cast.outcome === 'won') };
}

export function sum(all) {
  return Object.fromEntries(Object.keys(all[0]).map((key) => [key, all.reduce((total, one) => total + one[key], 0)]));
}
