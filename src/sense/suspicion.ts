import { clamp } from '../core/maths.ts';

export interface Temper {
  /** Seconds of sight, at half its range, that take suspicion from 0 to 1. */
  builds: number;
  /** Seconds in which it falls from 1 to 0. */
  fades: number;
  /** What a noise adds: all of it for one sharp noise, and as much a second for footsteps. */
  perNoise: number;
}

export interface Evidence {
  /** For something in sight: its distance as a share of the range of sight. */
  seenAt?: number;
  /** Sharp noises, and seconds of footsteps. */
  heard?: number;
}

/** Suspicion, from 0 to 1, after `dt` seconds. It builds three times as fast at arm's length as at the edge of sight. */
export function updateSuspicion(level: number, { seenAt, heard = 0 }: Evidence, temper: Temper, dt: number): number {
  const seen = seenAt === undefined ? 0 : ((1.5 - clamp(seenAt, 0, 1)) * dt) / temper.builds;
  const gain = seen + heard * temper.perNoise;
  return clamp(level + (gain > 0 ? gain : -dt / temper.fades), 0, 1);
}
