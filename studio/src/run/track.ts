import type { Call, Cast, Scenario } from 'gumption';
import type { Chronicle } from './chronicle.ts';

/** With more characters than this, only the selected one is watched. */
const MOST_WATCHED = 60;

/** A run, as every view reads it. */
export interface Track {
  readonly sort: 'simulation' | 'recording' | 'live';
  /** As of the tick that is shown. It may be another object after a step or a seek. */
  readonly cast: Cast;
  readonly chronicle: Chronicle;
  readonly firstTick: number;
  readonly lastTick: number;
  /** The scenario as it is now, and the verdict, where the cast's own may not be those. */
  readonly latest?: Scenario;
  readonly outcome?: Cast['outcome'];
  /** What the user changed, and when. */
  readonly marks?: readonly Mark[];
  /** Set by the session. To be called after every tick, replayed ones too, and after each load and intervention. */
  onTick?: (cast: Cast) => void;
  /** False when there is no next tick, or none yet. */
  step(): boolean;
  seek(tick: number): void;
  /** Does something to the cast now. A track that cannot be changed throws a sentence that says so. */
  intervene(call: Call): void;
  /** Sees to it that this character's ticks can say all of why. */
  watch(id: string | null): void;
  /** Reads the cast one tick on, and leaves the track as it was. Undefined when there is no next tick. */
  lookAhead?<Value>(read: (cast: Cast) => Value): Value | undefined;
}

export interface Mark {
  tick: number;
  text: string;
}

export function isCrowded({ chronicle }: Track): boolean {
  return chronicle.population > MOST_WATCHED;
}
