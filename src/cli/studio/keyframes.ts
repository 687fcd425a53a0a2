import { setImmediate as breathe } from 'node:timers/promises';
import { partsFor } from '../../adapters/attach/lent.ts';
import { pack } from '../../adapters/attach/protocol.ts';
import { Replay } from '../../adapters/attach/replay.ts';
import type { RunLog, Segment } from '../../adapters/attach/run-log.ts';
import { compileSources, type Setup } from '../../adapters/attach/setup.ts';
import { writeState } from '../../adapters/attach/state.ts';
import { load3d } from '../mesh-flags.ts';

/** The longest that a replay keeps the server from its sockets, in milliseconds. */
const SLICE_MS = 10;

interface Listeners {
  /** Given a `state` message for the log. */
  onState(bytes: Uint8Array): void;
  /** Every keyframe has its state. */
  onDone(): void;
  /** Only the game can give a state: the replay has parted from it, or needs code that the server never runs. */
  onStuck(): void;
}

/** Works out the state of each keyframe that came without one, by replaying the game. That spares the game a long tick. */
export class KeyframeMaker {
  private readonly log: RunLog;
  private readonly setup: Setup;
  private readonly listeners: Listeners;
  private readonly unplayable = new WeakSet<Segment>();
  private replay: Replay | null = null;
  private isBusy = false;

  constructor(log: RunLog, setup: Setup, listeners: Listeners) {
    [this.log, this.setup, this.listeners] = [log, setup, listeners];
  }

  /** Call it after each keyframe. */
  async catchUp(): Promise<void> {
    if (this.isBusy) return;
    this.isBusy = true;
    for (let gap; (gap = this.nextGap());) {
      const [before, bare] = gap;
      const state = await this.stateAfter(before).catch(() => (this.unplayable.add(before), null));
      // A rollback may have undone it meanwhile.
      if (state !== null && this.log.segments.includes(bare))
        this.listeners.onState(pack({ type: 'state', tick: bare.tick }, state));
    }
    this.isBusy = false;
    if (this.log.segments.at(-1)?.state) this.listeners.onDone();
    else this.listeners.onStuck();
  }

  private nextGap(): [before: Segment, bare: Segment] | undefined {
    const { segments } = this.log;
    const index = segments.findIndex(
      (one, at) => one.state && segments[at + 1]?.state === null && !this.unplayable.has(one),
    );
    return index < 0 ? undefined : [segments[index], segments[index + 1]];
  }

  private async stateAfter(segment: Segment): Promise<string> {
    if (this.replay?.segment.sources === segment.sources) this.replay.load(segment);
    else {
      const parts = partsFor(this.setup, { load3d });
      this.replay = new Replay(await compileSources(segment.sources, parts, this.replay?.cast.scenario), segment);
    }
    const { replay } = this;
    let started = performance.now();
    for (replay.playCalls(); replay.canStep; replay.playCalls()) {
      replay.step();
      if (performance.now() - started < SLICE_MS) continue;
      await breathe();
      started = performance.now();
    }
    return writeState(replay.cast);
  }
}
