import type { Call, Cast, Save } from 'gumption';
import { replayCall } from 'gumption/sim';
import { Chronicle } from './chronicle.ts';
import { isCrowded, type Mark, type Track } from './track.ts';

const MOST_CHECKPOINTS = 60;
/** A seek replays at least this long before its goal, so that the blows and shots in the air are seen again. */
const RUN_UP_SECONDS = 3;

/** What takes a cast through its ticks under one edition of the rules. */
export interface Driver {
  readonly cast: Cast;
  /** Takes the tick after the cast's own. False when there is none. */
  step(): boolean;
  /** Told that it is no longer in use, and may let go of its cast: it is given a save before it is used again. */
  release?(): void;
}

interface Checkpoint {
  tick: number;
  driver: Driver;
  /** From before anything that the user did on that tick. */
  save: Save;
}

/** A call, or an edit after which another driver goes on. */
type Change = { call: Call } | { driver: Driver; before: Save; after: Save };

/** A run that can be taken back to any tick: some saves, and all that the user did between them. */
export class History implements Track {
  readonly sort: Track['sort'];
  driver: Driver;
  chronicle = new Chronicle();
  marks: Mark[] = [];
  lastTick: number;
  onTick?: (cast: Cast) => void;
  private checkpoints: Checkpoint[];
  private changes = new Map<number, readonly Change[]>();
  private ticksPerCheckpoint = 50;
  private selected: string | null = null;
  /** What the driver's cast was last told to watch. */
  private watching: { cast: Cast; id: string | null | undefined } | null = null;

  constructor(driver: Driver, sort: Track['sort'] = 'simulation') {
    const { cast } = driver;
    [this.driver, this.sort, this.lastTick] = [driver, sort, cast.tick];
    this.checkpoints = [{ tick: cast.tick, driver, save: cast.save() }];
    this.chronicle.addTick(cast);
  }

  get cast(): Cast {
    return this.driver.cast;
  }

  get firstTick(): number {
    return this.checkpoints[0].tick;
  }

  step(): boolean {
    this.keepWatch();
    if (!this.driver.step()) return false;
    if (this.cast.tick > this.lastTick) this.addTick();
    this.onTick?.(this.cast);
    this.replayChanges();
    return true;
  }

  seek(tick: number): void {
    const goal = Math.max(this.firstTick, Math.min(this.lastTick, Math.round(tick)));
    const now = this.cast.tick;
    if (now >= goal || now < this.startFor(goal).tick) this.replayTo(goal);
    else this.stepTo(goal);
  }

  /** Goes to a tick whatever state the cast is in, as it must when another history has used the same driver. */
  replayTo(tick: number): void {
    const { driver, save } = this.startFor(tick);
    this.load(driver, save);
    this.replayChanges();
    this.stepTo(tick);
  }

  lookAhead<Value>(read: (cast: Cast) => Value): Value | undefined {
    const { tick } = this.cast;
    this.keepWatch();
    if (!this.driver.step()) return undefined;
    try {
      return read(this.cast);
    } finally {
      this.replayTo(tick);
    }
  }

  /** What had happened after this tick is forgotten. */
  intervene(call: Call): void {
    if (this.sort !== 'simulation')
      throw new Error(
        `This is ${this.sort === 'live' ? 'a running game' : 'a recording'}, so it cannot be changed here.`,
      );
    const { cast } = this;
    const known = cast.events.length;
    replayCall(cast, call);
    this.forgetFuture();
    this.changes.set(cast.tick, [...this.changesNow(), { call }]);
    this.chronicle.addEvents(cast, cast.events.slice(known));
    this.onTick?.(cast);
  }

  /** The state to carry over to another edition: from before the latest edit, if nothing has happened since. */
  saveForEdit(): Save {
    const latest = this.changesNow().at(-1);
    return latest && 'before' in latest ? latest.before : this.cast.save();
  }

  /** Goes on from this tick with a driver whose cast has loaded `before`. What had happened after it is forgotten. */
  switchTo(driver: Driver, before = this.saveForEdit()): void {
    const earlier = this.changesNow().filter((one) => !('before' in one) || one.before !== before);
    const after = driver.cast.save();
    this.forgetFuture();
    this.changes.set(this.cast.tick, [...earlier, { driver, before, after }]);
    this.mark('edited the files');
    this.load(driver, after);
  }

