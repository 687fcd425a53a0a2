import type { Problem } from '../../core/errors.ts';
import type { Box, Point } from '../../core/geometry.ts';
import type { Random } from '../../core/random.ts';
import type { Shape } from '../../core/shapes.ts';
import type { Group } from '../../decide/group.ts';
import type { Status, StoredTree } from '../../decide/tree.ts';
import { Table } from '../../nav/crowd/table.ts';
import type { RuleAction } from '../../rules/actions.ts';
import type { Doing } from '../../rules/attempt.ts';
import type { Thing, Value, View } from '../../rules/thing.ts';
import type { GroundLocomotion } from '../locomotion/ground.ts';
import type { Perception } from '../perception/perception.ts';
import type { CompiledKind } from '../scenario/character-kind.ts';
import type { QueryFilter } from '../space/query-filter.ts';
import type { ActionEvent, CastEvent, UseIntent } from '../world/intents.ts';
import type { Overlay } from '../world/overlays.ts';
import type { Row } from '../world/row.ts';
import type { World } from '../world/world.ts';

/** What one of a game's words gave, and the character's random stream after it. */
export type WordAnswer = [value: boolean | Status, random: Random];

/** Something that a game's code had a character do: the method's name, and its arguments. */
export type Deed = [name: string, ...values: unknown[]];

/** What a game's code answered to a question, and what else came of it. */
export type Reply = [question: string, value: unknown, more?: { deeds?: Deed[]; random?: Random; threw?: string }];

/** One call of a game's code. */
export interface WordCall {
  /** Names the word, who asked, and the arguments. */
  key: string;
  blank: unknown;
  /** What the asker believes, and the truth. */
  view: View;
  world: View;
  redo(deed: Deed): void;
}

/** Stands between a cast and the game's code, while a recording is made or played. */
export interface Tape<Agent> {
  answer(call: WordCall, character: Agent | null, run: (deeds: Deed[]) => unknown): unknown;
}

/** How a character from another cast came into this one. */
export interface Arrival {
  /** What a thing that it knew there is called here. Null when there is no such thing. */
  idOf(oldId: string): string | null;
  /** The same, but for a thing that is not here it gives the id that the thing will have if it is adopted too. */
  nameFor(oldId: string): string;
  /** The tick of this cast that is as long from now as that one was, whatever their rates. */
  tickHere(oldTick: number): number;
  /** What to add to a tick of the other cast, if the two have one rate. */
  ticksLater: number;
  /** Tells the game of something that could not come. */
  report(sentence: string): void;
}

export interface Noise extends Point {
  /** How far it carries, in cells. */
  loudness: number;
  by?: string;
}

/** Who thinks when, by row. */
export class MindTable<Agent> extends Table {
  /** Null for a thing that is no character. */
  readonly character: (Agent | null)[] = [];
  /** Whether a brain decides for it, rather than the host. */
  readonly thinks = new Uint8Array(0);
  /** It thinks on the ticks that leave this remainder. */
  readonly turn = new Int32Array(0);
  /** It sleeps until this tick, unless its row is touched. */
  readonly wakeAt = new Int32Array(0);
  /** Unless it is 0, it also wakes when this no longer stands for its body's place and facing. */
  readonly anchor = new Float64Array(0);
  /** The ticks that it has slept through, which its mind's clock has yet to count. */
  readonly slept = new Int32Array(0);
  /** The tick on which it last thought. */
  readonly thoughtAt = new Int32Array(0);
  /** It does not think before this tick, whatever happens. */
  readonly suspendedUntil = new Int32Array(0);
  /** The sorts of tick that have changed nothing since anything last did: 1 for thinking, 2 for coasting. */
  readonly quiet = new Uint8Array(0);
}

/** The characters of a game, by id. */
export class Roll<Agent> {
  private readonly world: World;
  private readonly minds: MindTable<Agent>;

  constructor(world: World, minds: MindTable<Agent>) {
    this.world = world;
    this.minds = minds;
  }

  get(id: string): Agent | undefined {
    const row = this.world.things.get(id);
    return (row && this.minds.character[row.index]) ?? undefined;
  }

  has(id: string): boolean {
    return this.get(id) !== undefined;
  }

  /** Oldest first. */
  values(): Agent[] {
    return this.minds.character.filter((character) => character !== null);
  }
}

