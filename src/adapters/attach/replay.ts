import type { Cast } from '../../character/cast/cast.ts';
import type { Scenario } from '../../character/cast/compile/scenario.ts';
import { createCast } from '../../character/cast/create-cast.ts';
import type { Call } from '../../character/cast/recording.ts';
import type { Snapshot } from '../../character/cast/snapshot.ts';
import type { Reply } from '../../character/tasks/runtime.ts';
import type { CastEvent } from '../../character/world/intents.ts';
import { replayCall } from '../../sim/playback.ts';
import { CallReader, type Read } from './call-reader.ts';
import { checksumOf } from './checksum.ts';
import type { Segment } from './run-log.ts';
import { societyCalls } from './society-calls.ts';
import { readState } from './state.ts';
import { ReceivingTape } from './tapes.ts';

/** A place in a segment to come back to. */
export interface Bookmark {
  segment: Segment;
  batch: number;
  at: number;
  snapshot: Snapshot;
}

/** The replay is not what the game did. */
export class Parting extends Error {}

/** A cast that does again what a game's did, under one edition of the rules. */
export class Replay {
  readonly cast: Cast;
  readonly tape = new ReceivingTape((call) => this.make(call));
  segment: Segment;
  private batch = -1;
  private reader: CallReader | null = null;
  private replies: Reply[] = [];
  /** A step that has been read but not taken. */
  private nextStep: Extract<Read, { type: 'step' }> | null = null;
  private stepAt = { batch: -1, at: 0 };
  private seen = { events: [] as readonly CastEvent[], count: 0 };

  constructor(scenario: Scenario, segment: Segment) {
    // What the game's code threw is among the events.
    this.cast = createCast({ scenario, onError() {} });
    this.segment = segment;
    this.load(segment);
  }

  /** How much has been played, in the slots of the whole log. */
  get position(): number {
    const { batch, at } = this.stepAt;
    return batch < 0 ? this.segment.offset + 1 : this.segment.batches[batch].offset + at;
  }

  get canStep(): boolean {
    return this.nextStep !== null;
  }

  /** The segment must have its state. */
  load(segment: Segment): void {
    readState(this.cast, segment.state as Uint8Array);
    this.goTo(segment, -1, 0);
  }

  /** From the end of one segment into the next, whose keyframe is a routine one. */
  goOn(next: Segment): void {
    this.goTo(next, -1, 0);
  }

  bookmark(): Bookmark {
    return { segment: this.segment, ...this.stepAt, snapshot: this.cast.snapshot() };
  }

  restore({ segment, batch, at, snapshot }: Bookmark): void {
    this.cast.restore(snapshot);
    this.goTo(segment, batch, at);
  }

  /** Takes the step that `playCalls` stopped at. */
  step(onEvent?: (event: CastEvent, position: number) => void): void {
    const { moves } = this.nextStep as NonNullable<Replay['nextStep']>;
    this.nextStep = null;
    this.tape.beginTick();
    this.run(() => this.cast.advance(moves), onEvent);
  }

  /** Plays up to the next step, or to the end of what has come. Throws a `Parting`. */
  playCalls(onEvent?: (event: CastEvent, position: number) => void): void {
    for (let read; !this.nextStep && (read = this.read());) {
      if (read.type === 'step') this.nextStep = read;
      else if (read.type === 'reply') this.replies.push(read.reply);
      else if (read.type === 'call') {
        const { call } = read;
        this.run(() => this.make(call), onEvent);
      } else {
        if (read.type === 'aside') this.tape.learn(read.reply);
        if (read.type === 'refused') this.replies = [];
        if (read.type === 'check' && read.sum !== checksumOf(this.cast)) throw new Parting('The checksums differ.');
        this.notePlace();
      }
    }
  }

  private goTo(segment: Segment, batch: number, at: number): void {
    const { cast, tape } = this;
    [this.segment, this.batch, this.replies, this.nextStep] = [segment, batch, [], null];
    this.reader = batch < 0 ? null : Object.assign(new CallReader(segment.batches[batch].body, segment.names), { at });
    this.seen = { events: cast.runtime.events, count: cast.runtime.events.length };
    cast.runtime.tape = tape;
    tape.beginTick();
    this.notePlace();
  }

  private notePlace(): void {
    this.stepAt.batch = this.batch;
    this.stepAt.at = this.reader?.at ?? 0;
  }

  private read(): Read | null {
    const { batches, names } = this.segment;
    if (!this.reader || this.reader.isDone) {
      if (this.batch + 1 >= batches.length) return null;
      this.reader = new CallReader(batches[++this.batch].body, names);
    }
    return this.reader.next();
  }

  private make(call: Call): void {
    const [name, ...values] = call;
    const [owner, method] = (name.includes('.') && societyCalls(this.cast).get(name)) || [];
    if (owner && method) owner[method](...values);
    else replayCall(this.cast, call);
  }

  /** A call may start the list of events afresh, so new ones are handed on after each. */
  private run(change: () => void, onEvent?: (event: CastEvent, position: number) => void): void {
    const { tape, seen, replies } = this;
    tape.cue(replies);
    if (replies.length > 0) this.replies = [];
    try {
      change();
    } catch (cause) {
      throw new Parting(`The replay threw: ${(cause as Error).message}`, { cause });
    } finally {
      tape.cue([]);
    }
    this.notePlace();
    const { events } = this.cast.runtime;
    if (events !== seen.events) [seen.events, seen.count] = [events, 0];
    while (seen.count < events.length) {
      const event = events[seen.count++];
      onEvent?.(event, this.position);
    }
  }
}
