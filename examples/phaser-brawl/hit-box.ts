import Phaser from 'phaser';
import type { Fighter } from './fighter.ts';
import type { Blow } from './rules.ts';

const { Angle, Distance } = Phaser.Math;

/** A blow covers a sector in front of the striker. It need only touch a monster, but must half cover a friend. */
export function isInHitBox(striker: Fighter, { reach, spread }: Blow, foe: Fighter): boolean {
  const margin = foe.isMonster ? foe.body.halfWidth : 0;
  const turn = Math.abs(Angle.Wrap(Angle.BetweenPoints(striker, foe) - striker.heading));
  return Distance.BetweenPoints(striker, foe) <= reach + margin && turn <= spread;
}
