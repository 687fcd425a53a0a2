import { type Box, distance, type Point } from '../../../core/geometry.ts';
import { inputError } from '../../../core/errors.ts';
import type { Level } from '../../../level/level.ts';
import { pack, unpack } from '../../../nav/bake/container.ts';
import { createStep, type Physics, physicsFor, USUAL_RUN_SPEED } from '../../../nav/platform/physics.ts';
import {
  bakePlatforms,
  createModel,
  type PlatformGraph,
  type PlatformOptions,
  rebakePlatforms,
} from '../../../nav/platform/platform-graph.ts';
import type { Lift, PlatformStep, Scene } from '../../../nav/platform/scene.ts';
import { loadPlatforms, savePlatforms } from '../../../nav/platform/stored.ts';
import { isInWall } from '../../../nav/platform/surfaces.ts';
import type { Cursor } from '../../../rules/cursor.ts';
import { checkName } from '../../../rules/lists.ts';
import { type Kind, USUAL_SIZE } from '../../../rules/rules.ts';
import { toSeconds } from '../../../rules/time.ts';
import type { Spawn } from '../../scenario/spawn.ts';
import type { GameWords } from '../../tasks/game-words.ts';
import { Floors } from './floors.ts';
import { type Ground, Grounds, remembered } from './ground.ts';
import { nearestClear } from './nearest-clear.ts';
import type { PhysicsDefinition, PlatformerDefinition } from './schema.ts';

const USUAL_LIFT_SPEED = 2;

/** The physics of each kind that has any. */
export function compilePhysics(
  { kinds = {} }: PlatformerDefinition,
  { physics: steps = {} }: GameWords,
  at: Cursor,
): Map<string, Physics | PlatformStep> {
  const compiled = new Map<string, Physics | PlatformStep>();
  for (const [name, kind] of Object.entries(kinds)) {
    const [written, physicsAt] = [kind?.physics, at.at('kinds', name, 'physics')];
    const isStep = typeof written === 'string';
    if (isStep && !checkName(written, Object.keys(steps), "one of the game's step functions", physicsAt)) continue;
    const physics = isStep ? steps[written] : written && fromNumbers(written, physicsAt);
    if (physics) compiled.set(name, physics);
  }
  return compiled;
}

function fromNumbers(written: PhysicsDefinition, at: Cursor): Physics | undefined {
  const { high, wide, gravity, jumpSpeed, runSpeed = USUAL_RUN_SPEED, ...rest } = written;
  const isOnePair = [high, wide, gravity, jumpSpeed].filter((one) => one !== undefined).length === 2;
  if (isOnePair && high && wide) return { ...physicsFor({ high, wide, runSpeed }), ...rest };
  if (isOnePair && gravity && jumpSpeed !== undefined) return { gravity, jumpSpeed, runSpeed, ...rest };
  return void at.report('give either "high" and "wide", or "gravity" and "jumpSpeed".', 'key');
}

/** The lifts of a level, by the ids of their things. */
export function liftsAmong(spawns: readonly Spawn[], { kinds = {} }: PlatformerDefinition): Map<string, Lift> {
  const lifts = new Map<string, Lift>();
  for (const { id, kind, x, y, w, h, attributes } of spawns) {
    const lift = kinds[kind]?.lift;
    if (!lift) continue;
    const { by: [dx, dy] = [0, 0], speed = USUAL_LIFT_SPEED, pause = 0 } = lift;
    const to = (attributes.route as Point[] | undefined)?.at(-1) ?? { x: x + dx, y: y + dy };
    lifts.set(id, { x, y, w, h, to, seconds: distance({ x, y }, to) / speed || 1, pause: toSeconds(pause) });
  }
  return lifts;
}

/** A scenario's level as its bodies with physics have it. Each kind's links are baked when first needed. */
export class SideView {
  readonly liftsById: ReadonlyMap<string, Lift>;
  readonly lifts: readonly Lift[];
  readonly steps = new Map<string, PlatformStep>();
  readonly grounds: Grounds;
  private readonly physics: ReadonlyMap<string, Physics | PlatformStep>;
  private readonly level: Level;
  private readonly hz: number;
  private readonly baked = new Map<string, PlatformGraph>();
  private readonly rebaked = new WeakMap<PlatformGraph, Map<string, PlatformGraph>>();
  private readonly mindsOutlines = new Map<string, boolean>();

