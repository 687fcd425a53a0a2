import type Phaser from 'phaser';
import { TILE } from '../rules.ts';
import { type Strip, STRIPS } from './effects.ts';
import { FIGURES } from './figures.ts';
import { newPen } from './pixels.ts';
import { ANIMATIONS, drawPose } from './poses.ts';
import { drawTile, Tile } from './tiles.ts';

const EYES: Record<string, string> = { hero: 'k', hound: 'k', archer: 'r' };

function addStrip(scene: Phaser.Scene, key: string, { size, frames, frameRate, repeat, draw }: Strip): void {
  const sheet = newPen(size * frames, size);
  for (let frame = 0; frame < frames; frame++) {
    const pen = newPen(size, size);
    draw(pen, frame);
    sheet.drawImage(pen.canvas, frame * size, 0);
  }
  const texture = scene.textures.addCanvas(key, sheet.canvas);
  for (let frame = 0; frame < frames; frame++) texture?.add(frame, 0, frame * size, 0, size, size);
  if (frameRate) scene.anims.create({ key, frames: scene.anims.generateFrameNumbers(key), frameRate, repeat });
}

/** Paints every texture, and makes its animation. A figure's are named like `grunt-windup`. */
export function paintSheets(scene: Phaser.Scene): void {
  addStrip(scene, 'tiles', { size: TILE, frames: Object.keys(Tile).length, draw: drawTile });
  for (const [key, strip] of Object.entries(STRIPS)) addStrip(scene, key, strip);
  for (const [kind, figure] of Object.entries(FIGURES)) {
    for (const [name, { poses, ...timing }] of Object.entries(ANIMATIONS)) {
      addStrip(scene, `${kind}-${name}`, {
        ...timing,
        size: kind === 'boss' ? 68 : 36,
        frames: poses.length,
        draw: (pen, frame) => drawPose(pen, figure, poses[frame], EYES[kind] ?? 'y'),
      });
    }
  }
}
