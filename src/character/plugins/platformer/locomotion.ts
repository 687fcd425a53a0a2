import { type Box, distance, norm, type Point } from '../../../core/geometry.ts';
import type { Mind } from '../../../decide/mind.ts';
import type { Stop } from '../../../nav/platform/closing.ts';
import type { PlatformGoal } from '../../../nav/platform/goals.ts';
import { Key, keyBits, keyNames, keyTowards, sideOf, SIDEWAYS } from '../../../nav/platform/keys.ts';
import { USUAL_RUN_SPEED } from '../../../nav/platform/physics.ts';
import { createPilot, type Pilot, pilotKeys } from '../../../nav/platform/pilot.ts';
import type { PlatformGraph } from '../../../nav/platform/platform-graph.ts';
import { copyBody, type PlatformBody, SLIVER } from '../../../nav/platform/scene.ts';
import { setVector, type Thing } from '../../../rules/thing.ts';
import type { Locomotion, MoveOptions, MoveStatus } from '../../locomotion/locomotion.ts';
import type { Reached } from '../../space/space.ts';
import type { Character } from '../../tasks/character.ts';
import type { Intent } from '../../world/intents.ts';
import type { Row } from '../../world/row.ts';
import { Floors } from './floors.ts';
import { Bearings } from './bearings.ts';
import { staysOnLedge } from './ledge-walk.ts';
import { isLevelWith, obstaclesNear, stepAmong } from './obstacles.ts';
import { Passing } from './passing.ts';
import type { Motion, SavedPlatformer } from './saved.ts';
import type { SideView } from './side-view.ts';
import { goalOf, goTo, type HoldUp } from './trip.ts';
import { groundUnder, wayOutOfWall } from './walls.ts';

/** How far off, in cells, obstacles are taken into account. */
const NOTICED = 8;
/** The middle of a body. A game's own physics may let the rest sink into things. */
const CORE = 0.8;

/**
 * How a character seen from the side gets about. Its brain presses keys, as a player would; its kind's controls turn
 * them into what the physics is given.
 */
export class PlatformerLocomotion implements Locomotion {
  readonly isFromSide = true;
  readonly motion: Motion;
  pilot: Pilot | null;
  /** What the controls give the physics in this tick, as bits of `Key`. */
  drive: number;
  /** Whether its brain has chosen keys in this tick. */
  pressed = false;
  /** Runs the controls while the brain drives. While keys do, the character's own mind runs them. */
  readonly controller: Mind<Character>;
  /** What it last had to stand for. */
  heldUp: HoldUp | null;
  /** Whether `cast.drive` moves it, which can end a run within a tick. */
  isExact: boolean;
  private stop: Stop | undefined;
  private pace: number | undefined;
  private late: Intent[];
  private target: string | null;
  private state: MoveStatus = 'idle';
  private felt = { onSurface: false, rising: false };
  readonly character: Character;
  readonly bearings: Bearings;
  private readonly sideView: SideView;

  constructor(character: Character, sideView: SideView, saved?: SavedPlatformer) {
    this.character = character;
    this.sideView = sideView;
    this.bearings = new Bearings(character, sideView, saved);
    this.motion = saved?.motion ?? { vx: 0, vy: 0, climbing: false };
    this.pilot = saved?.pilot ?? null;
    this.late = saved?.late ?? [];
    this.target = saved?.approaching ?? null;
    this.heldUp = saved?.heldUp ?? null;
    this.isExact = saved?.isExact ?? false;
    this.drive = saved?.drive ?? 0;
    this.stop = saved?.stop;
    this.pace = saved?.pace;
    this.controller = character.kind.controls.spawn(character, saved?.controller);
    if (!saved) this.alight();
    this.feel();
  }

  get body(): PlatformBody {
    const { x, y, w, h, attributes } = this.character.self;
    const { vx, vy, climbing, extra } = this.motion;
    return { x, y, w, h, vx, vy, onSurface: attributes.onSurface === true, climbing, extra: extra && { ...extra } };
  }

  get facing(): number {
    return this.character.self.attributes.faceRight ? 1 : -1;
  }

  set facing(side: number) {
    this.character.self.attributes.faceRight = side > 0;
  }

