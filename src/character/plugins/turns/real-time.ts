import { distance, type Point } from '../../../core/geometry.ts';
import { moveIntent } from '../../world/move-intent.ts';
import { isThere } from './routing.ts';
import type { Step } from './trip.ts';
import { Walker } from './walker.ts';

/** In cells: a step is over this near to its end, as a game's own physics may be out; and a body at rest this near to a centre. */
const [ENDED, CENTRED] = [0.3, 0.05];
/** The ticks that a game's physics may take to make a move. */
const LAG = 3;
/** A slanting move is kept this far within the top speed, so that no way of measuring it rounds to more. */
const TRIM = 1 - 1e-10;

/** Glides from centre to centre in real time, as in a top-down RPG. */
export class RealTimeWalker extends Walker {
  topSpeedOf(): number {
    const { self, runtime } = this.character;
    return runtime.ground.movers.speedOf(self.index);
  }

  /** Takes in how the host has moved it. */
  override beforeThinking(): void {
    super.beforeThinking();
    const { trip, board, character } = this;
    const { step } = trip;
    if (!step) return;
    const span = board.spanOf(character.self);
    const [from, to] = [step.from, step.to].map((node) => board.placeOf(node, span));
    const left = distance(character.self, to);
    const isElsewhere = left > distance(from, to) + 1;
    if (character.brain && !isElsewhere && !(step.isEnding && left < ENDED)) return;
    [trip.step, trip.restsAt] = [null, character.view.tick + LAG];
    if (isElsewhere) this.reroute();
    board.update(character.self);
  }

  advance(): void {
    const { trip, board, character } = this;
    const { self, runtime } = character;
    const { world } = runtime;
    if (!this.isAsked && (trip.goal || trip.heading)) this.cancel();
    const pace =
      this.isAsked && trip.yieldsTo.length === 0 ? trip.pace : Math.min(trip.pace || Infinity, this.topSpeedOf());
    if (!trip.step && pace > 0 && !character.isSuspended) this.start();
    const { step } = trip;
    const animation = step && pace > 0 ? board.space.graph.edgeType(step.way).animation : 'idle';
    if (!step || pace === 0) {
      if (trip.wasMoving) character.intents.unshift(moveIntent(world, self.index, 0, 0, animation));
      trip.wasMoving = false;
      return;
    }
    const { instant } = board.space.graph.edgeType(step.way);
    const end = this.stride(step, instant ? Infinity : pace * world.dt * TRIM);
    const to = world.frame.toGame(board.placeOf((trip.step as Step).to, board.spanOf(self)));
    const intent = moveIntent(world, self.index, end.x - self.x, end.y - self.y, animation);
    character.intents.unshift({ ...intent, to, ...(instant && { isForced: true }) });
    trip.wasMoving = true;
  }

  /** One who has been put off a centre goes back to it, once its last move has landed. */
  private start(): void {
    const { board, character, node } = this;
    const { self, view } = character;
    const off = distance(self, board.placeOf(node, board.spanOf(self)));
    const step = off < ENDED ? this.chooseStep() : null;
    if (step) this.begin(step);
    else if (off > CENTRED && view.tick >= this.trip.restsAt)
      this.trip.step = { from: node, to: node, way: 'walk', cost: 0, isEnding: false };
  }

  /** Where it ends this tick. On a straight run it goes on past a centre, so that its speed is even. */
  private stride(step: Step, length: number): Point {
    const { board, character, trip } = this;
    const { self } = character;
    const span = board.spanOf(self);
    const [from, to] = [step.from, step.to].map((node) => board.placeOf(node, span));
    const towards = (start: Point, end: Point, far: number): Point => {
      const share = far / distance(start, end);
      return { x: start.x + (end.x - start.x) * share, y: start.y + (end.y - start.y) * share };
    };
    const left = distance(self, to);
    step.isEnding = left <= length + 1e-9;
    if (!step.isEnding) return towards(self, to, length);
    const beyond = { x: 2 * to.x - from.x, y: 2 * to.y - from.y };
    const onward = board.nodeAt(beyond, span);
    const goesOn =
      trip.heading !== null || (trip.route[0] === onward && trip.goal && !isThere(board, step.to, span, trip.goal));
    const isInLine = distance(from, self) + left < distance(from, to) + 1e-9;
    const rest = length - left;
    if (!goesOn || !isInLine || step.to === step.from || rest < 1e-9 || rest > 0.5 || trip.yieldsTo.length > 0)
      return to;
    const next = board.holderAt(self, onward, span) ? null : this.chooseStep();
    if (next?.to !== onward || next.way !== step.way) return to;
    this.begin(next);
    return towards(to, beyond, rest);
  }
}
