import type { Thing } from '../../../rules/thing.ts';
import type { Character } from '../../tasks/character.ts';
import { moveIntent } from '../../world/move-intent.ts';
import type { Board } from './board.ts';
import { affords, affordsStep, hasFreeStep, movementLeft, payStep, type Purse, tidy } from './purse.ts';
import type { Rounds } from './rounds.ts';
import { flood, freeSteps } from './floods.ts';
import type { Stop } from './stop.ts';
import { Walker } from './walker.ts';

/** Takes whole steps in its own turn, and pays for each. */
export class TurnWalker extends Walker {
  /** Whether it has just wanted a step, or to open a door, that it could not pay for. */
  isShort = false;
  /** Whether its brain has just spent the turn at an action, or in waiting for one. */
  isBiding = false;
  private readonly rounds: Rounds;

  constructor(board: Board, character: Character, rounds: Rounds) {
    super(board, character);
    this.rounds = rounds;
  }

  topSpeedOf(): number {
    return this.rounds.topSpeedOf(this.character);
  }

  nextTurn(): number {
    const { self, view } = this.character;
    return view.tick + Number(view.tick === 0 || this.rounds.purses.get(self.id)?.isOver === true);
  }

  override beforeThinking(): void {
    super.beforeThinking();
    this.isShort = this.isBiding = false;
  }

  /** Gives the host one step, if it wants one and can pay. */
  advance(): void {
    const { board, character, trip, rounds } = this;
    const { self, runtime } = character;
    const step = this.chooseStep();
    if (!step) return;
    const purse = rounds.openPurse(self);
    const cells = rounds.cellsAt(this.isAsked && trip.aside.length === 0 ? trip.pace : this.topSpeedOf());
    this.isShort = !affordsStep(purse, cells, step.cost);
    if (this.isShort) return;
    payStep(purse, step.cost);
    this.begin(step);
    const to = board.placeOf(step.to, board.spanOf(self));
    const { animation } = board.space.graph.edgeType(step.way);
    const intent = moveIntent(runtime.world, self.index, to.x - self.x, to.y - self.y, animation);
    character.intents.push({ ...intent, to: runtime.world.frame.toGame(to) });
  }

  /** The game will not have the step that it was given. It gets its points back, and keeps off that cell for this round. */
  refuseStep(): void {
    const { board, character, trip, rounds } = this;
    const { self, view } = character;
    if (!trip.step) return;
    const purse = rounds.openPurse(self);
    purse.moved = tidy(purse.moved - trip.step.cost);
    purse.points = Math.min(purse.full, tidy(purse.points + trip.step.cost * purse.step));
    trip.refused = [...trip.refused.filter(([, until]) => view.tick < until), [trip.step.to, view.tick + 1]];
    trip.step = null;
    this.reroute();
    board.update(self);
  }

  /** The nodes that it can get to with what a purse holds, round whoever stands in the way, cheapest first. */
  range(purse: Purse, from = this.node): Stop[] {
    const { board, character, rounds } = this;
    const cells = rounds.cellsAt(rounds.topSpeedOf(character, purse));
    return flood(board, freeSteps(board, character), from, movementLeft(purse, cells), hasFreeStep(purse, cells));
  }

  protected override knock(door: Thing): void {
    const { character, rounds } = this;
    const { world } = character.runtime;
    const name = world.kindOf(door).openWith ?? '';
    const purse = rounds.openPurse(character.self);
    if (purse.done.includes(name) && this.trip.blocker === door.id) return;
    this.isShort = !affords(purse, rounds.costOf({ name }, world.situationOf(character.self, door)));
    if (!this.isShort) super.knock(door);
  }
}
