import type { Cast } from '../../character/cast/cast.ts';
import { type Call, plainCall } from '../../character/cast/recording.ts';
import type { Graph } from '../../nav/graph/graph.ts';
import { CallWriter, Entry } from './call-writer.ts';
import { checksumOf } from './checksum.ts';
import { type Cause, pack } from './protocol.ts';
import { societyCalls } from './society-calls.ts';
import { writeState } from './state.ts';
import { SendingTape } from './tapes.ts';

const KEYFRAME_SECONDS = 30;
const KEYFRAME_BYTES = 32 << 20;
/** The studio works out the state of routine keyframes. When it owes this many, the next is sent with its state. */
const MOST_UNKEPT = 3;
const BATCH_BYTES = 1 << 20;
/** After a keyframe, the next one that is not routine waits this many times as long as it took. */
const REST = 10;

export interface Outlet {
  send(bytes: Uint8Array): void;
  /** Whether what was sent is piling up. */
  readonly isChoked: boolean;
}

/**
 * Sends all that is needed to replay a cast: its state at first, each call that the host makes, each answer of
 * the game's words, and checksums. Where it cannot keep up, it leaves ticks out and goes on from a keyframe.
 */
export class Stream {
  readonly writer = new CallWriter();
  /** Whether calls are being written. */
  isOn = false;
  /** How many of the cast's methods are running. */
  depth = 0;
  /** Why no keyframe could be made. */
  fault: string | null = null;
  /** How many keyframes in a row the studio may still lack the state of. */
  unkept = 0;
  private readonly cast: Cast;
  private readonly graph: Graph;
  private readonly outlet: Outlet;
  private readonly tape = new SendingTape((key, value, more) => this.writeReply(key, value, more));
  private readonly societies = new WeakSet<object>();
  /** Why a keyframe is owed. */
  private owed: Cause | null = null;
  private keyframe = { tick: 0, bytesSince: 0, restsUntil: 0 };
  private graphVersion = 0;
  private checkedBytes = 0;
  /** The word whose call to the cast is under way. */
  private calling: object | null = null;

  constructor(cast: Cast, outlet: Outlet) {
    [this.cast, this.graph, this.outlet] = [cast, cast.graph, outlet];
  }

  /** Goes on from a keyframe, as soon as one can be afforded. */
  startAfresh(cause: Cause): void {
    this.stop();
    this.owed = cause;
    if (cause === 'attached' || cause === 'edited') this.keyframe.restsUntil = 0;
  }

  stop(): void {
    [this.isOn, this.owed] = [false, null];
    const { runtime } = this.cast;
    if (runtime.tape === this.tape) runtime.tape = this.tape.inner;
  }

  /** Sends what has been written. Call it only between the host's calls. */
  flush(): void {
    this.sendCalls();
    if (this.isOn && this.outlet.isChoked) this.startAfresh('skipped');
    // A game may make calls for hours and take no step, as while it is paused.
    if (this.isOn && this.keyframe.bytesSince > 1.5 * KEYFRAME_BYTES) this.startAfresh('asked');
    if (this.owed && !this.outlet.isChoked && performance.now() >= this.keyframe.restsUntil)
      this.sendKeyframe(this.owed);
  }

  /** Before a call of the host's own. */
  enter(): void {
    const { graph, cast } = this;
    const { runtime } = cast;
    if (runtime.tape !== this.tape) [this.tape.inner, runtime.tape] = [runtime.tape, this.tape];
    if (graph.version !== this.graphVersion) this.writeCall(['graph', graph.changes()]);
    this.depth++;
  }

  /** After it. One that threw has changed nothing, and the replies during it are void. */
  leave(hasThrown: boolean): void {
    this.depth--;
    this.graphVersion = this.graph.version;
    if (hasThrown) this.writer.entry(Entry.refused);
  }

  /** Makes a call that changes the cast, and writes it. */
  call<Result>(name: string, values: unknown[], make: () => Result): Result {
    if (!this.isOn) return make();
    if (this.depth > 0) return this.nestedCall(name, values, make);
    let hasThrown = true;
    this.enter();
    try {
      const result = make();
      hasThrown = false;
      this.writeCall(plainCall(name, values));
      return result;
    } finally {
      this.leave(hasThrown);
    }
  }

