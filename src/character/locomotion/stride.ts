import { norm, type Point } from '../../core/geometry.ts';
import { setVector, Vector } from '../../rules/thing.ts';
import type { Character } from '../tasks/character.ts';

/** The move that a character wants in this tick, in cells, before walls and other bodies have their say. */
export class Stride extends Vector {
  /** What the host should play. */
  animation = 'walk';
  /** How it meets other solid bodies: it steers round them, is stopped by them, or passes through. */
  manner: 'avoid' | 'stop' | 'squeeze' = 'avoid';
  /** The id of a body that it walks right up to. */
  approaching: string | null = null;
}

/** How far a character goes in one tick at a speed, which its kind's own speed caps. */
export function strideLength({ kind, view }: Character, speed = kind.speed): number {
  return Math.max(0, Math.min(speed, kind.speed) || 0) / view.hz;
}

/** The point that a stride of that length towards a goal ends on. It is written into `end`, if that is given. */
export function pointTowards(from: Point, goal: Point, length: number, end: Point = new Vector()): Point {
  const share = length / norm(from.x - goal.x, from.y - goal.y);
  end.x = share < 1 ? from.x + (goal.x - from.x) * share : goal.x;
  end.y = share < 1 ? from.y + (goal.y - from.y) * share : goal.y;
  return end;
}

/** Asks to move to a point that is within one stride. */
export function strideTo(
  character: Character,
  to: Point,
  manner: Stride['manner'] = 'avoid',
  animation = 'walk',
  approaching: string | null = null,
): void {
  const { self, ownStride: stride } = character;
  stride.x = to.x - self.x;
  stride.y = to.y - self.y;
  stride.animation = animation;
  stride.manner = manner;
  stride.approaching = approaching;
  character.stride = stride;
  face(character, to);
}

export function face({ self }: Character, { x, y }: Point): void {
  const length = norm(x - self.x, y - self.y);
  if (length > 0) setVector(self.facing, (x - self.x) / length, (y - self.y) / length);
}
