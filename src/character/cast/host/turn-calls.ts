// What a host asks of a cast that goes by turns. Only such a game fetches it.
import type { Point } from '../../../core/geometry.ts';
import { MOST_POINTS, pay, payStep, pointsIn, type Purse, sayPoints, tidy } from '../../plugins/turns/purse.ts';
import { pathTo, type Stop } from '../../plugins/turns/stop.ts';
import type { Turns } from '../../plugins/turns/turn-system.ts';
import type { Character, Runtime } from '../../tasks/character.ts';
import { answer, perform } from '../../tasks/actions/perform.ts';
import type { ActionEvent, UseIntent } from '../../world/intents.ts';
import { moveRow } from '../tick/moves.ts';
import { beginTurn, endStep, lookRound, nextRound, startStep } from '../tick/turn-steps.ts';
import { asGiven } from './numeric-ids.ts';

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

export class TurnCalls {
  readonly turns: Turns;
  readonly runtime: Runtime;

  constructor(runtime: Runtime, turns: Turns) {
    this.runtime = runtime;
    this.turns = turns;
  }

  get turn(): Turn | null {
    const {
      runtime,
      turns: { rounds },
    } = this;
    const character = runtime.characters.get(rounds.turn?.id ?? '');
    if (!character) return null;
    const { self, brain, seenState } = character;
    const isPlayers = brain === null || seenState.driver === 'keys';
    return { id: asGiven(runtime, self.id), points: rounds.purseOf(self).points, isPlayers };
  }

  startStep(): void {
    startStep(this.runtime, this.turns);
  }

  endStep(): void {
    endStep(this.runtime, this.turns);
  }

  pointsOf({ self }: Character): number {
    return pointsIn(this.turns.rounds.purseOf(self));
  }

  beginTurn(character: Character | undefined, { points, extra }: TurnOptions): void {
    checkPoints(points);
    this.runtime.events = [];
    beginTurn(this.runtime, this.turns, character, { points, extra, isAsked: true });
  }

  endTurn(): void {
    this.endStep();
    this.turns.rounds.endTurn();
  }

  endRound(): void {
    this.runtime.events = [];
    this.openRound();
    nextRound(this.runtime, this.turns);
  }

  moveRange(character: Character, points?: number): RangeCell[] {
    checkPoints(points);
    const { rounds } = this.turns;
    const own = rounds.purseOf(character.self);
    const isNext = points !== undefined || (own.isOver && character.brain !== null);
    const purse = isNext ? rounds.freshPurse(character.self, points) : own;
    return this.turns
      .walkerOf(character)
      .range(purse)
      .map((stop) => this.cellOf(character, purse, stop));
  }

  walk(character: Character, to: Point): WalkResult {
    const { runtime, turns } = this;
    const [{ board, rounds }, { self }, { id }] = [turns, character, character.self];
    if (!Number.isFinite(to?.x) || !Number.isFinite(to.y))
      throw new RangeError(`A place must be finite, not ${to?.x}, ${to?.y}.`);
    this.openRound();
    if (!runtime.world.has(self)) return { ok: false, message: `${id} is no longer there.` };
    const place = runtime.world.frame.toCells(to);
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

  /** One whom the game plays pays for its actions here. A brain has paid already. */
  perform(intent: UseIntent): ActionEvent {
    const { runtime, turns } = this;
    const { world, characters } = runtime;
    const [character, action] = [characters.get(intent.id), world.rules.actions.get(intent.action)];
    if (character?.brain !== null || !action) return perform(runtime, intent);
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
    const inGame = (node: number): Point => this.runtime.world.frame.toGame(board.placeOf(node, board.spanOf(self)));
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
