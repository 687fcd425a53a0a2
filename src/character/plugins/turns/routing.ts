import { distance } from '../../../core/geometry.ts';
import type { Character } from '../../tasks/character.ts';
import type { Row } from '../../world/row.ts';
import { combatOf } from '../combat/system.ts';
import type { Board } from './board.ts';
import { frontierOf } from './floods.ts';
import { type Goal, isResting } from './trip.ts';
import { SLANT, type StepGraph } from './step-graph.ts';

/** How many steps further a body will go round one who would let it by, and round one who would not. */
const DETOUR = { willing: 2.5, stubborn: 30 };
/** Those who are further off than so many steps will have moved before it gets there. */
const NEAR = 6;
/** The cells to search for the nearest that it can get to a goal that it cannot reach. */
const NEAREST_WORK = 2000;

/** Whether a body would step aside for a character, or at least settle with it who goes first. */
export function isWilling(board: Board, asker: Character, body: Row): boolean {
  const { characters, ground, world } = board.runtime;
  const other = characters.get(body.id);
  if (!other?.brain || other.seenState.driver === 'keys' || other.isSuspended) return false;
  const { teams } = combatOf(asker);
  if (teams.areEnemies(teams.of(body), teams.of(asker.self)) || other.locomotion.topSpeedOf(body) === 0) return false;
  const trip = board.tripOf(body);
  if (trip.corneredUntil > world.tick) return false;
  if (!isResting(trip) || trip.heading) return true;
  return other.kind.givesWay && !ground.movers.moves.isBusy[body.index] && !trip.goal?.target;
}

export function isThere(board: Board, node: number, span: number, goal: Goal): boolean {
  return goal.within === 0 && span === goal.span
    ? node === goal.node
    : board.nodesApart(node, span, goal.node, goal.span) <= goal.within;
}

/** False only when the level surely has no way there. It does no search. */
export function mayReach(board: Board, { filter, span }: StepGraph, start: number, goal: Goal): boolean {
  const within = (goal.within + (span + goal.span) / 2 - 1) * (board.isHex ? 1 + SLANT : 1.5);
  const [from, to] = [board.placeOf(start, span), board.placeOf(goal.node, goal.span)];
  const isAsGraph = !board.rules.cutCorners && filter.size <= span && filter.boxes.length === 0;
  return !isAsGraph || board.space.reachable(filter, from, to, within);
}

/**
 * The nodes to enter on the cheapest way to a goal, which minds who stands where and keeps out of a lane. Null when
 * there is none; but for a goal that says `nearest`, the way to the nearest node.
 */
export function findRoute(
  board: Board,
  character: Character,
  stepGraph: StepGraph,
  goal: Goal,
  lane: ReadonlySet<number> | null,
): number[] | null {
  const { self, runtime } = character;
  const { span, leastCost } = stepGraph;
  const start = board.nodeOf(self);
  const isLikely = mayReach(board, stepGraph, start, goal);
  if (!isLikely && !goal.nearest) return null;
  stepGraph.extra = (node) => {
    const holder = board.holderAt(self, node, span);
    if (!holder) return lane?.has(node) ? DETOUR.willing : 0;
    if (!runtime.characters.has(holder.id)) return Infinity;
    if (!isWilling(board, character, holder)) return DETOUR.stubborn;
    return board.nodesApart(start, span, node, span) <= NEAR || isResting(board.tripOf(holder)) ? DETOUR.willing : 0;
  };
  const end = board.placeOf(goal.node, goal.span);
  const apart = (node: number): number => board.nodesApart(node, span, goal.node, goal.span);
  const straying = (node: number): number => distance(board.placeOf(node, span), end) * SLANT;
  const frontier = frontierOf(board);
  frontier.begin(stepGraph, [start], {
    estimate: (node) => (Math.max(0, apart(node) - goal.within) + straying(node)) * leastCost,
    isGoal: (node) => isThere(board, node, span, goal),
  });
  const found = frontier.run(stepGraph, false, isLikely ? Infinity : NEAREST_WORK);
  stepGraph.extra = null;
  board.space.budget.spend(frontier.work);
  if (found < 0 && !goal.nearest) return null;
  return frontier.trace(found >= 0 ? found : frontier.best((node) => apart(node) + straying(node))).slice(1);
}
