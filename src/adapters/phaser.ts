export { arcadeStep, type Jumper } from './phaser/arcade-step.ts';
export { addCast, loadArcadeScenario, type PhaserOptions, type Sprite } from './phaser/host.ts';
export { levelFromTilemap } from './phaser/level.ts';
export { addOverlay } from './phaser/overlay.ts';
