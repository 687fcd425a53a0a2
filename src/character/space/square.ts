import type { Box, Point } from '../../core/geometry.ts';
import { cellsUnder } from '../../level/level.ts';
import type { Graph } from '../../nav/graph/graph.ts';
import type { Network } from '../../nav/search/space.ts';
import { fits, type Walls } from '../../nav/sweep.ts';
import { showsCell } from '../../sense/chart.ts';
import { soundDistance } from '../../sense/hearing.ts';
import type { CompiledScenario } from '../scenario/compiled.ts';
import { CellBarriers, groundOf } from './cell-barriers.ts';
import { GroundSpace } from './ground-space.ts';
import type { QueryFilter } from './query-filter.ts';
import type { Reached } from './space.ts';
import { SquareCells } from './square-cells.ts';
import { nearestStandable, standingPointsAround } from './standing.ts';
import type { WorkBudget } from './work-budget.ts';

/** A flat level of square cells. */
export class SquareSpace extends GroundSpace {
  readonly barriers: CellBarriers;
  readonly cells: SquareCells;

  constructor(scenario: CompiledScenario, graph: Graph, budget?: WorkBudget) {
    super(scenario, graph, budget);
    this.cells = new SquareCells(groundOf(graph));
    this.barriers = new CellBarriers(
      graph,
      [...scenario.rules.kinds.values()].some(({ blocks }) => blocks),
    );
  }

  lineOfSight(from: Point, to: Point): boolean {
    return this.barriers.clearLine(from, to);
  }

  override showsCell(eye: Point, cell: number): boolean {
    const { width } = this.scenario.level;
    return showsCell(this.barriers.toSight, eye, cell % width, Math.floor(cell / width));
  }

  soundDistance(from: Point, to: Point, most: number): number {
    return soundDistance(this.barriers.toSight, from, to, most);
  }

  nearestStandable(body: Box, mask: number): Point | null {
    return nearestStandable(this.barriers.against(mask).cells, this.scenario.level, body);
  }

  /** Steps go along the four axes. A body that stands partly on a blocked cell starts from the nearest point beside it. */
  override flood(
    filter: QueryFilter,
    from: Point,
    visit: (place: Reached) => boolean,
    shuns?: (cell: Point) => boolean,
  ): Reached | null {
    const { width, cellCount } = groundOf(filter.graph);
    const walls = knownWalls(filter, shuns);
    const size = Math.ceil(filter.size);
    const half = size / 2;
    const isOpen = (left: number, top: number): boolean =>
      !walls.isSolid(left, top) && (size === 1 || fits(walls, { x: left + half, y: top + half, w: size, h: size }));
    const cells: Network = {
      nodeCount: cellCount,
      offerSteps(cell, _, steps) {
        const left = cell % width;
        const top = (cell - left) / width;
        if (isOpen(left + 1, top)) steps.add(cell + 1, 1);
        if (isOpen(left, top + 1)) steps.add(cell + width, 1);
        if (isOpen(left - 1, top)) steps.add(cell - 1, 1);
        if (isOpen(left, top - 1)) steps.add(cell - width, 1);
      },
    };
    const start = standingPointsAround(from, size).find(({ x, y }) => isOpen(x - half, y - half));
    if (!start) return null;
    const reached = (cell: number, steps: number): Reached => ({
      x: (cell % width) + half,
      y: Math.floor(cell / width) + half,
      steps,
    });
    return this.floodOver(cells, (start.y - half) * width + start.x - half, reached, visit);
  }
}

/** The cells that a body cannot simply move onto, even after opening a door. */
function knownWalls({ graph, travel: { mask }, doors, boxes }: QueryFilter, shuns?: (cell: Point) => boolean): Walls {
  const ground = groundOf(graph);
  const { terrain, width, height } = ground;
  const barred = new Set(boxes.flatMap(cellsUnder).map(({ x, y }) => y * width + x));
  const isBarred = (cell: number): boolean =>
    (barred.size > 0 && barred.has(cell)) ||
    (doors.length > 0 && ground.doorsUnder(cell, 1).some((id) => doors.includes(id)));
  return {
    isSolid: (x, y) =>
      x < 0 ||
      y < 0 ||
      x >= width ||
      y >= height ||
      (terrain[y * width + x] & mask) !== 0 ||
      isBarred(y * width + x) ||
      (shuns !== undefined && shuns({ x: x + 0.5, y: y + 0.5 })),
  };
}