/** One running game, as words and plugins have it. `Agent` is `Character`, which holds one of these. */
export interface RuntimeOf<Agent> {
  readonly seed: number;
  /** Whether a rule or a goal uses one of the game's own words, whose answer may change at any time. */
  readonly rulesAskGame: boolean;
  readonly world: World;
  readonly perception: Perception;
  readonly ground: GroundLocomotion;
  readonly minds: MindTable<Agent>;
  readonly characters: Roll<Agent>;
  /** What each plugin that the scenario uses keeps and does, by its name, in the order in which they act. */
  readonly systems: Map<string, SystemOf<Agent>>;
  /** What has happened in this tick. */
  events: CastEvent[];
  tickEnded: boolean;
  /** How many ids each kind has had. It is replaced, never changed. */
  made: Readonly<Record<string, number>>;
  /** The ids that the game gave as numbers. It is replaced, never changed. */
  numbered: ReadonlySet<string>;
  /** The stored trees that the game has replaced, and the kinds as they are with those. It is replaced, never changed. */
  brains: {
    written: Readonly<Record<string, unknown>>;
    compiled: Record<string, StoredTree<Agent>>;
    kinds: ReadonlyMap<string, CompiledKind<Agent>>;
  };
  /** Each group of characters shares a blackboard. */
  readonly groups: ReadonlyMap<string, Group<Agent>>;
  /** For the brain that is thinking: the tick on which it must next be woken, and whether it is at work where it stands. */
  alarm: number;
  isAtWork: boolean;
  /** Whether it must also be woken if its body is moved or turned. */
  isAnchored: boolean;
  /** @internal */
  tape: Tape<Agent> | null;

  add(kind: string, box: Box, attributes: Readonly<Record<string, Value>>, id?: string): Row;
  /** Puts a saved thing back, and tells no plugin. `turns` are those on which it thinks and looks. */
  enrol(thing: Thing, turns?: [think: number, look: number]): Row;
  remove(thing: Thing): void;
  /** Counts the characters' turns again, after a rewind has brought back other things. */
  recount(): void;
  replaceTree(name: string, written: unknown): void;
  /** Where a body can go now, by what it knows. The body need not be in the world. */
  filterOf(body: Thing): QueryFilter;
  makeNoise(noise: Noise): void;
  /** Tells the plugins that a thing's place or attributes, or anything's, may have changed. */
  changed(thing?: Row): void;
  /** Reports an error that the game's own code threw in a character's brain. Any other error is thrown on. */
  blame(character: Agent, error: unknown): void;
}

/** What a plugin keeps and does in one cast. */
export interface SystemOf<Agent> {
  /** Plain data. It may share objects with the system. */
  save(): unknown;
  /** Takes what `save` gave as its own, once the things are in place. With nothing, a game is starting. */
  load(saved: unknown): void;
  /** It was loaded from a save that was made before these definitions, such as `actions.eat`, were edited. */
  patched?(edited: readonly string[]): void;

  /** Plain data that a character takes along to another level. */
  exportOf?(character: Agent): unknown;
  /** A character has come from another cast, with what `exportOf` gave there, or else undefined. */
  adopt?(character: Agent, data: unknown, arrival: Arrival): void;

  added?(thing: Row): void;
  removed?(thing: Thing): void;
  /** A thing's place or attributes may have changed; with no thing, anything's. */
  changed?(thing?: Row): void;
  /** The host has reported a body's speed, in cells a second, or whether it holds a ladder. */
  sensed?(thing: Row, motion: { vx?: number; vy?: number; climbing?: boolean }): void;
  /** A character has other brains, or another driver. */
  rewired?(character: Agent, hasNewDriver: boolean): void;
  heard?(noise: Noise): void;

  /** Whether something in a clear line of sight is unseen all the same. */
  hides?(viewer: Thing, thing: Thing): boolean;
  /** The shut things that a body does not expect to get past: of `among`, or of all that it knows. */
  bars?(body: Thing, among?: readonly Thing[]): Thing[];
  /** A character is pushing against a shut thing. Says whether it has now tried to open it. */
  knocked?(character: Agent, door: Thing): boolean;

  /** Why a character cannot do an action that the rules offer it, as a phrase. */
  refuses?(character: Agent, action: RuleAction, target: Thing | null): string | undefined;
  /** Whether `refuses` reads only places and beliefs, so that a brain that asks may sleep. */
  readonly refusesByPlace?: boolean;
  /** Why a character must wait before it works at an action that is in reach, as a phrase. */
  delays?(character: Agent, action: RuleAction, doing: Doing): string | undefined;
  /** A character is about to ask the host for an action. It may add to the intent. */
  asking?(character: Agent, intent: UseIntent, target: Thing | null): void;

  /** After every character has sensed, and before any thinks. */
  beforeThinking?(): void;
  /** Before anyone moves. */
  afterThinking?(): void;
  /** Told of each attempt at an action, once its effects have been applied. */
  acted?(event: ActionEvent): void;
  endTick?(): void;

  /** Phrases that add to the reason for what a character is doing. */
  why?(character: Agent): string[];
  /** The same phrases, each with the word that it is about. @internal */
  whyByWord?(character: Agent): [word: string, phrase: string][];
  /** Whether those say what it is acting for, as a job or a goal does, and so come before other remarks. */
  readonly givesPurpose?: boolean;
  /** In cells. */
  shapes?(wanted: ReadonlySet<Overlay>): Shape[];
  /** What the level and the rules make impossible from the start. */
  check?(): Problem[];
  /** What can be played, but is unlikely to do what its author meant. */
  warnings?(): Problem[];
}
