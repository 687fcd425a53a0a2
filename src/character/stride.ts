import { distance, norm, type Point } from '../core/geometry.ts';
import { slide } from '../nav/sweep.ts';
import type { Character } from './character.ts';

/** How far a character goes in one tick at a speed, which its kind's own speed caps. */
export function strideLength({ kind, view }: Character, speed = kind.speed): number {
  return Math.max(0, Math.min(speed, kind.speed) || 0) / view.hz;
}

/** The point that a stride of that length towards a goal ends on. */
export function pointTowards(from: Point, goal: Point, length: number): Point {
  const share = length / distance(from, goal);
  return share < 1
    ? { x: from.x + (goal.x - from.x) * share, y: from.y + (goal.y - from.y) * share }
    : { x: goal.x, y: goal.y };
}

/** Asks to move to a point that is within one stride, or as near to it as the walls allow. */
export function strideTo(character: Character, to: Point, squeeze = false): void {
  const { self, stage } = character;
  const end = slide(stage.world.barriers.toBodies, self, to.x - self.x, to.y - self.y);
  character.stride = { x: end.x - self.x, y: end.y - self.y, squeeze };
  face(character, to);
}

export function face({ self }: Character, { x, y }: Point): void {
  const length = norm(x - self.x, y - self.y);
  if (length > 0) self.facing = { x: (x - self.x) / length, y: (y - self.y) / length };
}
