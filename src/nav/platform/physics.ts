import { clamp, direction } from '../../core/maths.ts';
import { misuse } from '../checks.ts';
import { Key, sideOf } from './keys.ts';
import { acrossCells, uprightInCells } from './cell-moves.ts';
import { fall, isBorne, moveAcross, moveUpright, run } from './slope-moves.ts';
import {
  atLadder,
  heightOver,
  type Lift,
  liftAt,
  type PlatformBody,
  type PlatformStep,
  type Scene,
  SLIVER,
} from './scene.ts';
import { surfacesOf } from './surfaces.ts';

/** Gumption's own physics, in cells and seconds. */
export interface Physics {
  gravity: number;
  jumpSpeed: number;
  runSpeed: number;
  /** How fast it gains and loses speed sideways. At once, unless given. */
  acceleration?: number;
  /** What letting go of `jump` cuts the rise to. Half of `jumpSpeed` unless given. */
  hopSpeed?: number;
  /** The fastest that it falls. One and a half times `jumpSpeed` unless given. */
  fallSpeed?: number;
  /** 0 for a body that takes no ladders. Two thirds of `runSpeed` unless given. */
  climbSpeed?: number;
  /** The steepest slope that it stands on, in degrees, up to 80. It slides down steeper ones. 50 unless given. */
  maxSlope?: number;
}

/** What a designer says of a body: the tallest ledge and the widest gap that it clears, in cells. */
export interface JumpReach {
  high: number;
  wide: number;
  /** 7 unless given. */
  runSpeed?: number;
}

export const USUAL_RUN_SPEED = 7;
const SLOPES = { usual: 50, most: 80 };

/** The steepest slope that a body stands on, as its rise in each cell across. */
export function steepestGrade({ maxSlope = SLOPES.usual }: Pick<Physics, 'maxSlope'>): number {
  if (!(maxSlope >= 0 && maxSlope <= SLOPES.most))
    throw misuse('maxSlope', `from 0 to ${SLOPES.most} degrees`, maxSlope);
  const { x, y } = direction(maxSlope);
  return y / x + SLIVER;
}

/** A jump clears what was asked by this much, in cells, which is too little for one cell more. */
const SPARE = { high: 0.5, wide: 0.25 };

function checkNumbers(numbers: object, mayBeZero: readonly string[]): void {
  for (const [name, value] of Object.entries(numbers)) {
    const zero = mayBeZero.includes(name);
    if (!(Number.isFinite(value) && (zero ? value >= 0 : value > 0)))
      throw misuse(name, zero ? 'a finite number, 0 or more' : 'a finite number above 0', value);
  }
}

/** The physics of a body that "jumps 3 cells high and 4 wide". */
export function physicsFor({ high, wide, runSpeed = USUAL_RUN_SPEED }: JumpReach): Physics {
  checkNumbers({ high, wide, runSpeed }, []);
  const rise = (wide + SPARE.wide) / runSpeed / 2;
  const jumpSpeed = (2 * (high + SPARE.high)) / rise;
  return { gravity: jumpSpeed / rise, jumpSpeed, runSpeed };
}

/** With every default filled in. An `acceleration` of 0 stands for "at once". */
export function completePhysics(physics: Physics): Required<Physics> {
  const { gravity, jumpSpeed, runSpeed, acceleration = 0, hopSpeed = jumpSpeed / 2 } = physics;
  const { fallSpeed = Math.max(1.5 * jumpSpeed, runSpeed), climbSpeed = (2 * runSpeed) / 3 } = physics;
  const { maxSlope = SLOPES.usual } = physics;
  const whole = { gravity, jumpSpeed, runSpeed, acceleration, hopSpeed, fallSpeed, climbSpeed, maxSlope };
  checkNumbers(whole, ['jumpSpeed', 'acceleration', 'hopSpeed', 'climbSpeed', 'maxSlope']);
  return whole;
}

/** The step function of our own physics. A jump is the same arc at every tick rate. */
export function createStep(physics: Physics): PlatformStep {
  const { gravity, jumpSpeed, runSpeed, acceleration, hopSpeed, fallSpeed, climbSpeed } = completePhysics(physics);
  const steepest = steepestGrade(physics);
  return (body, keys, dt, scene) => {
    const { level } = scene;
    const surfaces = surfacesOf(level);
    const side = sideOf(keys);
    const jump = (keys & Key.jump) !== 0;
    const down = (keys & Key.down) !== 0;
    const climb = Number(down) - Number((keys & Key.up) !== 0);
    body.climbing =
      (body.climbing || (climb !== 0 && climbSpeed > 0)) &&
      side === 0 &&
      !jump &&
      atLadder(level, body, down ? 2 * SLIVER : 0);
    if (body.climbing) return climbLadder(body, climb * climbSpeed, runSpeed * dt, dt, level);

    const ridden = body.onSurface && !down && scene.lifts.length > 0 ? liftUnder(body, scene) : undefined;
    if (jump && body.onSurface) body.vy = -jumpSpeed;
    else if (!jump && body.vy < -hopSpeed) body.vy = -hopSpeed;

    const gain = acceleration * dt || Infinity;
    body.vx = clamp(side * runSpeed, body.vx - gain, body.vx + gain);
    const carried = ridden ? liftAt(ridden, scene.time + dt).x - liftAt(ridden, scene.time).x : 0;
    const dx = body.vx * dt + carried;
    const isOnFoot = body.onSurface && body.vy >= 0 && !ridden;
    if (!(surfaces ? run(body, dx, surfaces, steepest, isOnFoot, down) : acrossCells(body, dx, level))) body.vx = 0;

    const vy = Math.min(fallSpeed, body.vy + gravity * dt);
    let dy = ((body.vy + vy) / 2) * dt;
    let onLift = false;
    for (let index = 0; !down && index < scene.lifts.length; index++) {
      const lift = scene.lifts[index];
      const drop = heightOver(body, lift, scene.time + dt);
      if (drop === Infinity) continue;
      const sunk = liftAt(lift, scene.time + dt).y - liftAt(lift, scene.time).y;
      if (drop - sunk >= -SLIVER && (drop <= dy || (lift === ridden && !jump))) {
        dy = drop;
        onLift = true;
      }
    }
    const free = surfaces ? fall(body, dy, surfaces, steepest, down) : uprightInCells(body, dy, level, down);
    body.onSurface = free ? onLift : dy > 0;
    body.vy = free && !onLift ? vy : 0;
  };
}

/** Firm ground under a foot holds a body back from a lift. */
function liftUnder(body: PlatformBody, { level, lifts, time }: Scene): Lift | undefined {
  if (isBorne(level, body)) return undefined;
  return lifts.find((lift) => Math.abs(heightOver(body, lift, time)) < SLIVER);
}

/** A climber draws to the ladder's middle, and stands once its feet reach the top or the ground. */
function climbLadder(body: PlatformBody, speed: number, stride: number, dt: number, level: Scene['level']): void {
  moveAcross(body, clamp(Math.floor(body.x) + 0.5 - body.x, -stride, stride), level);
  const landed = !moveUpright(body, speed * dt, level, true) && speed > 0;
  const holds = atLadder(level, body);
  if (!holds && speed < 0) body.y = Math.ceil(body.y + body.h / 2 - SLIVER) - body.h / 2;
  body.climbing = holds && !landed;
  body.onSurface = holds || landed || speed < 0;
  body.vx = 0;
  body.vy = body.onSurface ? 0 : speed;
}
