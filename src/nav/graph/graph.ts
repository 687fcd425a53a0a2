import { checkAmount, checkPosition, misuse } from '../checks.ts';
import { type Finder, type Position, separation } from '../search/space.ts';
import { cellEdges, cellPoint } from './cell-parts.ts';
import { DOOR_STATES, restoreChanges, saveChanges } from './changes.ts';
import { declareEdgeTypes, requireEdgeType, unknownName } from './edge-types.ts';
import { Explainer } from './explain.ts';
import { GraphCache } from './graph-cache.ts';
import { GraphData } from './graph-data.ts';
import { GraphSpace } from './graph-space.ts';
import type { Ground } from './ground.ts';
import { RouteSearch } from './route-search.ts';
import { type GraphSnapshot, Snapshots } from './snapshot.ts';
import type * as T from './types.ts';
import { canUseEdge, firstBlockedLeg } from './usable.ts';

const NO_ATTRIBUTES: T.Attributes = Object.freeze({});
const NO_BENDS: readonly Position[] = Object.freeze([]);

export interface GraphOptions {
  edgeTypes?: T.EdgeTypes;
}

/** Points and typed edges that serve every traveller. Positions are in the plan, where a square cell (x, y) spans x to x + 1. */
export class Graph {
  /** What the bake passed over, as sentences for the level's author. */
  readonly notes: string[] = [];
  /** For this package only. @internal */
  readonly data: GraphData;
  /** For this package only. @internal */
  readonly cache: GraphCache;
  private readonly snapshots: Snapshots;

  /** @internal */
  constructor(data: GraphData) {
    this.data = data;
    this.cache = new GraphCache(data);
    this.snapshots = new Snapshots(data);
  }

  /** Differs after every change. A follower that sees it differ should check its route with `blockedLeg`. */
  get version(): number {
    return this.data.version;
  }

  /** Rises with every change and every rewind. Unlike `version` it is never put back, so do not save it. @internal */
  get revision(): number {
    return this.data.revisions + this.snapshots.rewinds;
  }

  /** Ids run from 0. A level's cells come first, row by row, solid ones too. */
  get pointCount(): number {
    return this.data.pointCount;
  }

  get edgeTypes(): ReadonlyMap<string, Readonly<T.EdgeType>> {
    return this.data.types;
  }

  edgeType(name: string): Readonly<T.EdgeType> {
    return requireEdgeType(this.data.types, name);
  }

  /** Gives the new point's id. */
  addPoint(point: T.PointDefinition): number {
    checkPosition('point', point);
    const { x, y, z = 0, radius = Infinity, attributes } = point;
    if (radius !== Infinity) checkAmount('radius', radius);
    const id = this.data.pointCount;
    this.data.addPoint({ id, x, y, z, radius, attributes: attributes ? { ...attributes } : NO_ATTRIBUTES });
    return id;
  }

  /** Joins two points, given by id or by a position at which `pointAt` finds one. Gives the new edge's id. */
  addEdge(start: T.Place, end: T.Place, edge: T.EdgeDefinition = {}): number {
    const { data } = this;
    const [from, to] = [start, end].map((place, index) => {
      const name = index === 0 ? 'from' : 'to';
      const id = typeof place === 'number' ? data.checkPoint(name, place) : this.pointAt(place);
      if (id === undefined) throw new RangeError(`There is no point to join at ${name}, ${JSON.stringify(place)}.`);
      return id;
    });
    const { door, width = Infinity, attributes } = edge;
    const type = this.edgeType(edge.type ?? (door === undefined ? 'walk' : 'door'));
    if (width !== Infinity) checkAmount('width', width);
    if (door !== undefined && typeof door !== 'string') throw misuse('door', "a door's id, as text", door);
    edge.via?.forEach((bend) => checkPosition('A bend', bend));
    const via = edge.via?.length ? edge.via.map(({ x, y, z = 0 }) => ({ x, y, z })) : NO_BENDS;
    const line = [data.positionOf(from), ...via, data.positionOf(to)];
    const length = line.slice(1).reduce((sum, bend, index) => sum + separation(line[index], bend), 0);
    const cost = checkAmount("An edge's cost", edge.cost ?? type.cost * (type.instant ? 1 : length));
    const id = data.firstEdge + data.edges.length;
    const oneWay = edge.oneWay ?? type.oneWay;
    data.addEdge({
      id,
      from,
      to,
      type: type.name,
      width,
      cost,
      oneWay,
      door,
      via,
      attributes: attributes ? { ...attributes } : NO_ATTRIBUTES,
    });
    return id;
  }

