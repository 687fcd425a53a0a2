import { actionPhases } from '../tasks/action-phases.ts';
import { BASIC_WORDS } from '../tasks/built-in.ts';
import type { Word } from '../tasks/word.ts';
import { alertness } from './alertness/plugin.ts';
import { combat } from './combat/plugin.ts';
import { doors } from './doors.ts';
import { planning } from './planning/plugin.ts';
import { platformer } from './platformer/plugin.ts';
import type { Plugin } from './plugin.ts';
import { society } from './society/plugin.ts';
import { tactics } from './tactics/plugin.ts';
import { jobs } from './work/jobs.ts';
import { schedules } from './work/schedule.ts';
import { reservations } from './work/seating.ts';
import { turns } from './turns/plugin.ts';

/** In the order in which they act in a tick. */
export const PLUGINS = [
  doors,
  actionPhases,
  alertness,
  platformer,
  turns,
  tactics,
  combat,
  reservations,
  schedules,
  jobs,
  planning,
  society,
] as readonly Plugin[];

export function builtInWords(): Record<string, Word> {
  return Object.assign({}, BASIC_WORDS, ...PLUGINS.map(({ words }) => words));
}
