import { distance } from '../../core/geometry.ts';
import { QUEUE_DISTANCE } from '../../nav/follow/follower.ts';
import { giveUpTurn, queueFor } from '../../nav/follow/turns.ts';
import { enter } from './corridor.ts';
import { Move, type Section } from './move-table.ts';
import type { Movers } from './movers.ts';

/** Whether a body may go on: it has its turn at any narrow link that it is on or is about to reach. */
export function takeTurn(movers: Movers, row: number): boolean {
  const { table, moves, world, turns } = movers;
  const own = moves.section[row] as Section;
  const isNarrow = (section: Section | null): section is Section =>
    section !== null && section.edge >= 0 && world.space.graph.edgeType(section.way).oneAtATime;
  const isNear = ({ points }: Section): boolean =>
    distance(table.cornersOf(points)[0], table.boxOf(row)) < QUEUE_DISTANCE;
  const { next } = own;
  const narrow = isNarrow(own) ? own : isNarrow(next) && isNear(next) ? next : null;
  if (!narrow) giveUpTurn(turns, table.id[row]);
  const isFree = !narrow || queueFor(turns, narrow.edge, table.id[row]) === table.id[row];
  movers.setState(row, isFree ? Move.moving : Move.queuing);
  return isFree;
}

/** Tells the host to carry a body over the link that it is on. It is in the host's hands until that ends, whatever its brain wants. */
export function cross(movers: Movers, row: number): void {
  const { table, moves, world, surroundings } = movers;
  const section = moves.section[row] as Section;
  const { way, points, isNextLeg = false } = section;
  if (isNextLeg) moves.section[row] = { ...section, isNextLeg: undefined };
  const { animation, instant } = world.space.graph.edgeType(way);
  const [from, to] = table.cornersOf(points);
  const begins = moves.state[row] !== Move.crossing;
  movers.setState(row, Move.crossing);
  table.face(row, to.x - table.x[row], to.y - table.y[row]);
  const { space, rows } = world;
  const ends = { from: space.toGame(from), to: space.toGame(to) };
  if (begins) surroundings.report({ type: 'cross', by: table.id[row], way, animation, ...space.toGame(rows[row]) });
  surroundings.intend(rows[row], {
    type: 'cross',
    id: table.id[row],
    begins: begins || isNextLeg,
    way,
    animation,
    ...ends,
    instant,
  });
}

/** Puts a body on a section. A link begins when it is next followed. */
export function startSection(movers: Movers, row: number, section: Section): void {
  if (!section.isLink) return enter(movers, row, section);
  movers.moves.section[row] = section;
  movers.table.setCorridor(row, null);
}

/** After one that failed, it searches again from wherever the body then is. */
export function endCrossing(movers: Movers, row: number, ok: boolean): void {
  const { moves } = movers;
  if (moves.state[row] !== Move.crossing) return;
  const { next, edge } = moves.section[row] as Section;
  moves.fits[row] = 0;
  if (!ok || !next) return movers.resume(row);
  // At a link's bend it may be in the air, so it stays in the host's hands.
  if (next.isLink && next.edge === edge && edge >= 0) return startSection(movers, row, { ...next, isNextLeg: true });
  giveUpTurn(movers.turns, movers.table.id[row]);
  movers.setState(row, Move.moving);
  startSection(movers, row, next);
}

/** What `why` says of a body that is at a link. */
export function explainLink({ moves, table, turns, world }: Movers, row: number): string | null {
  const own = moves.section[row];
  if (own && moves.state[row] === Move.crossing)
    return `taking the ${own.way} to ${world.space.nameOf(table.cornersOf(own.points)[1])}`;
  const narrow = [own, own?.next].find((section) => section && turns[section.edge]?.includes(table.id[row]));
  return narrow && moves.state[row] === Move.queuing
    ? `waiting for ${turns[narrow.edge][0]} to leave the ${narrow.way}`
    : null;
}
