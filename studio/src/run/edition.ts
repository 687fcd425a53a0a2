import { type Cast, createSimulator, type Scenario } from 'gumption';
import { hash } from 'gumption/core';
import type { GameModule, Simulator } from 'gumption/sim';
import type { Driver } from './history.ts';

/** A scenario as its files stood at one time, with the game's rules. */
export interface Loaded extends Pick<GameModule, 'rules'> {
  scenario: Scenario;
  /** Loads it again, with the game's module run afresh. Left out when there is no module. */
  again?(): Promise<Loaded>;
}

/** What decides how a run begins. */
function beginningOf({
  level,
  definition: { place, things, deal, society, player, hz, turns, moves, ...rest },
}: Scenario): string {
  return hash([level, rest.level, place, things, deal, society, player, hz, Boolean(turns), moves !== undefined]);
}

/** Simulates one edition of a scenario. A run keeps many, so each holds a cast only while it is in use. */
export class Edition implements Driver {
  readonly loaded: Loaded;
  /** A run can be carried over only between editions in which this is the same. */
  readonly beginning: string;
  private readonly seed: number;
  private readonly onError: (error: unknown) => void;
  private held: Simulator | null = null;

  /** `onError` is told of what the game's code throws. */
  constructor(loaded: Loaded, seed: number, onError: (error: unknown) => void) {
    [this.loaded, this.seed, this.onError] = [loaded, seed, onError];
    this.beginning = beginningOf(loaded.scenario);
  }

  get cast(): Cast {
    return this.simulator.cast;
  }

  step(): boolean {
    const { cast, step } = this.simulator;
    const { tick } = cast;
    try {
      step();
    } catch (error) {
      // A tick that was begun counts as taken.
      if (!this.loaded.again || cast.tick === tick) throw error;
      this.onError(error);
    }
    return true;
  }

  release(): void {
    this.held = null;
  }

  private get simulator(): Simulator {
    const { loaded, seed, onError } = this;
    return (this.held ??= createSimulator({ scenario: loaded.scenario, rules: loaded.rules, seed, onError }));
  }
}
