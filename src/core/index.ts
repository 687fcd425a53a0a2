export { formatProblem, InputError, type Problem, type SourcePosition } from './errors.ts';
export { fetchFile, type ReadFile } from './files.ts';
export type { Box, Point, Rect } from './geometry.ts';
export { hash } from './hash.ts';
export { direction } from './maths.ts';
export { createRandom, type Random, randomFloat, randomInt, randomItem } from './random.ts';
export type { Shape } from './shapes.ts';
