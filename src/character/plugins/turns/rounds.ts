import type { Problem } from '../../../core/errors.ts';
import { clamp } from '../../../core/maths.ts';
import type { RuleAction } from '../../../rules/actions.ts';
import type { Evaluate } from '../../../rules/terms.ts';
import type { Situation, Thing } from '../../../rules/thing.ts';
import type { Character, Runtime } from '../../tasks/character.ts';
import { cellsInRound, MOST_POINTS, movementLeft, pointsIn, type Purse } from './purse.ts';

type Amount = Evaluate<Situation, number>;

/** A scenario's `turns`, compiled. */
export interface TurnRules {
  kinds: Map<string, { points: Amount; step: number; initiative: Amount }>;
  /** What each action costs. */
  actions: Map<string, Amount>;
  /** Those that are plain numbers, and where they are written. */
  fixedCosts: Map<string, { points: number; at: Omit<Problem, 'message'> }>;
}

/** The turn that is under way. */
export interface OpenTurn {
  id: string;
  /** Whether the host asked for it, rather than its coming up in order. */
  isAsked: boolean;
  /** Whether its brain's clock has counted this round. */
  isTimed: boolean;
  /** How many moves and actions it has been given. */
  decisions: number;
}

export interface SavedRounds {
  steps: number;
  mover: string | null;
  turn: OpenTurn | null;
  purses: [id: string, purse: Purse][];
}

const bounded = (points: number): number => clamp(points || 0, 0, MOST_POINTS);

/** Whose turn it is, and what each has left to spend. The world's tick is the round. */
export class Rounds {
  /** How often the host has called `step`. */
  steps = 0;
  turn: OpenTurn | null = null;
  /** Who has been given a move in the latest step. */
  mover: string | null = null;
  /** Of those who have begun a turn in this round. */
  purses = new Map<string, Purse>();
  private readonly runtime: Runtime;
  private readonly rules: TurnRules;

  constructor(runtime: Runtime, rules: TurnRules) {
    [this.runtime, this.rules] = [runtime, rules];
  }

  save(): SavedRounds {
    return { steps: this.steps, mover: this.mover, turn: this.turn, purses: [...this.purses] };
  }

  load(saved: SavedRounds = { steps: 0, mover: null, turn: null, purses: [] }): void {
    this.mover = saved.mover;
    [this.steps, this.turn, this.purses] = [saved.steps, saved.turn, new Map(saved.purses)];
  }

  /** What a thing would have at the start of a turn. */
  freshPurse(thing: Thing, given?: number): Purse {
    const { world } = this.runtime;
    const own = this.rules.kinds.get(thing.kind);
    const points = given ?? bounded(own?.points(world.situationOf(world.thing(thing.id) ?? thing)) ?? 0);
    return { full: points, points, step: own?.step ?? 1, moved: 0, done: [], isOver: false };
  }

  /** What it has left in this round. It changes nothing. */
  purseOf(thing: Thing): Purse {
    return this.purses.get(thing.id) ?? this.freshPurse(thing);
  }

  /** The same, to spend from. */
  openPurse(thing: Thing): Purse {
    const purse = this.purseOf(thing);
    this.purses.set(thing.id, purse);
    return purse;
  }

  costOf({ name }: Pick<RuleAction, 'name'>, doing: Situation): number {
    return bounded(this.rules.actions.get(name)?.(doing) ?? 1);
  }

  /** In cells a turn: the speed that its kind has written, or else as far as its points go. */
  topSpeedOf({ self, kind, runtime }: Character, purse = this.purseOf(self)): number {
    if (kind.hasSpeed || purse.step === 0) return runtime.ground.movers.speedOf(self.index);
    return Math.ceil(purse.full / purse.step);
  }

  /** The cells that a speed allows it in this round. */
  cellsAt(speed: number): number {
    return cellsInRound(speed, Math.max(1, this.runtime.world.tick));
  }

  /** Whether it can neither act nor move. */
  isSpent(character: Character): boolean {
    const purse = this.purseOf(character.self);
    return pointsIn(purse) === 0 && movementLeft(purse, this.cellsAt(this.topSpeedOf(character))) === 0;
  }

  /** Those who have yet to end a turn in this round: by initiative, then the player's kind, then oldest first. */
  order(): Character[] {
    const { world, characters } = this.runtime;
    const waiting = characters.values().filter(({ self }) => !this.purses.get(self.id)?.isOver);
    const ranked = waiting.map((character) => {
      const { self } = character;
      const initiative = this.rules.kinds.get(self.kind)?.initiative(world.situationOf(self)) || 0;
      return { character, initiative, isPlayer: Number(self.kind === world.scenario.player) };
    });
    return ranked
      .sort((a, b) => b.initiative - a.initiative || b.isPlayer - a.isPlayer)
      .map(({ character }) => character);
  }

  next(): Character | undefined {
    return this.order()[0];
  }

  endTurn(): void {
    const purse = this.turn && this.purses.get(this.turn.id);
    if (purse) purse.isOver = true;
    this.turn = null;
  }
}
