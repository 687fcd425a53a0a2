import { misuse } from '../checks.ts';
import { EditLog } from '../search/edit-log.ts';
import type { Position } from '../search/space.ts';
import type { Floor } from './floor.ts';
import { EDGES_PER_CELL, type Ground } from './ground.ts';
import { PointIndex } from './point-index.ts';
import type { Attributes, DoorState, EdgeType, Geometry, GraphEdge, GraphPoint } from './types.ts';

/** What a graph holds. A level's cells and their edges take the first ids, and added ones follow. */
export class GraphData {
  readonly types: ReadonlyMap<string, EdgeType>;
  readonly ground: Ground | undefined;
  readonly firstPoint: number;
  readonly firstEdge: number;
  readonly points: GraphPoint[] = [];
  readonly edges: GraphEdge[] = [];
  /** The added edges that begin or end at each point. */
  readonly edgesAt = new Map<number, GraphEdge[]>();
  readonly cellAttributes = new Map<number, Attributes>();
  /** The state of each door when the graph was built. */
  readonly doors = new Map<string, DoorState>();
  /** How far a position may be from the added point that stands for it. */
  reach = Infinity;
  /** Says which points can be seen from a position, by rays this far above both. */
  geometry: Geometry | undefined;
  eyeLevel = 0;
  /** The navmesh that it was laid over, if any. */
  floor: Floor | undefined;

  /** Only the doors that are not as they were built. */
  readonly changedDoors = new Map<string, DoorState>();
  readonly closed = new Set<number>();
  /** For the cells at the ends of closed edges, how many such edges. */
  readonly fenced = new Map<number, number>();
  /** The points at which the terrain or an edge changed. */
  readonly edits = new EditLog();
  /** Told of each of those, and of each point that is added or removed. */
  onEdit: ((point: number) => void) | undefined;

  /** What followers watch. A restored graph takes the saved one. */
  version = 0;
  // Counts of all changes, and of those to the added points and edges.
  revisions = 0;
  /** Whether the first release read its level otherwise, so that what was baked then is worked out again. */
  wasReadOtherwise = false;
  additions = 0;

  private index: PointIndex | undefined;

  constructor(types: ReadonlyMap<string, EdgeType>, ground?: Ground) {
    this.types = types;
    this.ground = ground;
    this.firstPoint = ground?.cellCount ?? 0;
    this.firstEdge = this.firstPoint * EDGES_PER_CELL;
  }

  get pointCount(): number {
    return this.firstPoint + this.points.length;
  }

  get pointIndex(): PointIndex {
    return (this.index ??= new PointIndex(this.points));
  }

  /** `inset` leads from a cell's top-left corner to its point. */
  positionOf(id: number, inset = 0.5): Required<Position> {
    const { ground, firstPoint, points } = this;
    if (ground !== undefined && id < firstPoint) return ground.positionOf(id, inset);
    const { x, y, z } = points[id - firstPoint];
    return { x, y, z };
  }

  /** The cells within some rows and columns of a point, and the other ends of the added edges there. */
  pointsAffectedBy(point: number, reach: number): number[] {
    const { ground, edgesAt } = this;
    const near = ground === undefined || point >= ground.cellCount ? [point] : ground.cellsAround(point, reach);
    if (edgesAt.size === 0) return near;
    return near.flatMap((end) => [end, ...(edgesAt.get(end) ?? []).map(({ from, to }) => (from === end ? to : from))]);
  }

  checkPoint(name: string, id: number): number {
    if (Number.isInteger(id) && id >= 0 && id < this.pointCount) return id;
    throw misuse(name, `the id of one of the graph's ${this.pointCount} points`, id);
  }

  checkEdge(id: number): number {
    if (Number.isInteger(id) && id >= 0 && id < this.firstEdge + this.edges.length) return id;
    throw misuse('edge', "the id of one of the graph's edges", id);
  }

  addPoint(point: GraphPoint): void {
    this.points.push(point);
    this.onEdit?.(point.id);
    this.index = undefined;
    this.noteAddition();
  }

  addEdge(edge: GraphEdge): void {
    this.edges.push(edge);
    if (edge.door !== undefined && !this.doors.has(edge.door)) this.doors.set(edge.door, 'closed');
    for (const end of new Set([edge.from, edge.to])) {
      const known = this.edgesAt.get(end);
      if (known === undefined) this.edgesAt.set(end, [edge]);
      else known.push(edge);
      this.noteEdit(end);
    }
    this.noteAddition();
  }

  removeLastPoint(): void {
    this.points.pop();
    this.onEdit?.(this.pointCount);
    this.index = undefined;
    this.noteAddition();
  }

  /** Its door goes with it, unless that is one of `keptDoors`. */
  removeLastEdge(keptDoors: ReadonlyMap<string, DoorState>): void {
    const { id, from, to, door } = this.edges[this.edges.length - 1];
    this.setClosed(id, false);
    this.edges.pop();
    if (door !== undefined && !keptDoors.has(door))
      for (const doors of [this.doors, this.changedDoors]) doors.delete(door);
    for (const end of new Set([from, to])) {
      const known = this.edgesAt.get(end) ?? [];
      known.pop();
      if (known.length === 0) this.edgesAt.delete(end);
      this.noteEdit(end);
    }
    this.noteAddition();
  }

  noteAddition(): void {
    this.additions++;
    this.noteChange();
  }

  doorState(id: string): DoorState | undefined {
    return this.changedDoors.get(id) ?? this.doors.get(id);
  }

  setDoor(id: string, state: DoorState): void {
    if (this.doorState(id) === state) return;
    if (this.doors.get(id) === state) this.changedDoors.delete(id);
    else this.changedDoors.set(id, state);
    this.noteChange();
  }

  setClosed(edge: number, closed: boolean): void {
    if (this.closed.has(edge) === closed) return;
    if (closed) this.closed.add(edge);
    else this.closed.delete(edge);
    for (const cell of edge < this.firstEdge ? (this.ground?.cellsOfEdge(edge) ?? []) : []) {
      const count = (this.fenced.get(cell) ?? 0) + (closed ? 1 : -1);
      if (count > 0) this.fenced.set(cell, count);
      else this.fenced.delete(cell);
    }
    const added = this.edges[edge - this.firstEdge] as GraphEdge | undefined;
    this.noteEdit(added?.from ?? Math.floor(edge / EDGES_PER_CELL));
    this.noteChange();
  }

  setTerrain(ground: Ground, cell: number, bits: number): void {
    if (ground.terrain[cell] === bits) return;
    ground.setTerrain(cell, bits);
    this.noteEdit(cell);
    this.noteChange();
  }

  private noteEdit(point: number): void {
    this.edits.note(point);
    this.onEdit?.(point);
  }

  private noteChange(): void {
    this.version++;
    this.revisions++;
  }
}
