import { sign } from './octile.ts';

/** The bearings of offsets, clockwise from east. The even ones are the 8 moves, and an odd one mixes its two neighbours. */
export const BEARINGS = 16;

/** By the signs of an offset's x, of its y, and of how much further it goes across than down. */
const BY_SIGNS = new Uint8Array(27).fill(BEARINGS);
[2, 2, 1, 1, 0, -1, -1, -2, -2, -2, -1, -1, 0, 1, 1, 2].forEach((dx, bearing, all) => {
  BY_SIGNS[signsOf(dx, all[(bearing + 12) % BEARINGS])] = bearing;
});

function signsOf(dx: number, dy: number): number {
  return 13 + 9 * sign(dx) + 3 * sign(dy) + sign(Math.abs(dx) - Math.abs(dy));
}

/** An offset of nothing has the bearing `BEARINGS`. */
export function bearingOf(dx: number, dy: number): number {
  return BY_SIGNS[signsOf(dx, dy)];
}

/**
 * A bit for each bearing on which a shortest path can leave a subgoal that it came to on `from`. Each move after it must be
 * within 45° of each move before it, but for a right angle from one straight move to another round one of its `corners`.
 */
export function onwardBearings(corners: number, from: number): number {
  let moves = 0xff;
  for (const before of from === BEARINGS ? [] : [from >> 1, (from + 1) >> 1]) {
    const round = (quarters: number): number => (before % 2 === 0 ? (corners >> ((before / 2 + quarters) & 3)) & 1 : 0);
    // The bits of the turns from 90° left to 90° right.
    const turns = (round(2) | 0b01110 | (round(1) << 4)) << ((before + 6) & 7);
    moves &= turns | (turns >> 8);
  }
  let bearings = 0;
  for (let to = 0; to < BEARINGS; to++) {
    const isIntoCorner = to % 4 !== 0 && (corners >> (to >> 2)) & 1;
    if (!isIntoCorner) bearings |= ((moves >> (to >> 1)) & (moves >> (((to + 1) >> 1) & 7)) & 1) << to;
  }
  return bearings;
}
