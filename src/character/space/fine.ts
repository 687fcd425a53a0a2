import type { Box, Point } from '../../core/geometry.ts';
import { hash } from '../../core/hash.ts';
import { clamp } from '../../core/maths.ts';
import { fineLevelOf } from '../../level/fine-level.ts';
import type { Level } from '../../level/level.ts';
import { FineGraph, scaleBox, scalePoint } from '../../nav/graph/fine-graph.ts';
import type { Graph } from '../../nav/graph/graph.ts';
import type { RouteResult } from '../../nav/graph/types.ts';
import { clearLine } from '../../sense/sight.ts';
import { soundDistance } from '../../sense/hearing.ts';
import type { CompiledScenario } from '../scenario/compiled.ts';
import { groundOf } from './cell-barriers.ts';
import { FineBarriers } from './fine-barriers.ts';
import { GroundSpace } from './ground-space.ts';
import type { QueryFilter } from './query-filter.ts';
import type { Reached, SearchOptions, SlicedRoute } from './space.ts';
import { SquareCells } from './square-cells.ts';
import { SquareSpace } from './square.ts';
import { nearestStandable } from './standing.ts';

const fineGraphs = new WeakMap<Graph, FineGraph>();

/**
 * A level of square tiles that are cut into smaller cells. Positions, its cells and its graph are in tiles. Bodies,
 * sight, sound and routes go by the smaller cells.
 */
export class FineSpace extends GroundSpace {
  readonly barriers: FineBarriers;
  readonly cells: SquareCells;
  override readonly isFinerThanGraph = true;
  private readonly by: number;
  private readonly fineLevel: Level;
  /** Searches the smaller cells, in their own units. */
  private readonly inner: SquareSpace;

  constructor(scenario: CompiledScenario, graph: Graph) {
    super(scenario, graph);
    this.fineLevel = fineLevelOf(scenario.level) as Level;
    const fine = this.fineOf(graph);
    this.by = fine.by;
    this.cells = new SquareCells(groundOf(graph));
    this.barriers = new FineBarriers(graph, fine);
    this.inner = new SquareSpace({ ...scenario, level: this.fineLevel }, fine.graph, this.budget);
  }

  override get fingerprint(): string {
    return hash([super.fingerprint, this.by]);
  }

  lineOfSight(from: Point, to: Point): boolean {
    return this.barriers.clearLine(from, to);
  }

  /** A tile is seen when a line reaches it, whatever walls it holds itself. */
  override showsCell(eye: Point, cell: number): boolean {
    const { by, barriers } = this;
    const { toSight } = barriers;
    const { x, y } = this.cells.centreOf(cell);
    const isOwn = (column: number, row: number): boolean =>
      Math.floor(column / by) === Math.floor(x) && Math.floor(row / by) === Math.floor(y);
    const walls = { isSolid: (column: number, row: number) => !isOwn(column, row) && toSight.isSolid(column, row) };
    const near = { x: clamp(eye.x, x - 0.499, x + 0.499), y: clamp(eye.y, y - 0.499, y + 0.499) };
    return [{ x, y }, near].some((end) => clearLine(walls, scalePoint(eye, by), scalePoint(end, by)));
  }

  soundDistance(from: Point, to: Point, most: number): number {
    const { by } = this;
    return soundDistance(this.barriers.toSight, scalePoint(from, by), scalePoint(to, by), most * by) / by;
  }

  override hasTerrain(place: Point, terrain: string): boolean {
    void this.fineOf(this.graph).graph;
    return this.inner.hasTerrain(scalePoint(place, this.by), terrain);
  }

  nearestStandable(body: Box, mask: number): Point | null {
    return this.inTiles(nearestStandable(this.barriers.against(mask).cells, this.fineLevel, scaleBox(body, this.by)));
  }

  override findRoute(filter: QueryFilter, from: Point, to: Point, options: SearchOptions = {}): SlicedRoute {
    const fine = this.fineOf(filter.graph);
    const { within, costMultiplier } = options;
    const search = this.inner.findRoute(...this.query(filter, from, to), {
      ...options,
      within: within && within * this.by,
      costMultiplier: costMultiplier && ((point) => costMultiplier(fine.tilePoint(point))),
    });
    return {
      get work() {
        return search.work;
      },
      get result(): RouteResult | undefined {
        const { result } = search;
        return !result || result.status === 'none' ? result : fine.tileRoute(result);
      },
      advance(work) {
        void fine.graph;
        search.advance(work);
      },
    };
  }

  override reachable(filter: QueryFilter, from: Point, to: Point, within?: number): boolean {
    return this.inner.reachable(...this.query(filter, from, to), within && within * this.by);
  }

  override explain(filter: QueryFilter, from: Point, to: Point): string | undefined {
    return this.inner
      .explain(...this.query(filter, from, to))
      ?.replace(/\b(\d+),(\d+)\b/g, (_, x: string, y: string) => this.nameOf({ x: +x / this.by, y: +y / this.by }));
  }

  /** One place for each tile: its middle, if the body can go straight there from where it enters. */
  override flood(
    filter: QueryFilter,
    from: Point,
    visit: (place: Reached) => boolean,
    shuns?: (cell: Point) => boolean,
  ): Reached | null {
    const { by, cells } = this;
    const { size, travel } = filter;
    const visited = new Set<number>();
    let found: Reached | null = null;
    const visitTile = (fine: Reached): boolean => {
      const entry = { x: fine.x / by, y: fine.y / by };
      const tile = cells.at(entry);
      if (visited.has(tile)) return false;
      visited.add(tile);
      const middle = cells.centreOf(tile);
      const { x, y } = this.isClear({ ...entry, w: size, h: size }, middle, travel.mask) ? middle : entry;
      const steps = visited.size === 1 ? 0 : fine.steps / by + Math.abs(x - entry.x) + Math.abs(y - entry.y);
      return visit((found = { x, y, steps }));
    };
    const [own, start] = this.query(filter, from, from);
    return this.inner.flood(own, start, visitTile, shuns && (({ x, y }) => shuns({ x: x / by, y: y / by }))) && found;
  }

  override refuge(filter: QueryFilter, from: Point, threat: Point, steps: number): Point | null {
    return this.inTiles(this.inner.refuge(...this.query(filter, from, threat), steps * this.by));
  }

  private fineOf(graph: Graph): FineGraph {
    const { level, navigation } = this.scenario;
    const fine = fineGraphs.get(graph) ?? new FineGraph(graph, { tiles: level, fine: this.fineLevel }, navigation);
    fineGraphs.set(graph, fine);
    return fine;
  }

  private query(filter: QueryFilter, from: Point, to: Point): [QueryFilter, Point, Point] {
    const { by } = this;
    const boxes = filter.boxes.map((box) => ({ id: box.id, ...scaleBox(box, by) }));
    const own = { ...filter, graph: this.fineOf(filter.graph).graph, size: filter.size * by, boxes };
    return [own, scalePoint(from, by), scalePoint(to, by)];
  }

  private inTiles(point: Point | null): Point | null {
    return point && { x: point.x / this.by, y: point.y / this.by };
  }
}
