import { checkAmount, misuse } from '../nav/checks.ts';
import type { Position } from '../nav/search/space.ts';

/** A place on a floor, or in the air. z is up. */
export type Spot = Required<Position>;

export type Stance = 'standing' | 'crouched';

/** Something that can be thrown. */
export interface Missile {
  /** The fastest that it can leave the hand. */
  speed: number;
  /** 9.8 unless given. */
  gravity?: number;
  /** The longest throw, along the ground. Unless given, as far as the speed carries it on level ground. */
  range?: number;
  /** The radius within which it does harm. 0 unless given. */
  blast?: number;
}

/** Lengths are in the graph's units: cells, for a level. The defaults also suit metres. */
export interface TacticsSettings {
  /** No open place is further than this from a point. With 0, every point of the graph is one. 4 unless given. */
  spacing?: number;
  /** How far anyone sees. 40 unless given. */
  range?: number;
  /** The width of a body. 0.8 unless given. */
  size?: number;
  /** The height of the eyes when standing (1.6), and of the head when crouched (0.7). */
  standing?: number;
  crouched?: number;
  /** For a level: how high each terrain is. `solid` and shut doors are 3 and `lowWall` is 0.9 unless given. */
  heights?: Record<string, number>;
  /** For a level: the height of the ceiling, everywhere or over some terrains. Open sky unless given. */
  ceiling?: number | Record<string, number>;
  throws?: Record<string, Missile>;
}

export interface Settings extends Required<TacticsSettings> {
  throws: Record<string, Required<Missile>>;
}

function checkPositive(name: string, value: number): number {
  if (!Number.isFinite(value) || value <= 0) throw misuse(name, 'a finite number above 0', value);
  return value;
}

/** Throws a `RangeError` for a setting that makes no sense. */
export function withDefaults(given: TacticsSettings): Settings {
  const { spacing = 4, range = 40, size = 0.8, standing = 1.6, crouched = 0.7, ceiling = {} } = given;
  const heights = { solid: 3, lowWall: 0.9, ...given.heights };
  for (const [name, value] of Object.entries({ spacing, size, ...heights })) checkAmount(name, value);
  const ceilings = typeof ceiling === 'number' ? { ceiling } : ceiling;
  for (const [name, value] of Object.entries({ range, standing, crouched, ...ceilings })) checkPositive(name, value);
  if (crouched > standing) throw misuse('crouched', `no more than standing, ${standing}`, crouched);
  const throws: Settings['throws'] = {};
  for (const [name, { speed, gravity = 9.8, range: longest, blast = 0 }] of Object.entries(given.throws ?? {})) {
    const fall = (speed * speed) / gravity;
    throws[name] = {
      speed: checkPositive(`${name}.speed`, speed),
      gravity: checkPositive(`${name}.gravity`, gravity),
      range: checkPositive(`${name}.range`, longest ?? Math.sqrt(fall * (fall + 2 * standing))),
      blast: checkAmount(`${name}.blast`, blast),
    };
  }
  return { spacing, range, size, standing, crouched, heights, ceiling, throws };
}

export function lifted({ x, y, z = 0 }: Position, by: number): Spot {
  return { x, y, z: z + by };
}
