import type { Point } from '../../core/geometry.ts';
import type { Status } from '../../decide/tree.ts';
import type { PlatformStep } from '../../nav/platform/scene.ts';
import type { Doing } from '../../rules/attempt.ts';
import type { Thing } from '../../rules/thing.ts';

/** What a game's own words are given. Positions are in cells, and `view` is the world as the character believes it. */
export interface Actor extends Doing {
  /** Plain data that is saved with the character. */
  readonly notes: Record<string, unknown>;
  /** From 0 up to 1, from the character's own seeded stream. */
  random(): number;
  /** Sends the host a `custom` intent. */
  emit(name: string, data?: unknown): void;
  /** Whether it saw a thing when it last looked. */
  sees(thing: Thing | string | null | undefined): boolean;
  /** The things of a kind that it sees or remembers, nearest first, as it last saw them. */
  known(kind: string): Thing[];
  /** The value of an expression, as its brain would have it. */
  evaluate(expression: string): unknown;

  /** One tick of walking there. It stops unless this is called again on the next. The kind's speed caps `speed`. */
  goTo(place: Point | null | undefined, options?: { speed?: number; within?: number }): Status;
  face(place: Point | null | undefined): void;
  /** One tick of any word. Text in `given` is read as in a brain file; numbers, places and things are taken as they are. */
  run(word: string, given?: unknown): Status;
  /** Gives `why` the reason for which an action fails. */
  fail(reason: string): 'failure';
}

export type ValueType = 'number' | 'boolean' | 'text' | 'place' | 'thing';

/** A `time` is written as `2s` and given in seconds. A `kind` is written as a kind's name and given as text. */
export type ParameterType = ValueType | 'time' | 'kind' | 'any';

export interface ParameterDeclaration {
  /** By default, that of `values` or `default`. */
  type?: ParameterType;
  /** For text: the choices. */
  values?: readonly string[];
  /** As a brain would write it. */
  default?: string | number | boolean;
  /** It may be left out, and is then undefined. */
  optional?: boolean;
}

/** What tools know of a game's word. It is plain data. */
export interface WordDeclaration {
  summary?: string;
  /** In order. The first can be given without its name. */
  params?: Readonly<Record<string, ParameterType | ParameterDeclaration>>;
  /** The kinds and attributes that it reads. A brain that uses it may then sleep, and tracks only those kinds for it. */
  dependsOn?: readonly string[];
  /** The words of plugins, such as `takeCover`, that it runs or evaluates. They are prepared at load. */
  runs?: readonly string[];
}

/** A game's words with no code, as a scenario's `words` has them. */
export interface WordDeclarations {
  conditions?: Record<string, WordDeclaration & { standIn?: string | number | boolean }>;
  values?: Record<string, WordDeclaration & { type: ValueType; standIn?: string | number | boolean | null }>;
  actions?: Record<string, WordDeclaration & { standIn?: unknown }>;
}

// A word's own annotations, or `define.words`, say what its arguments are.
// eslint-disable-next-line @typescript-eslint/no-explicit-any
type Argument = any;

export interface WordCode extends WordDeclaration {
  /** A line for `why`, when the character's latest thought used the word. It must change nothing. */
  why?(actor: Actor, ...values: Argument[]): string | null | undefined;
  /** Stands for all that the word reads outside the cast. It is asked once a tick, and a change wakes the brains that used it. */
  version?(): unknown;
}

export interface GameCondition extends WordCode {
  test(actor: Actor, ...values: Argument[]): boolean;
}

export interface GameValue extends WordCode {
  type: ValueType;
  /** A thing may be given as its id. Null stands for none. */
  get(
    actor: Actor,
    ...values: Argument[]
  ): number | boolean | string | Point | { id: string | number } | null | undefined;
}

/** `given` holds the values of its `params` on this tick. With no `params`, it is the one value after the word. */
export interface GameAction extends WordCode {
  start?(actor: Actor, given: Argument): void;
  tick(actor: Actor, given: Argument): Status;
  halt?(actor: Actor): void;
}

/** `value` is what the expression after the word gives on this tick, if one is written. */
export type GameTick = { tick(actor: Actor, value: unknown): Status }['tick'];

/** A game's own conditions, values and actions, by the names that its files use. */
export interface GameWords {
  conditions?: Record<string, { test(actor: Actor, ...values: unknown[]): boolean }['test'] | GameCondition>;
  values?: Record<string, GameValue>;
  actions?: Record<string, GameTick | GameAction>;
  /** Step functions, for a kind's `physics` to name. */
  physics?: Record<string, PlatformStep>;
}
