import type { Cells } from '../../character/space/cells.ts';
import { type Box, type Point, STOREY } from '../../core/geometry.ts';
import type { FloorGraph } from '../../nav/mesh/floor-graph.ts';

/** How far a box must reach into a square, in metres, to cover it. */
const OVERLAP = 1e-6;

/** The floor points of a 3D level, as cells. They have no terrain. */
export class FloorCells implements Cells {
  readonly shape = 'floor';
  readonly count: number;
  private readonly floor: FloorGraph;

  constructor(floor: FloorGraph) {
    this.floor = floor;
    this.count = floor.plan.points.length;
  }

  at(place: Point): number {
    return this.floor.plan.patchAt(place);
  }

  centreOf(cell: number): Point {
    const { x, y, z } = this.floor.graph.data.points[cell];
    return { x, y, z };
  }

  neighbours(cell: number, corners = false): number[] {
    const { plan, graph, edgeCount } = this.floor;
    const sides = plan.patches.neighbours[cell];
    const edges = corners ? (graph.data.edgesAt.get(cell) ?? []).filter(({ id }) => id < edgeCount) : [];
    return [...new Set([...sides, ...edges.map(({ from, to }) => (from === cell ? to : from))])];
  }

  /** The one that holds its centre comes first. */
  under(box: Box): number[] {
    const { patches } = this.floor.plan;
    const covers = (middle: number, side: number, at: number): boolean =>
      patches.lineOf(at) >= patches.lineOf(middle - side / 2 + OVERLAP) &&
      patches.lineOf(at) <= patches.lineOf(middle + side / 2 - OVERLAP);
    const own = this.at(box);
    const others = this.near(box, Math.max(box.w, box.h) / 2 + patches.spacing).filter((cell) => {
      const { x, y, z } = patches.points[cell];
      return cell !== own && covers(box.x, box.w, x) && covers(box.y, box.h, y) && Math.abs(z - (box.z ?? z)) < STOREY;
    });
    return own < 0 ? others : [own, ...others];
  }

  near(place: Point, range: number): number[] {
    return this.floor.pointsAround(place, range);
  }

  terrainOf(): number {
    return 0;
  }
}
