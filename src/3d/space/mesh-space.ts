import type { CompiledScenario } from '../../character/scenario/compiled.ts';
import type { Travel } from '../../character/scenario/travel.ts';
import { BaseSpace, QUERY_WORK } from '../../character/space/base-space.ts';
import type { QueryFilter } from '../../character/space/query-filter.ts';
import type { SearchOptions, SlicedRoute } from '../../character/space/space.ts';
import { type Box, boxOf, distance, type Point } from '../../core/geometry.ts';
import { hash } from '../../core/hash.ts';
import { clamp } from '../../core/maths.ts';
import type { MeshLevelData, Point3 } from '../../level/mesh.ts';
import type { Rooms } from '../../level/rooms.ts';
import { type FloorGraph, widen } from '../../nav/mesh/floor-graph.ts';
import { separation } from '../../nav/search/space.ts';
import { FloorCells } from './floor-cells.ts';
import type { Floors } from './floors.ts';
import { MeshBarriers } from './mesh-barriers.ts';
import { MeshRoutes } from './mesh-routes.ts';
import { nearestStandable } from './standing.ts';

/** The most corners that are tried to find a way past things, where the graph's coarser points show none. */
const SECOND_LOOK = 200;
/** How far above where a thing lies it is looked at, in metres, when there is no room to stand there. */
const LOW_SIGHT = 0.1;

const fingerprints = new WeakMap<MeshLevelData, string>();

/** A 3D level. Bodies walk on a navmesh for their size, and see by rays against the level's triangles. */
export class MeshSpace extends BaseSpace {
  override readonly hasHeight = true;
  readonly barriers: MeshBarriers;
  readonly cells: FloorCells;
  private readonly floors: Floors;
  private readonly routes: MeshRoutes;

  constructor(scenario: CompiledScenario, floors: Floors, floor: FloorGraph) {
    const { graph } = floor;
    super(scenario, graph);
    this.floors = floors;
    this.cells = new FloorCells(floor);
    this.barriers = new MeshBarriers(graph, floors);
    this.routes = new MeshRoutes(
      floors,
      floor,
      new Map(scenario.navigation.doors?.map(({ id, box }) => [id, boxOf(box)])),
    );
    for (const width of floors.widths) this.routes.prepare(width);
  }

  get fingerprint(): string {
    const { data } = this.floors;
    const { triangles, agent, voxel, links, navMeshes } = data;
    if (!fingerprints.has(data))
      fingerprints.set(data, hash([triangles, agent, voxel, links, voxel ? null : navMeshes[0].vertices]));
    return fingerprints.get(data) as string;
  }

  get hasLinks(): boolean {
    return this.routes.hasShortCut;
  }

  /** To a metre or better, however large the game's unit. */
  override nameOf(place: Point): string {
    const { tile } = this.floors.data;
    const parts = tile >= 1 ? 1 : tile >= 0.1 ? 10 : 1000;
    return Object.values(this.toGame(place))
      .map((value) => Math.round(value * parts) / parts)
      .join();
  }

  override floorAt(x: number, y: number, z: number): number {
    return this.floors.real.at(x, y, z);
  }

  clamp(point: Point, out: Point = { x: 0.5, y: 0.5, z: 0.5 }, near?: Point): Point {
    const { width, height } = this.scenario.level;
    const z = point.z ?? near?.z ?? 0;
    const x = (out.x = clamp(point.x, 0, width));
    const y = (out.y = clamp(point.y, 0, height));
    out.z = this.floors.real.at(x, y, z);
    return out;
  }

  /** From eye to eye. A thing that lies where nobody could stand, as under a table, is also seen where it lies. */
  lineOfSight(from: Point, to: Point): boolean {
    const { floors } = this;
    const { eyeHeight, sizes, real } = floors;
    const { x, y } = to;
    const fromZ = from.z ?? real.at(from.x, from.y, to.z ?? 0);
    const z = to.z ?? real.at(x, y, fromZ);
    const eyes = floors.eyesAt(from.x, from.y, fromZ);
    if (this.isOpen(from.x, from.y, eyes, x, y, floors.eyesAt(x, y, z))) return true;
    if (sizes[0].mesh.polygonAt(x, y, z, real.reach) >= 0) return false;
    const isRoofed = floors.rays.isBlocked(x, y, z + LOW_SIGHT, x, y, z + eyeHeight);
    return isRoofed && this.isOpen(from.x, from.y, eyes, x, y, z + LOW_SIGHT);
  }

