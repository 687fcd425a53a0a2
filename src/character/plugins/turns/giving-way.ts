import type { Character } from '../../tasks/character.ts';
import type { Row } from '../../world/row.ts';
import type { Board } from './board.ts';
import { frontierOf } from './floods.ts';
import { isWilling } from './routing.ts';
import { planOf, whimOf } from './trip.ts';
import type { StepGraph } from './step-graph.ts';

// Of two bodies in each other's way, the one with the older ticket keeps to its route. The other backs off that route,
// and passes the request on to whoever is behind it. So the oldest trip always gets on, and then the next.

/** The cells to search for a place to step aside to. */
const ASIDE_WORK = 2000;
/** What it costs besides, in steps, to ask one more body to move, and to back along the lane, which it must come down again. */
const [SHOVE, RETREAT] = [2, 1];
/** In seconds: how long one waits in a queue before it asks to get by, and stays put when it has nowhere to go. */
const [QUEUING, CORNERED] = [2, 3];

/** The one that has the right of way over a body. It ends a request that no longer stands. */
function leaderOf(board: Board, body: Row): Row | null {
  const trip = board.tripOf(body);
  if (trip.yieldsTo.length === 0) return null;
  const leader = board.runtime.world.thing(trip.yieldsTo[0]);
  const own = leader && board.trips.get(leader.id);
  if (own && own.yieldsTo.length === 0 && (own.step !== null || planOf(own).length > 0)) return leader;
  stopYielding(board, body);
  return null;
}

export function stopYielding(board: Board, body: Row): void {
  Object.assign(board.tripOf(body), { yieldsTo: [], aside: [] });
}

/** The cells that a body has been asked to keep clear. Null when it is giving way to nobody. */
export function laneOf(board: Board, body: Row): Set<number> | null {
  if (!leaderOf(board, body)) return null;
  const lane = new Set<number>();
  board.tripOf(body).yieldsTo.forEach((id, rank) => {
    const [other, trip] = [board.runtime.world.thing(id), board.trips.get(id)];
    if (!other || !trip || (rank > 0 && trip.aside.length === 0)) return;
    const span = board.spanOf(other);
    for (const cell of board.cellsOf(other)) lane.add(cell);
    // Whoever is in the way of one who is backing off may take the place that it was making for.
    for (const node of rank > 0 ? trip.aside.slice(0, -1) : planOf(trip))
      for (const cell of board.footprint(node, span)) lane.add(cell);
  });
  return lane;
}

export function isInLane(board: Board, lane: ReadonlySet<number>, node: number, span: number): boolean {
  return board.footprint(node, span).some((cell) => lane.has(cell));
}

/** Finds a body its way out of a lane, and says whether there is one. With none, it takes the right of way itself. */
export function findAside(
  board: Board,
  character: Character,
  stepGraph: StepGraph,
  lane: ReadonlySet<number>,
): boolean {
  const { self, runtime } = character;
  const { span } = stepGraph;
  const trip = board.tripOf(self);
  const shove = SHOVE * whimOf(board.tripOf(leaderOf(board, self) as Row));
  stepGraph.extra = (node) => {
    const holder = board.holderAt(self, node, span);
    if (!holder) return lane.has(node) ? RETREAT : 0;
    const isAsking = trip.yieldsTo.indexOf(holder.id) === 0 || (trip.yieldsTo.includes(holder.id) && lane.has(node));
    return isAsking || !isWilling(board, character, holder) ? Infinity : shove;
  };
  const frontier = frontierOf(board);
  frontier.begin(stepGraph, [board.nodeOf(self)], {
    estimate: () => 0,
    isGoal: (node) => !isInLane(board, lane, node, span) && !board.holderAt(self, node, span),
  });
  const found = frontier.run(stepGraph, false, ASIDE_WORK);
  stepGraph.extra = null;
  board.space.budget.spend(frontier.work);
  if (found >= 0) return ((trip.aside = frontier.trace(found).slice(1)), true);
  const leader = leaderOf(board, self) as Row;
  stopYielding(board, self);
  if (planOf(trip).length > 0) trip.ticket = board.tripOf(leader).ticket - 1;
  else trip.corneredUntil = runtime.world.tick + Math.ceil(CORNERED * runtime.world.hz);
  return false;
}

function outranks(board: Board, a: Row, b: Row): boolean {
  const rank = (body: Row): number =>
    board.runtime.characters.get(body.id)?.seenState.driver === 'keys' ? -Number.MAX_VALUE : board.tripOf(body).ticket;
  return (rank(a) - rank(b) || a.index - b.index) < 0;
}

/** A character cannot take its next step for another body. Asks that one to give way, if it should. */
export function askToPass(board: Board, character: Character, body: Row): void {
  const { self, runtime } = character;
  if (!isWilling(board, character, body)) return;
  const [own, other] = [board.tripOf(self), board.tripOf(body)];
  const [leader, theirs] = [leaderOf(board, self), leaderOf(board, body)];
  // One who is only waiting for its own turn to come has no claim.
  if ((leader && own.aside.length === 0) || body === leader) return;
  const plan = planOf(other);
  const span = board.spanOf(body);
  const isHeadOn = plan.length > 0 && board.footprint(plan[0], span).some((cell) => board.holderOf(cell) === self);
  const isPatient = own.waited < QUEUING * runtime.world.hz;
  if (!leader && !theirs && (plan.length > 0 || other.step) && !isHeadOn && isPatient && own.heading === null) {
    // A queue goes through together.
    if (own.route.includes(other.step?.to ?? plan[0])) own.ticket = other.ticket = Math.min(own.ticket, other.ticket);
    return;
  }
  const first = leader ?? self;
  if (theirs === first) {
    if (other.aside.length > 0 && !isHeadOn && isPatient) return;
  } else if ((theirs || plan.length > 0) && !outranks(board, first, theirs ?? body)) return;
  const askers = own.yieldsTo.includes(body.id) ? own.yieldsTo.slice(0, 1) : own.yieldsTo;
  other.yieldsTo = [...askers, self.id];
}
