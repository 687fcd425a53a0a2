import { type Calls, type Cause, type Edition, type Keyframe, type Sources, unpack } from './protocol.ts';

/** How far back a game can be rewound, unless its calls pass so many bytes first. */
export const KEPT = { seconds: 300, bytes: 128 << 20 };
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
  readonly keyframe: Batch;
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

  add(bytes: Uint8Array, { header, body } = unpack<Edition | Keyframe | Calls>(bytes)): void {
    if (header.type === 'edition') return void (this.sources = header.sources);
    const batch = { bytes, body, offset: this.slots };
    this.slots += header.type === 'calls' ? body.length / 8 : 1;
    if (header.type === 'keyframe') this.begin(header, batch);
    const segment = this.segments.at(-1);
    if (!segment) throw new RangeError('Calls came before any keyframe.');
    segment.size += bytes.length + OVERHEAD;
    segment.lastTick = header.tick;
    if (header.type === 'keyframe') return this.trim();
    segment.batches.push(batch);
    for (const name of header.names) segment.names.push(name);
  }

  private begin({ tick, cause }: Keyframe, keyframe: Batch): void {
    const { segments, sources } = this;
    if (!sources) throw new RangeError('A keyframe came before any rules.');
    while ((segments.at(-1)?.tick ?? -1) >= tick) segments.pop();
    const before = segments.at(-1);
    if (before) before.lastTick = Math.min(before.lastTick, tick);
    segments.push({ sources, keyframe, cause, tick, lastTick: tick, batches: [], names: [], size: 0 });
  }

  private trim(): void {
    const { segments, lastTick, hz } = this;
    for (let { size } = this; segments.length > 1; segments.shift()) {
      if (size <= KEPT.bytes && lastTick - segments[1].tick < KEPT.seconds * hz) break;
      size -= segments[0].size;
    }
  }
}