  step<Result>(moves: boolean, take: () => Result): Result {
    if (this.owed || this.writer.bytes > BATCH_BYTES) this.flush();
    const { tick, bytesSince } = this.keyframe;
    const isDue = this.cast.tick - tick >= KEYFRAME_SECONDS * this.cast.scenario.hz || bytesSince > KEYFRAME_BYTES;
    if (this.isOn && isDue) this.sendCalls();
    if (this.isOn && isDue) this.sendKeyframe('routine', this.unkept < MOST_UNKEPT && this.cast.tick > tick);
    if (!this.isOn) return take();
    this.enter();
    this.writeCheck();
    try {
      const result = take();
      this.writer.entry(Entry.step, moves ? 1 : 0);
      return result;
    } catch (error) {
      this.startAfresh('skipped');
      throw error;
    } finally {
      this.leave(false);
    }
  }

  /** A call from the code of a game's word is one of its deeds. The cast's calls to itself will be made again anyway. */
  private nestedCall<Result>(name: string, values: unknown[], make: () => Result): Result {
    const { running } = this.tape;
    // Built-in words change the society themselves, even when a game's word runs them.
    if (!running || running === this.calling || name.includes('.')) return make();
    const outer = this.calling;
    this.calling = running;
    try {
      const result = make();
      this.tape.noteCall(plainCall(name, values));
      return result;
    } finally {
      this.calling = outer;
    }
  }

  private writeCall(call: Call): void {
    this.writer.entry(Entry.call);
    this.writeValue(call);
  }

  private writeReply(key: string, value: unknown, more: object | undefined): void {
    const { writer } = this;
    if (!this.isOn) return;
    writer.entry(this.depth > 0 ? Entry.reply : Entry.aside, more ? 1 : 0, writer.indexOf(key));
    this.writeValue(value);
    if (more) this.writeValue(more);
  }

  private writeValue(value: unknown): void {
    try {
      this.writer.value(value);
    } catch {
      this.startAfresh('skipped');
    }
  }

  private writeCheck(): void {
    if (this.writer.bytes === this.checkedBytes) return;
    this.writer.check(checksumOf(this.cast));
    this.checkedBytes = this.writer.bytes;
  }

  /** Call it only between the host's calls. */
  sendCalls(): void {
    if (!this.isOn) return;
    this.enter();
    this.leave(false);
    if (this.writer.bytes === 0 || !this.isOn) return;
    this.writeCheck();
    const { body, names } = this.writer.take();
    const bytes = pack({ type: 'calls', tick: this.cast.tick, names }, body);
    this.checkedBytes = 0;
    this.keyframe.bytesSince += bytes.length;
    this.outlet.send(bytes);
  }

  private sendKeyframe(cause: Cause, isBare = false): void {
    const { cast } = this;
    const started = performance.now();
    try {
      this.outlet.send(pack({ type: 'keyframe', tick: cast.tick, cause }, isBare ? '' : writeState(cast)));
      this.unkept = isBare ? this.unkept + 1 : 0;
      [this.isOn, this.owed, this.fault] = [true, null, null];
    } catch (error) {
      this.startAfresh('skipped');
      this.fault = `The game's state cannot be sent: ${(error as Error).message}`;
    }
    this.listenToSociety();
    this.writer.reset();
    [this.checkedBytes, this.graphVersion] = [0, cast.graph.version];
    // Those who sleep on a game's answer must ask again, for the replay to have it.
    if (cause !== 'routine') for (const one of cast.runtime.characters.values()) if (one.kind.runsGameCode) one.wake();
    const now = performance.now();
    this.keyframe = { tick: cast.tick, bytesSince: 0, restsUntil: now + REST * (now - started) };
  }

  /** `load` and `restore` replace the society, and a keyframe follows each. */
  private listenToSociety(): void {
    const { society } = this.cast.runtime.world;
    if (!society || this.societies.has(society)) return;
    this.societies.add(society);
    for (const [name, [owner, method]] of societyCalls(this.cast)) {
      const own = owner[method].bind(owner);
      const value = (...values: unknown[]): unknown => this.call(name, values, () => own(...values));
      Object.defineProperty(owner, method, { value, configurable: true, writable: true });
    }
  }
}