  /** The keys that are down. Both sides at once mean the way that it faces. */
  get keys(): number {
    const keys = keyBits(this.character.state.keys);
    return (keys & SIDEWAYS) === SIDEWAYS ? keys & ~(this.facing > 0 ? Key.left : Key.right) : keys;
  }

  get platforms(): PlatformGraph {
    return this.bearings.platforms;
  }

  /** Seconds since the lifts set off, at the start of this tick. */
  get time(): number {
    const { tick, hz } = this.character.view;
    return Math.max(0, tick - 1) / hz;
  }

  beforeThinking(): void {
    const { state, intents } = this.character;
    if (state.driver === 'brain') state.keys = [];
    intents.push(...this.late.splice(0));
    if (this.bearings.take() && this.pilot) this.pilot = createPilot();
    this.drive = 0;
    this.cancel();
  }

  advance(): void {
    const { character } = this;
    const { self, state, view } = character;
    if (this.state === 'idle') [this.target, this.pace] = [null, undefined];
    if (this.heldUp?.last !== view.tick) this.heldUp = null;
    if (state.driver === 'brain') {
      if (!this.pressed) state.keys = keyNames(this.landSafely());
      this.stepAside();
      try {
        this.controller.tick(1 / view.hz);
      } catch (error) {
        character.runtime.blame(character, error);
        this.drive = 0;
      }
    }
    this.holdToPace();
    this.bearings.release();
    setVector(self.facing, this.facing, 0);
    const { frame } = character.runtime.world.scenario;
    const stop = this.stop && { x: frame.toGame({ x: this.stop.x, y: 0 }).x, vx: this.stop.vx * frame.cellWidth };
    // It moves before it acts, or a target that has moved first would be out of reach.
    const { intents } = character;
    const firstUse = intents.findIndex(({ type }) => type === 'use');
    const drive: Intent = { type: 'drive', id: self.id, keys: keyNames(this.drive), ...(stop && { stop }) };
    intents.splice(firstUse < 0 ? intents.length : firstUse, 0, drive);
    this.feel();
  }

  /** The controls notice the top of a jump, a landing or the end of the ground on the tick in which it comes. */
  afterPhysics(): void {
    const { state, mind, intents } = this.character;
    const before = this.felt;
    const { onSurface, rising } = this.feel();
    if (!mind || (onSurface === before.onSurface && rising === before.rising)) return;
    const controller = state.driver === 'keys' ? mind : this.controller;
    const told = intents.length;
    if (before.onSurface && !onSurface && !(this.drive & Key.jump)) controller.tick(0);
    else controller.coast(0);
    this.late = intents.splice(told);
  }

  /** One tick of the physics. Gives the body as it ends. */
  step(keys: number, stop?: Stop): PlatformBody {
    const { frame } = this.character.runtime.world.scenario;
    const body = this.stepped(keys, stop && { x: frame.xInCells(stop.x, NaN), vx: stop.vx / frame.cellWidth }, true);
    Object.assign(this.motion, { vx: body.vx, vy: body.vy, climbing: body.climbing, extra: body.extra });
    this.isExact = true;
    return body;
  }

  request(_: Row, place: Point | Thing, options: MoveOptions): MoveStatus {
    this.target = 'id' in place ? place.id : null;
    this.askFor(options.speed);
    return (this.state = goTo(this, place, options));
  }

  /** A heading that is nearly straight up or down is no reason to run. */
  steer(_: Row, { x, y }: Point): void {
    if (Math.abs(x) > Math.abs(y) / 2) this.press(keyTowards(x));
    this.askFor(norm(x, y));
    this.state = 'moving';
  }

  /** Sideways along its ledge, with room to stop before the end, and no obstacle in the way. */
  canWalkOn({ x: side }: Point, length: number): boolean {
    if (side === 0) return false;
    const { body, character, sideView, time } = this;
    const isAhead = (box: Box): boolean => (box.x - body.x) * side > 0 && isLevelWith(body, box);
    if (obstaclesNear(character, sideView, length).some(isAhead)) return false;
    return staysOnLedge(this.platforms.rig, body, side * length, time);
  }

  cancel(): void {
    this.stop = undefined;
    this.pressed = false;
    this.state = 'idle';
  }

