import { createRandom, type Random, randomFloat } from '../core/random.ts';
import { type BoardKey, checkValue } from './blackboard.ts';
import type { Brain } from './brain.ts';
import type { Group } from './group.ts';
import { Mailbox, type Message, type SendOptions } from './mail.ts';
import type { Pose } from './options.ts';
import { COASTING, NONE, type Program, WATCHED } from './program.ts';
import { haltLane, runLane, runRoot } from './run.ts';
import { blankSlots, loadMind, moveMind, type SavedMind, saveMind } from './save.ts';
import type { Status } from './tree.ts';
import type { Coverage } from './why/coverage.ts';
import { currentStates, explain, type Explanation } from './why/explain.ts';
import { Journal } from './why/journal.ts';
import { explainNot, type WhyNot } from './why/why-not.ts';

/** What most minds never need, so it is made on first use. */
export class Extras {
  /** Plain data by name: blackboard entries, machines' stacks and utilities' targets. */
  notes: Map<string, unknown> | null = null;
  mail: Mailbox | null = null;
  random: Random | null = null;
  journal: Journal | null = null;
  target: unknown = undefined;
}

/** One character's place in a brain. */
export class Mind<Agent = unknown> {
  readonly agent: Agent;
  /** Set by the group that it is added to. */
  group: Group<Agent> | null = null;
  /** @internal */
  program: Program;
  /** @internal The root lane's position. */
  position = NONE;
  /** @internal */
  mode = 0;
  /** @internal */
  slots: number[];
  /** @internal */
  extras: Extras | null = null;

  /** @internal */
  constructor(program: Program, agent: Agent) {
    this.agent = agent;
    this.program = program;
    this.slots = blankSlots(program);
  }

  /**
   * Decides, and acts. `dt` is the time since the last tick, in seconds; only timers need it. If the game's code
   * throws, all that was running is halted, and a BrainError is thrown. The next tick starts afresh.
   */
  tick(dt = 0): Status {
    const { program } = this;
    try {
      if (this.extras !== null) return this.live(dt, true);
      if (program.direct !== null) return program.direct(this, dt);
      return program.bare ? runRoot(program.root, this, dt) : this.live(dt, true);
    } catch (error) {
      this.recover();
      throw error;
    }
  }

  /** A tick in which it does not think again: what is running goes on, and if that ends, so does what follows it. */
  coast(dt = 0): void {
    try {
      this.live(dt, false);
    } catch (error) {
      this.recover();
      throw error;
    }
  }

  /** Halts whatever is running. The next tick starts afresh. */
  halt(): void {
    try {
      haltLane(this.program.root, this);
      this.program.body?.halt(this);
    } catch (error) {
      this.recover();
      throw error;
    }
  }

  get id(): string | undefined {
    const id = this.program.options.idOf?.(this.agent) ?? (this.agent as { id?: unknown } | null)?.id;
    return typeof id === 'string' || typeof id === 'number' ? String(id) : undefined;
  }

  /** The state of the outermost machine that is running, if there is one. */
  get state(): string | null {
    return this.states[0] ?? null;
  }

  /** That state, and those of the machines inside it. */
  get states(): string[] {
    return currentStates(this);
  }

  /** The body's running action. */
  get pose(): Pose | null {
    return this.program.body?.running(this)?.pose ?? null;
  }

  /** For the leaves of a utility's option: the target that it was chosen for. */
  get target(): unknown {
    return this.extras?.target;
  }

  /** The sum of its ticks' `dt`. It stays 0 in a brain with no timer and no control. */
  get time(): number {
    const { clock } = this.program;
    return clock === NONE ? 0 : Math.max(0, this.slots[clock]);
  }

  /** From 0 up to 1, from a stream that is saved with it. */
  random(): number {
    const { options } = this.program;
    if (options.random) return options.random(this.agent);
    return randomFloat((this.more().random ??= createRandom(options.seed ?? 1, this.id)));
  }

  get<Value>(key: BoardKey<Value>): Value {
    return this.saw(key.name, this.entry(key));
  }

  /** The same, but `why` is not told. @internal */
  entry<Value>(key: BoardKey<Value>): Value {
    const notes = key.scope === 'group' && this.group ? this.group.notes : this.extras?.notes;
    return notes?.has(key.note) ? (notes.get(key.note) as Value) : key.initial;
  }

