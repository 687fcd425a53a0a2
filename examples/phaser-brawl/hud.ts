import Phaser from 'phaser';
import type { Room } from './room.ts';
import { HEALTH } from './rules.ts';

const ON_TOP = 1000;

/** The hero's hearts, and bars for the hound, the boss and any other monster that is hurt. */
export function addHud(room: Room): void {
  const { width, height } = room.scale;
  const hearts = Array.from({ length: HEALTH.hero / 2 }, (_, index) =>
    room.add.image(12 + 11 * index, 8, 'hearts').setDepth(ON_TOP),
  );
  room.add.image(width - 58, 1, 'hound-stand', 0).setDepth(ON_TOP);
  const pen = room.add.graphics().setDepth(ON_TOP);
  const bar = (x: number, y: number, w: number, h: number, share: number, colour: number): void => {
    pen.fillStyle(0x14101c).fillRect(x - 1, y - 1, w + 2, h + 2);
    pen.fillStyle(0x5a4a66).fillRect(x, y, w, h);
    pen.fillStyle(colour).fillRect(x, y, Math.ceil(w * share), h);
  };
  const draw = (): void => {
    hearts.forEach((heart, index) => heart.setFrame(Phaser.Math.Clamp(room.hero.health - 2 * index, 0, 2)));
    pen.clear();
    for (const { kind, health, x, y, active } of room.fighters) {
      const share = health / HEALTH[kind];
      if (kind === 'hound') bar(width - 46, 6, 35, 4, share, 0xf0a04b);
      else if (kind === 'boss') bar(width / 2 - 90, height - 10, 180, 5, share, 0xe43b50);
      else if (kind !== 'hero' && active && share < 1)
        bar(Math.round(x) - 6, Math.round(y) - 18, 12, 1, share, 0xe43b50);
    }
  };
  room.events.on('postupdate', draw);
  pen.once('destroy', () => room.events.off('postupdate', draw));
}
