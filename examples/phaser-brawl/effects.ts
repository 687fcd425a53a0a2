import type Phaser from 'phaser';
import type { Point } from './fighter.ts';
import type { Room } from './room.ts';
import { HEALTH } from './rules.ts';

/** Plays one of the effects of art/effects.ts once. */
export function playEffect(room: Room, name: string, { x, y }: Point): Phaser.GameObjects.Sprite {
  const effect = room.add.sprite(x, y, name).setDepth(600).play(name);
  return effect.once('animationcomplete', () => effect.destroy());
}

/** Leaves a heart that gives the hero two of his back. */
export function dropHeart(room: Room, x: number, y: number): void {
  const heart = room.physics.add.image(x, y, 'hearts', 2).setDepth(y);
  room.physics.add.overlap(heart, room.hero, () => {
    room.hero.health = Math.min(HEALTH.hero, room.hero.health + 4);
    playEffect(room, 'spark', heart);
    heart.destroy();
  });
}
