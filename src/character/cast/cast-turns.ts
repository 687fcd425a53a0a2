import type { Point } from '../../core/geometry.ts';
import type { Board } from '../plugins/turns/board.ts';
import { turnsOf } from '../plugins/turns/lookup.ts';
import { MOST_POINTS, pay, payStep, pointsIn, type Purse, sayPoints, tidy } from '../plugins/turns/purse.ts';
import { pathTo, type Stop } from '../plugins/turns/stop.ts';
import type { Turns } from '../plugins/turns/turn-system.ts';
import type { Character } from '../tasks/character.ts';
import { answer, perform } from '../tasks/perform.ts';
import type { ActionEvent, Intent, UseIntent } from '../world/intents.ts';
import { CastReader } from './cast-reader.ts';
import { moveRow } from './moves.ts';
import { asGiven } from './numeric-ids.ts';
import { beginTurn, endStep, lookRound, nextRound } from './turn-steps.ts';

export interface TurnOptions {
  /** Its action points, in place of its kind's. */
  points?: number;
  /** Another turn in the same round, for one who has had its own. Without this, that begins the next round. */
  extra?: boolean;
}

/** The turn that is under way. */
export interface Turn {
  id: string;
  /** The action points that are left. */
  points: number;
  /** Whether the game plays it, so that `step` waits for `endTurn`. */
  isPlayers: boolean;
}

/** A cell that a character can move to. Places are the centres of cells, in the game's units. */
export interface RangeCell extends Point {
  /** The action points that it costs to get there. */
  points: number;
  /** The cells to enter, ending with this one. It is empty for the cell that it stands on. */
  path: Point[];
}

export type WalkResult = ({ ok: true } & RangeCell) | { ok: false; message: string };

function checkPoints(points: number | undefined): void {
  if (points !== undefined && !(typeof points === 'number' && points >= 0 && points <= MOST_POINTS))
    throw new RangeError(`Action points are a number from 0 to ${MOST_POINTS}, not ${points}.`);
}

/** The members of a cast that are about cells and turns. */
export abstract class CastTurns extends CastReader {
  abstract step(): Intent[];
  abstract endTick(): void;

  /** By turns: the round, from 1. It is 0 before the first turn, and in real time. */
  get round(): number {
    return this.scenario.isByTurns ? this.runtime.world.tick : 0;
  }

  /** Null between turns, and in real time. */
  get turn(): Turn | null {
    const { runtime } = this;
    const rounds = turnsOf(runtime)?.rounds;
    const character = runtime.characters.get(rounds?.turn?.id ?? '');
    if (!rounds || !character) return null;
    const { self, brain, seenState } = character;
    const isPlayers = brain === null || seenState.driver === 'keys';
    return { id: asGiven(runtime, self.id), points: rounds.purseOf(self).points, isPlayers };
  }

  /** Who has yet to end a turn in this round, by initiative. */
  turnOrder(): string[] {
    return this.turns.rounds.order().map(({ self }) => asGiven(this.runtime, self.id));
  }

  /** The action points that a character has left in this round. */
  pointsOf(id: string): number {
    return pointsIn(this.turns.rounds.purseOf(this.character(id).self));
  }

  /**
   * Plays a character's turn or, with no id, that of the next in order. Each intent is decided only once the loop has
   * dealt with the one before. The turn of one whom the game plays gives nothing, and is left open.
   */
  takeTurn(id?: string, options?: TurnOptions): IterableIterator<Intent> {
    this.beginTurn(id, options);
    return this.playOn(this.turns.rounds.turn);
  }

  /** Gives the turn to a character, or to the next in order. Each `step` is then one of its moves or actions. */
  beginTurn(id?: string, { points, extra }: TurnOptions = {}): Turn | null {
    const { runtime, turns } = this;
    const character = id === undefined ? id : this.character(id);
    checkPoints(points);
    runtime.events = [];
    beginTurn(runtime, turns, character, { points, extra, isAsked: true });
    return this.turn;
  }

  /** Ends the turn that is under way, whatever points are left. */
  endTurn(): void {
    endStep(this.runtime, this.turns);
    this.turns.rounds.endTurn();
  }

  /** Lets one turn's time pass, and gives everyone their points again. */
  endRound(): void {
    this.runtime.events = [];
    this.openRound();
    nextRound(this.runtime, this.turns);
  }

  /** The cells that a character can move to, cheapest first: with the points that it has left, or with so many. */
  moveRange(id: string, points?: number): RangeCell[] {
    checkPoints(points);
    const [{ rounds }, character] = [this.turns, this.character(id)];
    const own = rounds.purseOf(character.self);
    const isNext = points !== undefined || (own.isOver && character.brain !== null);
    const purse = isNext ? rounds.freshPurse(character.self, points) : own;
    return this.turns
      .walkerOf(character)
      .range(purse)
      .map((stop) => this.cellOf(character, purse, stop));
  }