  /** The point that stands for a position: its cell, or else the nearest added point. Undefined in a wall. */
  pointAt(at: Position): number | undefined {
    const anyone = this.anyone();
    const id = anyone.locate(anyone.resolve(at, 'The position'), 'start');
    return id < 0 ? undefined : id;
  }

  point(id: number): Readonly<T.GraphPoint> {
    const { ground, firstPoint, points, cellAttributes } = this.data;
    if (this.data.checkPoint('point', id) >= firstPoint || ground === undefined) return points[id - firstPoint];
    const point = cellPoint(ground, id);
    return { ...point, attributes: { ...point.attributes, ...cellAttributes.get(id) } };
  }

  /** One attribute, in constant time. A cell's terrains are attributes that are true. */
  attribute(point: number, name: string): T.AttributeValue | undefined {
    const { ground, firstPoint, points, cellAttributes } = this.data;
    const isCell = this.data.checkPoint('point', point) < firstPoint;
    const attributes = isCell ? cellAttributes.get(point) : points[point - firstPoint].attributes;
    if (attributes !== undefined && Object.hasOwn(attributes, name)) return attributes[name];
    const bit = isCell && ground ? ground.plan.terrainNames.indexOf(name) : -1;
    return bit >= 0 && ground !== undefined && ground.terrain[point] & (1 << bit) ? true : undefined;
  }

  /** Part of building a graph: a bake keeps it, but `changes` does not. */
  setAttribute(point: number, name: string, value: T.AttributeValue): void {
    const { firstPoint, points, cellAttributes } = this.data;
    if (this.data.checkPoint('point', point) < firstPoint)
      cellAttributes.set(point, { ...cellAttributes.get(point), [name]: value });
    else points[point - firstPoint].attributes = { ...points[point - firstPoint].attributes, [name]: value };
    this.data.noteAddition();
  }

  /** Undefined for an edge between cells that the terrain does not now have. Where a leap begins depends on `size`. */
  edge(id: number, size = 0): Readonly<T.GraphEdge> | undefined {
    const { ground, edges, firstEdge } = this.data;
    if (this.data.checkEdge(id) >= firstEdge || ground === undefined) return edges[id - firstEdge];
    return cellEdges(this.anyone(size), ground, ground.cellsOfEdge(id)[0]).find((edge) => edge.id === id);
  }

  /** The edges that begin or end at a point, closed ones too. */
  edgesAt(point: number): Readonly<T.GraphEdge>[] {
    const { ground, edgesAt, firstPoint } = this.data;
    const isCell = this.data.checkPoint('point', point) < firstPoint;
    return [...(isCell && ground ? cellEdges(this.anyone(), ground, point) : []), ...(edgesAt.get(point) ?? [])];
  }

  /** Spends time now so that every traveller's searches are faster. Routes may be other ones of like cost. */
  prepare(): void {
    this.cache.measure();
  }

  /** The cheapest route for a traveller. It starts at `from`, and ends as close to `to` as the body can stand. */
  find(from: T.Place, to: T.Place, traveller: T.Traveller = {}, options: T.RouteOptions = {}): T.RouteResult {
    return new RouteSearch(this.spaceFor(traveller, options), this.cache.frontier, from, to, options).finish();
  }

  /** Builds now what a traveller's first queries would build. It changes no result. @internal */
  warm(traveller: T.Traveller = {}): void {
    this.cache.warm(this.cache.bodyOf(traveller));
  }

  /** Why `find` gives no whole route, or undefined when it does. */
  explain(
    from: T.Place,
    to: T.Place,
    traveller: T.Traveller = {},
    options: T.RouteOptions = {},
  ): T.Explanation | undefined {
    const space = this.spaceFor(traveller, options);
    if (space.connects(from, to, options.within)) return undefined;
    return new Explainer(space, this.anyone()).explain(from, to, options.within);
  }