  /** What the user did, in order, apart from edits. */
  get calls(): [tick: number, call: Call][] {
    const all = [...this.changes].sort(([a], [b]) => a - b);
    return all.flatMap(([tick, changes]) =>
      changes.flatMap((one): [number, Call][] => ('call' in one ? [[tick, one.call]] : [])),
    );
  }

  mark(text: string): void {
    const { tick } = this.cast;
    if (!this.marks.some((one) => one.tick === tick && one.text === text)) this.marks.push({ tick, text });
  }

  watch(id: string | null): void {
    if (id === this.selected) return;
    this.selected = id;
    if (id === null || !isCrowded(this) || !this.cast.kindOf(id)) return;
    this.keepWatch();
    this.replayTo(this.cast.tick);
  }

  /** Frees what is older than a tick, as far as the checkpoints allow. */
  forgetBefore(tick: number): void {
    const kept = this.checkpointBefore(Math.min(tick, this.cast.tick) + 1);
    if (kept === this.checkpoints[0]) return;
    this.checkpoints = this.checkpoints.filter((one) => one.tick >= kept.tick);
    for (const earlier of this.changes.keys()) if (earlier < kept.tick) this.changes.delete(earlier);
    this.marks = this.marks.filter((one) => one.tick >= kept.tick);
    this.chronicle.forgetBefore(kept.tick);
  }

  /** It shares the drivers, so it must `replayTo` a tick before it is read. */
  copy(): History {
    return Object.assign(Object.create(History.prototype), this, {
      chronicle: this.chronicle.copy(),
      marks: [...this.marks],
      checkpoints: [...this.checkpoints],
      changes: new Map(this.changes),
    });
  }

  /** At least one step is taken from it, since only a tick that was watched can say all of why. */
  private startFor(goal: number): Checkpoint {
    return this.checkpointBefore(isCrowded(this) ? goal : goal - RUN_UP_SECONDS * this.cast.scenario.hz);
  }

  private checkpointBefore(tick: number): Checkpoint {
    return this.checkpoints.findLast((one) => one.tick < tick) ?? this.checkpoints[0];
  }

  stepTo(tick: number): void {
    while (this.cast.tick < tick && this.step());
  }

  private load(driver: Driver, save: Save): void {
    if (driver !== this.driver) this.driver.release?.();
    [this.driver, this.watching] = [driver, null];
    driver.cast.load(save);
    this.onTick?.(driver.cast);
  }

  private keepWatch(): void {
    const { cast, selected, watching } = this;
    const id = isCrowded(this) ? selected : undefined;
    if ((watching?.cast === cast && watching.id === id) || (id && !cast.kindOf(id))) return;
    cast.unwatch();
    if (id !== null) cast.watch(id);
    this.watching = { cast, id };
  }

  private changesNow(): readonly Change[] {
    return this.changes.get(this.cast.tick) ?? [];
  }

  private replayChanges(): void {
    for (const change of this.changesNow()) {
      if ('call' in change) {
        replayCall(this.cast, change.call);
        this.onTick?.(this.cast);
      } else this.load(change.driver, change.after);
    }
  }

  private forgetFuture(): void {
    const { tick } = this.cast;
    if (tick >= this.lastTick) return;
    for (const later of this.changes.keys()) if (later > tick) this.changes.delete(later);
    this.checkpoints = this.checkpoints.filter((one) => one.tick <= tick);
    this.marks = this.marks.filter((one) => one.tick <= tick);
    this.chronicle.forgetAfter(tick);
    this.lastTick = tick;
  }

  private addTick(): void {
    const { cast, driver, checkpoints } = this;
    this.lastTick = cast.tick;
    this.chronicle.addTick(cast);
    if (cast.tick - checkpoints[checkpoints.length - 1].tick < this.ticksPerCheckpoint) return;
    checkpoints.push({ tick: cast.tick, driver, save: cast.save() });
    if (checkpoints.length <= MOST_CHECKPOINTS) return;
    this.checkpoints = checkpoints.filter((_, index) => index % 2 === 0);
    this.ticksPerCheckpoint *= 2;
  }
}
