import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { meshLevel, threeD } from '../../src/3d/index.ts';
import { loadScenario } from '../../src/sim/index.ts';
import { projectRoot } from './corpus.ts';
import { block } from './upstairs.ts';

export const UPSTAIRS = 4;
const [STEPS, FOOT] = [16, 10];

/** The height of the floor under a point, by the plans. The stairs rise along x, by the far wall. */
export function floorUnder({ x, y, z }) {
  if (z > 9 && x > FOOT && x < FOOT + STEPS / 2) return (Math.ceil((x - FOOT) * 2) * UPSTAIRS) / STEPS;
  return y > UPSTAIRS / 2 ? UPSTAIRS : 0;
}

/**
 * Two storeys of 20 by 12 metres, with Y up and no roof. The upper floor has a stairwell and, unless `isWhole`, stops at
 * x = 4 as a balcony. A wall at x = 14 with a doorway at z = 3 to 5 parts it.
 */
export function house(things = [], { scale = 1, hasStairs = true, isWhole = true } = {}) {
  const slab = (x0, z0, x1, z1) => block([x0, UPSTAIRS - 0.25, z0], [x1, UPSTAIRS, z1]);
  const west = isWhole ? 0 : 4;
  const stairs = Array.from({ length: STEPS }, (_, step) =>
    block([FOOT + step / 2, 0, 9], [FOOT + (step + 1) / 2, ((step + 1) * UPSTAIRS) / STEPS, 12]),
  );
  const nodes = [
    block([0, -0.25, 0], [20, 0, 12]),
    slab(west, 0, 20, 9),
    slab(18, 9, 20, 12),
    ...(hasStairs ? stairs : []),
    block([14, UPSTAIRS, 0], [14.4, 7, 3]),
    block([14, UPSTAIRS, 5], [14.4, 7, 9]),
    ...things,
  ];
  const scaled = (numbers) => numbers && Array.from(numbers, (number: number) => number * scale);
  return meshLevel(
    nodes.map((node) => ({
      ...node,
      positions: scaled(node.positions),
      at: scaled(node.at),
      line: node.line?.map(scaled),
    })),
    { tile: scale, things: ['door'] },
  );
}

/** A scenario written in a test. It may include `doors.rules.yaml` and `keys.rules.yaml`. */
export function inHouse(yaml, level = house()) {
  const read = (path) =>
    path === 'test.yaml' ? Buffer.from(yaml) : readFileSync(resolve(projectRoot, 'scenarios/common', path));
  return loadScenario('test.yaml', { read, level, plugins: [threeD] });
}
