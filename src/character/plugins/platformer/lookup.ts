import type { Character } from '../../tasks/character.ts';
import type { PlatformerLocomotion } from './locomotion.ts';

export const PLATFORMING = 'platforming';

/** Null unless it is seen from the side. */
export function platformerOf({ locomotion }: Character): PlatformerLocomotion | null {
  return (locomotion as Partial<PlatformerLocomotion> | undefined)?.isFromSide
    ? (locomotion as PlatformerLocomotion)
    : null;
}
