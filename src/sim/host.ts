import type { Cast } from '../character/cast/cast.ts';
import type { AnyPercept, Entity } from '../character/cast/host/percepts.ts';
import type { TypedCast, TypedPercept } from '../character/cast/typed/cast.ts';
import type { IfKnown, KindOf, MaybeNamed, ScenarioNames } from '../character/cast/typed/names.ts';
import type { CastEvent, Intent } from '../character/world/intents.ts';
import type { Point } from '../core/geometry.ts';
import { clamp } from '../core/maths.ts';
import { simulateTick } from './simulator.ts';
import type { TypedEngine, TypedHostOptions } from './typed.ts';

/** What a game tells a host about its own sprites. */
export interface HostOptions<Sprite> {
  /** Makes the sprite for a thing that has none. With none given back, the thing goes unseen. */
  spawn?(entity: Entity): Sprite | undefined;
  /** Called for each sprite after each tick. */
  show?(sprite: Sprite, entity: Entity): void;
  /** Sees each intent first. True means that the game has dealt with it. */
  onIntent?(intent: Intent, sprite: Sprite | undefined): unknown;
  onEvent?(event: CastEvent): void;
}

/** What an adapter tells a host about an engine. */
export interface Engine<Sprite> {
  /** Where a sprite is, if the engine or the game moves it. Otherwise the cast does. */
  sense?(sprite: Sprite): AnyPercept | undefined;
  /** True when the engine's physics has taken the intent. */
  apply?(sprite: Sprite, intent: Intent): boolean;
  /** Puts a sprite where the cast has it. */
  place?(sprite: Sprite, entity: Entity): void;
  destroy?(sprite: Sprite): void;
  /** Whether the game has destroyed it. */
  isGone?(sprite: Sprite): boolean;
}

/** A longer frame counts as this many seconds, so that nobody races to catch up after a pause. */
const LONGEST_FRAME = 0.25;
/** So that frames which add up to a tick are not parted from it by rounding. */
const SLACK = 1e-6;

/** Keeps a cast and a game's sprites in step, at the scenario's own rate whatever the frames'. */
export class Host<Sprite> {
  readonly cast: Cast;
  private readonly options: HostOptions<Sprite> & Engine<Sprite>;
  private readonly sprites = new Map<string, Sprite | undefined>();
  private owed = 0;

  constructor(cast: Cast, options: Host<Sprite>['options']) {
    this.cast = cast;
    // By turns a body is on one cell or the next, which is no work for an engine's physics.
    const unphysical = { sense: undefined, apply: undefined };
    this.options = cast.scenario.isByTurns ? Object.assign(Object.create(options), unphysical) : options;
    this.sync();
  }

  spriteOf(id: string): Sprite | undefined {
    return this.sprites.get(id);
  }

  /** Gives a thing of the level a sprite that the game has made. */
  bind(id: string, sprite: Sprite): void {
    this.cast.observe(id, this.options.sense?.(sprite) ?? {});
    this.sprites.set(id, sprite);
  }

  /** Adds a thing, and gives its id. With no sprite, `spawn` makes one. */
  add(kind: string, percept: AnyPercept & Point & { id?: string }, sprite?: Sprite): string {
    const id = this.cast.add(kind, percept);
    if (sprite) this.bind(id, sprite);
    else this.sync();
    return id;
  }

  remove(id: string): void {
    this.cast.remove(id);
    this.sync();
  }

  /** Call it once a frame, with the seconds since the last. */
  advance(seconds: number): void {
    this.owed += clamp(seconds || 0, 0, LONGEST_FRAME) * this.cast.scenario.hz;
    for (; this.owed >= 1 - SLACK; this.owed--) this.tick();
  }

  private tick(): void {
    const { cast, sprites, options } = this;
    for (const [id, sprite] of sprites) {
      if (!sprite || cast.kindOf(id) === undefined) continue;
      if (options.isGone?.(sprite)) cast.remove(id);
      else cast.observe(id, options.sense?.(sprite) ?? {});
    }
    simulateTick(cast, (intent) => {
      const sprite = sprites.get(intent.id);
      // The game may remove a character while the intents are being handed out.
      return (
        options.onIntent?.(intent, sprite) === true ||
        cast.kindOf(intent.id) === undefined ||
        (sprite !== undefined && options.apply?.(sprite, intent) === true)
      );
    });
    this.sync();
    for (const event of [...cast.events]) options.onEvent?.(event);
  }

  private sync(): void {
    const { cast, sprites, options } = this;
    for (const [id, sprite] of sprites) {
      if (cast.kindOf(id) !== undefined) continue;
      sprites.delete(id);
      if (sprite && !options.isGone?.(sprite)) options.destroy?.(sprite);
    }
    for (const entity of cast.entities()) {
      if (!sprites.has(entity.id)) sprites.set(entity.id, options.spawn?.(entity));
      const sprite = sprites.get(entity.id);
      if (sprite && !options.sense?.(sprite)) options.place?.(sprite, entity);
      if (sprite) options.show?.(sprite, entity);
    }
  }
}

export interface TypedHost<Sprite, Names extends ScenarioNames> extends Host<Sprite> {
  readonly cast: TypedCast<Names>;
  add(kind: `${KindOf<Names>}`, percept: TypedPercept<Names> & Point & { id?: string }, sprite?: Sprite): string;
}

/**
 * A fixed-timestep loop that keeps a game's sprites in step with a cast. Intents that the game does not handle are
 * carried out as in the simulator. A typed cast gives a typed host, unless `Sprite` is the only type argument that is
 * given.
 */
export function createHost<Sprite = never, Names extends ScenarioNames = ScenarioNames>(
  cast: MaybeNamed<Cast, Names>,
  options?: TypedHostOptions<Sprite, Names> & TypedEngine<Sprite, Names>,
): IfKnown<Names, TypedHost<Sprite, Names>, Host<Sprite>>;
export function createHost<Sprite>(cast: Cast, options: HostOptions<Sprite> & Engine<Sprite> = {}): Host<Sprite> {
  return new Host(cast, options);
}
