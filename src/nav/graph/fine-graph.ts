import type { Box, Point } from '../../core/geometry.ts';
import { BLOCKS_WALKING, type Level } from '../../level/level.ts';
import type { Graph } from './graph.ts';
import { EDGES_PER_CELL, FIRST_LEAP, type Ground } from './ground.ts';
import { bakeGraph, type LevelGraphOptions, withDefaults } from './level-graph.ts';
import type { Route } from './types.ts';

export function scalePoint({ x, y }: Point, by: number): Point {
  return { x: x * by, y: y * by };
}

export function scaleBox({ x, y, w, h }: Box, by: number): Box {
  return { x: x * by, y: y * by, w: w * by, h: h * by };
}

/** The graph of a subdivided level's smaller cells. It follows the graph of its tiles, which alone is edited and saved. */
export class FineGraph {
  readonly by: number;
  private readonly fine: Graph;
  private readonly tiles: Graph;
  private readonly levels: { tiles: Level; fine: Level };
  private seen = { revision: -1, cells: new Map<number, number>() };

  constructor(tiles: Graph, levels: FineGraph['levels'], options: LevelGraphOptions) {
    const by = (this.by = levels.fine.width / levels.tiles.width);
    const { doors, jump, vault } = withDefaults(options);
    const edgeTypes = Object.fromEntries(
      [...tiles.edgeTypes].map(([name, type]) => [name, { ...type, cost: type.instant ? type.cost * by : type.cost }]),
    );
    const scaled = doors.map((door) => ({ ...door, box: scaleBox(door.box, by) }));
    this.fine = bakeGraph(levels.fine, { edgeTypes, doors: scaled, jump: jump * by, vault: vault * by });
    [this.tiles, this.levels] = [tiles, levels];
    // An explorer's map starts from another terrain than the level's.
    const { terrain } = tiles.data.ground as Ground;
    for (let tile = 0; tile < terrain.length; tile++) this.copyTile(tile);
  }

  /** As the tiles now are. */
  get graph(): Graph {
    if (this.seen.revision !== this.tiles.revision) this.catchUp();
    return this.fine;
  }

  /** The point of the tiles' graph that holds one of this graph's. */
  tilePoint(point: number): number {
    const { by, levels } = this;
    const { firstPoint } = this.fine.data;
    if (point >= firstPoint) return point - firstPoint + this.tiles.data.firstPoint;
    return (
      Math.floor(point / levels.fine.width / by) * levels.tiles.width + Math.floor((point % levels.fine.width) / by)
    );
  }

  /** A route of this graph in tiles, with the edges of theirs. */
  tileRoute<Found extends Route>(route: Found): Found {
    const { by, fine, tiles } = this;
    const tileEdge = (edge: number): number =>
      edge >= fine.data.firstEdge
        ? edge - fine.data.firstEdge + tiles.data.firstEdge
        : this.tilePoint(Math.floor(edge / EDGES_PER_CELL)) * EDGES_PER_CELL + (edge % EDGES_PER_CELL);
    return {
      ...route,
      points: route.points.map(({ x, y, z }) => ({ x: x / by, y: y / by, z })),
      legs: route.legs.map((leg) => (leg.edge < 0 ? leg : { ...leg, edge: tileEdge(leg.edge) })),
      length: route.length / by,
    };
  }

  private catchUp(): void {
    const { fine, tiles, by } = this;
    const { data } = tiles;
    for (const tile of new Set([...this.seen.cells.keys(), ...(data.ground as Ground).changed])) this.copyTile(tile);
    for (const [id, state] of data.doors) if (!fine.data.doors.has(id)) fine.data.doors.set(id, state);
    for (const { x, y, radius } of data.points.slice(fine.data.points.length))
      fine.addPoint({ x: x * by, y: y * by, radius: radius * by });
    for (const edge of data.edges.slice(fine.data.edges.length)) {
      const { type, oneWay, door, attributes } = edge;
      const via = edge.via.map((point) => scalePoint(point, by));
      const definition = { type, oneWay, door, attributes, via, width: edge.width * by, cost: edge.cost * by };
      fine.addEdge(this.finePoint(edge.from), this.finePoint(edge.to), definition);
    }
    for (const id of data.doors.keys()) fine.data.setDoor(id, tiles.doorState(id) ?? 'closed');
    const closed = new Set([...data.closed].flatMap((edge) => this.fineEdges(edge)));
    for (const edge of [...fine.data.closed, ...closed]) fine.data.setClosed(edge, closed.has(edge));
    this.seen.revision = tiles.revision;
  }

  private cellsOf(tile: number): number[] {
    const { by, levels } = this;
    const { width } = levels.tiles;
    const first = (Math.floor(tile / width) * width * by + (tile % width)) * by;
    return Array.from({ length: by * by }, (_, part) => first + Math.floor(part / by) * width * by + (part % by));
  }

  /** A terrain that a tile has gained or lost is gained or lost all over it. */
  private copyTile(tile: number): void {
    const { levels, fine, seen } = this;
    const [now, loaded] = [(this.tiles.data.ground as Ground).terrain[tile], levels.tiles.terrain[tile]];
    if (now === (seen.cells.get(tile) ?? loaded)) return;
    seen.cells.set(tile, now);
    for (const cell of this.cellsOf(tile))
      fine.data.setTerrain(
        fine.data.ground as Ground,
        cell,
        (levels.fine.terrain[cell] & ~(loaded & ~now)) | (now & ~loaded),
      );
  }

  /** For a tile, its cell with the most room round it and then the nearest to its middle. */
  private finePoint(point: number): number {
    const { by, fine, tiles, levels } = this;
    if (point >= tiles.data.firstPoint) return point - tiles.data.firstPoint + fine.data.firstPoint;
    const ground = fine.data.ground as Ground;
    const badness = (cell: number, part: number): number =>
      ground.cellsAround(cell, by >> 1).filter((near) => levels.fine.terrain[near] & BLOCKS_WALKING).length * 2 * by +
      Math.abs((part % by) - (by >> 1)) +
      Math.abs(Math.floor(part / by) - (by >> 1));
    const cells = this.cellsOf(point);
    const scores = cells.map(badness);
    return cells[scores.indexOf(Math.min(...scores))];
  }

  /** A link, or all the steps between two tiles. */
  private fineEdges(edge: number): number[] {
    const { fine, tiles } = this;
    if (edge >= tiles.data.firstEdge) return [edge - tiles.data.firstEdge + fine.data.firstEdge];
    const ground = fine.data.ground as Ground;
    const [from, to] = (tiles.data.ground as Ground).cellsOfEdge(edge);
    const isLeap = edge % EDGES_PER_CELL >= FIRST_LEAP;
    return this.cellsOf(from).flatMap((cell) =>
      ground
        .cellsAround(cell, 1)
        .flatMap((near) => (this.tilePoint(near) === to ? [ground.edgeBetween(cell, near, isLeap)] : [])),
    );
  }
}