  status(): MoveStatus {
    return this.state;
  }

  approaching(): string | null {
    return this.target;
  }

  paceOf(): number {
    return this.pace ?? this.topSpeedOf();
  }

  topSpeedOf(): number {
    return Math.min(this.limit, this.platforms.rig.gait.speed);
  }

  reroute(): void {
    if (this.body.onSurface) this.pilot = null;
  }

  trouble(_: Row, { x, y }: Point): string {
    const place = `${Math.floor(x)},${Math.floor(y)}`;
    const isHeld = this.heldUp?.last === this.character.view.tick;
    const blocker = isHeld ? this.heldUp?.by : this.bearings.doorOnWay(this.body, { x, y })?.id;
    return blocker ? `${blocker} blocks the way to ${place}` : `no run, jump or climb leads to ${place}`;
  }

  canReach(body: Row, place: Point): boolean {
    return this.costTo(body, place) < Infinity;
  }

  places(_: Row, from: Point, steps: number): Reached[] {
    return new Floors(this.platforms).within(from, steps);
  }

  /** In cells of running. */
  costTo(_: Row, place: Point): number {
    const route = this.platforms.find(this.body, goalOf(place), { time: this.time });
    return route.status === 'found' ? route.length : Infinity;
  }

  /** Shares objects with the platformer: copy it before the next tick. */
  save(): SavedPlatformer {
    return {
      motion: this.motion,
      pilot: this.pilot,
      controller: this.controller.save(),
      late: this.late,
      approaching: this.target,
      heldUp: this.heldUp,
      isExact: this.isExact,
      drive: this.drive,
      stop: this.stop,
      pace: this.pace,
      ground: this.bearings.key || undefined,
    };
  }

  press(keys: number, stop?: Stop): void {
    this.character.state.keys = keyNames(keys);
    this.pressed = true;
    this.stop = stop;
  }

  /** Null with no obstacle near. */
  passing(): Passing | null {
    const obstacles = obstaclesNear(this.character, this.sideView, NOTICED).filter(
      ({ door }) => !this.bearings.isWall(door),
    );
    return obstacles.length > 0 ? new Passing(this.platforms.rig, obstacles, this.body, this.time) : null;
  }

  /** The pilot's keys. A flight that works among the obstacles is kept, though it might not without them. */
  pilotKeys(goal: PlatformGoal | null, passing: Passing | null, nearest?: boolean): number {
    const { body, time, facingToMind: facing } = this;
    const pilot = (this.pilot ??= createPilot());
    const rig = pilot.flight && passing && !passing.spoils(pilot.flight, false) ? passing.rig : undefined;
    return pilotKeys(pilot, this.platforms, body, goal, { time, facing, nearest, rig });
  }

  /** What its kind's `speed` allows. */
  private get limit(): number {
    const { self, kind, runtime } = this.character;
    return kind.hasSpeed ? runtime.ground.movers.speedOf(self.index) : Infinity;
  }

  private askFor(speed = Infinity): void {
    this.pace = speed < this.topSpeedOf() * (1 - SLIVER) ? Math.max(0, speed) : undefined;
  }

  /** A run is held to its pace by a place to stop at on each tick. A brain's jumps are baked at full speed, and keep it. */
  private holdToPace(): void {
    const { state, view, self } = this.character;
    const pace = Math.min(this.limit, this.pace ?? Infinity);
    if (pace === Infinity) return;
    const { onSurface } = this.body;
    if (pace === 0 && onSurface) [this.drive, this.pilot] = [0, null];
    const side = sideOf(this.drive);
    if (side === 0 || (state.driver === 'brain' && (this.pilot?.flight || !onSurface))) return;
    const x = self.x + this.carried() + (side * pace) / view.hz;
    if (pace < SLIVER * view.hz * 2) this.drive &= ~SIDEWAYS;
    else if (!this.stop || (this.stop.x - x) * side > 0) this.stop = { x, vx: side * pace };
  }

  /** How far a lift is about to take it sideways. */
  private carried(): number {
    const { body, sideView, character } = this;
    return sideView.lifts.length > 0 && body.onSurface ? this.freeStep({ ...body, vx: 0 }, 0).x - character.self.x : 0;
  }

