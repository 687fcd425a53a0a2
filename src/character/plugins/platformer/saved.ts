import type { SavedMind } from '../../../decide/save.ts';
import type { Stop } from '../../../nav/platform/closing.ts';
import type { Pilot } from '../../../nav/platform/pilot.ts';
import type { PlatformBody } from '../../../nav/platform/scene.ts';
import type { Intent } from '../../world/intents.ts';
import type { HoldUp } from './trip.ts';

export type Motion = Pick<PlatformBody, 'vx' | 'vy' | 'climbing' | 'extra'>;

export interface SavedPlatformer {
  motion: Motion;
  /** Null while its brain is going nowhere. */
  pilot: Pilot | null;
  controller: SavedMind;
  /** Poses that it took up as the last tick ended, which the host has yet to hear of. */
  late: Intent[];
  /** The thing that it last went after. */
  approaching?: string | null;
  heldUp?: HoldUp | null;
  isExact?: boolean;
  /** This tick's keys and stop, which others foresee its move by. */
  drive?: number;
  stop?: Stop;
  /** The speed that its word asked for, if that is below its top speed. */
  pace?: number;
  /** Stands for the links that its pilot's plan is of. */
  ground?: string;
}
