// What the global `Gumption` holds, for a page with no bundler.
export * from './index.ts';
export { drawShapes } from './sim/index.ts';
export { levelShapes } from './level/index.ts';
export * as decide from './decide/index.ts';
export * as nav from './nav/index.ts';
