import { type Cause, type Keyframe, type Logged, type Sources, unpack } from './protocol.ts';

/** How far back a game can be rewound, unless its calls pass so many bytes first. */
const KEPT = { seconds: 300, bytes: 128 << 20 };
/** What a message takes in memory beside its bytes. */
const OVERHEAD = 300;

export interface Batch {
  /** The message as it came. */
  bytes: Uint8Array;
  body: Uint8Array;
  /** Where it begins, in the slots of all the batches that there have been. */
  offset: number;
}

/** A keyframe, and the calls that follow it. */
export interface Segment {
  readonly sources: Sources;
  /** Where it begins, as for a batch. */
  readonly offset: number;
  /** The whole state at its start. While there is none, it is reached only by playing the segment before. */
  state: Uint8Array | null;
  readonly cause: Cause;
  readonly tick: number;
  lastTick: number;
  readonly batches: Batch[];
  readonly names: (string | number)[];
  size: number;
}

/** The last minutes of what a game has sent. Its ticks only rise: a game that goes back loses those that it undid. */
export class RunLog {
  readonly segments: Segment[] = [];
  private readonly hz: number;
  private sources: Sources | null = null;
  private slots = 0;

  constructor(hz: number) {
    this.hz = hz;
  }

  get lastTick(): number {
    return this.segments.at(-1)?.lastTick ?? 0;
  }

  /** In bytes. */
  get size(): number {
    return this.segments.reduce((sum, { size }) => sum + size, 0);
  }

  add(bytes: Uint8Array, { header, body } = unpack<Logged>(bytes)): void {
    if (header.type === 'edition') return void (this.sources = header.sources);
    if (header.type === 'keyframe') this.begin(header);
    const segment =
      header.type === 'state' ? this.segments.find(({ tick }) => tick === header.tick) : this.segments.at(-1);
    if (!segment) return;
    segment.size += bytes.length + OVERHEAD;
    if (header.type !== 'calls') {
      if (body.length > 0) segment.state = body;
      return this.trim();
    }
    segment.batches.push({ bytes, body, offset: this.slots });
    this.slots += body.length / 8;
    segment.lastTick = header.tick;
    for (const name of header.names) segment.names.push(name);
  }

  /** The latest segment that has its state, up to and including this one. */
  entryTo(segment: Segment): Segment {
    return this.segments.filter(({ tick, state }) => state && tick <= segment.tick).at(-1) as Segment;
  }

  private begin({ tick, cause }: Keyframe): void {
    const { segments, sources } = this;
    if (!sources) throw new RangeError('A keyframe came before any rules.');
    while ((segments.at(-1)?.tick ?? -1) >= tick) segments.pop();
    const before = segments.at(-1);
    if (before) before.lastTick = Math.min(before.lastTick, tick);
    const offset = this.slots++;
    segments.push({ sources, offset, state: null, cause, tick, lastTick: tick, batches: [], names: [], size: 0 });
  }

  /** The first segment always has its state. */
  private trim(): void {
    const { segments, lastTick, hz } = this;
    for (;;) {
      const next = segments.findIndex(({ state }, index) => state && index > 0);
      if (next < 0 || (this.size <= KEPT.bytes && lastTick - segments[next].tick < KEPT.seconds * hz)) return;
      segments.splice(0, next);
    }
  }
}
