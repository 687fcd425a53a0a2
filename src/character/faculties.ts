import type { Faculty } from './faculty.ts';
import { platforming } from './platform/faculty.ts';

/** In the order in which they act in a tick. */
export const FACULTIES: readonly Faculty[] = [platforming];
