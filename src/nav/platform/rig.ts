import { type Box, gap } from '../../core/geometry.ts';
import { Terrain } from '../../level/level.ts';
import { Footing, type Model, NOWHERE } from './footing.ts';
import { type Gait, measureGait } from './gait.ts';
import { type Press, ticksOf } from './keys.ts';
import { copyBody, type Lift, type PlatformBody, type Scene, terrainUnder } from './scene.ts';

/** How a trial ends, when not at a spot. */
export const UNDER_WAY = -1;
export const LOST = -2;

/** A body on its way from one ledge to another, in the mind's eye. */
export interface Trial {
  body: PlatformBody;
  /** The ledge that it has yet to leave, or NOWHERE. */
  leaving: number;
  /** The spot at which it landed, UNDER_WAY or LOST. */
  end: number;
  /** What it has yet to touch. */
  prize: Box | null;
}

/** Its last keys are held for up to this many seconds more, if it has not landed by then. */
const OVERTIME = 1;
const LONGEST_SLIDE = 2;

/** Tries keys out on a body, with its real physics. */
export class Rig {
  readonly model: Model;
  readonly footing: Footing;
  readonly gait: Gait;
  readonly dt: number;

  constructor(model: Model, footing = new Footing(model), gait = measureGait(model, footing)) {
    this.model = model;
    this.dt = 1 / model.hz;
    this.footing = footing;
    this.gait = gait;
  }

  /** The same ledges, tried out with another step. */
  withStep(step: Model['step']): Rig {
    return new Rig({ ...this.model, step }, this.footing, this.gait);
  }

  sceneAt(time: number, lifts: readonly Lift[] = this.model.lifts): Scene {
    return { level: this.model.level, lifts, time };
  }

  /** How far from a place on a ledge the body may have to stop: just under half of what one tick moves it. */
  slackOn(ledge: number): number {
    const { speed, climbSpeed } = this.gait;
    return (this.footing.ledges[ledge]?.kind === 'ladder' ? climbSpeed : speed) * this.dt * 0.4999;
  }

  begin(body: PlatformBody, scene: Scene, prize: Box | null = null): Trial {
    return {
      body: copyBody(body),
      leaving: this.footing.ledgeOf(this.footing.locate(body, scene)),
      end: UNDER_WAY,
      prize,
    };
  }

  /** Holds keys for some ticks, or until the trial ends. The scene's time moves on with it. */
  advance(trial: Trial, keys: number, ticks: number, scene: Scene): void {
    const { dt, footing } = this;
    const { body } = trial;
    for (let tick = 0; tick < ticks && trial.end === UNDER_WAY; tick++) {
      this.model.step(body, keys, dt, scene);
      scene.time += dt;
      if (trial.prize !== null && gap(body, trial.prize) < 0) trial.prize = null;
      if (this.isLost(body)) trial.end = LOST;
      else if (!body.onSurface) trial.leaving = NOWHERE;
      else {
        const spot = footing.locate(body, scene);
        if (spot === NOWHERE) trial.end = LOST;
        else if (footing.spots[spot].ledge !== trial.leaving) trial.end = spot;
      }
    }
  }

  /** The spot at which some presses land a body for good, with its prize; or LOST. */
  rehearse(start: PlatformBody, presses: readonly Press[], from: Scene, prize: Box | null = null): number {
    const scene = this.sceneAt(from.time, from.lifts);
    const trial = this.begin(start, scene, prize);
    for (const [keys, ticks] of presses) this.advance(trial, keys, ticks, scene);
    this.advance(trial, presses[presses.length - 1][0], OVERTIME * this.model.hz, scene);
    if (trial.end < 0 || trial.prize !== null) return LOST;
    const stays = !this.gait.hasMomentum || this.restAfter(trial.body, 0, scene) !== null;
    return stays ? trial.end : LOST;
  }

  /** The place on its ledge at which a body stops after one tick of some keys. Null if it does not stay there. */
  restAfter(start: PlatformBody, keys: number, from: Scene): number | null {
    const scene = this.sceneAt(from.time, from.lifts);
    const trial = this.begin(start, scene);
    const ledge = trial.leaving;
    for (let tick = 0; tick === 0 || (Math.abs(trial.body.vx) > 0.01 && tick < LONGEST_SLIDE * this.model.hz); tick++) {
      this.advance(trial, tick === 0 ? keys : 0, 1, scene);
      if (trial.end !== UNDER_WAY || trial.leaving === NOWHERE) return null;
    }
    return this.footing.placeOn(ledge, trial.body, scene.time);
  }

  /** How far a body goes on the ground, with no key down, from a speed. */
  slideFrom(start: PlatformBody, vx: number, scene: Scene): number {
    if (!this.gait.hasMomentum || vx === 0) return 0;
    const body = Object.assign(copyBody(start), { vx });
    this.model.step(body, 0, this.dt, scene);
    const lost = Math.abs(vx) - Math.abs(body.vx);
    return Math.min(lost > 0 ? ((vx * body.vx) / (2 * lost)) * this.dt : Infinity, Math.abs(vx) * LONGEST_SLIDE);
  }

  secondsOf(presses: readonly Press[]): number {
    return ticksOf(presses) * this.dt;
  }

  /** On a hazard, or fallen out of a game that has no floor there. */
  private isLost({ x, y, w, h }: PlatformBody): boolean {
    const { level } = this.model;
    return y > level.height || (terrainUnder(level, x, y, w, h) & Terrain.hazard) !== 0;
  }
}
