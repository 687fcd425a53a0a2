import { boxOf, norm, placeOf, type Point } from '../../core/geometry.ts';
import { type Corridor, FAR_SIGHT, LOOK_EVERY, ON_AIM } from '../../nav/crowd/path-follower.ts';
import type { Graph } from '../../nav/graph/graph.ts';
import type { Route } from '../../nav/graph/types.ts';
import { accessOf, travellerOf } from '../space/query-filter.ts';
import type { Section } from './move-table.ts';
import type { Movers } from './movers.ts';

const PLAIN_WAYS = ['walk', 'swim', 'fly', 'door'];
/** On ground where short cuts may be dearer, it turns for the next corner from this near to one, in cells. */
const ROUNDS_WITHIN = 0.45;
/** The same elsewhere, and among other bodies. */
const CUTS_WITHIN = 1;

/** The corridor of a body whose aim is its goal. */
export const NO_CORNERS: Corridor = [];

export function walkAlong(points: Corridor): Section {
  return { points, way: 'walk', edge: -1, isLink: false, next: null };
}

/** Splits a route wherever the way of going changes. Null if it has no legs. */
export function sectionsOf(
  { table, world }: Movers,
  row: number,
  { points, legs }: Route,
  graph: Graph,
): Section | null {
  const { terrain } = world.archetypeAt(row);
  let section: Section | null = null;
  for (let index = legs.length - 1; index >= 0; index--) {
    const { type, edge } = legs[index];
    const from = boxOf(table.boxOf(row), points[index]);
    const to = points[index + 1];
    // A door on the ground is opened on the way. A link that was drawn across a wall is the host's to carry out.
    const isLink = !PLAIN_WAYS.includes(type) || (edge >= graph.data.firstEdge && !terrain.isClear(from, to));
    const isOwn = isLink || graph.edgeType(type).oneAtATime;
    const way = type === 'door' && !isLink ? 'walk' : type;
    if (section && !isOwn && section.edge < 0 && !section.isLink && section.way === way)
      section.points = table.corridorOf([from]).concat(section.points);
    else section = { points: table.corridorOf([from, to]), way, edge: isOwn ? edge : -1, isLink, next: section };
  }
  return section;
}

/** Puts a body at the start of a stretch that it goes along by itself. */
export function enter({ table, moves, world, surroundings }: Movers, row: number, section: Section): void {
  const { way, edge, next, points } = section;
  const isNewWay = way !== 'walk' && way !== moves.section[row]?.way;
  moves.section[row] = way === 'walk' && edge < 0 && !next ? null : section;
  table.setCorridor(row, points);
  moves.lookAt[row] = moves.isSwept[row] = 0;
  moves.least[row] = -1;
  if (!isNewWay) return;
  const { animation } = world.space.graph.edgeType(way);
  surroundings.report({ type: 'cross', by: table.id[row], way, animation, ...world.space.toGame(world.rows[row]) });
}

/** Moves a body's aim on along its corridor. False if it has lost the way. */
export function lookAhead(movers: Movers, row: number): boolean {
  const { table, moves, world } = movers;
  const { walls, terrain } = world.archetypeAt(row);
  const isExact = moves.isExact[row] === 1;
  moves.lookAt[row] = movers.after(LOOK_EVERY);
  if (moves.isSwept[row] && table.stepsLeft[row] === 0) return true;
  if (table.corridor[row]?.length === 0) return (moves.isSwept[row] = table.canGoToAim(row, walls) ? 1 : 0) === 1;
  const sees = !isExact && table.look(row, walls, FAR_SIGHT);
  const off = norm(table.aimX[row] - table.x[row], table.aimY[row] - table.y[row]);
  moves.isSwept[row] = sees ? 1 : 0;
  const near = isExact && table.hinderedBy[row] === null ? ROUNDS_WITHIN : CUTS_WITHIN;
  if (table.stepsLeft[row] > 0 && off <= near) {
    const corner = table.stepsToCorner(row);
    const steps = mayAim(movers, row, corner) ? corner : mayAim(movers, row, 1) ? 1 : 0;
    table.moveAim(row, steps);
    if (steps > 0) moves.isSwept[row] = 0;
    if (steps > 0 || off < ON_AIM) return steps > 0;
  }
  return sees || table.look(row, terrain, 0);
}

/** Whether a body can go straight to the point so many steps after its aim, opening any door on the way. */
function mayAim({ table, world, surroundings }: Movers, row: number, steps: number): boolean {
  const { walls, terrain } = world.archetypeAt(row);
  if (table.canAim(row, walls, steps)) return true;
  if (!table.canAim(row, terrain, steps)) return false;
  const doors = world.space.barriers.shutOnWay(table.boxOf(row), table.probe);
  return doors.every((door) => surroundings.mayPass(world.rows[row], door));
}

/** Whether what is left of a body's route can still be taken. */
export function isPassable({ table, moves, world, surroundings }: Movers, row: number): boolean {
  const { barriers, graph } = world.space;
  const { terrain } = world.archetypeAt(row);
  const body = world.rows[row];
  const box = boxOf(table.boxOf(row));
  const isClear = (points: readonly Point[]): boolean =>
    points.every((to, index) => {
      const isOpen =
        index === 0 ||
        (terrain.isClear(box, to) && barriers.shutOnWay(box, to).every((door) => surroundings.mayPass(body, door)));
      Object.assign(box, to);
      return isOpen;
    });
  if (graph.data.closed.size > 0 || !isClear([placeOf(box), ...table.pointsLeft(row)])) return false;
  for (let section = moves.section[row]?.next; section; section = section.next) {
    const filter = section.isLink && surroundings.filterOf(body);
    const { points, way: type, edge } = section;
    const route = { points: table.cornersOf(points).map((point) => ({ z: 0, ...point })), legs: [{ type, edge }] };
    if (filter ? filter.graph.blockedLeg(route, travellerOf(filter), accessOf(filter)) >= 0 : !isClear(route.points))
      return false;
  }
  return true;
}
