import type { Point } from '../../core/geometry.ts';
import type { Shape } from '../../core/shapes.ts';
import { explainHindrance } from '../../nav/crowd/mover.ts';
import type { Route, RouteResult } from '../../nav/graph/types.ts';
import { pathShapes } from '../../nav/shapes.ts';
import type { Row } from '../world/row.ts';
import { explainLink } from './links.ts';
import { Move } from './move-table.ts';
import type { Movers } from './movers.ts';

/** What held a body up on its latest tick. `trouble` is why a word of its brain failed, to which it adds the cause. */
export function explainMove(movers: Movers, body: Row, trouble: string | null): string[] {
  const { table, moves, world, surroundings } = movers;
  const row = body.index;
  const state = moves.state[row];
  const blocker = moves.blocker[row]?.id;
  const isSaid = (place: Point): boolean => trouble?.endsWith(`to ${world.space.nameOf(place)}`) === true;
  const lost = [movers.goalOf(row), ...(moves.failures[row] ?? [])].find(isSaid);
  const cause = lost && world.space.explain(surroundings.filterOf(body), body, lost);
  const isInWall = !world.archetypeAt(row).walls.isClear(body, body);
  return [
    cause ? `${trouble}: ${cause}` : trouble,
    explainLink(movers, row),
    moves.aside[row] !== null && (isInWall ? 'stepping out of a wall' : 'stepping aside'),
    state === Move.moving && moves.needsRoute[row] === 1 && table.corridor[row] === null && 'waiting for a route',
    (state === Move.blocked || (state === Move.failed && !trouble)) &&
      blocker &&
      `blocked by ${blocker}, with no way past`,
    state === Move.arrived && blocker && `as near as it can get, beside ${blocker}`,
    explainHindrance({ hindrance: table.hindrance[row], hinderedBy: table.hinderedBy[row] }),
  ].filter((phrase) => typeof phrase === 'string');
}

/** What is left of a body's route. */
export function routeShapes(movers: Movers, { index: row, id: owner }: Row): Shape[] {
  const { table, moves } = movers;
  const own = moves.section[row];
  if (!own && table.corridor[row] === null) return [];
  const route: Route = { points: [{ z: 0, ...movers.positionOf(row) }], legs: [], length: 0 };
  const extend = (points: readonly Point[], type: string): void => {
    route.points.push(...points.map(({ x, y, z = 0 }) => ({ x, y, z })));
    route.legs.push(...points.map(() => ({ type, edge: -1 })));
  };
  extend(own?.isLink ? table.cornersOf(own.points).slice(1) : table.pointsLeft(row), own?.way ?? 'walk');
  for (let section = own?.next; section; section = section.next)
    extend(table.cornersOf(section.points).slice(1), section.way);
  const result: RouteResult = moves.isPartial[row]
    ? { ...route, status: 'partial', reason: 'nearest' }
    : { ...route, status: 'found' };
  return pathShapes(result).map((shape) => ({ ...shape, owner }));
}
