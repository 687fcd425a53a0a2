import type Phaser from 'phaser';
import type { Cast } from '../../character/cast/cast.ts';
import type { CrossIntent } from '../../character/world/intents.ts';
import type { Point } from '../../core/geometry.ts';
import { speedOf } from '../../sim/bodies.ts';

/** Any game object with a position. One that has a dynamic Arcade or Matter body is moved by its velocity. */
export type Sprite = Phaser.GameObjects.GameObject & { x: number; y: number };

/** Where one tick takes a body that is crossing a link, straight through whatever is there. It ends the crossing there. */
export function crossFrom(cast: Cast, from: Point, intent: CrossIntent): Point & { isThere: boolean } {
  const { hz, frame } = cast.scenario;
  const way = { x: intent.to.x - from.x, y: intent.to.y - from.y };
  const cells = frame.vectorToCells(way);
  const share = intent.instant ? 1 : speedOf(cast, intent.id) / hz / Math.hypot(cells.x, cells.y);
  if (share < 1) return { x: from.x + way.x * share, y: from.y + way.y * share, isThere: false };
  cast.finish(intent);
  return { x: intent.to.x, y: intent.to.y, isThere: true };
}
