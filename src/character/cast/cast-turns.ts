import type { Point } from '../../core/geometry.ts';
import type { Board } from '../plugins/turns/board.ts';
import { turnsOf } from '../plugins/turns/lookup.ts';
import type { Intent } from '../world/intents.ts';
import { CastReader } from './cast-reader.ts';
import { asGiven } from './host/numeric-ids.ts';
import type { RangeCell, Turn, TurnCalls, TurnOptions, WalkResult } from './host/turn-calls.ts';

/** The members of a cast that are about cells and turns. */
export abstract class CastTurns extends CastReader {
  private madeCalls: TurnCalls | null = null;

  abstract step(): Intent[];
  abstract endTick(): void;

  /** By turns: the round, from 1. It is 0 before the first turn, and in real time. */
  get round(): number {
    return this.scenario.isByTurns ? this.runtime.world.tick : 0;
  }

  /** Null between turns, and in real time. */
  get turn(): Turn | null {
    return this.byTurns?.turn ?? null;
  }

  /** Who has yet to end a turn in this round, by initiative. */
  turnOrder(): string[] {
    return this.calls.turns.rounds.order().map(({ self }) => asGiven(this.runtime, self.id));
  }

  /** The action points that a character has left in this round. */
  pointsOf(id: string): number {
    return this.calls.pointsOf(this.character(id));
  }

  /**
   * Plays a character's turn or, with no id, the next by initiative. Each intent is decided only after your loop has
   * handled the one before. For a character that the game controls, it yields nothing and leaves the turn open.
   */
  takeTurn(id?: string, options?: TurnOptions): IterableIterator<Intent> {
    this.beginTurn(id, options);
    return this.playOn(this.calls.turns.rounds.turn);
  }

  /** Gives the turn to a character, or to the next in order. Each `step` is then one of its moves or actions. */
  beginTurn(id?: string, options: TurnOptions = {}): Turn | null {
    this.calls.beginTurn(id === undefined ? id : this.character(id), options);
    return this.turn;
  }

  /** Ends the turn that is under way, whatever points are left. */
  endTurn(): void {
    this.calls.endTurn();
  }

  /** Advances time by one turn, and restores everyone's action points. */
  endRound(): void {
    this.calls.endRound();
  }

  /** The cells that a character can move to, cheapest first, with its remaining points or with `points`. */
  moveRange(id: string, points?: number): RangeCell[] {
    return this.calls.moveRange(this.character(id), points);
  }

  /** Moves a character to a cell of its `moveRange`, and takes the points. Others may see it on the way. */
  walk(id: string, to: Point): WalkResult {
    return this.calls.walk(this.character(id), to);
  }

  /** The centres of the cells that a character can see, walls included, in the game's units. */
  fieldOfView(id: string): Point[] {
    const { self, runtime } = this.character(id);
    const board = runtime.world.grid as Board | undefined;
    if (!board) throw new RangeError(`The scenario "${this.scenario.name}" has neither "moves" nor "turns".`);
    return board.viewOf(self).map((cell) => this.scenario.frame.toGame(board.placeOf(cell)));
  }

  /** Null in real time. @internal */
  protected get byTurns(): TurnCalls | null {
    const { runtime, scenario } = this;
    if (!scenario.turnCalls || this.madeCalls?.runtime === runtime) return this.madeCalls;
    const turns = turnsOf(runtime);
    return (this.madeCalls = turns && new scenario.turnCalls(runtime, turns));
  }

  private get calls(): TurnCalls {
    const calls = this.byTurns;
    if (!calls) throw new RangeError(`The scenario "${this.scenario.name}" has no turns. Give it "turns: true".`);
    return calls;
  }

  private *playOn(turn: object | null): Generator<Intent, void> {
    while (turn && this.calls.turns.rounds.turn === turn && !this.turn?.isPlayers) {
      yield* this.step();
      this.endTick();
    }
  }
}
