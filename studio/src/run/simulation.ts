import { type Call, type Cast, InputError, type LoadReport } from 'gumption';
import type { Chronicle } from './chronicle.ts';
import type { Edition } from './edition.ts';
import { showValue } from './frame.ts';
import { History } from './history.ts';
import { Keyboard } from './keyboard.ts';
import type { BranchSummary, Timeline } from './readings.ts';
import type { Mark, Track } from './track.ts';

const MOST_BRANCHES = 12;

interface Branch {
  id: number;
  history: History;
  /** The tick at which it was left, and for what. */
  leftAt: number;
  cause: string;
}

/** What it takes to play a run's current branch again. */
export type Doings = Pick<History, 'firstTick' | 'lastTick' | 'calls'>;

/** A change of values in words. Null for any other call. */
function sayChange([name, ...values]: Call): string | null {
  if (!['observe', 'setBlackboard', 'setWorld'].includes(name)) return null;
  const [owner, given] = (name === 'setWorld' ? ['world', ...values] : values) as [string, { attributes?: object }];
  const changed = Object.entries((name === 'observe' ? given.attributes : given) ?? {});
  return changed.map(([key, value]) => `set ${owner}.${key} to ${showValue(value)}`).join(', ') || `moved ${owner}`;
}

/** A run that the user can change. A changed past is a branch, and the future that it leaves is kept. */
export class Simulation implements Track {
  readonly sort = 'simulation';
  /** The files as they are now. New ticks go by this, and old ones by the edition that played them. */
  edition: Edition;
  onTick?: (cast: Cast) => void;
  private history: History;
  private branches: Branch[] = [];
  private branchesMade = 0;
  private readonly keyboard = new Keyboard();

  constructor(edition: Edition) {
    this.edition = edition;
    this.history = this.historyOf(edition);
  }

  get cast(): Cast {
    return this.history.cast;
  }

  get chronicle(): Chronicle {
    return this.history.chronicle;
  }

  get firstTick(): number {
    return this.history.firstTick;
  }

  get lastTick(): number {
    return this.history.lastTick;
  }

  get marks(): readonly Mark[] {
    return this.history.marks;
  }

  get outdated(): Timeline['outdated'] {
    const shown = this.history.driver as Edition;
    return shown === this.edition ? null : shown.beginning === this.edition.beginning ? 'rules' : 'level';
  }

  get otherBranches(): BranchSummary[] {
    return this.branches.map(({ id, history, leftAt, cause }) => ({
      id,
      text: `To tick ${history.lastTick}: left at ${leftAt}, when you ${cause}`,
    }));
  }

  get doings(): Doings {
    const { firstTick, lastTick, calls } = this.history;
    return { firstTick, lastTick, calls };
  }

  /** Plays a run again from its start. It stops at a call that the files no longer allow, and throws. */
  redo({ lastTick, calls }: Doings): void {
    for (const [tick, call] of calls) {
      this.history.stepTo(tick);
      this.intervene(call);
    }
    this.history.stepTo(lastTick);
  }

  step(): boolean {
    const { history } = this;
    if (this.cast.tick === history.lastTick) {
      if (this.outdated === 'rules') this.useLatestRules();
      const keys = this.keyboard.next(this.cast);
      if (keys) history.intervene(['press', keys]);
    }
    return history.step();
  }

  seek(tick: number): void {
    this.history.seek(tick);
  }

  watch(id: string | null): void {
    this.history.watch(id);
  }

  lookAhead<Value>(read: (cast: Cast) => Value): Value | undefined {
    return this.history.lookAhead(read);
  }

  intervene(call: Call): void {
    const change = sayChange(call);
    this.branching(change ?? (call[0] === 'say' ? 'spoke' : 'took over the player'), () =>
      this.history.intervene(call),
    );
    if (change) this.history.mark(change);
    if (call[0] === 'press') this.keyboard.doubt();
  }

  /** Says which keys are down. A new one takes the player over from this tick. */
  steer(keys: readonly string[]): void {
    const { player } = this.cast.scenario;
    if (this.keyboard.hold(keys) && player !== null && this.cast.kindOf(player))
      this.intervene(['order', player, null]);
  }

  /** Goes on under an edited scenario. Gives what became of the run's state, or nothing if the run starts again. */
  edit(edition: Edition): LoadReport | undefined {
    const { history } = this;
    const isCarried = this.cast.tick > 0 && (history.driver as Edition).beginning === edition.beginning;
    const report = isCarried ? this.carryOver(edition, 'edited the files') : undefined;
    if (!isCarried) {
      this.history = this.historyOf(edition);
      if (history.lastTick > history.firstTick) this.keep(history, history.firstTick, 'edited the files');
      history.driver.release?.();
    }
    this.edition = edition;
    return report;
  }

  /** Leaves the ticks after this one, which older rules played, for the files as they are now. */
  useLatestRules(): void {
    if (this.outdated !== 'rules') return;
    try {
      this.carryOver(this.edition, 'played on with the new rules');
    } catch (error) {
      throw error instanceof InputError
        ? new Error(`This branch cannot go on with the edited files. ${error.message}`)
        : error;
    }
  }

  /** Shows a branch that was left, at the same tick if it has it. The one that is shown is kept in its place. */
  takeBranch(id: number): void {
    const branch = this.branches.find((one) => one.id === id);
    if (!branch) throw new RangeError('That branch is no longer kept.');
    const [left, { tick }] = [this.history, this.cast];
    this.branches = this.branches.filter((one) => one !== branch);
    const leftAt = Math.min(branch.leftAt, left.lastTick);
    if (left.lastTick > left.firstTick) this.keep(left, leftAt, 'went back to another branch');
    this.keyboard.doubt();
    left.driver.release?.();
    const history = (this.history = branch.history);
    history.replayTo(Math.max(history.firstTick, Math.min(history.lastTick, tick)));
  }

  private historyOf(edition: Edition): History {
    return Object.assign(new History(edition), { onTick: (cast: Cast) => this.onTick?.(cast) });
  }

  private carryOver(edition: Edition, cause: string): LoadReport {
    const before = this.history.saveForEdit();
    const report = edition.cast.load({ ...before, scenario: edition.loaded.scenario.name });
    this.branching(cause, () => this.history.switchTo(edition, before));
    return report;
  }

  /** Makes a change at this tick. If that succeeds and leaves a future behind, the future is kept. */
  private branching(cause: string, change: () => void): void {
    const { tick } = this.cast;
    const old = tick < this.lastTick ? this.history.copy() : null;
    change();
    if (old) this.keep(old, tick, cause);
  }

  /** When there are too many, the one with the shortest future of its own goes. */
  private keep(history: History, leftAt: number, cause: string): void {
    const { branches } = this;
    const lengths = branches.map((one) => one.history.lastTick - one.leftAt);
    if (branches.length >= MOST_BRANCHES) branches.splice(lengths.lastIndexOf(Math.min(...lengths)), 1);
    branches.unshift({ id: ++this.branchesMade, history, leftAt, cause });
    this.keyboard.doubt();
  }
}
