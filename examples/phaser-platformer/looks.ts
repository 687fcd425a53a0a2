import { ICONS } from 'gumption/stage';
import type Phaser from 'phaser';
import { drawToken, type Look } from '../shell/token.ts';
import { TILE } from './rules.ts';

const LOOKS: Record<string, Look> = {
  player: { icon: ICONS.thief, colour: '#1d6fd1', ground: 'disc' },
  hunter: { icon: ICONS.wolf, colour: '#cf3a2b', ground: 'disc' },
  ring: { icon: ICONS.ring, colour: '#ffd23f' },
};

/** Draws the night sky. Makes a texture for each kind, and `tiles`: bricks, and a plank. */
export function paint(scene: Phaser.Scene): void {
  for (const [kind, look] of Object.entries(LOOKS)) scene.textures.addCanvas(kind, drawToken(look, 28));

  const tiles = scene.make.graphics().fillStyle(0x5a3535).fillRect(0, 0, TILE, TILE).fillStyle(0xa5604c);
  for (let y = 0; y < TILE; y += 8)
    for (let x = y % 16 ? -8 : 0; x < TILE; x += 16) tiles.fillRect(x, y, Math.min(15, TILE - x), 7);
  tiles.fillStyle(0xd2a662).fillRect(TILE, 0, TILE - 1, 7);
  tiles.generateTexture('tiles', 2 * TILE, TILE);

  const { width, height } = scene.scale;
  const sky = scene.add.graphics().fillStyle(0xf4ecd8).fillCircle(470, 48, 26);
  for (let star = 1; star < 40; star++) sky.fillRect((star * star * 97) % width, (star * 53) % 220, 2, 2);
  sky.fillStyle(0x1d2542);
  for (let x = 0; x < width; x += 60) sky.fillRect(x, 230 + ((x * x) % 170), 56, height);
}
