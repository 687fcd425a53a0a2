import { norm, planDistance, type Point } from '../../core/geometry.ts';
import { checkAmount, checkPosition } from '../checks.ts';

/** A position, with a velocity in units a second. */
export interface Moving extends Point {
  velocity: Point;
}

/** A vector of a given length, or zero if it has no direction. Adding 0 avoids -0, which JSON cannot hold. */
export function withLength(x: number, y: number, length: number): Point {
  const size = norm(x, y);
  return size === 0 ? { x: 0, y: 0 } : { x: (x / size) * length + 0, y: (y / size) * length + 0 };
}

/** The velocity that goes straight to a target at full speed. */
export function seek(self: Point, target: Point, speed: number): Point {
  checkPosition('self', self);
  checkPosition('target', target);
  return withLength(target.x - self.x, target.y - self.y, checkAmount('speed', speed));
}

/** Like `seek`, but slows within `slowWithin` of the target, and stops on it. */
export function arrive(self: Point, target: Point, speed: number, slowWithin = 1): Point {
  const full = seek(self, target, speed);
  const left = planDistance(self, target);
  return left >= checkAmount('slowWithin', slowWithin) ? full : withLength(full.x, full.y, (speed * left) / slowWithin);
}

/** The velocity that goes straight away from a threat, or zero beyond `safeAt`. From on top of it, that is east. */
export function flee(self: Point, threat: Point, speed: number, safeAt = Infinity): Point {
  const towards = seek(self, threat, speed);
  const apart = planDistance(self, threat);
  if (apart >= safeAt) return { x: 0, y: 0 };
  return apart === 0 ? { x: speed, y: 0 } : { x: 0 - towards.x, y: 0 - towards.y };
}

function positionAfter({ x, y, velocity }: Moving, seconds: number): Point {
  return { x: x + velocity.x * seconds, y: y + velocity.y * seconds };
}

/** Seconds until one who sets off at `speed` can meet a target that keeps its velocity. Infinity if it never can. */
function timeToMeet(self: Point, target: Moving, speed: number): number {
  checkPosition('self', self);
  checkPosition('target', target);
  checkPosition('target.velocity', target.velocity);
  const { velocity } = target;
  const [x, y] = [target.x - self.x, target.y - self.y];
  const squared = x * x + y * y;
  if (squared === 0) return 0;
  const receding = x * velocity.x + y * velocity.y;
  const advantage = speed * speed - velocity.x * velocity.x - velocity.y * velocity.y;
  const closing = Math.sqrt(receding * receding + advantage * squared) - receding;
  return closing > 0 ? squared / closing : Infinity;
}

/** Heads for where it can meet a moving target, looking at most `foresight` seconds ahead. */
export function pursue(self: Point, target: Moving, speed: number, foresight = 2): Point {
  const seconds = Math.min(timeToMeet(self, target, speed), checkAmount('foresight', foresight));
  return seek(self, positionAfter(target, seconds), speed);
}

/** Flees from where a threat is going, looking at most `foresight` seconds ahead. */
export function evade(self: Point, threat: Moving, speed: number, foresight = 1): Point {
  checkPosition('self', self);
  checkPosition('threat', threat);
  checkPosition('threat.velocity', threat.velocity);
  // Looking past the moment when it comes nearest would send the prey towards it.
  const closing = norm(threat.velocity.x, threat.velocity.y) + checkAmount('speed', speed);
  const seconds = closing > 0 ? Math.min(planDistance(self, threat) / closing, checkAmount('foresight', foresight)) : 0;
  return flee(self, positionAfter(threat, seconds), speed);
}

/** Changes a velocity towards a preferred one by at most `acceleration` × `dt`, for bodies that turn gradually. */
export function accelerate(velocity: Point, preferred: Point, acceleration: number, dt: number): Point {
  const change = seek(velocity, preferred, checkAmount('acceleration', acceleration) * checkAmount('dt', dt));
  if (planDistance(velocity, preferred) <= acceleration * dt) return { x: preferred.x, y: preferred.y };
  return { x: velocity.x + change.x, y: velocity.y + change.y };
}