  set<Value>(key: BoardKey<Value>, value: Value): void {
    checkValue(key, value);
    if (key.scope === 'group' && this.group) this.group.notes.set(key.note, value);
    else this.note(key.note, value);
  }

  /** Sends this mind a message, which it hears the next time that it thinks once the delay is over. */
  send(name: string, options: SendOptions = {}): void {
    (this.more().mail ??= new Mailbox()).post(name, options);
  }

  /** During a tick: the first message of that name that is heard in it. */
  heard(name: string): Message | undefined {
    const letters = this.extras?.mail?.heard;
    for (let index = 0; letters && index < letters.length; index++) {
      if (letters[index].message.name === name) return letters[index].message;
    }
    return undefined;
  }

  /** From now on, each tick keeps a record for `why` and `whyNot`, and adds to the coverage. It changes no choice. */
  watch(coverage?: Coverage): void {
    if (!this.journal || this.journal.coverage !== coverage) this.more().journal = new Journal(coverage);
    this.mode |= WATCHED;
  }

  unwatch(): void {
    if (this.extras) this.extras.journal = null;
    this.mode &= ~WATCHED;
  }

  /** For conditions: gives the value back, and shows it in `why` if the mind is watched. */
  saw<Value>(name: string, value: Value): Value {
    this.journal?.saw(name, value);
    return value;
  }

  /** For actions: says why the one that is being tried is not available, or fails. `why` shows it if the mind is watched. */
  blame(cause: string): void {
    this.journal?.blame(cause);
  }

  /** What its latest tick chose, and why. Values, scores and interruptions are there only if it was watched. */
  why(): Explanation {
    return explain(this);
  }

  /** Why its latest tick, which must have been watched, did not take the action, state, option or branch so named. */
  whyNot(name: string): WhyNot {
    return explainNot(this, name);
  }

  save(): SavedMind {
    return saveMind(this);
  }

  /** Goes on from a save. No hook is called. */
  load(saved: SavedMind): void {
    loadMind(this, saved);
  }

  /** Goes on in another brain. What is running in a tree that the two do not share is halted; the rest is kept. */
  switchTo(brain: Brain<Agent>): void {
    moveMind(this, brain.program);
  }

  /** Counts ticks on its clock in which it was left alone, to the same bits as if it had taken them. @internal */
  passTime(dt: number, ticks: number): void {
    const { clock } = this.program;
    for (let tick = 0; clock !== NONE && tick < ticks; tick++) this.slots[clock] = this.time + dt;
  }

  /** The seconds until the next of its timers is due. @internal */
  get untilDue(): number {
    let least = Infinity;
    for (const slot of this.program.timers)
      if (this.slots[slot] > this.time) least = Math.min(least, this.slots[slot] - this.time);
    return least;
  }

  /** @internal */
  get journal(): Journal | null {
    return this.extras === null ? null : this.extras.journal;
  }

  /** @internal */
  more(): Extras {
    return (this.extras ??= new Extras());
  }

  /** @internal */
  note(name: string, value: unknown): void {
    (this.more().notes ??= new Map()).set(name, value);
  }

  /** @internal */
  recall(name: string): unknown {
    return this.extras?.notes?.get(name);
  }

  /** @internal */
  forget(name: string): void {
    this.extras?.notes?.delete(name);
  }

  /** @internal */
  aim(target: unknown): void {
    this.more().target = target;
    this.program.options.onTarget?.(this.agent, target);
  }

  private live(dt: number, mayThink: boolean): Status {
    const { root, clock, body } = this.program;
    if (!(dt >= 0 && dt < Infinity)) throw new RangeError(`A tick's dt is seconds from 0 up, not ${dt}.`);
    if (clock !== NONE) this.slots[clock] = this.time + dt;
    const thinks = mayThink && (body === null || body.allowsThought(this));
    const mail = this.extras?.mail;
    mail?.passTime(dt);
    if (thinks) mail?.open();
    else this.mode |= COASTING;
    this.journal?.open(thinks);
    const status = runLane(root, this, dt);
    body?.carryOn(this, dt);
    this.mode &= WATCHED;
    mail?.close();
    return status;
  }

  /** Halts every lane, since one may be running inside a task that never got so far. The first error is the one told. */
  private recover(): void {
    const { root, lanes, body } = this.program;
    this.mode &= WATCHED;
    this.extras?.mail?.close();
    for (const lane of [root, ...lanes]) {
      try {
        haltLane(lane, this);
      } catch {
        continue;
      }
    }
    body?.halt(this);
  }
}
