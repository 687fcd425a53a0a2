import { alertness } from './alertness/plugin.ts';
import type { Faculty } from './plugin.ts';
import { planning } from './planning/plugin.ts';
import { platforming } from './platformer/plugin.ts';
import { society } from './society/plugin.ts';
import { tactics } from './tactics/plugin.ts';

/** In the order in which they act in a tick. */
export const FACULTIES: readonly Faculty[] = [alertness, platforming, tactics, planning, society];
