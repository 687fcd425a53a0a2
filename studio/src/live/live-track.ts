import { type Lent, Mirror, type Request, type Setup } from '#mirror';
import type { Call, Cast, Scenario } from 'gumption';
import { Chronicle } from '../run/chronicle.ts';
import { isCrowded, type Mark, type Track } from '../run/track.ts';

const BREAKS = {
  attached: 'the game connected again',
  edited: 'the game took an edit',
  loaded: 'the game loaded a save or a snapshot',
  skipped: 'the game left out the ticks before this',
  parted: 'the ticks from here could not be replayed',
};

/** An attached game's last minutes, as the views read them. */
export class LiveTrack implements Track {
  readonly sort = 'live';
  readonly chronicle = new Chronicle();
  readonly mirror: Mirror;
  onTick?: (cast: Cast) => void;
  /** Whether it keeps to the game's latest tick. */
  isFollowing = true;
  private readonly ask: (request: Request) => void;
  private watched: string | null | undefined = null;
  private keptFrom = 0;

  constructor(setup: Setup, hz: number, lent: Lent, ask: (request: Request) => void) {
    const { chronicle } = this;
    this.ask = ask;
    this.mirror = new Mirror(setup, hz, lent, {
      moved: (cast) => this.onTick?.(cast),
      saw: (cast, events) => {
        if (this.firstTick > this.keptFrom) chronicle.forgetBefore((this.keptFrom = this.firstTick));
        chronicle.addTick(cast, events);
      },
      lost: (from) => (chronicle.forgetAfter(from - 1), chronicle.addGap(from)),
      parted: () => ask({ type: 'keyframe' }),
    });
  }

  get cast(): Cast {
    return this.mirror.cast;
  }

  get latest(): Scenario | undefined {
    return this.mirror.latest?.scenario;
  }

  get firstTick(): number {
    return this.mirror.firstTick;
  }

  get lastTick(): number {
    return this.mirror.lastTick;
  }

  /** A verdict that hangs on a word that the game did not ask is no verdict. */
  get outcome(): Cast['outcome'] {
    const { unasked } = this.mirror;
    const earlier = [...unasked];
    unasked.clear();
    const { outcome } = this.cast;
    const isKnown = unasked.size === 0;
    unasked.clear();
    for (const word of earlier) unasked.add(word);
    return isKnown ? outcome : 'running';
  }

  get marks(): Mark[] {
    return this.mirror.breaks.map(({ tick, cause }) => ({ tick, text: BREAKS[cause] }));
  }

  step(): boolean {
    return this.mirror.step();
  }

  seek(tick: number): void {
    this.isFollowing = tick >= this.lastTick;
    this.mirror.seek(Math.round(tick));
  }

  intervene(call: Call): void {
    if (call[0] === 'press') return;
    if (!this.isFollowing) throw new Error('The past of a running game cannot be changed. Go live first.');
    this.ask({ type: 'call', call });
  }

  watch(id: string | null): void {
    const watched = isCrowded(this) ? id : undefined;
    if (watched === this.watched) return;
    this.watched = watched;
    this.mirror.watch(watched === undefined ? undefined : watched === null ? [] : [watched]);
    if (watched !== null) this.mirror.seek(this.cast.tick);
  }
}
