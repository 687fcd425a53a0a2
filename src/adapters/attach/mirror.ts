// The studio's side of an attached game. It is no part of the public API.
import type { Cast } from '../../character/cast/cast.ts';
import type { Scenario } from '../../character/cast/compile/scenario.ts';
import type { CastEvent } from '../../character/world/intents.ts';
import { type Lent, partsFor } from './lent.ts';
import { type Cause, type Logged, type Sources, unpack } from './protocol.ts';
import { type Bookmark, Parting, Replay } from './replay.ts';
import { RunLog, type Segment } from './run-log.ts';
import { compileSources, type Parts, type Setup } from './setup.ts';

export * from './protocol.ts';
export type { Lent, Setup };

const BOOKMARK_SECONDS = 3;
/** A mirror that is further behind than this many milliseconds of work leaves ticks out. */
const LONGEST_LAG = 3000;

/** Told once of each thing that the game did, in order, however often it is replayed. */
export interface Witness {
  /** Unlike the rest, this is told whenever the cast has changed. */
  moved?(cast: Cast): void;
  /** The cast is at a new tick, or further on in the latest. */
  saw(cast: Cast, events: CastEvent[]): void;
  /** Nothing is known from this tick until the next `saw`. What it was told of those ticks was undone. */
  lost(from: number): void;
  /** The replay cannot go on without a keyframe. */
  parted(): void;
}

/**
 * A game's cast as it was on any tick of the last minutes. It is replayed from the game's calls and checked against the
 * game's checksums. A tick that fails is never shown.
 */
export class Mirror {
  readonly log: RunLog;
  /** The rules that the game has now. */
  latest: { sources: Sources; scenario: Scenario } | null = null;
  private readonly parts: Parts;
  private readonly witness: Witness;
  private readonly scenarios = new WeakMap<Sources, Scenario>();
  /** The first tick of each segment that is not as it was in the game. */
  private readonly partings = new WeakMap<Segment, number>();
  private replay!: Replay;
  private bookmarks: Bookmark[] = [];
  private watched: string[] | undefined = [];
  /** How far the witness has been told. */
  private told = { position: -1, tick: -1 };
  private position = -1;
  private news: CastEvent[] = [];
  private msPerTick = 0;

  /** Throws if the game has code that must be lent, and is not. */
  constructor(setup: Setup, hz: number, lent: Lent, witness: Witness) {
    [this.parts, this.witness, this.log] = [partsFor(setup, lent), witness, new RunLog(hz)];
  }

  /** False until the first keyframe. */
  get isReady(): boolean {
    return this.replay !== undefined;
  }

  get cast(): Cast {
    return this.replay.cast;
  }

  get firstTick(): number {
    return this.log.segments[0].tick;
  }

  get lastTick(): number {
    return this.lastOf(this.segments.at(-1) as Segment);
  }

  /** The game's words that were asked of the mirror but not of the game on this tick. Their answers meant nothing. */
  get unasked(): Set<string> {
    return this.replay.tape.unasked;
  }

  /** Where the game did not simply go on, and where it could not be replayed. */
  get breaks(): { tick: number; cause: Exclude<Cause, 'routine' | 'asked'> | 'parted' }[] {
    return this.log.segments.flatMap((segment, index) => {
      const { tick, cause } = segment;
      const parting = this.partings.get(segment);
      const isPlain = cause === 'routine' || cause === 'asked' || (index === 0 && cause === 'attached');
      return [
        ...(isPlain ? [] : [{ tick, cause }]),
        ...(parting === undefined ? [] : [{ tick: parting, cause: 'parted' as const }]),
      ];
    });
  }

  /** Takes the game's next message. Await each before the next. */
  async receive(bytes: Uint8Array, message = unpack<Logged>(bytes)): Promise<void> {
    const { header } = message;
    if (header.type === 'edition') {
      this.latest = {
        sources: header.sources,
        scenario: await compileSources(header.sources, this.parts, this.latest?.scenario),
      };
      this.scenarios.set(header.sources, this.latest.scenario);
    }
    this.log.add(bytes, message);
    if (header.type !== 'keyframe' && header.type !== 'state') return;
    const { segments } = this.log;
    this.bookmarks = this.bookmarks.filter(
      ({ segment, snapshot }) => segments.includes(segment) && snapshot.tick <= segment.lastTick,
    );
    this.undoAfter(this.log.lastTick);
    if (!this.isReady) this.seek(header.tick);
    else if (!segments.includes(this.replay.segment) || this.cast.tick > this.log.lastTick) this.seek(this.cast.tick);
  }

  /** Has these characters' ticks say all of why. With no list, everyone's. */
  watch(ids?: string[]): void {
    this.watched = ids;
    this.cast.unwatch();
  }

  /** Goes to the next tick that is known. False when there is none yet. */
  step(): boolean {
    const { tick } = this.cast;
    this.play(() => this.playCalls());
    if (this.cast.tick === tick) this.play(() => this.stepOn());
    // After a parting it is back where it was, and may go on from the next keyframe.
    if (this.cast.tick === tick && tick < this.lastTick) this.play(() => this.stepOn());
    return this.cast.tick > tick;
  }

