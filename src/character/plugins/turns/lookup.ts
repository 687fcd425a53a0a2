import type { Runtime } from '../../tasks/character.ts';
import type { Turns } from './turn-system.ts';

/** The plugin's name, and its key in a save. */
export const CELLS = 'cells and turns';

/** Null in real time. */
export function turnsOf({ systems, world }: Runtime): Turns | null {
  return world.scenario.isByTurns ? (systems.get(CELLS) as Turns) : null;
}