  /** Moves a character to a cell of its `moveRange`, and takes the points. Others may see it on the way. */
  walk(id: string, to: Point): WalkResult {
    const [{ runtime, turns }, character] = [this, this.character(id)];
    const { board, rounds } = turns;
    if (!Number.isFinite(to?.x) || !Number.isFinite(to.y))
      throw new RangeError(`A place must be finite, not ${to?.x}, ${to?.y}.`);
    this.openRound();
    if (!runtime.world.has(character.self)) return { ok: false, message: `${id} is no longer there.` };
    const [{ self }, place] = [character, this.scenario.frame.toCells(to)];
    const span = board.spanOf(self);
    const node = board.cells.at(place) < 0 ? -1 : board.nodeAt(place, span);
    const stop = turns
      .walkerOf(character)
      .range(rounds.purseOf(self))
      .find((one) => one.node === node);
    if (!stop) return { ok: false, message: this.whyOutOfRange(character, node) };
    const purse = rounds.openPurse(self);
    const cell = this.cellOf(character, purse, stop);
    if (stop.before) payStep(purse, stop.cost);
    for (const { x, y } of pathTo(stop).map((next) => board.placeOf(next, span))) {
      runtime.world.table.face(self.index, x - self.x, y - self.y);
      moveRow(runtime, self.index, x, y);
      runtime.changed(self);
      lookRound(runtime);
    }
    this.settle(character);
    return { ok: true, ...cell };
  }

  /** The centres of the cells that a character can see, walls included, in the game's units. */
  fieldOfView(id: string): Point[] {
    const { self, runtime } = this.character(id);
    const board = runtime.world.grid as Board | undefined;
    if (!board) throw new RangeError(`The scenario "${this.scenario.name}" has neither "moves" nor "turns".`);
    return board.viewOf(self).map((cell) => this.scenario.frame.toGame(board.placeOf(cell)));
  }

  /** One whom the game plays pays for its actions here. A brain has paid already. @internal */
  protected performPaying(intent: UseIntent): ActionEvent {
    const { runtime } = this;
    const { world, characters } = runtime;
    const [turns, character, action] = [
      turnsOf(runtime),
      characters.get(intent.id),
      world.rules.actions.get(intent.action),
    ];
    if (!turns || character?.brain !== null || !action) return perform(runtime, intent);
    this.openRound();
    const doing = world.situationOf(character.self, world.thing(intent.target ?? ''), world.thing(intent.tool ?? ''));
    const [cost, purse] = [turns.rounds.costOf(action, doing), turns.rounds.openPurse(character.self)];
    if (turns.whyUnaffordable(action, doing) !== undefined) {
      answer(runtime, intent, false, `It takes ${sayPoints(cost)}, and ${intent.id} has ${pointsIn(purse)} left.`);
      return runtime.events.filter(({ type }) => type === 'action').at(-1) as ActionEvent;
    }
    const event = perform(runtime, intent);
    if (event.ok) pay(purse, cost);
    if (event.ok) purse.done.push(action.name);
    this.settle(character);
    return event;
  }

  private get turns(): Turns {
    const turns = turnsOf(this.runtime);
    if (!turns) throw new RangeError(`The scenario "${this.scenario.name}" has no turns. Give it "turns: true".`);
    return turns;
  }

  private *playOn(turn: object | null): Generator<Intent, void> {
    while (turn && this.turns.rounds.turn === turn && !this.turn?.isPlayers) {
      yield* this.step();
      this.endTick();
    }
  }

  private openRound(): void {
    if (this.runtime.world.tick === 0) nextRound(this.runtime, this.turns);
    else endStep(this.runtime, this.turns);
  }

  /** After a move or action of the game's own: removes what is gone, and ends a turn that is spent. */
  private settle(character: Character): void {
    const { runtime, turns } = this;
    const { rounds } = turns;
    runtime.tickEnded = false;
    endStep(runtime, turns);
    if (!runtime.world.has(character.self) || !rounds.isSpent(character)) return;
    rounds.openPurse(character.self).isOver = true;
    if (rounds.turn?.id === character.self.id) rounds.endTurn();
  }

  private cellOf({ self }: Character, { step, points }: Purse, stop: Stop): RangeCell {
    const { board } = this.turns;
    const inGame = (node: number): Point => this.scenario.frame.toGame(board.placeOf(node, board.spanOf(self)));
    return { ...inGame(stop.node), points: Math.min(points, tidy(stop.cost * step)), path: pathTo(stop).map(inGame) };
  }

  private whyOutOfRange(character: Character, node: number): string {
    const { board, rounds } = this.turns;
    const { self } = character;
    if (rounds.isSpent(character)) return `${self.id} has no points left in this round.`;
    const holder = node < 0 ? undefined : board.holderAt(self, node);
    if (holder) return `${holder.id} is there.`;
    const isOpen =
      node >= 0 && !board.isShut(node) && character.locomotion.canReach(self, board.placeOf(node, board.spanOf(self)));
    return isOpen ? 'It is too far for this turn.' : 'The way is blocked.';
  }
}
