import type { Faculty } from './faculty.ts';

/** In the order in which they act in a tick. */
export const FACULTIES: readonly Faculty[] = [];
