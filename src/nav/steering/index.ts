export { flock, type FlockOptions } from './flock.ts';
export { accelerate, arrive, evade, flee, type Moving, pursue, seek } from './targets.ts';
export { createWander, wander, type Wander, type WanderOptions } from './wander.ts';
