import type { Call, Cast, Save } from 'gumption';
import { type Playback, replayCall, type Simulator } from 'gumption/sim';
import { Chronicle } from './chronicle.ts';

const MOST_SAVES = 60;
/** With more characters than this, only the selected one is watched. */
const MOST_WATCHED = 60;

/** A run that can be taken back to any tick: some saves, and all that the user did between them. */
export class History {
  readonly cast: Cast;
  readonly chronicle = new Chronicle();
  readonly firstTick: number;
  lastTick: number;
  /** The ticks up to this one come from the recording. */
  recordedUntil: number;
  readonly playback?: Playback;
  private readonly simulate: () => void;
  private saves: { tick: number; save: Save }[];
  private ticksPerSave = 50;
  private readonly calls = new Map<number, Call[]>();
  private watched: string | null = null;

  constructor({ cast, step }: Pick<Simulator, 'cast' | 'step'>, playback?: Playback) {
    [this.cast, this.simulate, this.playback] = [cast, step, playback];
    this.firstTick = this.lastTick = cast.tick;
    this.recordedUntil = playback?.lastTick ?? -1;
    this.saves = [{ tick: cast.tick, save: cast.save() }];
    this.chronicle.addTick(cast);
    if (!this.isCrowded) cast.watch();
  }

  step(): void {
    const { cast } = this;
    if (cast.tick < this.recordedUntil) this.playback?.step();
    else this.simulate();
    if (cast.tick > this.lastTick) this.addTick();
    this.replayCalls();
  }

  seek(tick: number): void {
    const { cast, saves } = this;
    const goal = Math.max(this.firstTick, Math.min(this.lastTick, tick));
    // At least one step is taken, since only a tick that was watched can say all of why.
    const from = saves.findLast((one) => one.tick < goal) ?? saves[0];
    if (cast.tick >= goal || cast.tick < from.tick) {
      cast.load(from.save);
      this.replayCalls();
    }
    while (cast.tick < goal) this.step();
  }

  /** Does something to the cast now. What had happened after this tick is forgotten. */
  intervene(call: Call): void {
    const { cast, calls } = this;
    const [{ tick }, known] = [cast, cast.events.length];
    replayCall(cast, call);
    for (const later of calls.keys()) if (later > tick) calls.delete(later);
    calls.set(tick, [...(calls.get(tick) ?? []), call]);
    this.saves = this.saves.filter((one) => one.tick <= tick);
    if (tick < this.lastTick) this.chronicle.forgetAfter(tick);
    this.chronicle.addEvents(cast, cast.events.slice(known));
    this.lastTick = tick;
    this.recordedUntil = Math.min(this.recordedUntil, tick);
  }

  watch(id: string | null): void {
    if (id === this.watched || id === null || !this.cast.entity(id) || !this.isCrowded) return;
    this.watched = id;
    this.cast.unwatch();
    this.cast.watch(id);
    this.seek(this.cast.tick);
  }

  get isCrowded(): boolean {
    return this.chronicle.ids.length > MOST_WATCHED;
  }

  private replayCalls(): void {
    for (const call of this.calls.get(this.cast.tick) ?? []) replayCall(this.cast, call);
  }

  private addTick(): void {
    const { cast } = this;
    this.lastTick = cast.tick;
    this.chronicle.addTick(cast);
    if (cast.tick - this.saves[this.saves.length - 1].tick < this.ticksPerSave) return;
    this.saves.push({ tick: cast.tick, save: cast.save() });
    if (this.saves.length <= MOST_SAVES) return;
    this.saves = this.saves.filter((_, index) => index % 2 === 0);
    this.ticksPerSave *= 2;
  }
}
