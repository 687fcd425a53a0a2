import type { Problem } from '../../../core/errors.ts';
import type { Shape } from '../../../core/shapes.ts';
import { Terrain } from '../../../level/level.ts';
import { liftAt } from '../../../nav/platform/scene.ts';
import { linkTrack, platformShapes } from '../../../nav/platform/shapes.ts';
import type { AttributeDefinition } from '../../../rules/schema.ts';
import type { Thing } from '../../../rules/thing.ts';
import type { CompiledScenario } from '../../scenario/compiled.ts';
import type { Spawn } from '../../scenario/spawn.ts';
import type { Character, Runtime, System } from '../../tasks/character.ts';
import type { Overlay } from '../../world/overlays.ts';
import type { Plugin } from '../plugin.ts';
import { PlatformerLocomotion } from './locomotion.ts';
import { PLATFORMING } from './lookup.ts';
import type { Motion, SavedPlatformer } from './saved.ts';
import type { PlatformerDefinition, platformerSchema } from './schema.ts';
import type { SideView } from './side-view.ts';
import { SIDE_VIEW_CONDITIONS, SIDE_VIEW_WORDS } from './words.ts';

const LINK_NAMES = {
  jump: 'a jump',
  runningJump: 'a running jump',
  drop: 'a drop',
  dropThrough: 'a drop through a platform',
  ladder: 'a ladder',
  ride: 'a ride on a lift',
};

/** The bodies and lifts of a level that is seen from the side. */
class PlatformerSystem implements System {
  private readonly bodies = new Map<string, PlatformerLocomotion>();
  private readonly runtime: Runtime;
  private readonly sideView: SideView;

  constructor(runtime: Runtime) {
    this.runtime = runtime;
    this.sideView = (runtime.world.scenario as CompiledScenario & { sideView: SideView }).sideView;
  }

  load(saved: [id: string, own: SavedPlatformer][] = []): void {
    const byId = new Map(saved);
    this.bodies.clear();
    for (const { self } of this.runtime.characters.values()) this.added(self, byId.get(self.id));
  }

  added({ id, kind }: Thing, saved?: SavedPlatformer): void {
    const character = this.runtime.characters.get(id);
    if (!character || !this.sideView.steps.has(kind)) return;
    const platformer = new PlatformerLocomotion(character, this.sideView, saved);
    character.getAboutBy(platformer);
    this.bodies.set(id, platformer);
  }

  removed({ id }: Thing): void {
    this.bodies.delete(id);
  }

  sensed({ id }: Thing, given: Partial<Motion>): void {
    Object.assign(this.bodies.get(id)?.motion ?? {}, given);
  }

  rewired({ self, kind }: Character, hasNewDriver: boolean): void {
    const controller = this.bodies.get(self.id)?.controller;
    if (hasNewDriver) controller?.halt();
    else controller?.switchTo(kind.controls);
  }

  beforeThinking(): void {
    for (const platformer of this.bodies.values()) if (platformer.character.brain) platformer.beforeThinking();
  }

  afterThinking(): void {
    for (const platformer of this.bodies.values()) if (platformer.character.brain) platformer.advance();
  }

  endTick(): void {
    const { world } = this.runtime;
    for (const [id, lift] of this.sideView.liftsById) {
      const thing = world.thing(id);
      if (thing) world.place(thing, { w: thing.w, h: thing.h, ...liftAt(lift, world.tick / world.hz) });
    }
    for (const platformer of this.bodies.values()) platformer.afterPhysics();
  }

  why({ self, seenState: state }: Character): string[] {
    const platformer = this.bodies.get(self.id);
    if (!platformer || state.driver !== 'brain') return [];
    const { heldUp, bearings } = platformer;
    const pilot = bearings.isCurrent ? platformer.pilot : null;
    const pressing = `pressing ${state.keys.join(' and ') || 'no key'}`;
    const link = pilot?.flight?.link ?? pilot?.plan?.link;
    if (heldUp) return [`held up by ${heldUp.by}`, pressing];
    if (!link) return pilot?.flight ? ['steering for a safe landing', pressing] : [pressing];
    const { x, y } = platformer.platforms.rig.footing.spots[link.to];
    const verb = pilot?.flight ? 'taking' : pilot?.status === 'waiting' ? 'waiting for' : 'making for';
    return [`${verb} ${LINK_NAMES[link.type]} to ${Math.floor(x)},${Math.floor(y)}`, pressing];
  }

  shapes(wanted: ReadonlySet<Overlay>): Shape[] {
    const all = [...this.bodies.values()];
    const shown = this.player ?? all.at(0);
    const marks = (wanted.has('jumps') ? this.outOfReach() : []).map(({ x, y, w, h }): Shape => ({
      type: 'circle',
      role: 'unreachable',
      x,
      y,
      radius: Math.max(w, h),
    }));
    const flights = all.flatMap(({ character: { self }, pilot, bearings }): Shape[] => {
      const link = bearings.isCurrent && (pilot?.flight?.link ?? pilot?.plan?.link);
      return link ? [{ type: 'line', role: 'path', owner: self.id, points: linkTrack(bearings.platforms, link) }] : [];
    });
    const links = shown && wanted.has('jumps') ? platformShapes(shown.platforms, shown.character.self.home) : [];
    return [...links, ...marks, ...(wanted.has('paths') ? flights : [])];
  }

  patched(edited: readonly string[]): void {
    // A pilot's plan is of the old links.
    if (edited.some((name) => name.startsWith('kinds.')))
      for (const platformer of this.bodies.values()) platformer.pilot = null;
  }

  check(): Problem[] {
    const { x = 0, y = 0 } = this.player?.character.self.home ?? {};
    const start = `${Math.floor(x)},${Math.floor(y)}`;
    return this.outOfReach().map(({ id, x, y, source }) => ({
      ...source,
      message: `the player cannot reach ${id}, at ${Math.floor(x)},${Math.floor(y)}, from ${start}.`,
    }));
  }

  save(): [string, SavedPlatformer][] {
    return [...this.bodies].map(([id, platformer]) => [id, platformer.save()]);
  }

  private get player(): PlatformerLocomotion | undefined {
    return this.bodies.get(this.runtime.world.scenario.player ?? '');
  }

  /** The level's own items and exits that the player cannot touch from where he starts. */
  private outOfReach(): Spawn[] {
    const { player } = this;
    if (!player) return [];
    const { spawns, characterKinds } = this.runtime.world.scenario;
    return spawns
      .filter(({ id, kind }) => !characterKinds.has(kind) && !this.sideView.liftsById.has(id))
      .filter((spawn) => player.bearings.loaded.find(player.character.self.home, spawn).status !== 'found');
  }
}

function hasPhysics({ kinds = {} }: PlatformerDefinition): boolean {
  return Object.values(kinds).some((kind) => kind?.physics !== undefined);
}

export const platformer: Plugin<typeof platformerSchema> = {
  name: PLATFORMING,
  words: SIDE_VIEW_WORDS,
  needs: ({ physics }) => (physics === undefined ? {} : { controls: 'drive', collisionMask: Terrain.solid }),
  conditions: () => SIDE_VIEW_CONDITIONS,
  attributes: (definition): Record<string, AttributeDefinition> =>
    hasPhysics(definition) ? { faceRight: { default: true }, onSurface: { default: false } } : {},
  compile: (definition) => (hasPhysics(definition) ? (runtime) => new PlatformerSystem(runtime) : null),
};
