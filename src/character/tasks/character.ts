import type { Point } from '../../core/geometry.ts';
import { clone } from '../../core/plain-data.ts';
import { createRandom, type Random, randomFloat } from '../../core/random.ts';
import { isBoardNote } from '../../decide/blackboard.ts';
import type { Brain } from '../../decide/brain.ts';
import type { Mind } from '../../decide/mind.ts';
import type { SavedMind } from '../../decide/save.ts';
import { type MindSnapshot, rewindMind, snapshotMind } from '../../decide/snapshot.ts';
import type { Journal } from '../../decide/why/journal.ts';
import type { Graph } from '../../nav/graph/graph.ts';
import type { Step } from '../../plan/goals/scene.ts';
import type { Doing } from '../../rules/attempt.ts';
import type { Thing } from '../../rules/thing.ts';
import type { Memory, Sighting } from '../../sense/memory.ts';
import type { Locomotion } from '../locomotion/locomotion.ts';
import { Driver } from '../locomotion/move-table.ts';
import { Beliefs } from '../perception/beliefs.ts';
import type { ExploredMap, SavedMap } from '../perception/explored-map.ts';
import type { CompiledKind } from '../scenario/character-kind.ts';
import type { QueryFilter } from '../space/query-filter.ts';
import type { Space } from '../space/space.ts';
import { Due } from '../world/entity-table.ts';
import type { Intent } from '../world/intents.ts';
import type { Row } from '../world/row.ts';
import { pauseActions, type Progress } from './actions/progress.ts';
import type { RuntimeOf, SystemOf } from './runtime.ts';

export type { Progress };
export type Runtime = RuntimeOf<Character>;
export type System = SystemOf<Character>;
export type CharacterKind = CompiledKind<Character>;

/** All that a character keeps between ticks, apart from its mind, its beliefs and its row. */
export interface CharacterState {
  /** What decides for it: its brain, the keys that are down, or the host. */
  driver: 'brain' | 'keys' | 'host';
  keys: readonly string[];
  /** Null until it is first drawn from. */
  random: Random | null;
  /** The id of what `choose` picked. */
  target: string | null;
  /** The place that `settle` claimed. */
  spot: Point | null;
  /** The word that it is carrying out. */
  doing: string | null;
  /** Why a word last failed or fell short, in this tick. */
  trouble: string | null;
  /** How the host said that its latest action went. */
  answer: { ok: boolean; message?: string; made?: string } | null;
  /** For one who plans: the attempts that have failed, and when each may be made again. */
  tried: Readonly<Record<string, number>>;
  /** What the host has told it to do, in place of its brain or keys. */
  order: { step: Step; progress: Progress } | null;
  /** What each word in its brain remembers, by the word's place there. */
  notes: Record<string, unknown>;
}

/** A character at one moment, in memory. */
export interface CharacterSnapshot {
  kind: CharacterKind;
  state: CharacterState;
  mind: MindSnapshot;
  sightings: readonly Sighting[];
  learned: number;
  map: SavedMap | undefined;
}

const NO_KEYS: readonly string[] = [];
const NOTHING_TRIED = {};

/** A thing with a mind. Getting at its state, mind or memory touches its row, which wakes its brain. */
export class Character implements Doing {
  readonly self: Row;
  readonly runtime: Runtime;
  readonly view: Beliefs;
  kind: CharacterKind;
  locomotion: Locomotion;

  /** What a word with several parts says that it is doing, in place of its own name. */
  phase: string | null = null;
  #state: CharacterState;
  /** While the host drives, it only holds the blackboard. */
  #mind: Mind<Character>;
  #intents: Intent[] | null = null;

