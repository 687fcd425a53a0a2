import { actionPhases } from '../tasks/action-phases.ts';
import { BASIC_WORDS } from '../tasks/built-in.ts';
import { alertness } from './alertness/plugin.ts';
import { combat } from './combat/plugin.ts';
import { doors } from './doors.ts';
import { OUTLINES } from './outlines.ts';
import type { Outline } from './outline.ts';
import type { Plugin } from './plugin.ts';
import { schedules } from './work/schedule.ts';
import { reservations } from './work/seating.ts';

/** A plugin whose code is fetched only for a scenario that uses it. */
export interface Deferred extends Outline {
  load(): Promise<unknown>;
}

/** In the order in which they act in a tick. */
export const PLUGINS = [
  doors,
  actionPhases,
  alertness,
  { ...OUTLINES.platformer, load: async () => (await import('./platformer/plugin.ts')).platformer },
  { ...OUTLINES.turns, load: async () => (await import('./turns/plugin.ts')).turns },
  { ...OUTLINES.tactics, load: async () => (await import('./tactics/plugin.ts')).tactics },
  combat,
  reservations,
  schedules,
  { ...OUTLINES.jobs, load: async () => (await import('./work/jobs.ts')).jobs },
  { ...OUTLINES.planning, load: async () => (await import('./planning/plugin.ts')).planning },
  { ...OUTLINES.society, load: async () => (await import('./society/plugin.ts')).society },
] as readonly (Plugin | Deferred)[];

/** What every built-in word is for and takes, whether or not its code has been fetched. */
export function builtInWords(): Outline['words'] {
  return Object.assign({}, BASIC_WORDS, ...PLUGINS.map(({ words }) => words));
}
