export { arcadeStep, type Jumper } from './phaser/arcade-step.ts';
export type { Sprite } from './phaser/bodies.ts';
export { addCast, loadArcadeScenario, type PhaserOptions } from './phaser/host.ts';
export { levelFromTilemap } from './phaser/level.ts';
export { addOverlay } from './phaser/overlay.ts';
