import type { Cast } from '../character/cast/cast.ts';
import type { Expectation } from '../character/scenario/expectations.ts';
import type { Problem } from '../core/errors.ts';

export interface Unmet extends Problem {
  expected: string;
  tick: number;
}

/** Holds a run to its scenario's expectations. */
export class Referee {
  private readonly cast: Cast;
  private readonly unmet: Unmet[] = [];
  private open: readonly Expectation[];

  constructor(cast: Cast) {
    this.cast = cast;
    // A run that was loaded cannot know what held before.
    this.open = cast.scenario.expectations.filter(({ sort }) => sort !== 'that' || cast.tick === 0);
    this.watch();
  }

  /** Call it after each tick. */
  watch(): void {
    const { tick, runtime } = this.cast;
    this.open = this.open.filter((one) => {
      const holds = one.holds({ view: runtime.world, self: null, target: null, tool: null });
      const fails = one.sort === 'that' ? !holds && tick >= one.within : holds === (one.sort === 'never');
      if (fails) this.fail(one);
      return !fails && !(holds && one.sort === 'that');
    });
  }

  /** What has yet to happen when the scenario ends never will. A run that was only cut short is not blamed. */
  finish(): Unmet[] {
    if (this.cast.outcome !== 'running') for (const one of this.open) if (one.sort === 'that') this.fail(one);
    this.open = [];
    return this.unmet;
  }

  private fail({ at, text }: Expectation): void {
    const { tick } = this.cast;
    this.unmet.push({ ...at, expected: text, tick, message: `at tick ${tick}, this was not met. ${text}` });
  }
}
