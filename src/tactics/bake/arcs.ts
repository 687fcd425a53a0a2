import { planDistance } from '../../core/geometry.ts';
import { lifted, type Missile, type Spot } from '../settings.ts';
import type { Probe } from './probe.ts';

/** The flight of something thrown, from the hand to just over the floor. Times are in seconds. */
export interface Arc {
  from: Spot;
  to: Spot;
  /** As it leaves the hand. */
  velocity: Spot;
  gravity: number;
  seconds: number;
}

/** Between two points there are this many arcs to try, from the quickest that the speed allows to the highest. */
const LOFTS = 8;

/** The room that a missile keeps round it, as a share of the height from which it is thrown. */
const CLEARANCE = 1 / 16;

/** Where a missile is, `time` seconds after it was thrown. */
export function pointOnArc({ from, to, velocity, gravity, seconds }: Arc, time: number): Spot {
  if (time >= seconds) return { ...to };
  return {
    x: from.x + velocity.x * time,
    y: from.y + velocity.y * time,
    z: from.z + (velocity.z - (gravity * time) / 2) * time,
  };
}

/** The arcs of one missile between places on the floor. */
export class Ballistics {
  readonly missile: Required<Missile>;
  private readonly probe: Probe;
  private readonly hand: number;
  private readonly clearance: number;

  constructor(probe: Probe, missile: Required<Missile>, hand: number) {
    this.probe = probe;
    this.missile = missile;
    this.hand = hand;
    this.clearance = hand * CLEARANCE;
  }

  /** `loft` runs from 1. Undefined when the target is too far for the speed. */
  arc(thrower: Spot, target: Spot, loft: number): Arc | undefined {
    const { speed, gravity } = this.missile;
    const from = lifted(thrower, this.hand);
    const to = lifted(target, this.clearance);
    const dx = to.x - from.x;
    const dy = to.y - from.y;
    const dz = to.z - from.z;
    // The squares of the two flight times at full speed are the roots of a quadratic. Any time between needs less.
    const middle = speed * speed - gravity * dz;
    const spread = Math.sqrt(middle * middle - gravity * gravity * (dx * dx + dy * dy + dz * dz));
    if (!(middle >= spread)) return undefined;
    const quickest = Math.sqrt(2 * (middle - spread)) / gravity;
    const slowest = Math.sqrt(2 * (middle + spread)) / gravity;
    const seconds = quickest + ((slowest - quickest) * (loft - 1)) / (LOFTS - 1);
    const velocity = { x: dx / seconds, y: dy / seconds, z: dz / seconds + (gravity * seconds) / 2 };
    return { from, to, velocity, gravity, seconds };
  }

  /** The loft of the quickest arc that meets nothing, or 0. */
  search(thrower: Spot, target: Spot): number {
    if (planDistance(thrower, target) === 0) return 0;
    for (let loft = 1; loft <= LOFTS; loft++) {
      const arc = this.arc(thrower, target, loft);
      if (arc === undefined) break;
      if (this.clears(arc)) return loft;
    }
    return 0;
  }

  /** Casts chords that run below, above and to each side of an arc, which sags from each by less than the clearance. */
  private clears(arc: Arc): boolean {
    const { from, to, seconds, gravity } = arc;
    const room = this.clearance / 2;
    const chords = Math.ceil(seconds / Math.sqrt((8 * this.clearance) / gravity));
    const bends = [from];
    for (let bend = 1; bend <= chords; bend++) bends.push(pointOnArc(arc, (seconds * bend) / chords));
    const isClear = (x: number, y: number, z: number): boolean => {
      const moved = (bend: Spot): Spot => ({ x: bend.x + x, y: bend.y + y, z: bend.z + z });
      // The far end is the likelier to be blocked, since it is the lower.
      for (let bend = chords; bend > 0; bend--)
        if (this.probe.cast(moved(bends[bend - 1]), moved(bends[bend])) !== null) return false;
      return true;
    };
    const sideways = this.clearance / planDistance(from, to);
    const [x, y] = [(from.y - to.y) * sideways, (to.x - from.x) * sideways];
    return isClear(0, 0, -room) && isClear(0, 0, 3 * room) && isClear(x, y, -room) && isClear(-x, -y, -room);
  }
}
