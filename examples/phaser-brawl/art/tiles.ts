import { box, type Pen, stamp } from './pixels.ts';

export const Tile = { floor: 0, cracked: 1, mossy: 2, shade: 3, top: 4, face: 5, pit: 6, brink: 7, cap: 8 };

function flagstone(pen: Pen): void {
  box(pen, '#3c3850', 0, 0, 16, 16);
  box(pen, '#47435c', 0, 0, 15, 15);
  box(pen, '#4f4b66', 0, 0, 15, 1);
  box(pen, '#423e56', 10, 9, 2, 1);
}

function bricks(pen: Pen, rows: number, [mortar, brick, light]: string[]): void {
  box(pen, mortar, 0, 0, 16, 4 * rows);
  for (let row = 0; row < rows; row++) {
    for (let x = -4 * (row % 2); x < 16; x += 8) {
      box(pen, brick, x, 4 * row, 7, 3);
      box(pen, light, x, 4 * row, 6, 1);
    }
  }
}

export function drawTile(pen: Pen, tile: number): void {
  flagstone(pen);
  if (tile === Tile.cracked) for (const [step, x] of [4, 5, 5, 6, 8, 8].entries()) box(pen, '#353147', x, 4 + step, 2);
  if (tile === Tile.mossy) for (const x of [2, 5, 6, 11]) box(pen, '#52705a', x, 12 - (x % 4), 1, 3);
  if (tile === Tile.shade) box(pen, '#14101c60', 0, 0, 16, 5);
  if (tile === Tile.face) bricks(pen, 4, ['#3a3049', '#74668a', '#8d7fa3']);
  if (tile === Tile.top) bricks(pen, 4, ['#211a2e', '#2b2339', '#302840']);
  if (tile === Tile.cap)
    ['#3a3049', '#a598ba', '#8d7fa3'].forEach((shade, inset) =>
      box(pen, shade, inset, inset, 16 - 2 * inset, 16 - 2 * inset),
    );
  if (tile === Tile.pit || tile === Tile.brink) box(pen, '#0a0810', 0, 0, 16, 16);
  if (tile === Tile.brink) bricks(pen, 2, ['#14101c', '#241e33', '#2e2740']);
}

/** An arch, 32 pixels square, whose bars rise as `share` goes from 0 to 1. */
export function drawDoor(pen: Pen, share: number): void {
  for (const [inset, colour] of [
    [0, 'k'],
    [1, 's'],
    [2, 'S'],
    [5, share > 0 ? 'o' : 'k'],
    [7, share > 0 ? 'y' : 'k'],
  ] as const)
    for (const corner of [0, 1, 3])
      box(pen, colour, inset + corner, 2 + inset + 3 - corner, 32 - 2 * (inset + corner), 32);
  const length = Math.round(23 * (1 - share));
  for (const x of [7, 11, 15, 19, 23]) box(pen, 'n', x, 9, 2, length + 1);
  for (const up of [4, 13]) if (length > up) box(pen, 'N', 5, 9 + length - up, 22, 2);
}

export function drawTorch(pen: Pen, frame: number): void {
  const flames = ['..o.. .oo.. .oyo. oyyyo .owo.', '...o. ..oo. .oyo. oyyo. .owo.', '..... .o... .ooo. .oyyo .owo.'];
  stamp(pen, `${flames[frame]} kSSSk .knk. .knk. ..k..`, 5, 3);
}
