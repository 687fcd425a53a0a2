import type { AnyPercept, Entity } from '../character/cast/host/percepts.ts';
import type { TypedCast, TypedEntity, TypedEvent, TypedIntent, TypedPercept } from '../character/cast/typed/cast.ts';
import type { IfKnown, ScenarioNames } from '../character/cast/typed/names.ts';
import type { CastEvent, Intent } from '../character/world/intents.ts';
import type { GameRun } from './game-rules.ts';

interface TypedRun<Names extends ScenarioNames, Notes> extends GameRun<Notes> {
  readonly cast: TypedCast<Names>;
}

/** `GameRules`, with a scenario's names. */
export interface TypedRules<Names extends ScenarioNames, Notes = Record<string, unknown>> {
  onStart?(run: TypedRun<Names, Notes>): void;
  onIntent?(intent: TypedIntent<Names>, run: TypedRun<Names, Notes>): unknown;
  onEvent?(event: TypedEvent<Names>, run: TypedRun<Names, Notes>): void;
  onTick?(run: TypedRun<Names, Notes>): void;
}

type EntityOf<Names extends ScenarioNames> = IfKnown<Names, TypedEntity<Names>, Entity>;
type IntentOf<Names extends ScenarioNames> = IfKnown<Names, TypedIntent<Names>, Intent>;

/** `HostOptions`, with a scenario's names if they are known. */
export interface TypedHostOptions<Sprite, Names extends ScenarioNames> {
  /** Makes the sprite for a thing that has none. With none given back, the thing goes unseen. */
  spawn?(entity: EntityOf<Names>): Sprite | undefined;
  /** Called for each sprite after each tick. */
  show?(sprite: Sprite, entity: EntityOf<Names>): void;
  /** Sees each intent first. True means that the game has dealt with it. */
  onIntent?(intent: IntentOf<Names>, sprite: Sprite | undefined): unknown;
  onEvent?(event: IfKnown<Names, TypedEvent<Names>, CastEvent>): void;
}

/** `Engine`, with a scenario's names if they are known. */
export interface TypedEngine<Sprite, Names extends ScenarioNames> {
  sense?(sprite: Sprite): IfKnown<Names, TypedPercept<Names>, AnyPercept> | undefined;
  apply?(sprite: Sprite, intent: IntentOf<Names>): boolean;
  place?(sprite: Sprite, entity: EntityOf<Names>): void;
  destroy?(sprite: Sprite): void;
  isGone?(sprite: Sprite): boolean;
}
