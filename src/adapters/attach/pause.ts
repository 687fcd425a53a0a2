import type { Cast } from '../../character/cast/cast.ts';
import { withGivenIds } from '../../character/cast/host/numeric-ids.ts';
import type { Intent } from '../../character/world/intents.ts';
import { moveIntent } from '../../character/world/move-intent.ts';
import { Breakpoints } from '../../sim/debugging/index.ts';
import type { Status } from './protocol.ts';

/** A game that asks for so many steps without a break is in a loop that would never end while its cast was paused. */
const MOST_HELD = 10_000;

/** What a paused step gives to a turn that can wait. */
const WAIT = {} as Intent;

/** Keeps a cast from stepping, at a breakpoint or when asked, while the game's own loop goes on. */
export class Pause {
  readonly breakpoints = new Breakpoints();
  isPaused = false;
  /** Whether it is let go for one step only. */
  isStepping = false;
  stop: Status['stop'] = null;
  private readonly cast: Cast;
  private readonly onChange: (isPaused: boolean) => void;
  private hasStoppedBodies = false;
  /** The sort of loop over a turn that is asking for the next intent. */
  private loop: 'plain' | 'pausable' | null = null;
  private readonly waiting: (() => void)[] = [];
  private isReviewed = true;
  private held = 0;

  constructor(cast: Cast, onChange: (isPaused: boolean) => void) {
    [this.cast, this.onChange] = [cast, onChange];
  }

  pause(): void {
    this.isStepping = false;
    if (this.isPaused) return;
    [this.isPaused, this.hasStoppedBodies] = [true, false];
    this.onChange(true);
  }

  /** With `isOnce`, it pauses again after a step. */
  resume(isOnce = false): void {
    [this.stop, this.isStepping] = [null, isOnce];
    if (!this.isPaused) return;
    this.isPaused = false;
    this.onChange(false);
    for (const goOn of this.waiting.splice(0)) goOn();
  }

  /** Call it whenever the game lets other code run. */
  breathe(): void {
    this.held = 0;
    this.review();
  }

  /** Whether the step that the game asks for is not to be taken. */
  holdsStep(): boolean {
    this.review();
    if (!this.isPaused || this.loop === 'plain') return false;
    if (++this.held > MOST_HELD) this.resume();
    return this.isPaused;
  }

  stepped(): void {
    this.isReviewed = false;
    if (this.isStepping) this.pause();
  }

  /** Checks the breakpoints, once for each tick, when the host has dealt with its intents. */
  review(): void {
    if (this.isReviewed) return;
    this.isReviewed = true;
    const hit = this.breakpoints.check(this.cast);
    if (!hit || this.stop) return;
    this.stop = { text: hit.breakpoint.text, id: hit.id, tick: this.cast.tick };
    this.pause();
  }

  /** In place of a step. The first time, whoever was moving is told to stop, as physics would carry it on. */
  idle(moves: boolean): Intent[] {
    const { runtime, scenario } = this.cast;
    const { world, ground, minds } = runtime;
    runtime.events = [];
    if (this.loop === 'pausable') return [WAIT];
    if (moves || this.hasStoppedBodies || scenario.isByTurns) return [];
    this.hasStoppedBodies = true;
    const rows = world.rows.flatMap((thing) => (world.has(thing) ? thing.index : []));
    return rows
      .filter((row) => minds.thinks[row] && ground.movers.moves.wasMoving[row])
      .map((row) => withGivenIds(runtime, moveIntent(world, row, 0, 0, 'idle')));
  }

  /** A plain loop over a turn cannot wait, so a pause does not hold its steps. */
  *playThrough(turn: Iterator<Intent>): Generator<Intent, void> {
    for (let next; !(next = this.nextOf(turn, 'plain')).done;) yield next.value;
  }

  /** This one can. */
  async *playPausably<Given>(turn: Iterator<Given>): AsyncGenerator<Given, void> {
    for (let next; !(next = this.nextOf(turn, 'pausable')).done;) {
      if (next.value !== WAIT) yield next.value;
      else if (this.isPaused) await this.resumed();
    }
  }

  private async resumed(): Promise<void> {
    // A Node program with only a promise to wait for would end.
    const alive = setInterval(() => undefined, 1 << 30);
    await new Promise<void>((resolve) => this.waiting.push(resolve));
    clearInterval(alive);
  }

  private nextOf<Given>(turn: Iterator<Given>, loop: Pause['loop']): IteratorResult<Given> {
    const outer = this.loop;
    this.loop ??= loop;
    try {
      return turn.next();
    } finally {
      this.loop = outer;
    }
  }
}
