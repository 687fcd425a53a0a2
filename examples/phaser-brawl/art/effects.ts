import { BLOWS } from '../rules.ts';
import { box, outline, type Pen, stamp } from './pixels.ts';
import { drawDoor, drawTorch } from './tiles.ts';

/** A strip of square frames. With a `frameRate`, it is an animation too. */
export interface Strip {
  size: number;
  frames: number;
  frameRate?: number;
  repeat?: number;
  draw(pen: Pen, frame: number): void;
}

/** Puts `count` square dots evenly round the frame's centre. */
function ring(pen: Pen, colour: string, radius: number, count: number, dot: number, turn = 0, squash = 1): void {
  const middle = (pen.canvas.width - dot) / 2;
  for (let index = 0; index < count; index++) {
    const angle = turn + (2 * Math.PI * index) / count;
    box(pen, colour, middle + radius * Math.cos(angle), middle + squash * radius * Math.sin(angle), dot, dot);
  }
}

function drawArc(pen: Pen, frame: number): void {
  const { reach, spread } = BLOWS.slash;
  for (let angle = spread * (0.6 * frame - 1); angle < spread; angle += 0.03) {
    const thickness = (7 - 2 * frame) * Math.cos((angle / spread) * 1.5);
    for (let radius = reach - thickness; radius < reach; radius += 0.5)
      box(pen, radius > reach - 3 ? 'w' : 's', 28 + radius * Math.cos(angle), 28 + radius * Math.sin(angle));
  }
}

function drawHeart(pen: Pen, halves: number): void {
  const [left, right] = [halves > 0 ? 'r' : '#5a4a66', halves > 1 ? 'r' : '#5a4a66'];
  ['.xx...xx.', 'xxxx.xxxx', 'xxxxxxxxx', 'xxxxxxxxx', '.xxxxxxx.', '..xxxxx..', '...xxx...', '....x....'].forEach(
    (row, y) => [...row].forEach((pixel, x) => pixel === 'x' && box(pen, x < 5 ? left : right, x + 1, y + 2)),
  );
  if (halves > 0) box(pen, 'w', 2, 3, 2);
  outline(pen);
}

export const STRIPS: Record<string, Strip> = {
  arc: { size: 56, frames: 3, frameRate: 22, draw: drawArc },
  spark: { size: 24, frames: 3, frameRate: 20, draw: (pen, frame) => ring(pen, 'y', 4 + 3 * frame, 6, 3 - frame, 0.4) },
  puff: { size: 32, frames: 5, frameRate: 16, draw: (pen, frame) => ring(pen, 's', 3 + 2.5 * frame, 7, 6 - frame) },
  quake: { size: 96, frames: 4, frameRate: 18, draw: (pen, frame) => ring(pen, 'w', 26 + 6 * frame, 40, 4 - frame) },
  stars: {
    size: 24,
    frames: 4,
    frameRate: 10,
    repeat: 3,
    draw: (pen, frame) => ring(pen, 'y', 9, 3, 3, frame / 2, 0.3),
  },
  door: { size: 32, frames: 6, frameRate: 10, draw: (pen, frame) => drawDoor(pen, frame / 5) },
  torch: { size: 16, frames: 3, frameRate: 7, repeat: -1, draw: drawTorch },
  hearts: { size: 12, frames: 3, draw: drawHeart },
  arrow: {
    size: 13,
    frames: 1,
    draw: (pen) => (stamp(pen, 'rr......w.. .rooooooww. rr......w..', 1, 5), outline(pen)),
  },
};
