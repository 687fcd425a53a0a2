import type { Character } from '../../tasks/character.ts';
import type { Planners } from './planners.ts';

export const PLANNING = 'planning';

export function plannersOf({ runtime }: Character): Planners {
  return runtime.systems.get(PLANNING) as Planners;
}
