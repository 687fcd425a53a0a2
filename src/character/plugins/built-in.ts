import { actionPhases } from '../tasks/actions/action-phases.ts';
import { BASIC_WORDS } from '../tasks/words/built-in.ts';
import { brainFunctions } from '../tasks/words/conditions.ts';
import { MESSAGE_CONDITIONS } from '../tasks/words/messages.ts';
import { Reservations } from '../tasks/reservations.ts';
import { COMBAT, HitSystem } from './combat/hit-system.ts';
import { doors } from './doors.ts';
import type { Outline } from './outline.ts';
import { OUTLINES } from './outlines.ts';
import type { Plugin, StartSystem } from './plugin.ts';

/** A plugin whose code is fetched only for a scenario that uses it. */
export interface Deferred extends Outline {
  /** The name of another that it cannot do without. */
  needs?: string;
  /** For one that a host may call on in any scenario: the system that answers while the plugin is not there. */
  standIn?: StartSystem;
}

/** In the order in which they act in a tick. */
export const PLUGINS = [
  doors,
  actionPhases,
  OUTLINES.alertness,
  OUTLINES.platformer,
  { ...OUTLINES.turns, needs: COMBAT },
  OUTLINES.tactics,
  {
    ...OUTLINES.combat,
    standIn: (runtime) => new HitSystem(runtime),
  } satisfies Deferred,
  {
    ...OUTLINES.reservations,
    standIn: (runtime) => new Reservations(runtime),
  } satisfies Deferred,
  OUTLINES.schedules,
  OUTLINES.jobs,
  OUTLINES.planning,
  OUTLINES.society,
] as readonly (Plugin | Deferred)[];

/** What every built-in word is for and takes, whether or not its code has been fetched. */
export function builtInWords(): Outline['words'] {
  return Object.assign({}, BASIC_WORDS, ...PLUGINS.map(({ words }) => words));
}

/** The names of the functions that only a brain's expressions have. */
export function builtInConditions(): string[] {
  const ofPlugins = PLUGINS.map((plugin) => ('fields' in plugin ? plugin.conditions : {}));
  return Object.keys(
    Object.assign(
      brainFunctions(new Map(), () => {}),
      MESSAGE_CONDITIONS,
      ...ofPlugins,
    ),
  );
}
