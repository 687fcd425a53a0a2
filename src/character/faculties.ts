import { alertness } from './alertness/faculty.ts';
import type { Faculty } from './faculty.ts';
import { planning } from './planning/faculty.ts';
import { platforming } from './platform/faculty.ts';
import { society } from './social/faculty.ts';
import { tactics } from './tactics/faculty.ts';

/** In the order in which they act in a tick. */
export const FACULTIES: readonly Faculty[] = [alertness, platforming, tactics, planning, society];
