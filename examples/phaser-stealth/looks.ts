import { ICONS } from 'gumption/stage';
import type Phaser from 'phaser';
import { COINS, drawToken, type Look } from '../shell/token.ts';

const LOOKS: Record<string, Look> = {
  player: { icon: ICONS.thief, colour: '#1d6fd1', ground: 'disc' },
  guard: { icon: ICONS.guard, colour: '#cf3a2b', ground: 'disc' },
  door: { icon: ICONS.padlock, colour: '#8c5a2b', ground: 'square' },
  gold: { icon: COINS, colour: '#ffd23f' },
};
/** What shows over a guard's head, by what he is doing. */
const MOODS: Record<string, string> = { listen: '?', search: '?', chase: '!', cutOff: '!', takeCover: 'Ow!' };

/** One texture for each kind, by its name. */
export function addTextures(scene: Phaser.Scene): void {
  for (const [kind, look] of Object.entries(LOOKS)) scene.textures.addCanvas(kind, drawToken(look, 32));
}

export function showMood(guard: Phaser.GameObjects.Image, action: string | null): void {
  const style = { font: 'bold 22px sans-serif', color: '#ffd23f', stroke: '#1c2029', strokeThickness: 4 };
  if (!guard.getData('mood')) guard.setData('mood', guard.scene.add.text(0, 0, '', style).setOrigin(0.5, 1));
  guard
    .getData('mood')
    .setText(MOODS[action ?? ''] ?? '')
    .setPosition(guard.x, guard.y - 14);
}

export function showRipple(scene: Phaser.Scene, x: number, y: number): void {
  const ring = scene.add.circle(x, y, 6).setStrokeStyle(2, 0xffffff);
  scene.tweens.add({ targets: ring, radius: 60, alpha: 0, duration: 600, onComplete: () => ring.destroy() });
}

export function showStone(from: Phaser.GameObjects.Image, { x, y }: Phaser.GameObjects.Image): void {
  const stone = from.scene.add.circle(from.x, from.y, 4, 0x1c2029);
  from.scene.tweens.add({ targets: stone, x, y, duration: 150, onComplete: () => stone.destroy() });
}
