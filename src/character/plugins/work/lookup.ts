import type { Runtime } from '../../tasks/character.ts';
import type { Board } from './board.ts';

export const JOBS = 'gumption.jobs';

export function boardOf({ systems }: Runtime): Board | undefined {
  return systems.get(JOBS) as Board | undefined;
}
