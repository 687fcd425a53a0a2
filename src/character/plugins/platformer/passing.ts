import { type Box, gap, type Point } from '../../../core/geometry.ts';
import { clamp } from '../../../core/maths.ts';
import { NOWHERE } from '../../../nav/platform/footing.ts';
import { Key, keyBits, keyTowards, type Press, sideOf } from '../../../nav/platform/keys.ts';
import { createPilot, findPresses, nextKeys, type Pilot } from '../../../nav/platform/pilot.ts';
import type { Rig } from '../../../nav/platform/rig.ts';
import { type PlatformBody, type Scene, SLIVER } from '../../../nav/platform/scene.ts';
import type { Thing } from '../../../rules/thing.ts';
import type { Character } from '../../tasks/character.ts';
import { crowdOf, isLevelWith, type Obstacle, obstacleAt, stepAmong } from './obstacles.ts';

/** In cells: how near an obstacle is met, and how far ahead of the player a friend keeps. */
const CONTACT = 0.01;
const ROOM = 0.25;
/** Seconds ahead of the player in which a friend clears out. */
const NOTICE = 0.35;
/** A hop holds its sideways key for one of so many lengths of time, up to so many seconds. */
const HOPS = { count: 24, seconds: 1.2 };

/** One body's choices, in one tick, among the obstacles near it. */
export class Passing {
  /** It tries keys out with the obstacles where they now are. */
  readonly rig: Rig;
  private readonly obstacles: readonly Obstacle[];
  private readonly body: PlatformBody;
  private readonly scene: Scene;
  /** Of the latest rehearsal: where it ended, what it first met, and what it came to stand on. */
  private tried: { x: number; met?: Obstacle; on?: Obstacle } = { x: 0 };

  constructor(rig: Rig, obstacles: readonly Obstacle[], body: PlatformBody, time: number) {
    [this.obstacles, this.body, this.scene] = [obstacles, body, rig.sceneAt(time)];
    this.rig = rig.withStep((trial, keys, dt, scene) => {
      const met = stepAmong(scene.level, obstacles, trial, keys, (one, held) => rig.model.step(one, held, dt, scene));
      const on = met && trial.onSurface && !isLevelWith(trial, met) && met.y > trial.y ? met : undefined;
      this.tried = { x: trial.x, met: this.tried.met ?? met, on };
    });
  }

  get support(): Obstacle | undefined {
    return this.body.onSurface && this.ledge === NOWHERE
      ? obstacleAt(this.obstacles, this.body, 0, CONTACT)
      : undefined;
  }

  private get ledge(): number {
    return this.rig.footing.ledgeOf(this.rig.footing.locate(this.body, this.scene));
  }

  /** What keys would push it against. With `early`, before it could no longer stop. */
  ahead(keys: number, early: boolean): Obstacle | undefined {
    const { body, rig } = this;
    const climb = body.climbing ? Number((keys & Key.down) !== 0) - Number((keys & Key.up) !== 0) : 0;
    const reach = early ? rig.gait.speed * rig.dt + rig.slideFrom(body, body.vx, this.scene) : CONTACT;
    return obstacleAt(this.obstacles, body, sideOf(keys) * reach, climb * reach);
  }

  /** Whether a place, or a thing, is among those who stand with an obstacle. */
  isTaken(place: Point | Thing, by: Obstacle): boolean {
    const { w, h } = this.body;
    const there: Box = { x: place.x, y: place.y, w, h };
    return crowdOf(this.obstacles, by, w).some((one) => gap(there, one) < -SLIVER);
  }

  /** What keeps a flight from its ledge. With `mayStand`, coming down on top of that will do. */
  spoils({ presses, to, prize }: NonNullable<Pilot['flight']>, mayStand: boolean): Obstacle | undefined {
    const lands = this.rehearse(presses, prize) === to || (mayStand && this.tried.on === this.tried.met);
    return lands ? undefined : this.tried.met;
  }

  /** Other presses that reach a ledge. */
  wayTo(ledge: number, prize: Box | null = null): Press[] | null {
    return findPresses(this.rig, this.body, this.scene, (spot) => this.rig.footing.ledgeOf(spot) === ledge, prize);
  }

  /** The shortest jump over an obstacle or, failing that and with `mayStand`, onto it. */
  hopOver(obstacle: Obstacle, mayStand: boolean): Press[] | null {
    const { body, rig, ledge } = this;
    const side = Math.sign(obstacle.x - body.x);
    const longest = HOPS.seconds / rig.dt;
    let onto: Press[] | null = null;
    for (let ticks = 1; ticks <= longest && !body.climbing; ticks += Math.ceil(longest / HOPS.count)) {
      const presses: Press[] = [
        [Key.jump | keyTowards(side), ticks],
        [Key.jump, Math.ceil(longest)],
      ];
      if (this.rehearse(presses) === ledge && (this.tried.x - obstacle.x) * side > 0) return presses;
      if (mayStand && this.tried.on && (this.tried.x - body.x) * side > 0) onto ??= presses;
    }
    return ledge === NOWHERE ? null : onto;
  }

  /** Sets a pilot off, and gives its first keys. */
  launch(pilot: Pilot, presses: Press[], flight?: Partial<Pilot['flight']>): number {
    pilot.flight = { link: null, leaving: this.ledge, to: this.ledge, prize: null, ...flight, presses };
    return nextKeys(pilot.flight);
  }

  /** Where to go to be out of a thing that it is in by more than `depth`. */
  wayOut({ self }: Character, depth: number): number | undefined {
    const { body } = this;
    const other = this.obstacles.find((one) => one.thing && gap(body, one) < -depth);
    if (!other?.thing) return undefined;
    const side = Math.sign(body.x - other.x) || Math.sign(self.index - other.thing.index);
    return this.onLedge(other.x + (side * (body.w + other.w)) / 2);
  }

  /** For one who is in the way of the player: a pilot that hops over him or, with no room for that, where to back off to. */
  makeWay({ self, runtime }: Character): Pilot | number | undefined {
    const { body, rig } = this;
    const player = this.obstacles.find(({ id }) => id === runtime.world.scenario.player);
    const { driver = 'host', keys = [] } = runtime.characters.get(player?.id ?? '')?.seenState ?? {};
    if (!player?.thing || driver === 'brain' || !isLevelWith(body, player)) return undefined;
    const side = Math.sign(body.x - player.x);
    const { x: vx } = player.thing.velocity;
    const room = ROOM + Math.abs(vx) * NOTICE;
    const isComing = (driver === 'keys' ? sideOf(keyBits(keys)) : vx) * side > 0;
    if (!isComing || gap(body, player) > room + rig.gait.speed * rig.dt) return undefined;
    if (!runtime.ground.movers.surroundings.isAware(self, player.thing)) return undefined;
    const presses = this.hopOver(player, false);
    if (!presses) return this.onLedge(body.x + side * Math.max(0, room - gap(body, player)) + vx * rig.dt);
    return { ...createPilot(), flight: { link: null, presses, leaving: this.ledge, to: this.ledge, prize: null } };
  }

  private onLedge(x: number): number {
    const ledge = this.rig.footing.ledges[this.ledge];
    return ledge?.kind === 'floor' ? clamp(x, ledge.low, ledge.high) : x;
  }

  private rehearse(presses: readonly Press[], prize: Box | null = null): number {
    this.tried = { x: this.body.x };
    return this.rig.footing.ledgeOf(this.rig.rehearse(this.body, presses, this.scene, prize));
  }
}
