import type { Point } from '../core/geometry.ts';
import { createRandom, type Random, randomFloat } from '../core/random.ts';
import type { Mind, SavedMind } from '../decide/brain.ts';
import type { Doing } from '../rules/attempt.ts';
import type { Thing } from '../rules/thing.ts';
import { Chart, type SavedChart } from '../sense/chart.ts';
import { Memory, type Sighting } from '../sense/memory.ts';
import { Beliefs } from './beliefs.ts';
import type { CharacterKind } from './character-kind.ts';
import type { Intent } from './intents.ts';
import type { Stage } from './stage.ts';
import type { Journey } from './walk.ts';
import { Wayfinder } from './wayfinder.ts';

/** What a game's own conditions and actions are given. Positions are in cells. */
export interface Actor extends Doing {
  /** Plain data that is saved with the character. */
  readonly notes: Record<string, unknown>;
  /** From 0 up to 1, from the character's own seeded stream. */
  random(): number;
  /** Sends the host a `custom` intent. */
  emit(name: string, data?: unknown): void;
}

/** All that a character keeps between ticks, apart from its mind, memory and chart. */
export interface CharacterState {
  /** What decides for it: its brain, the keys that are down, or the host. */
  driver: 'brain' | 'keys' | 'host';
  keys: string[];
  random: Random;
  /** The id of what `choose` picked. */
  target: string | null;
  /** The place that `settle` claimed. */
  spot: Point | null;
  journey: Journey | null;
  /** The word that it is carrying out. */
  doing: string | null;
  /** Why a word last failed, in this tick. */
  trouble: string | null;
  /** How the host said that its latest action went. */
  answer: { ok: boolean; message?: string } | null;
  /** Whether its latest tick asked for a move. */
  striding: boolean;
  /** What each word in its brain remembers, by the word's place there. */
  notes: Record<string, unknown>;
}

export interface SavedCharacter extends CharacterState {
  id: string;
  mind: SavedMind;
  memory: Sighting[];
  chart: SavedChart | null;
}

export class Character implements Actor {
  readonly self: Thing;
  readonly kind: CharacterKind;
  readonly stage: Stage;
  readonly state: CharacterState;
  readonly memory: Memory;
  readonly view: Beliefs;
  readonly tool = null;
  /** Null when it was given the map. */
  readonly chart: Chart | null;
  readonly wayfinder: Wayfinder;
  mind: Mind<Character> | null = null;
  /** What `it` means while `choose` weighs a candidate. */
  candidate: Thing | null = null;
  /** What it asks for in this tick. The move is in cells. */
  stride: (Point & { squeeze: boolean }) | null = null;
  intents: Intent[] = [];

  constructor(self: Thing, kind: CharacterKind, stage: Stage, saved?: SavedCharacter) {
    const { width, height } = stage.world.scenario.level;
    this.self = self;
    this.kind = kind;
    this.stage = stage;
    this.state = {
      driver: saved?.driver ?? 'brain',
      keys: saved?.keys ?? [],
      random: saved?.random ?? createRandom(stage.seed, self.id),
      target: saved?.target ?? null,
      spot: saved?.spot ?? null,
      journey: saved?.journey ?? null,
      doing: saved?.doing ?? null,
      trouble: saved?.trouble ?? null,
      answer: saved?.answer ?? null,
      striding: saved?.striding ?? false,
      notes: saved?.notes ?? {},
    };
    this.memory = new Memory(saved?.memory);
    this.view = new Beliefs(self, this.memory, stage.world);
    this.chart = kind.hasMap ? null : new Chart(width, height, saved?.chart ?? undefined);
    this.wayfinder = this.chart ? Wayfinder.fromChart(stage.world.scenario.level, this.chart) : stage.wayfinder();
    this.wake(saved?.mind);
  }

  get target(): Thing | null {
    return this.state.target === null ? null : this.view.thing(this.state.target);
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
    this.state.driver = driver;
    this.wake();
  }

  /** Records why a word cannot go on, for `why`. */
  fail(trouble: string): 'failure' {
    this.state.trouble = trouble;
    return 'failure';
  }

  /** Shares objects with the character: copy it before the next tick. */
  save(): SavedCharacter {
    const { self, state, mind, memory, chart } = this;
    return { id: self.id, ...state, mind: mind?.save() ?? {}, memory: memory.save(), chart: chart?.save() ?? null };
  }

  private wake(saved?: SavedMind): void {
    const brain = { brain: this.kind.brain, keys: this.kind.controls, host: null }[this.state.driver];
    this.mind = brain?.spawn(this, saved) ?? null;
  }
}
