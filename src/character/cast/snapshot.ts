import { turnsOf } from '../plugins/turns/lookup.ts';
import type { GameSnapshot } from '../save/snapshot.ts';
import type { CastRuntime } from './runtime.ts';

/** A cast at one moment, in memory. It can be restored any number of times, but only to the cast that gave it. */
export class Snapshot {
  /** How many steps had been taken. */
  readonly tick: number;
  readonly #runtime: CastRuntime;
  readonly #game: GameSnapshot;

  /** @internal */
  constructor(runtime: CastRuntime) {
    this.tick = turnsOf(runtime)?.rounds.steps ?? runtime.world.tick;
    this.#runtime = runtime;
    this.#game = runtime.snapshots.take();
  }

  /** Gives the runtime to go on with, which is another than `now` if a save has been loaded since. @internal */
  static restore(snapshot: Snapshot, now: CastRuntime): CastRuntime {
    if (!(snapshot instanceof Snapshot)) throw new TypeError('This is not a snapshot. For a save, use "load".');
    const runtime = snapshot.#runtime;
    if (runtime.world.space.graph !== now.world.space.graph)
      throw new RangeError(
        'This snapshot is of another cast. To copy a game from one to another, use "save" and "load".',
      );
    runtime.snapshots.restore(snapshot.#game);
    return runtime;
  }
}
