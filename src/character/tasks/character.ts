import type { Point } from '../../core/geometry.ts';
import { createRandom, type Random, randomFloat } from '../../core/random.ts';
import type { Brain } from '../../decide/brain.ts';
import type { Mind } from '../../decide/mind.ts';
import type { SavedMind } from '../../decide/save.ts';
import type { Mover } from '../../nav/crowd/mover.ts';
import type { Walls } from '../../nav/sweep.ts';
import type { Step } from '../../plan/goals/scene.ts';
import type { Doing } from '../../rules/attempt.ts';
import type { Thing } from '../../rules/thing.ts';
import { Memory, type Sighting } from '../../sense/memory.ts';
import { Beliefs } from '../perception/beliefs.ts';
import type { Board } from './blackboard.ts';
import type { CharacterKind } from '../scenario/character-kind.ts';
import type { Progress } from './action-execution.ts';
import type { Intent } from '../world/intents.ts';
import { OwnMap, type SavedOwnMap } from '../perception/explored-map.ts';
import type { Legs } from '../plugins/platformer/locomotion.ts';
import type { Presence } from '../world/row.ts';
import type { Stage } from '../cast/runtime.ts';
import { Stride } from '../locomotion/stride.ts';
import type { Journey } from '../locomotion/ground.ts';
import { Ways } from '../space/query-filter.ts';

/** What a game's own conditions and actions are given. Positions are in cells. */
export interface Actor extends Doing {
  /** Plain data that is saved with the character. */
  readonly notes: Record<string, unknown>;
  /** From 0 up to 1, from the character's own seeded stream. */
  random(): number;
  /** Sends the host a `custom` intent. */
  emit(name: string, data?: unknown): void;
}

/** All that a character keeps between ticks, apart from its mind, memory and map. */
export interface CharacterState {
  /** What decides for it: its brain, the keys that are down, or the host. */
  driver: 'brain' | 'keys' | 'host';
  keys: string[];
  random: Random;
  /** Spreads the ticks on which those of a kind think and look. */
  turn: number;
  board: Board;
  /** The id of what `choose` picked. */
  target: string | null;
  /** The place that `settle` claimed. */
  spot: Point | null;
  journey: Journey | null;
  /** How it stands with other solid bodies, while it moves among them. */
  mover: Mover | null;
  /** The word that it is carrying out. */
  doing: string | null;
  /** Why a word last failed, in this tick. */
  trouble: string | null;
  /** How the host said that its latest action went. */
  answer: { ok: boolean; message?: string; made?: string } | null;
  /** For one who plans: the attempts that have failed, and when each may be made again. */
  tried: Record<string, number>;
  /** What the host has told it to do, in place of its brain or keys. */
  order: { step: Step; progress: Progress } | null;
  /** The tick on which it last used its senses. */
  lookedAt: number;
  /** Whether its latest tick asked for a move, and for an action. */
  striding: boolean;
  attempted: boolean;
  /** What each word in its brain remembers, by the word's place there. */
  notes: Record<string, unknown>;
}

export interface SavedCharacter extends CharacterState {
  id: string;
  mind: SavedMind;
  memory: Sighting[];
  learned: number;
  map: SavedOwnMap | null;
}

export class Character implements Actor {
  readonly self: Thing;
  readonly presence: Presence;
  kind: CharacterKind;
  readonly stage: Stage;
  readonly state: CharacterState;
  readonly memory: Memory;
  readonly view: Beliefs;
  readonly tool = null;
  /** Null when it was given the map. */
  readonly ownMap: OwnMap | null;
  readonly ways: Ways;
  /** What its body cannot move into, whether it knows or not. */
  readonly walls: Walls;
  mind: Mind<Character> | null = null;
  /** Null unless it is seen from the side. */
  legs: Legs | null = null;
  /** What `it` means while `choose` weighs a candidate. */
  candidate: Thing | null = null;
  /** What a word with several parts says that it is doing, in place of its own name. */
  phase: string | null = null;
  /** What it asks for in this tick. */
  stride: Stride | null = null;
  intents: Intent[] = [];
  /** What `stride` is whenever it is not null. */
  readonly ownStride = new Stride();

  constructor(self: Thing, kind: CharacterKind, stage: Stage, saved?: SavedCharacter) {
    this.self = self;
    this.presence = stage.world.presenceOf(self);
    this.presence.character = this;
    this.kind = kind;
    this.stage = stage;
    this.state = {
      driver: saved?.driver ?? 'brain',
      keys: saved?.keys ?? [],
      random: saved?.random ?? createRandom(stage.seed, self.id),
      turn: saved?.turn ?? stage.world.count(self.kind) % (kind.thinkEvery * kind.lookEvery),
      board: saved?.board ?? {},
      target: saved?.target ?? null,
      spot: saved?.spot ?? null,
      journey: saved?.journey ?? null,
      mover: saved?.mover ?? null,
      doing: saved?.doing ?? null,
      trouble: saved?.trouble ?? null,
      answer: saved?.answer ?? null,
      tried: saved?.tried ?? {},
      order: saved?.order ?? null,
      lookedAt: saved?.lookedAt ?? -1,
      striding: saved?.striding ?? false,
      attempted: saved?.attempted ?? false,
      notes: saved?.notes ?? {},
    };
    this.memory = new Memory(saved?.memory, stage.world.scenario.rules.declared.isA);
    this.memory.learned = saved?.learned ?? 0;
    this.view = new Beliefs(self, this.memory, stage.world);
    this.ownMap = kind.hasMap ? null : new OwnMap(stage.world, saved?.map ?? undefined);
    this.ways = new Ways(stage.world, self, this.ownMap?.graph, kind.plans ? this : null);
    this.walls = this.presence.filing.walls;
    this.wake(saved?.mind);
  }

  get target(): Thing | null {
    return this.state.target === null ? null : this.view.thing(this.state.target);
  }

  /** Null when the host drives it. */
  get brain(): Brain<Character> | null {
    const { driver } = this.state;
    return driver === 'host' ? null : driver === 'keys' ? this.kind.controls : this.kind.brain;
  }

  get notes(): Record<string, unknown> {
    return this.state.notes;
  }

  random(): number {
    return randomFloat(this.state.random);
  }

  emit(name: string, data?: unknown): void {
    this.intents.push({ type: 'custom', id: this.self.id, name, data });
  }

  driveBy(driver: CharacterState['driver']): void {
    if (driver === this.state.driver) return;
    this.mind?.halt();
    this.legs?.controller.halt();
    this.state.driver = driver;
    this.wake();
  }

  /** Goes on with another version of its kind's brains. */
  become(kind: CharacterKind): void {
    this.kind = kind;
    if (this.brain) this.mind?.switchTo(this.brain);
    this.legs?.controller.switchTo(kind.controls);
  }

  /** Records why a word cannot go on, for `why`. */
  fail(trouble: string): 'failure' {
    this.state.trouble = trouble;
    return 'failure';
  }

  /** Shares objects with the character: copy it before the next tick. */
  save(): SavedCharacter {
    const { self, state, mind, memory, ownMap } = this;
    return {
      id: self.id,
      ...state,
      mind: mind?.save() ?? {},
      memory: memory.save(),
      learned: memory.learned,
      map: ownMap?.save() ?? null,
    };
  }

  private wake(saved?: SavedMind): void {
    this.mind = this.brain?.spawn(this, saved) ?? null;
  }
}
