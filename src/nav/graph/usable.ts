import { type Box, gap } from '../../core/geometry.ts';
import { Terrain } from '../../level/level.ts';
import { separation } from '../search/space.ts';
import { sweepMeets } from '../sweep.ts';
import { isFloorClear } from './floor.ts';
import { type GraphSteps, STEP } from './graph-steps.ts';
import { CROSSINGS, type Ground } from './ground.ts';
import { FREE_RANGE } from './route.ts';
import type { Leg, Route } from './types.ts';

/** An overlap this thin is rounding. */
const TOUCH = 1e-9;

/** Whether a body may take an edge now, in each direction that the edge allows. */
export function canUseEdge(steps: GraphSteps, id: number): boolean {
  const { ground, edges, firstEdge } = steps.data;
  if (ground === undefined || id >= firstEdge) {
    const edge = edges[id - firstEdge];
    return (
      steps.edgeCost(edge, edge.from, edge.to) < Infinity &&
      (edge.oneWay || steps.edgeCost(edge, edge.to, edge.from) < Infinity)
    );
  }
  const [cell] = ground.cellsOfEdge(id);
  return isOffered(steps, ground, id, cell, false) && isOffered(steps, ground, id, cell, true);
}

function isOffered(steps: GraphSteps, ground: Ground, id: number, cell: number, backwards: boolean): boolean {
  let offered = false;
  steps.offerSteps(cell, backwards, {
    add: (next, _, how) => (offered ||= how < 0 && ground.edgeBetween(cell, next, how !== STEP) === id),
  });
  return offered;
}

/** The first leg, from `start` on, that a body may no longer take; or -1. */
export function firstBlockedLeg(
  steps: GraphSteps,
  { points, legs }: Pick<Route, 'points' | 'legs'>,
  start: number,
): number {
  const { data } = steps;
  const isBetweenCells = (leg: Leg | undefined): boolean =>
    leg !== undefined && leg.edge >= 0 && leg.edge < data.firstEdge;
  return legs.findIndex((leg, index) => {
    if (index < start) return false;
    if (data.floor && leg.type === 'walk' && leg.edge >= 0 && leg.edge < data.floor.edgeCount)
      return (
        steps.isClosed(leg.edge) || !isFloorClear(steps, data.floor, points[index], points[index + 1], Number.MAX_VALUE)
      );
    if (leg.edge >= data.firstEdge) {
      const edge = data.edges[data.checkEdge(leg.edge) - data.firstEdge];
      let end = index + 1;
      while (legs[end]?.edge === leg.edge) end++;
      const forwards = edge.oneWay || separation(points[end], steps.positionOf(edge.to)) === 0;
      return (
        (forwards ? steps.edgeCost(edge, edge.from, edge.to) : steps.edgeCost(edge, edge.to, edge.from)) === Infinity
      );
    }
    // A leg to an added point has no cells under it.
    const offCells = data.points.length > 0 && ![leg, legs[index - 1], legs[index + 1]].some(isBetweenCells);
    return (
      data.ground !== undefined && !offCells && !isLegOpen(steps, data.ground, leg, points[index], points[index + 1])
    );
  });
}

function isLegOpen(
  steps: GraphSteps,
  ground: Ground,
  leg: Leg,
  from: Route['points'][0],
  to: Route['points'][0],
): boolean {
  const { body, data, permit } = steps;
  const doors = leg.doors ?? (leg.door === undefined ? [] : [leg.door]);
  if (!doors.every((door) => steps.mayPass(door)) || (leg.type !== 'door' && !body.able.has(leg.type))) return false;
  const leaps = leg.type === 'jump' || leg.type === 'vault';
  if (leaps && !isOffered(steps, ground, leg.edge, ground.pointAt(from, steps.inset), false)) return false;

  const isOnLeg = (cell: number): boolean => {
    const at = steps.positionOf(cell);
    return separation(from, at) + separation(at, to) < separation(from, to) + 1e-9;
  };
  for (const edge of data.fenced.size > 0 ? data.closed : []) {
    if (edge === leg.edge || (!leaps && edge < data.firstEdge && ground.cellsOfEdge(edge).every(isOnLeg))) return false;
  }

  const range = FREE_RANGE.get(leg.type);
  const blocking = range === undefined ? Terrain.solid : CROSSINGS & ~Terrain.ladder & ~range;
  const isSolid = (cell: number): boolean => {
    const bits = ground.terrain[cell];
    return (bits & blocking) !== 0 || (!leaps && body.stepRates[bits & CROSSINGS] === Infinity);
  };
  const side = Math.max(body.size - TOUCH, TOUCH);
  const box = { x: from.x, y: from.y, w: side, h: side };
  // A body may always move off what it overlaps, and over to the point that stands for it.
  const meets = (other: Box): boolean => leg.edge >= 0 && gap(box, other) >= 0 && sweepMeets(box, to, other);
  return ground.canSweep(isSolid, box, to) && !permit.boxes.some(meets);
}