  constructor(self: Row, kind: CharacterKind, runtime: Runtime) {
    this.self = self;
    this.kind = kind;
    this.runtime = runtime;
    this.locomotion = runtime.ground;
    this.view = new Beliefs(self, runtime.world);
    this.#state = {
      driver: 'brain',
      keys: NO_KEYS,
      random: null,
      target: null,
      spot: null,
      doing: null,
      trouble: null,
      answer: null,
      tried: NOTHING_TRIED,
      order: null,
      notes: {},
    };
    this.#mind = this.spawnMind();
  }

  get state(): CharacterState {
    this.self.touch();
    return this.#state;
  }

  /** The same, for code that will not change it. */
  get seenState(): Readonly<CharacterState> {
    return this.#state;
  }

  /** Null when no brain decides for it. */
  get mind(): Mind<Character> | null {
    return this.brain && this.board;
  }

  /** Its mind, which holds its blackboard whoever drives. */
  get board(): Mind<Character> {
    const { minds, world } = this.runtime;
    const { index } = this.self;
    if (minds.slept[index] > 0 && world.has(this.self)) {
      this.#mind.passTime(1 / world.hz, minds.slept[index]);
      minds.slept[index] = 0;
    }
    this.self.touch();
    return this.#mind;
  }

  /** What it is doing: the word that is running, or the way in which it is crossing. */
  get doing(): string | null {
    return this.runtime.ground.animationOf(this.self.index) ?? this.#state.doing;
  }

  /** A state machine's state. */
  get machineState(): string | null {
    return this.brain && this.#mind.state;
  }

  /** Null when the host drives it. */
  get brain(): Brain<Character> | null {
    const { driver } = this.#state;
    return driver === 'host' ? null : driver === 'keys' ? this.kind.controls : this.kind.brain;
  }

  get memory(): Memory {
    this.self.touch();
    return this.view.ownMemory;
  }

  /** Null when it was given the map. */
  get map(): ExploredMap | null {
    this.self.touch();
    return this.view.map;
  }

  get space(): Space {
    return this.runtime.world.space;
  }

  /** The level as it knows it. */
  get graph(): Graph {
    return this.view.map?.graph ?? this.space.graph;
  }

  get filter(): QueryFilter {
    return this.runtime.filterOf(this.self);
  }

  /** The tick on which it last used its senses. */
  get lookedAt(): number {
    return this.runtime.perception.senses.lookedAt[this.self.index];
  }

  get target(): Thing | null {
    return this.#state.target === null ? null : this.view.thing(this.#state.target);
  }

  get tool(): null {
    return null;
  }

  /** Plain data that is saved with it. */
  get notes(): Record<string, unknown> {
    return this.state.notes;
  }

  /** Its own seeded stream. */
  get stream(): Random {
    this.stayAwake();
    return (this.state.random ??= createRandom(this.runtime.seed, this.self.id));
  }

  /** What it asks for in this tick, apart from a move. */
  get intents(): Intent[] {
    this.self.touch();
    this.stayAwake();
    return (this.#intents ??= []);
  }

  /** The same, or null if there are none yet. It wakes nothing. */
  get pendingIntents(): Intent[] | null {
    return this.#intents;
  }

  takeIntents(): Intent[] | null {
    const intents = this.#intents;
    this.#intents = null;
    return intents;
  }

  /** From 0 up to 1, from its own stream. */
  random(): number {
    return randomFloat(this.stream);
  }

  /** Sends the host a `custom` intent. */
  emit(name: string, data?: unknown): void {
    this.intents.push({ type: 'custom', id: this.self.id, name, data });
  }

  /** For the brain that is thinking: its next tick may differ from this one, so it must not sleep. */
  stayAwake(): void {
    this.runtime.world.table.isRestless = true;
  }

  /** Whether it was kept from thinking on the latest tick, or will be on the next. */
  get isSuspended(): boolean {
    return this.runtime.minds.suspendedUntil[this.self.index] > this.runtime.world.tick;
  }

  /** Stops it where it is, and keeps its brain from running until a tick. Whoever calls this must do so again on `load`. */
  suspend(until: number): void {
    const { minds, ground } = this.runtime;
    minds.suspendedUntil[this.self.index] = until;
    ground.movers.moves.isBusy[this.self.index] = 1;
    this.locomotion.cancel(this.self);
    pauseActions([this.notes, this.#state.order], this.runtime.world.tick);
    this.wake();
  }

  /** Has it think on its next turn, even if it is asleep. */
  wake(): void {
    this.runtime.world.table.due[this.self.index] |= Due.think;
  }

  /** Whether a tick is yet to come. If so, a brain that sleeps is woken on it. */
  waitsFor(tick: number): boolean {
    const { runtime } = this;
    if (runtime.world.tick < tick) runtime.alarm = Math.min(runtime.alarm, tick);
    return runtime.world.tick < tick;
  }

  /** Null unless it is watched. Asking wakes nothing. @internal */
  get journal(): Journal | null {
    return this.#mind.journal;
  }

  /** For a word that is not available, or fails as a matter of course: tells `why` the cause if it is watched. */
  decline(cause: string | ((character: Character) => string)): false {
    this.journal?.blame(typeof cause === 'string' ? cause : cause(this));
    return false;
  }

  /** The same, for a word's tick to return. Unlike `fail`, it leaves nothing in the character's state. */
  giveUp(cause: string): 'failure' {
    this.decline(cause);
    return 'failure';
  }

  /** For a word that runs: tells `why` what speaks for it, if it is watched. */
  justify(grounds: () => string): void {
    this.journal?.vouch(grounds());
  }

  /** Records why a word cannot go on, for `why`. */
  fail(trouble: string): 'failure' {
    this.#state.trouble = trouble;
    this.journal?.blame(trouble);
    return 'failure';
  }

  driveBy(driver: CharacterState['driver']): void {
    if (driver === this.#state.driver) return;
    this.mind?.halt();
    const entries = [...(this.board.extras?.notes ?? [])].filter(([name]) => isBoardNote(name));
    this.resume(driver);
    for (const [name, value] of entries) this.#mind.note(name, value);
    for (const system of this.runtime.systems.values()) system.rewired?.(this, true);
  }

  /** Gives it a mind for a driver: a new one, or one that goes on from a save. No hook is called. */
  resume(driver: CharacterState['driver'], saved?: SavedMind): void {
    this.state.driver = driver;
    this.#mind = this.spawnMind(saved);
    this.getAboutBy(this.locomotion);
  }

  getAboutBy(locomotion: Locomotion): void {
    const { minds, ground } = this.runtime;
    const { self, brain } = this;
    const isOnGround = brain !== null && locomotion === ground;
    this.locomotion = locomotion;
    minds.thinks[self.index] = brain ? 1 : 0;
    ground.movers.moves.driver[self.index] = !isOnGround
      ? Driver.other
      : this.#state.driver === 'keys'
        ? Driver.keys
        : Driver.brain;
    if (!isOnGround) ground.release(self);
  }

  /** Goes on with another version of its kind's brains. */
  become(kind: CharacterKind): void {
    this.kind = kind;
    if (this.brain) this.board.switchTo(this.brain);
    for (const system of this.runtime.systems.values()) system.rewired?.(this, false);
  }

  snapshot(): CharacterSnapshot {
    const { memory, map } = this.view;
    const [state, mind] = [copyState(this.#state), snapshotMind(this.#mind)];
    return { kind: this.kind, state, mind, sightings: memory.copies, learned: memory.learned, map: map?.save() };
  }

  rewind({ kind, state, mind, sightings, learned, map }: CharacterSnapshot): void {
    const { view } = this;
    this.kind = kind;
    this.#state = copyState(state);
    this.#intents = null;
    rewindMind(this.#mind, mind);
    if (learned + sightings.length + view.memory.learned + view.memory.size > 0) {
      view.ownMemory.copies = sightings;
      view.ownMemory.learned = learned;
    }
    if (map) view.map?.load(map);
  }

  private spawnMind(saved?: SavedMind): Mind<Character> {
    const mind = (this.brain ?? this.kind.controls).spawn(this, saved);
    mind.group = this.runtime.groups.get(this.kind.group) ?? null;
    return mind;
  }
}

/** The fields of a state alone. */
export function stateOf(state: CharacterState): CharacterState {
  const { driver, keys, random, target, spot, doing, trouble, answer, tried, order, notes } = state;
  return { driver, keys, random, target, spot, doing, trouble, answer, tried, order, notes };
}

/** The rest of a state's objects are replaced rather than changed. */
function copyState(state: CharacterState): CharacterState {
  const copy = stateOf(state);
  copy.random = clone(state.random);
  copy.order = clone(state.order);
  copy.notes = clone(state.notes);
  return copy;
}
