import type { Problem } from '../../../core/errors.ts';
import type { Shape } from '../../../core/shapes.ts';
import { liftAt } from '../../../nav/platform/scene.ts';
import { linkTrack, platformShapes } from '../../../nav/platform/shapes.ts';
import type { AttributeDefinition } from '../../../rules/schema.ts';
import type { Thing } from '../../../rules/thing.ts';
import type { Character } from '../../tasks/character.ts';
import type { Activity, Faculty } from '../plugin.ts';
import type { Overlay } from '../../world/overlays.ts';
import type { ScenarioDefinition } from '../../scenario/schema.ts';
import type { Spawn } from '../../scenario/spawn.ts';
import type { Stage } from '../../cast/runtime.ts';
import { Legs, type SavedLegs } from './locomotion.ts';
import type { SideView } from './side-view.ts';
import { SIDE_VIEW_QUESTIONS, SIDE_VIEW_WORDS } from './words.ts';

const LINK_NAMES = {
  jump: 'a jump',
  runningJump: 'a running jump',
  drop: 'a drop',
  dropThrough: 'a drop through a platform',
  ladder: 'a ladder',
  ride: 'a ride on a lift',
};

/** The bodies and lifts of a level that is seen from the side. */
class Platforming implements Activity {
  private readonly stage: Stage;
  private readonly sideView: SideView;

  constructor(stage: Stage, saved: [id: string, legs: SavedLegs][] = []) {
    this.stage = stage;
    this.sideView = stage.world.scenario.sideView as SideView;
    const byId = new Map(saved);
    for (const { self } of stage.characters.values()) this.added(self, byId.get(self.id));
  }

  added({ id, kind }: Thing, saved?: SavedLegs): void {
    const character = this.stage.characters.get(id);
    if (character && this.sideView.steps.has(kind)) character.legs = new Legs(character, this.sideView, saved);
  }

  endTick(): void {
    const { world, characters } = this.stage;
    for (const [id, lift] of this.sideView.liftsById) {
      const thing = world.thing(id);
      if (thing) world.place(thing, { ...thing, ...liftAt(lift, world.tick / world.hz) });
    }
    for (const { legs } of characters.values()) legs?.afterPhysics();
  }

  why({ legs, state }: Character): string[] {
    if (!legs || state.driver !== 'brain') return [];
    const { pilot } = legs;
    const pressing = `pressing ${state.keys.join(' and ') || 'no key'}, for ${state.doing ?? 'nothing'}`;
    const link = pilot?.flight?.link ?? pilot?.plan?.link;
    if (!link) return pilot?.flight ? ['off course, and steering for a safe landing', pressing] : [pressing];
    const { x, y } = legs.platforms.rig.footing.spots[link.to];
    const verb = pilot?.flight ? 'taking' : pilot?.status === 'waiting' ? 'waiting for' : 'making for';
    return [`${verb} ${LINK_NAMES[link.type]} to ${Math.floor(x)},${Math.floor(y)}`, pressing];
  }

  shapes(wanted: ReadonlySet<Overlay>): Shape[] {
    const all = [...this.stage.characters.values()];
    const shown = this.player ?? all.find(({ legs }) => legs);
    const marks = (wanted.has('jumps') ? this.outOfReach() : []).map(({ x, y, w, h }): Shape => ({
      type: 'circle',
      role: 'unreachable',
      x,
      y,
      radius: Math.max(w, h),
    }));
    const flights = all.flatMap(({ self, legs }): Shape[] => {
      const link = legs?.pilot?.flight?.link ?? legs?.pilot?.plan?.link;
      return legs && link
        ? [{ type: 'line', role: 'path', owner: self.id, points: linkTrack(legs.platforms, link) }]
        : [];
    });
    const links = shown?.legs && wanted.has('jumps') ? platformShapes(shown.legs.platforms, shown.self.home) : [];
    return [...links, ...marks, ...(wanted.has('paths') ? flights : [])];
  }

  patched(edited: readonly string[]): void {
    // A pilot's plan is of the old links.
    if (edited.some((name) => name.startsWith('kinds.')))
      for (const { legs } of this.stage.characters.values()) if (legs) legs.pilot = null;
  }

  check(): Problem[] {
    const { x = 0, y = 0 } = this.player?.self.home ?? {};
    const start = `${Math.floor(x)},${Math.floor(y)}`;
    return this.outOfReach().map(({ id, x, y, source }) => ({
      ...source,
      message: `the player cannot reach ${id}, at ${Math.floor(x)},${Math.floor(y)}, from ${start}.`,
    }));
  }

  save(): [string, SavedLegs][] {
    return [...this.stage.characters].flatMap(([id, { legs }]) => (legs ? [[id, legs.save()]] : []));
  }

  private get player(): Character | undefined {
    const player = this.stage.characters.get(this.stage.world.scenario.player ?? '');
    return player?.legs ? player : undefined;
  }

  /** The level's own items and exits that the player cannot touch from where he starts. */
  private outOfReach(): Spawn[] {
    const { self, legs } = this.player ?? {};
    if (!self || !legs) return [];
    const { spawns, characterKinds } = this.stage.world.scenario;
    return spawns
      .filter(({ id, kind }) => !characterKinds.has(kind) && !this.sideView.liftsById.has(id))
      .filter((spawn) => legs.platforms.find(self.home, spawn).status !== 'found');
  }
}

function hasPhysics({ kinds = {} }: ScenarioDefinition): boolean {
  return Object.values(kinds).some((kind) => kind?.physics !== undefined);
}

export const platforming: Faculty = {
  name: 'platforming',
  words: SIDE_VIEW_WORDS,
  questions: () => SIDE_VIEW_QUESTIONS,
  attributes: (definition): Record<string, AttributeDefinition> =>
    hasPhysics(definition) ? { faceRight: { default: true }, onSurface: { default: false } } : {},
  compile: (definition) =>
    hasPhysics(definition) ? (stage, saved) => new Platforming(stage, saved as ReturnType<Platforming['save']>) : null,
};
