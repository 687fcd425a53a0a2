import { distance, gap, type Point } from '../../../core/geometry.ts';
import type { Mind } from '../../../decide/mind.ts';
import type { SavedMind } from '../../../decide/save.ts';
import type { PlatformGoal } from '../../../nav/platform/goals.ts';
import { Key, keyBits, keyNames, SIDEWAYS } from '../../../nav/platform/keys.ts';
import { createPilot, type Pilot, pilotKeys } from '../../../nav/platform/pilot.ts';
import type { PlatformGraph } from '../../../nav/platform/platform-graph.ts';
import { bears, type PlatformBody, type PlatformStep, SLIVER } from '../../../nav/platform/scene.ts';
import { setVector, type Thing } from '../../../rules/thing.ts';
import { touches } from '../../../rules/vocabulary.ts';
import type { Locomotion, MoveOptions, MoveStatus } from '../../locomotion/locomotion.ts';
import type { Reached } from '../../space/space.ts';
import type { Character } from '../../tasks/character.ts';
import type { Intent } from '../../world/intents.ts';
import type { Row } from '../../world/row.ts';
import { floorsWithin } from './floors.ts';
import type { SideView } from './side-view.ts';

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
}

/** Null unless it is seen from the side. */
export function platformerOf({ locomotion }: Character): PlatformerLocomotion | null {
  return locomotion instanceof PlatformerLocomotion ? locomotion : null;
}

/**
 * How a character seen from the side gets about. Its brain presses keys, as a player would; its kind's controls turn
 * them into what the physics is given.
 */
export class PlatformerLocomotion implements Locomotion {
  readonly motion: Motion;
  pilot: Pilot | null;
  /** What the controls give the physics in this tick, as bits of `Key`. */
  drive = 0;
  /** Whether its brain has chosen keys in this tick. */
  pressed = false;
  /** Runs the controls while the brain drives. While keys do, the character's own mind runs them. */
  readonly controller: Mind<Character>;
  private late: Intent[];
  private target: string | null;
  private state: MoveStatus = 'idle';
  private felt = { onSurface: false, rising: false };
  readonly character: Character;
  private readonly sideView: SideView;

  constructor(character: Character, sideView: SideView, saved?: SavedPlatformer) {
    this.character = character;
    this.sideView = sideView;
    this.motion = saved?.motion ?? { vx: 0, vy: 0, climbing: false };
    this.pilot = saved?.pilot ?? null;
    this.late = saved?.late ?? [];
    this.target = saved?.approaching ?? null;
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
    const { self, runtime } = this.character;
    return this.sideView.platformsOf(runtime.world.kindOf(self)) as PlatformGraph;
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
    this.drive = 0;
    this.pressed = false;
    this.state = 'idle';
  }

  advance(): void {
    const { character } = this;
    const { self, state, view } = character;
    if (this.state === 'idle') this.target = null;
    if (state.driver === 'brain') {
      if (!this.pressed) state.keys = keyNames(this.landSafely());
      try {
        this.controller.tick(1 / view.hz);
      } catch (error) {
        character.runtime.blame(character, error);
        this.drive = 0;
      }
    }
    setVector(self.facing, this.facing, 0);
    character.intents.push({ type: 'drive', id: self.id, keys: keyNames(this.drive) });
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
  step(keys: number): PlatformBody {
    const { self, view, runtime } = this.character;
    const { body, time, sideView } = this;
    const scene = { level: runtime.world.scenario.level, lifts: sideView.lifts, time };
    (sideView.steps.get(self.kind) as PlatformStep)(body, keys, 1 / view.hz, scene);
    Object.assign(this.motion, { vx: body.vx, vy: body.vy, climbing: body.climbing, extra: body.extra });
    return body;
  }

  request(_: Row, place: Point | Thing, { within = 0, touch = false, nearest = false }: MoveOptions): MoveStatus {
    const { character, body, time, facingToMind: facing } = this;
    this.target = 'id' in place ? place.id : null;
    const isNear =
      (within > 0 && distance(body, place) <= within) || (touch && 'id' in place && touches(character.self, place));
    if (body.onSurface && isNear && !('id' in place && this.wouldLose(place, within))) return (this.state = 'arrived');
    const pilot = (this.pilot ??= createPilot());
    this.press(pilotKeys(pilot, this.platforms, body, goalOf(place), { time, facing, nearest }));
    const statuses = { nearest: 'failed', arrived: 'arrived', waiting: 'waiting' } as Record<string, MoveStatus>;
    return (this.state = statuses[pilot.status] ?? 'moving');
  }

  steer(_: Row, { x }: Point): void {
    if (x !== 0) this.press(x < 0 ? Key.left : Key.right);
    this.state = 'moving';
  }

  cancel(): void {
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
    return this.character.kind.speed;
  }

  reroute(): void {
    if (this.body.onSurface) this.pilot = null;
  }

  trouble(_: Row, { x, y }: Point): string {
    return `no run, jump or climb leads to ${Math.floor(x)},${Math.floor(y)}`;
  }

  canReach(body: Row, place: Point): boolean {
    return this.costTo(body, place) < Infinity;
  }

  places(_: Row, from: Point, steps: number): Reached[] {
    return floorsWithin(this.platforms, from, steps);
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
    };
  }

  private press(keys: number): void {
    this.character.state.keys = keyNames(keys);
    this.pressed = true;
  }

  /** Whether a thing that is in reach is moving off so that it will be out of reach when the tick ends. */
  private wouldLose({ x, y, w, h, velocity }: Thing, within: number): boolean {
    const { self, view } = this.character;
    const next = { x: x + velocity.x / view.hz, y, w, h };
    return velocity.x !== 0 && distance(self, next) > within && (within > 0 || gap(self, next) > 0);
  }

  /** Only controls that have a `turn` spend a tick on it. */
  private get facingToMind(): number {
    return this.character.kind.uses.has('turn') ? this.facing : 0;
  }

  /** One whose brain has given up a trip in mid-air still comes down somewhere safe. */
  private landSafely(): number {
    const { pilot, body, time, facingToMind: facing } = this;
    if (body.onSurface) this.pilot = null;
    return pilot && !body.onSurface ? pilotKeys(pilot, this.platforms, body, null, { time, facing }) : 0;
  }

  private feel(): PlatformerLocomotion['felt'] {
    return (this.felt = { onSurface: this.character.self.attributes.onSurface === true, rising: this.motion.vy < 0 });
  }

  /** A body that was put just over the ground starts on it. */
  private alight(): void {
    const { self, runtime } = this.character;
    const row = Math.ceil(self.y + self.h / 2 - SLIVER);
    const onSurface = bears(runtime.world.scenario.level, self, row);
    if (onSurface) runtime.world.place(self, { x: self.x, y: row - self.h / 2, w: self.w, h: self.h });
    self.attributes = { faceRight: true, ...self.attributes, onSurface };
  }
}

/** Another body is met where it will land. */
export function goalOf(place: Point | Thing): PlatformGoal {
  if (!('attributes' in place)) return { x: place.x, y: place.y };
  const { x, y, w, h, velocity, attributes } = place;
  const { onSurface } = attributes;
  return typeof onSurface === 'boolean' ? { x, y, w, h, vx: velocity.x, vy: velocity.y, onSurface } : { x, y, w, h };
}
