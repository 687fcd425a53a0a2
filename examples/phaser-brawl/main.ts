import Phaser from 'phaser';
import { Room } from './room.ts';
import { PLANS, TILE } from './rules.ts';

const game = new Phaser.Game({
  parent: 'game',
  width: PLANS[0][0].length * TILE,
  height: PLANS[0].length * TILE,
  scale: { mode: Phaser.Scale.FIT },
  pixelArt: true,
  physics: { default: 'arcade' },
  audio: { noAudio: true },
  scene: Room,
  banner: false,
});
// For the browser's console.
Object.assign(window, { game });
