import { type Box, distance, type Point } from '../../core/geometry.ts';
import { clamp } from '../../core/maths.ts';
import type { Graph } from '../../nav/graph/graph.ts';
import type { HexGround } from '../../nav/graph/hex-ground.ts';
import { Frontier } from '../../nav/search/frontier.ts';
import type { Network } from '../../nav/search/space.ts';
import type { CompiledScenario } from '../scenario/compiled.ts';
import { GroundSpace } from './ground-space.ts';
import { HexBarriers } from './hex-barriers.ts';
import { HexCells } from './hex-cells.ts';
import type { QueryFilter } from './query-filter.ts';
import type { Reached } from './space.ts';

/** Halvings in the search for the nearest place at which a body fits. */
const HALVINGS = 6;

/** A flat level of hexes. */
export class HexSpace extends GroundSpace {
  readonly barriers: HexBarriers;
  readonly cells: HexCells;
  private readonly ground: HexGround;
  /** A flood's visitor may listen. */
  private readonly sounds = new Frontier();

  constructor(scenario: CompiledScenario, graph: Graph) {
    super(scenario, graph);
    this.ground = graph.data.ground as HexGround;
    this.cells = new HexCells(this.ground);
    this.barriers = new HexBarriers(graph, this.ground);
  }

  /** A place off the map becomes the centre of the nearest hex. */
  override clamp({ x, y }: Point, out: Point = { x: 0.5, y: 0.5 }): Point {
    const { hexes, extent } = this.ground;
    out.x = x;
    out.y = y;
    if (hexes.indexAt(x, y) >= 0) return out;
    const cell = hexes.cellAt({ x: clamp(x, 0, extent.x), y: clamp(y, 0, extent.y) });
    const [column, row] = [clamp(cell.x, 0, hexes.width - 1), clamp(cell.y, 0, hexes.height - 1)];
    out.x = hexes.centreX(column, row);
    out.y = hexes.centreY(column, row);
    return out;
  }

  lineOfSight(from: Point, to: Point): boolean {
    return this.barriers.clearLine(from, to);
  }

  override showsCell(eye: Point, cell: number): boolean {
    return this.barriers.showsHex(eye, cell);
  }

  soundDistance(from: Point, to: Point, most: number): number {
    const straight = distance(from, to);
    if (straight > most) return Infinity;
    if (this.lineOfSight(from, to)) return straight;
    const { sounds, cells } = this;
    const { hexes } = this.ground;
    const [start, end] = [cells.at(from), cells.at(to)];
    if (start < 0 || end < 0) return Infinity;
    const air = this.networkOf((cell) => !this.barriers.toSight.isSolid(cell));
    const goal = hexes.cellOf(end);
    sounds.begin(air, [start], {
      estimate: (cell) => hexes.distance(hexes.cellOf(cell), goal),
      isGoal: (cell) => cell === end,
    });
    const slot = sounds.run(air, false, Infinity, most + 1e-6);
    return slot < 0 ? Infinity : Math.max(straight, sounds.costs[slot]);
  }

  nearestStandable(body: Box, mask: number): Point | null {
    const { ground } = this;
    const collider = this.barriers.against(mask);
    const fitsAt = (at: Point): boolean => collider.isClear({ x: at.x, y: at.y, w: body.w, h: body.h }, at);
    if (fitsAt(body)) return { x: body.x, y: body.y };
    const inset = insetOf(Math.max(body.w, body.h));
    const from = this.clamp(body);
    for (let reach = 2; reach < 4 * (ground.width + ground.height); reach *= 2) {
      let best: Point | null = null;
      for (const point of ground.pointsNear(from, inset, reach)) {
        const at = this.spotOf(ground.positionOf(point, inset));
        if ((!best || distance(body, at) < distance(body, best)) && fitsAt(at)) best = at;
      }
      if (!best) continue;
      // It need not go all the way to the centre, but keeps a little off the wall.
      const { x, y } = best;
      const towards = (share: number): Point => ({ x: x + (body.x - x) * share, y: y + (body.y - y) * share });
      let share = 0;
      for (let halving = 0, step = 0.5; halving < HALVINGS; halving++, step /= 2)
        if (collider.isClear({ x, y, w: body.w, h: body.h }, towards(share + step))) share += step;
      return towards(0.9 * share);
    }
    return null;
  }

  /** Each step is to the next hex. A body that stands partly on a blocked one starts from the nearest point beside it. */
  override flood(
    filter: QueryFilter,
    from: Point,
    visit: (place: Reached) => boolean,
    shuns?: (cell: Point) => boolean,
  ): Reached | null {
    const { cells } = this;
    const { graph, travel, doors, boxes, size } = filter;
    const ground = graph.data.ground as HexGround;
    const [span, inset] = [Math.max(1, Math.ceil(size)), insetOf(size)];
    const barred = new Set(boxes.flatMap((box) => ground.cellsInBox(box)));
    const isFree = (cell: number): boolean =>
      cell >= 0 &&
      (ground.terrain[cell] & travel.mask) === 0 &&
      !(barred.size > 0 && barred.has(cell)) &&
      !(doors.length > 0 && ground.doorsUnder(cell, 1).some((id) => doors.includes(id))) &&
      !shuns?.(cells.centreOf(cell));
    const isOpen = span === 1 ? isFree : (point: number): boolean => ground.cellsUnder(point, span).every(isFree);
    const placeOf = (point: number): Point => this.spotOf(ground.positionOf(point, inset));
    const start = ground
      .pointsNear(from, inset, 1.5)
      .sort((a, b) => distance(from, placeOf(a)) - distance(from, placeOf(b)) || a - b)
      .slice(0, 7)
      .find(isOpen);
    if (start === undefined) return null;
    const reached = (point: number, steps: number): Reached => {
      const { x, y } = ground.positionOf(point, inset);
      return { x, y, steps };
    };
    return this.floodOver(this.networkOf(isOpen), start, reached, visit);
  }

  private networkOf(isOpen: (cell: number) => boolean): Network {
    const { hexes, cellCount } = this.ground;
    return {
      nodeCount: cellCount,
      offerSteps(cell, _, steps) {
        for (let way = 0; way < 6; way++) {
          const next = hexes.neighbour(cell, way);
          if (next >= 0 && isOpen(next)) steps.add(next, 1);
        }
      },
    };
  }
}

function insetOf(size: number): number {
  return (Math.max(1, Math.ceil(size)) % 2) / 2;
}
