import type Phaser from 'phaser';
import type { Fighter } from './fighter.ts';
import type { Room } from './room.ts';
import { BLOWS } from './rules.ts';

const RED = 0xff3b4e;

/** Marks the ground that a wind-up threatens. The mark fills up, and the blow comes when it is full. */
function drawWarning(pen: Phaser.GameObjects.Graphics, monster: Fighter): void {
  const { x, y, heading, move, room } = monster;
  if (move?.phase !== 'windup') return;
  const blow = BLOWS[move.action];
  const isCharge = move.action === 'charge';
  // An archer takes aim only as it shoots, so its line follows the hero.
  const end = isCharge && move.at ? move.at : room.hero;
  for (const share of [1, Math.min(1, (room.now - move.since) / move.ms)]) {
    pen.fillStyle(RED, 0.3).lineStyle(isCharge ? monster.body.width : 1, RED, isCharge ? 0.3 : 0.5);
    if (blow) pen.slice(x, y, blow.reach * share, heading - blow.spread, heading + blow.spread - 1e-3).fillPath();
    else pen.lineBetween(x, y, x + (end.x - x) * share, y + (end.y - y) * share);
  }
}

/** Draws shadows and warnings on the floor. */
export function addTelegraphs(room: Room): void {
  const pen = room.add.graphics();
  const draw = (): void => {
    pen.clear().fillStyle(0x14101c, 0.4);
    for (const { active, x, y, body } of room.fighters)
      if (active) pen.fillEllipse(x, y + body.width / 3, body.width + 2, body.width / 2, 12);
    for (const monster of room.monsters()) drawWarning(pen, monster);
  };
  room.events.on('postupdate', draw);
  pen.once('destroy', () => room.events.off('postupdate', draw));
}