  constructor(physics: SideView['physics'], lifts: SideView['liftsById'], level: Level, hz: number) {
    [this.physics, this.liftsById, this.lifts, this.level, this.hz] = [physics, lifts, [...lifts.values()], level, hz];
    this.grounds = new Grounds(level);
    for (const [kind, own] of physics) this.steps.set(kind, typeof own === 'function' ? own : createStep(own));
  }

  platformsOf(kind: Kind): PlatformGraph | undefined {
    return this.obtain(kind, (options) => bakePlatforms(this.level, options));
  }

  floorsOf(kind: Kind): Floors | undefined {
    const platforms = this.platformsOf(kind);
    return platforms && new Floors(platforms);
  }

  /** The nearest place where a body is clear of the level's outlines, if its kind meets any. */
  outOfOutlines(body: Box, kind: Kind): Point | undefined {
    const level = this.steps.has(kind.name) ? this.levelFor(this.grounds.loaded, kind) : undefined;
    return level?.shaped && nearestClear(body, (box) => isInWall(level, box));
  }

  /** The links for some ground always come from those of the level as it was loaded, so its history does not count. */
  platformsOn({ key, level }: Ground, kind: Kind): PlatformGraph {
    const loaded = this.platformsOf(kind) as PlatformGraph;
    if (key === '') return loaded;
    const kept = this.rebaked.get(loaded) ?? new Map<string, PlatformGraph>();
    this.rebaked.set(loaded, kept);
    return remembered(kept, key, () => rebakePlatforms(loaded, level));
  }

  /** What a kind's physics collides with: a game's own step may know only whole cells. */
  levelFor({ level }: Ground, kind: Kind): Scene['level'] {
    if (!level.shaped) return level;
    const { mindsOutlines } = this;
    if (!mindsOutlines.has(kind.name))
      mindsOutlines.set(kind.name, createModel(this.level, this.optionsOf(kind)).level.shaped !== undefined);
    return mindsOutlines.get(kind.name) ? level : { width: level.width, height: level.height, terrain: level.terrain };
  }

  bake(kinds: ReadonlyMap<string, Kind>): Record<string, Uint8Array> {
    return Object.fromEntries(
      [...this.physics.keys()].map((name) => [
        name,
        savePlatforms(this.platformsOf(kinds.get(name) as Kind) as PlatformGraph),
      ]),
    );
  }

  useBake(kinds: ReadonlyMap<string, Kind>, given: Record<string, Uint8Array> | Uint8Array, file?: string): void {
    const bake = given instanceof Uint8Array ? unpackKinds(given, file) : given;
    for (const [name, kind] of kinds)
      if (Object.hasOwn(bake, name))
        this.obtain(kind, (options) =>
          loadPlatforms(bake[name], this.level, { ...options, file: file ?? `<the bake of ${name}>` }),
        );
  }

  /** Kinds that move alike share their links. */
  private obtain(kind: Kind, make: (options: PlatformOptions) => PlatformGraph): PlatformGraph | undefined {
    if (!this.physics.has(kind.name)) return undefined;
    const options = this.optionsOf(kind);
    const key = typeof options.physics === 'function' ? kind.name : JSON.stringify([options.size, options.physics]);
    if (!this.baked.has(key)) this.baked.set(key, make(options));
    return this.baked.get(key);
  }

  private optionsOf({ name, size }: Kind): PlatformOptions {
    const { w = USUAL_SIZE, h = USUAL_SIZE } = size ?? {};
    return { size: [w, h], physics: this.physics.get(name) as Physics | PlatformStep, hz: this.hz, lifts: this.lifts };
  }
}

/** The bakes of a scenario's kinds as one file. */
export function packKinds(bakes: Record<string, Uint8Array>): Uint8Array {
  return pack({ data: { kinds: Object.keys(bakes) }, arrays: Object.values(bakes) });
}

function unpackKinds(bytes: Uint8Array, file = 'bake'): Record<string, Uint8Array> {
  const { data, arrays } = unpack<{ kinds?: string[] }>(bytes, file);
  if (!data.kinds) throw inputError(file, "this bake holds no scenario's links. Bake the scenario, not its level.");
  return Object.fromEntries(data.kinds.map((kind, index) => [kind, arrays[index] as Uint8Array]));
}
