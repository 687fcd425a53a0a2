// What the global `Gumption` holds in `gumption.dev.js`: the same as for players, and the tools for debugging.
export * from '../script-tag.ts';
export { attach } from './attach.ts';
export { showWhy } from './overlay.ts';