  private freeStep(body: PlatformBody, keys: number): PlatformBody {
    const { sideView, time, character } = this;
    const scene = { level: this.bearings.level, lifts: sideView.lifts, time };
    sideView.steps.get(character.self.kind)?.(body, keys, character.runtime.world.dt, scene);
    return body;
  }

  /** With `foresees`, the one that it is after is not in the way where it is about to leave. */
  private stepped(keys: number, stop: Stop | undefined, foresees: boolean): PlatformBody {
    const { body, sideView, character } = this;
    const { world, characters } = character.runtime;
    const dt = 1 / world.hz;
    const out = wayOutOfWall(character, this.bearings.level, body);
    if (out) {
      const share = Math.min(1, (USUAL_RUN_SPEED * dt) / distance(body, out));
      const [x, y] = [body.x + (out.x - body.x) * share, body.y + (out.y - body.y) * share];
      return { ...body, x, y, vx: 0, vy: 0, onSurface: false, climbing: false };
    }
    const free = this.freeStep(copyBody(body), keys);
    const obstacles = obstaclesNear(character, sideView, distance(body, free) + 1);
    if (obstacles.length === 0 && !stop) return free;
    const quarry = obstacles.find(({ thing }) => foresees && thing?.id === this.target && thing.velocity.x === 0);
    if (quarry) {
      const own = characters.get(quarry.id);
      const other = own?.brain && own.locomotion instanceof PlatformerLocomotion ? own.locomotion : null;
      const x = other
        ? other.stepped(other.drive, other.stop, false).x
        : quarry.x + (character.view.thing(quarry.id)?.velocity.x ?? 0) * dt;
      if ((x - quarry.x) * (quarry.x - body.x) > 0) quarry.x = x;
    }
    stepAmong(this.bearings.level, obstacles, body, keys, (one, held) => this.freeStep(one, held), stop);
    return body;
  }

  /** Whatever its brain wants, it gets out of a wall, out of another body, and out of the player's way. */
  private stepAside(): void {
    const { body, character, isExact } = this;
    const { self, kind, runtime } = character;
    const out = wayOutOfWall(character, this.bearings.level, body, CORE);
    if (out) return this.press(keyTowards(Math.round(out.x - body.x) || out.x - body.x));
    const isFree = body.onSurface && !body.climbing && !this.pilot?.flight && runtime.world.kindOf(self).solid;
    const passing = isFree ? this.passing() : null;
    if (!passing) return;
    const isBusy = this.state === 'idle' && runtime.ground.movers.moves.isBusy[self.index];
    const isWilling = kind.givesWay && !isBusy && this.target !== runtime.world.scenario.player;
    const stride = passing.rig.gait.speed * passing.rig.dt;
    const way =
      (isWilling ? passing.makeWay(character) : undefined) ??
      passing.wayOut(character, (isExact ? 0 : stride) + (body.w * (1 - CORE)) / 4);
    if (typeof way === 'number') this.press(keyTowards(way - body.x), { x: way, vx: 0 });
    else if (way) {
      this.pilot = way;
      this.press(this.pilotKeys(null, passing));
    }
  }

  /** Only controls that have a `turn` spend a tick on it. */
  private get facingToMind(): number {
    return this.character.kind.uses.has('turn') ? this.facing : 0;
  }

  /** One whose brain has given up a trip in mid-air still comes down somewhere safe. */
  private landSafely(): number {
    if (this.body.onSurface) this.pilot = null;
    return this.pilot ? this.pilotKeys(null, this.passing()) : 0;
  }

  private feel(): PlatformerLocomotion['felt'] {
    return (this.felt = { onSurface: this.character.self.attributes.onSurface === true, rising: this.motion.vy < 0 });
  }

  /** A body that was put just over the ground starts on it. */
  private alight(): void {
    const { self, runtime } = this.character;
    const y = groundUnder(this.bearings.level, self);
    const onSurface = y !== undefined;
    if (onSurface) runtime.world.place(self, { x: self.x, y, w: self.w, h: self.h });
    self.attributes = { faceRight: self.facing.x >= 0, ...self.attributes, onSurface };
  }
}
