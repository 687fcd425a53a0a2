import { distance, type Point } from '../../../core/geometry.ts';
import type { Mind } from '../../../decide/mind.ts';
import type { SavedMind } from '../../../decide/save.ts';
import type { Status } from '../../../decide/tree.ts';
import type { PlatformGoal } from '../../../nav/platform/goals.ts';
import { Key, keyBits, keyNames, SIDEWAYS } from '../../../nav/platform/keys.ts';
import { createPilot, type Pilot, pilotKeys } from '../../../nav/platform/pilot.ts';
import type { PlatformGraph } from '../../../nav/platform/platform-graph.ts';
import { bears, type PlatformBody, type PlatformStep, SLIVER } from '../../../nav/platform/scene.ts';
import { setVector, type Thing } from '../../../rules/thing.ts';
import type { Character } from '../../tasks/character.ts';
import type { Intent } from '../../world/intents.ts';
import type { WalkOptions } from '../../locomotion/ground.ts';
import type { SideView } from './side-view.ts';

export type Motion = Pick<PlatformBody, 'vx' | 'vy' | 'climbing' | 'extra'>;

export interface SavedLegs {
  motion: Motion;
  /** Null while its brain is going nowhere. */
  pilot: Pilot | null;
  controller: SavedMind;
  /** Poses that it took up as the last tick ended, which the host has yet to hear of. */
  late: Intent[];
}

/**
 * How a character seen from the side gets about. Its brain presses keys, as a player would; its kind's controls turn
 * them into what the physics is given.
 */
export class Legs {
  readonly motion: Motion;
  pilot: Pilot | null;
  /** What the controls give the physics in this tick, as bits of `Key`. */
  drive = 0;
  /** Whether its brain has chosen keys in this tick. */
  pressed = false;
  /** Runs the controls while the brain drives. While keys do, the character's own mind runs them. */
  readonly controller: Mind<Character>;
  private late: Intent[];
  private felt = { onSurface: false, rising: false };
  private readonly character: Character;
  private readonly sideView: SideView;

  constructor(character: Character, sideView: SideView, saved?: SavedLegs) {
    this.character = character;
    this.sideView = sideView;
    this.motion = saved?.motion ?? { vx: 0, vy: 0, climbing: false };
    this.pilot = saved?.pilot ?? null;
    this.late = saved?.late ?? [];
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
    const { self, stage } = this.character;
    return this.sideView.platformsOf(stage.world.kindOf(self)) as PlatformGraph;
  }

  /** Seconds since the lifts set off, at the start of this tick. */
  get time(): number {
    const { tick, hz } = this.character.view;
    return Math.max(0, tick - 1) / hz;
  }

  beforeBrain(): void {
    const { state, intents } = this.character;
    if (state.driver === 'brain') state.keys = [];
    intents.push(...this.late.splice(0));
    this.drive = 0;
    this.pressed = false;
  }

  afterBrain(): void {
    const { character } = this;
    const { self, state, view, intents, stride } = character;
    if (state.driver === 'brain') {
      if (!this.pressed) state.keys = keyNames(stride?.x ? (stride.x < 0 ? Key.left : Key.right) : this.landSafely());
      this.controller.tick(1 / view.hz);
    }
    character.stride = null;
    setVector(self.facing, this.facing, 0);
    intents.push({ type: 'drive', id: self.id, keys: keyNames(this.drive) });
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
    const { self, view, stage } = this.character;
    const { body, time, sideView } = this;
    const scene = { level: stage.world.scenario.level, lifts: sideView.lifts, time };
    (sideView.steps.get(self.kind) as PlatformStep)(body, keys, 1 / view.hz, scene);
    Object.assign(this.motion, { vx: body.vx, vy: body.vy, climbing: body.climbing, extra: body.extra });
    return body;
  }

  walkTo(place: Point, { within = 0, nearest = false }: WalkOptions): Status {
    const { character, body, time, facingToMind: facing } = this;
    if (body.onSurface && within > 0 && distance(body, place) <= within) return 'success';
    const pilot = (this.pilot ??= createPilot());
    character.state.keys = keyNames(pilotKeys(pilot, this.platforms, body, goalOf(place), { time, facing, nearest }));
    this.pressed = true;
    if (pilot.status === 'nearest')
      return character.fail(`no run, jump or climb leads to ${Math.floor(place.x)},${Math.floor(place.y)}`);
    return pilot.status === 'arrived' ? 'success' : 'running';
  }

  /** In cells of running. Infinity when there is no way. */
  costTo(place: Point): number {
    const route = this.platforms.find(this.body, goalOf(place), { time: this.time });
    return route.status === 'found' ? route.length : Infinity;
  }

  /** Shares objects with the legs: copy it before the next tick. */
  save(): SavedLegs {
    return { motion: this.motion, pilot: this.pilot, controller: this.controller.save(), late: this.late };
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

  private feel(): Legs['felt'] {
    return (this.felt = { onSurface: this.character.self.attributes.onSurface === true, rising: this.motion.vy < 0 });
  }

  /** A body that was put just over the ground starts on it. */
  private alight(): void {
    const { self, stage } = this.character;
    const row = Math.ceil(self.y + self.h / 2 - SLIVER);
    const onSurface = bears(stage.world.scenario.level, self, row);
    if (onSurface) stage.world.place(self, { ...self, y: row - self.h / 2 });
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
