import { norm, type Point } from '../../core/geometry.ts';
import { checkAmount, checkPosition } from '../checks.ts';
import { type Moving, withLength } from './targets.ts';

export interface FlockOptions {
  /** Others further off than this are ignored. 5 unless given. */
  range?: number;
  /** Others nearer than this push it away. 1.5 unless given. */
  spacing?: number;
  /** The weight of keeping apart. 2 unless given. */
  separation?: number;
  /** The weight of going the others' way. 1 unless given. */
  alignment?: number;
  /** The weight of heading for the others' middle. 1 unless given. */
  cohesion?: number;
}

/**
 * The velocity, at full speed, that bends a body's own by separation, alignment and cohesion. `others` may hold the
 * body itself.
 */
export function flock(self: Moving, others: Iterable<Moving>, speed: number, options: FlockOptions = {}): Point {
  const { range = 5, spacing = 1.5, separation = 2, alignment = 1, cohesion = 1 } = options;
  checkPosition('self', self);
  checkPosition('self.velocity', self.velocity);
  checkAmount('speed', speed);
  let [awayX, awayY, alongX, alongY, middleX, middleY, count] = [0, 0, 0, 0, 0, 0, 0];
  for (const other of others) {
    const x = other.x - self.x;
    const y = other.y - self.y;
    const apart = norm(x, y);
    if (other === self || apart >= range) continue;
    count++;
    middleX += x / range;
    middleY += y / range;
    alongX += other.velocity.x;
    alongY += other.velocity.y;
    if (apart === 0 || apart >= spacing) continue;
    awayX -= (x / apart) * (1 - apart / spacing);
    awayY -= (y / apart) * (1 - apart / spacing);
  }
  const own = withLength(self.velocity.x, self.velocity.y, 1);
  const along = withLength(alongX, alongY, alignment);
  const pull = count > 0 ? cohesion / count : 0;
  const x = own.x + along.x + awayX * separation + middleX * pull;
  const y = own.y + along.y + awayY * separation + middleY * pull;
  if (!Number.isFinite(x + y))
    throw new RangeError("A flock's positions, velocities and options must be finite numbers.");
  return withLength(x, y, speed);
}
