import type { Character } from '../../tasks/character.ts';
import type { Community } from './community.ts';

export const COMMUNITY = 'society';

export function communityOf({ runtime }: Character): Community {
  return runtime.systems.get(COMMUNITY) as Community;
}
