import { boxOf, distance, norm, type Point } from '../../../core/geometry.ts';
import type { Character } from '../../tasks/character.ts';
import type { Board } from './board.ts';
import type { Step } from './trip.ts';
import { StepGraph } from './step-graph.ts';

/** The cosines of the most that a step may stray from a heading: for anyone, and for keys that are pressed straight. */
const [ASTRAY, ASTRAY_BY_KEYS] = [0.6, 0.8];
/** One who pushes ahead with no route asks for so many cells to be kept clear. */
const AHEAD = 3;
const HAIR = 1e-6;

/** The steps from a node that go roughly along a unit vector, truest first. */
function stepsAlong(board: Board, stepGraph: StepGraph, node: number, heading: Point, least: number): Step[] {
  const from = board.placeOf(node);
  const trueness = ({ to }: Step): number => {
    const { x, y } = board.placeOf(to);
    return Math.round((((x - from.x) * heading.x + (y - from.y) * heading.y) / distance(from, { x, y })) * 1e6) / 1e6;
  };
  // A heading midway between two directions takes them in turn, by the row or column that it is in.
  const isOdd = Math.round(Math.abs(heading.x) > 0.9 ? from.x / (Math.sqrt(3) / 2) : from.y / (Math.sqrt(3) / 2)) % 2;
  const side = board.isHex ? (isOdd ? 1 : -1) : (Math.floor(from.x) + Math.floor(from.y)) % 2 ? 1 : -1;
  const turn = ({ to }: Step): number => {
    const { x, y } = board.placeOf(to);
    return Math.sign((x - from.x) * heading.y - (y - from.y) * heading.x) * side;
  };
  return stepGraph
    .stepsFrom(node)
    .filter((step) => trueness(step) > least && (board.nodesApart(node, 1, step.to, 1) === 1 || step.way !== 'walk'))
    .sort((a, b) => trueness(b) - trueness(a) || turn(a) - turn(b));
}

/** The free step that is truest to a heading. With none, `blocked` is the way on through whoever stands there. */
export function stepAlong(
  board: Board,
  { self }: Character,
  stepGraph: StepGraph,
  heading: Point,
  isByKeys: boolean,
  lane: ReadonlySet<number> | null,
): { step: Step | null; blocked: number[] } {
  const least = isByKeys && heading.x * heading.y === 0 ? ASTRAY_BY_KEYS : ASTRAY;
  const within = (cosine: number): Step[] =>
    stepsAlong(board, stepGraph, board.nodeOf(self), heading, cosine).filter(({ to }) => !lane?.has(to));
  const isFree = ({ to }: Step): boolean => !board.holderAt(self, to, stepGraph.span);
  const steps = within(least);
  // It goes round a body, though not round a wall.
  const step = steps.find(isFree) ?? (steps.length > 0 && !isByKeys ? within(-HAIR).find(isFree) : null) ?? null;
  const blocked: number[] = [];
  for (
    let [next] = step ? [] : steps;
    next && blocked.length < AHEAD;
    [next] = stepsAlong(board, stepGraph, next.to, heading, least)
  )
    blocked.push(next.to);
  return { step, blocked };
}

/** Whether whole steps lead straight towards a place, as far as its cell, and at least one. */
export function isStraight(board: Board, character: Character, to: Point): boolean {
  const { self } = character;
  const stepGraph = new StepGraph(board, character, { isPlain: true });
  const [end, length] = [board.nodeAt(to, stepGraph.span), distance(self, to)];
  const isThing = 'id' in to;
  if (length === 0 || (isThing && end === board.nodeOf(self))) return true;
  const heading = { x: (to.x - self.x) / length, y: (to.y - self.y) / length };
  let node = board.nodeOf(self);
  if (length < 1) {
    const steps = stepsAlong(board, stepGraph, node, heading, ASTRAY_BY_KEYS);
    return isThing || steps.some((step) => !board.holderAt(self, step.to, stepGraph.span));
  }
  for (let left = board.nodesApart(node, 1, end, 1); left > 0; left--) {
    const [here, there] = [board.placeOf(node), board.placeOf(end)];
    const way = { x: (there.x - here.x) / distance(here, there), y: (there.y - here.y) / distance(here, there) };
    const isNearer = (step: Step): boolean => board.nodesApart(step.to, 1, end, 1) < left && !board.isShut(step.to);
    const next = stepsAlong(board, stepGraph, node, way, ASTRAY).find(isNearer);
    if (!next) return false;
    node = next.to;
  }
  return board.cells.at(to) >= 0 && board.clearLine(self, to);
}

/**
 * Where a move that the host makes ends. One that the cast has asked for is made whole. By turns any other must be a
 * step to a free cell; in real time it stops at walls, and at cells that others hold.
 */
export function slideOnCells(board: Board, character: Character, move: Point): Point {
  const { self, space, kind } = character;
  const [here, span] = [{ x: self.x, y: self.y }, board.spanOf(self)];
  const end = { x: here.x + move.x, y: here.y + move.y };
  const { step } = board.tripOf(self);
  if (step) {
    const centre = board.placeOf(step.to, span);
    const left = distance(end, centre);
    if (norm(move.x, move.y) + left < distance(here, centre) + HAIR) return left < HAIR ? centre : end;
  }
  if (board.isByTurns) {
    const to = board.nodeAt(end, span);
    const stepGraph = new StepGraph(board, character, { isPlain: true });
    const isFree = !board.holderAt(self, to, span) && !board.footprint(to, span).some((cell) => board.isShut(cell));
    return isFree && board.cells.at(end) >= 0 && stepGraph.stepBetween(board.nodeAt(self, span), to)
      ? board.placeOf(to, span)
      : here;
  }
  const own = board.cellsOf(self);
  const isFree = (place: Point): boolean =>
    board.cellsUnder(place, span).every((cell) => own.includes(cell) || !board.holderAt(self, cell, 1));
  // In parts, so that a long move cannot pass through anyone.
  const parts = Math.min(board.cells.count, Math.ceil(norm(move.x, move.y) * 2));
  const [dx, dy] = [move.x / parts, move.y / parts];
  let at: Point = here;
  for (let part = 0; part < parts; part++) {
    const from = boxOf(self, at);
    const tries = [
      { x: dx, y: dy },
      { x: dx, y: 0 },
      { x: 0, y: dy },
    ];
    at = tries.map((one) => space.sweep(from, one, kind.travel.mask)).find(isFree) ?? at;
  }
  return at;
}
