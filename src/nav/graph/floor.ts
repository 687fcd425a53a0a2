import type { Box } from '../../core/geometry.ts';
import type { Position } from '../search/space.ts';
import type { GraphSteps } from './graph-steps.ts';
import type { GraphEdge } from './types.ts';

type Spot = Required<Position>;

/** The surface, such as a navmesh, that a graph's first points and edges stand for. Widths are those of a body. */
export interface Floor {
  /** The edges below this id are walks on it. */
  readonly edgeCount: number;
  /** The point that stands for a position, or -1. */
  pointAt(at: Position, width: number): number;
  /** The points whose floor a straight walk passes over, in order. Null if the body cannot make it. */
  pointsAlong(from: Spot, to: Spot, width: number): number[] | null;
  /** The points to leave out so that no edge takes the body into a box. */
  pointsUnder(box: Box, width: number): number[];
}

/** What a body's cost for a plain walk on the floor is, as a multiple of the edge's own. Otherwise undefined. */
export function walkFactor(steps: GraphSteps, floor: Floor, edge: GraphEdge, to: number): number | undefined {
  if (edge.id >= floor.edgeCount || edge.type !== 'walk' || edge.cost === 0) return undefined;
  // Rounded, so that equal factors compare as equal.
  return Math.fround(steps.edgeCost(edge, edge.from === to ? edge.to : edge.from, to) / edge.cost);
}

/** Whether a body can walk straight between two positions, through no door and on floor no dearer than `factor`. */
export function isFloorClear(steps: GraphSteps, floor: Floor, from: Spot, to: Spot, factor: number): boolean {
  const { body, data, permit } = steps;
  const passed = floor.pointsAlong(from, to, body.size);
  if (!passed || passed.slice(1).some((point) => permit.points.has(point))) return false;
  return passed.slice(1).every((point, index) => {
    const edge = data.edgesAt.get(point)?.find((each) => each.from === passed[index] || each.to === passed[index]);
    // The mesh has said that the body fits.
    if (!edge || edge.id >= floor.edgeCount || edge.width < body.size) return true;
    return (walkFactor(steps, floor, edge, point) ?? Infinity) <= factor;
  });
}