  /** The graph as one traveller sees it, for flow fields, sliced searches and the other queries. */
  finderFor(traveller: T.Traveller = {}, access: T.Access = {}): Finder<T.Route, T.Place> {
    const space = this.spaceFor(traveller, access);
    return { space, find: (from, to) => new RouteSearch(space, space.frontier, from, to, {}).finish() };
  }

  /** Whether a traveller may take an edge now. A leg may span many edges: check those with `blockedLeg`. */
  canUse(edge: number, traveller: T.Traveller = {}, access: T.Access = {}): boolean {
    return canUseEdge(this.spaceFor(traveller, access), this.data.checkEdge(edge));
  }

  /** The index of the first leg, from `firstLeg` on, that a traveller can no longer take; or -1. It does no search. */
  blockedLeg(
    route: Pick<T.Route, 'points' | 'legs'>,
    traveller: T.Traveller = {},
    options: T.Access & { firstLeg?: number } = {},
  ): number {
    return firstBlockedLeg(this.spaceFor(traveller, options), route, options.firstLeg ?? 0);
  }

  /** Undefined when the graph has no such door. */
  doorState(id: string): T.DoorState | undefined {
    return this.data.doorState(id);
  }

  setDoor(id: string, state: T.DoorState): void {
    if (!this.data.doors.has(id)) throw unknownName(id, 'a door of this graph', this.data.doors.keys());
    if (!DOOR_STATES.includes(state)) throw unknownName(state, "a door's state", DOOR_STATES);
    this.data.setDoor(id, state);
  }

  closeEdge(edge: number): void {
    this.data.setClosed(this.data.checkEdge(edge), true);
  }

  openEdge(edge: number): void {
    this.data.setClosed(this.data.checkEdge(edge), false);
  }

  /** Raises or fells a wall on a cell of the level. */
  setSolid(x: number, y: number, solid: boolean): void {
    this.setTerrain(x, y, 'solid', solid);
  }

  /** Gives a cell of the level one of the level's terrains, or takes it away. */
  setTerrain(x: number, y: number, terrain: string, present: boolean): void {
    const ground = this.requireGround();
    const cell = ground.cellOfTile(x, y);
    const { terrainNames } = ground.plan;
    if (!terrainNames.includes(terrain)) throw unknownName(terrain, 'a terrain of this level', terrainNames);
    const bit = 1 << terrainNames.indexOf(terrain);
    this.data.setTerrain(ground, cell, present ? ground.terrain[cell] | bit : ground.terrain[cell] & ~bit);
  }

  /** The doors, closed edges and terrain that differ from the graph as built. */
  changes(): T.GraphChanges {
    return saveChanges(this.data);
  }

  /** Puts the graph in the state that `changes` gave, its `version` included. */
  restore(changes: T.GraphChanges): void {
    restoreChanges(this.data, changes);
  }

  /** What `changes` gives and the added points and edges, but not attributes set later. @internal */
  snapshot(): GraphSnapshot {
    return this.snapshots.take();
  }

  /** Goes back, or forward, to a snapshot of this graph, its `version` included. @internal */
  rewind(snapshot: GraphSnapshot): void {
    this.snapshots.rewind(snapshot);
  }

  /** For this package only: the graph as one traveller sees it. @internal */
  spaceFor(traveller: T.Traveller, access: T.Access): GraphSpace {
    return new GraphSpace(this.data, this.cache, traveller, access);
  }

  /** For this package only: a body that can do everything, and that no door or closed edge stops. @internal */
  anyone(size = 0): GraphSpace {
    return new GraphSpace(this.data, this.cache, { size, abilities: [...this.data.types.keys()] }, {}, 'changes');
  }

  private requireGround(): Ground {
    if (this.data.ground === undefined) throw new RangeError('This graph has no cells: it was not baked from a level.');
    return this.data.ground;
  }
}

/** An empty graph, to build by hand. */
export function createGraph({ edgeTypes }: GraphOptions = {}): Graph {
  return new Graph(new GraphData(declareEdgeTypes(edgeTypes)));
}
