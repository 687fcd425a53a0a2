import { distance, type Point } from '../../../core/geometry.ts';
import type { Level } from '../../../level/level.ts';
import { createStep, type Physics, physicsFor, USUAL_RUN_SPEED } from '../../../nav/platform/physics.ts';
import { bakePlatforms, type PlatformGraph, type PlatformOptions } from '../../../nav/platform/platform-graph.ts';
import type { Lift, PlatformStep } from '../../../nav/platform/scene.ts';
import { loadPlatforms, savePlatforms } from '../../../nav/platform/stored.ts';
import type { Cursor } from '../../../rules/cursor.ts';
import { checkName } from '../../../rules/lists.ts';
import { type Kind, USUAL_SIZE } from '../../../rules/rules.ts';
import { toSeconds } from '../../../rules/schema.ts';
import type { Spawn } from '../../scenario/spawn.ts';
import type { GameWords } from '../../tasks/game-words.ts';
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
  private readonly physics: ReadonlyMap<string, Physics | PlatformStep>;
  private readonly level: Level;
  private readonly hz: number;
  private readonly baked = new Map<string, PlatformGraph>();

  constructor(physics: SideView['physics'], lifts: SideView['liftsById'], level: Level, hz: number) {
    [this.physics, this.liftsById, this.lifts, this.level, this.hz] = [physics, lifts, [...lifts.values()], level, hz];
    for (const [kind, own] of physics) this.steps.set(kind, typeof own === 'function' ? own : createStep(own));
  }

  platformsOf(kind: Kind): PlatformGraph | undefined {
    return this.obtain(kind, (options) => bakePlatforms(this.level, options));
  }

  bake(kinds: ReadonlyMap<string, Kind>): Record<string, Uint8Array> {
    return Object.fromEntries(
      [...this.physics.keys()].map((name) => [
        name,
        savePlatforms(this.platformsOf(kinds.get(name) as Kind) as PlatformGraph),
      ]),
    );
  }

  useBake(kinds: ReadonlyMap<string, Kind>, bake: Record<string, Uint8Array>): void {
    for (const [name, kind] of kinds)
      if (Object.hasOwn(bake, name))
        this.obtain(kind, (options) =>
          loadPlatforms(bake[name], this.level, { ...options, file: `<the bake of ${name}>` }),
        );
  }

  /** Kinds that move alike share their links. */
  private obtain({ name, size }: Kind, make: (options: PlatformOptions) => PlatformGraph): PlatformGraph | undefined {
    const physics = this.physics.get(name);
    if (!physics) return undefined;
    const { w = USUAL_SIZE, h = USUAL_SIZE } = size ?? {};
    const { lifts, hz, baked } = this;
    const key = typeof physics === 'function' ? name : JSON.stringify([w, h, physics]);
    if (!baked.has(key)) baked.set(key, make({ size: [w, h], physics, hz, lifts }));
    return baked.get(key);
  }
}