  /** Straight if nothing is between, and otherwise by way of the floor: round walls and by stairs, but not past what is shut. */
  soundDistance(from: Point, to: Point, most: number): number {
    const straight = distance(from, to);
    if (straight > most) return Infinity;
    if (this.lineOfSight(from, to)) return straight;
    const [start, end] = this.ends(from, to) as [Point3, Point3];
    const width = this.floors.widths[0];
    const holds = (box: Box, { x, y }: Point): boolean =>
      Math.abs(x - box.x) < box.w / 2 && Math.abs(y - box.y) < box.h / 2;
    const shut = this.barriers.boxes
      .near(from.x, from.y, to.x, to.y, most)
      .filter((box) => !holds(box, from) && !holds(box, to));
    const way = this.routes.distance(
      start,
      end,
      shut.map((box) => ({ ...box, ...(box.w > box.h ? { w: box.w + width } : { h: box.h + width }) })),
      most,
    );
    return way > most ? Infinity : Math.max(way, straight);
  }

  rooms(): Rooms {
    return this.scenario.rooms();
  }

  nearestStandable(body: Box): Point | null {
    const { floors } = this;
    const { surface } = floors.footingOf(Math.max(body.w, body.h));
    const boxes = this.barriers.boxes.all.map((box) => ({ ...widen(box, 0), w: box.w + body.w, h: box.h + body.h }));
    const point = nearestStandable(
      surface,
      { x: body.x, y: body.y, z: body.z ?? floors.real.at(body.x, body.y, 0) },
      boxes,
    );
    return point && { x: point.x, y: point.y, z: floors.real.under(point.x, point.y, point.z) };
  }

  isUniform({ bias, mindsTerrain }: Travel): boolean {
    for (const type in bias.edges) if (bias.edges[type] < 1) return false;
    return !mindsTerrain && !this.routes.hasClosedFloor;
  }

  /** Where floor points differ in cost, or some are unknown or shut off, the graph finds the way. */
  override findRoute(filter: QueryFilter, from: Point, to: Point, options: SearchOptions = {}): SlicedRoute {
    if (options.costMultiplier || this.needsGraph(filter))
      return this.routes.adopt(super.findRoute(filter, from, to, options), filter.size);
    const [start, end] = this.ends(from, to) as [Point3, Point3];
    return this.routes.find(filter, start, end, options);
  }

  override reachable(filter: QueryFilter, from: Point, to: Point, within = 0): boolean {
    if (this.needsGraph(filter)) return super.reachable(filter, from, to, within);
    const [start, end] = this.ends(from, to) as [Point3, Point3];
    if (within > 0 && separation(start, end) <= within) return true;
    const boxes = this.routes.boxesFor(filter);
    if (boxes.length > 0 && super.reachable(filter, from, to, within)) return true;
    // With nothing in the way, a search that has to begin at all will arrive.
    const search = this.routes.search(
      filter,
      start,
      end,
      { within, budget: boxes.length > 0 ? SECOND_LOOK : 0 },
      boxes,
    );
    const { status } = search.finish();
    this.budget.spend(QUERY_WORK + search.work);
    return status === 'found' || (status === 'partial' && boxes.length === 0);
  }

  /** The graph writes places in the cast's coordinates, and leaves out a height of 0. */
  override explain(filter: QueryFilter, from: Point, to: Point): string | undefined {
    return super
      .explain(filter, from, to)
      ?.replace(/ (at|from|to) (-?[\d.]+(?:,-?[\d.]+){1,2})/g, (_, word: string, place: string) => {
        const [x, y, z = 0] = place.split(',').map(Number);
        return ` ${word} ${this.nameOf({ x, y, z })}`;
      });
  }

  private needsGraph({ graph, travel }: QueryFilter): boolean {
    return graph !== this.graph || travel.mindsTerrain || this.routes.hasClosedFloor;
  }

  private isOpen(fromX: number, fromY: number, fromZ: number, toX: number, toY: number, toZ: number): boolean {
    return (
      !this.floors.rays.isBlocked(fromX, fromY, fromZ, toX, toY, toZ) &&
      this.barriers.shareToShut(fromX, fromY, fromZ, toX, toY, toZ) === Infinity
    );
  }
}
