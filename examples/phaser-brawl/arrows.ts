import Phaser from 'phaser';
import type { Fighter, Point } from './fighter.ts';
import { ARROW, ARROW_SPEED } from './rules.ts';

/** Flies an arrow until it meets a wall or one of the archer's foes. */
export function shoot(archer: Fighter, aim: Point): void {
  const { room } = archer;
  const heading = Phaser.Math.Angle.BetweenPoints(archer, aim);
  const arrow = room.physics.add.image(archer.x, archer.y, 'arrow').setName('arrow').setRotation(heading).setDepth(500);
  arrow.body.setSize(4, 4).velocity.setToPolar(heading, ARROW_SPEED);
  const colliders = [
    room.dungeon.confine(arrow, true, () => end()),
    room.physics.add.overlap(arrow, room.foesOf(archer), (_, other) => {
      const foe = other as Fighter;
      if (!arrow.active || !foe.canBeHurt()) return;
      foe.hurt(ARROW, archer);
      end();
    }),
  ];
  function end(): void {
    if (arrow.active) for (const part of [arrow, ...colliders]) part.destroy();
  }
}