  /** Goes to a tick, or to the next that is known. */
  seek(tick: number): void {
    const { segments } = this;
    const goal = Math.min(tick, this.lastTick);
    // At least one step is taken if there is any, since only that can say why. A second's run-up shows the shots in the air.
    const segment = segments.find((one) => this.lastOf(one) >= goal) as Segment;
    const runUp = segments.slice(segments.indexOf(this.log.entryTo(segment)), segments.indexOf(segment) + 1);
    const bookmark = this.bookmarks
      .filter((one) => runUp.includes(one.segment) && one.snapshot.tick < goal - this.cast.scenario.hz)
      .at(-1);
    const from = this.isReady && runUp.includes(this.replay.segment) ? this.cast.tick : Infinity;
    if (from >= goal || from < (bookmark?.snapshot.tick ?? 0)) {
      if (bookmark) this.replay.restore(bookmark);
      else this.enter(runUp[0]);
      this.play(() => this.playCalls());
    }
    while (this.cast.tick < goal && this.step());
  }

  /** Plays towards the game's latest tick for some milliseconds. Says whether it is there. */
  catchUp(ms: number): boolean {
    const affordable = LONGEST_LAG / this.msPerTick;
    const entries = this.log.segments.filter(({ state }) => state);
    const near = entries.find(({ tick }) => this.lastTick - tick <= affordable) ?? entries[entries.length - 1];
    if (this.cast.tick < this.told.tick) this.seek(this.told.tick);
    if (near.tick > this.cast.tick + affordable / 2) this.play(() => (this.enter(near), this.playCalls()));
    const started = performance.now();
    for (let ticks = 1; this.step(); ticks++) {
      const spent = performance.now() - started;
      if (spent < ms) continue;
      // One slow slice, as when a keyframe is loaded, is no reason to leave ticks out.
      this.msPerTick += (Math.min(spent / ticks, 2 * this.msPerTick + 0.1) - this.msPerTick) / 4;
      return false;
    }
    return true;
  }

  /** Those that can be reached: by their own state, or through one that has not parted. */
  private get segments(): Segment[] {
    let isOpen = false;
    return this.log.segments.filter((segment) => {
      const isReached = isOpen || segment.state !== null;
      isOpen = isReached && !this.partings.has(segment);
      return isReached;
    });
  }

  private lastOf(segment: Segment): number {
    return Math.max(segment.tick, Math.min(segment.lastTick, (this.partings.get(segment) ?? Infinity) - 1));
  }

  private nextSegment(): Segment | undefined {
    const { segments } = this;
    return segments[segments.indexOf(this.replay.segment) + 1];
  }

  /** Goes to a segment's keyframe. If that has no state, the replay must be at the end of the one before. */
  private enter(segment: Segment): void {
    if (!segment.state) return this.replay.goOn(segment);
    const scenario = this.scenarios.get(segment.sources) as Scenario;
    if (this.isReady && this.cast.scenario === scenario) return this.replay.load(segment);
    [this.replay, this.bookmarks] = [new Replay(scenario, segment), []];
  }

  private readonly noteEvent = (event: CastEvent, position: number): void => {
    if (position > this.told.position) this.news.push(event);
  };

  /** Plays the rest of the tick that is shown. A routine keyframe waits for the step after it, so that why is not lost. */
  private playCalls(): void {
    for (;;) {
      if (this.partings.get(this.replay.segment) !== this.cast.tick) this.replay.playCalls(this.noteEvent);
      const next = this.nextSegment();
      if (next?.tick !== this.cast.tick || next.cause === 'routine') return;
      this.enter(next);
    }
  }

  private stepOn(): void {
    const { tick, scenario } = this.cast;
    const next = this.nextSegment();
    if (tick >= this.lastOf(this.replay.segment)) {
      if (!next || (next.tick === tick && this.lastOf(next) === tick && next === this.segments.at(-1))) return;
      this.enter(next);
      this.playCalls();
      if (this.cast.tick > tick) return;
      if (tick >= this.lastOf(this.replay.segment)) return this.stepOn();
    }
    const { replay, bookmarks } = this;
    const isMarked = ({ snapshot }: Bookmark): boolean => snapshot.tick === tick;
    if (tick % Math.ceil(BOOKMARK_SECONDS * scenario.hz) === 0 && !bookmarks.some(isMarked)) {
      bookmarks.push(replay.bookmark());
      bookmarks.sort((a, b) => a.snapshot.tick - b.snapshot.tick);
    }
    if (!replay.canStep) throw new Parting('The game took a step that was not sent.');
    // One who is watched may not have been there on an earlier tick.
    for (const id of this.watched ?? [undefined]) if (id === undefined || replay.cast.kindOf(id)) replay.cast.watch(id);
    replay.step(this.noteEvent);
    this.playCalls();
  }

  /** Tells the witness what a change has shown, or else goes back to the last tick that was true. */
  private play(change: () => void): void {
    try {
      change();
    } catch (error) {
      if (!(error instanceof Parting)) throw error;
      const { segment } = this.replay;
      this.partings.set(segment, this.cast.tick);
      this.news = [];
      this.undoAfter(this.lastOf(segment));
      if (segment === this.segments.at(-1)) this.witness.parted();
      this.enter(this.log.entryTo(segment));
      return this.seek(this.lastOf(segment));
    }
    const [{ position }, { tick }] = [this.replay, this.cast];
    if (position !== this.position) this.witness.moved?.(this.cast);
    this.position = position;
    if (position <= this.told.position) return;
    if (this.told.tick >= 0 && tick > this.told.tick + 1) this.witness.lost(this.told.tick + 1);
    this.told = { position, tick };
    this.witness.saw(this.cast, this.news.splice(0));
  }

  private undoAfter(tick: number): void {
    if (tick >= this.told.tick) return;
    this.told.tick = tick;
    this.witness.lost(tick + 1);
  }
}
