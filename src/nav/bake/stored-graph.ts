import { declareEdgeTypes } from '../graph/edge-types.ts';
import { GraphData } from '../graph/graph-data.ts';
import { Graph } from '../graph/graph.ts';
import type { GroundPlan } from '../graph/ground.ts';
import { createGround } from '../graph/hex-ground.ts';
import type { Attributes, DoorState, EdgeDefinition, EdgeType, GraphChanges } from '../graph/types.ts';
import type { NumberArray } from './container.ts';
import { keep, loadLandmarks, type StoredLandmarks, storeLandmarks } from './stored-grid.ts';

export interface StoredGraph {
  types: EdgeType[];
  ground?: Omit<GroundPlan, 'terrain' | 'costs'> & { terrain: number; costs?: number };
  /** x, y, z and radius for each added point. */
  points: number;
  /** Both ends, the type's index, width, cost and 1 if one-way, for each added edge. */
  edges: number;
  /** By id, for those that have any. */
  attributes: [point: number, attributes: Attributes][];
  extras: [edge: number, extras: EdgeDefinition][];
  doors: [id: string, state: DoorState][];
  reach: number | null;
  eyeLevel: number;
  notes: string[];
  changes: GraphChanges;
  landmarks?: StoredLandmarks;
}

const hasAny = (attributes: Attributes): boolean => Object.keys(attributes).length > 0;

export function storeGraph(graph: Graph, arrays: NumberArray[]): StoredGraph {
  const { data } = graph;
  const names = [...data.types.keys()];
  const plan = data.ground?.plan;
  const edges = data.edges.flatMap(({ from, to, type, width, cost, oneWay }) => [
    from,
    to,
    names.indexOf(type),
    width,
    cost,
    Number(oneWay),
  ]);
  return {
    types: [...data.types.values()],
    ground: plan && {
      ...plan,
      terrain: keep(arrays, plan.terrain),
      costs: plan.costs ? keep(arrays, plan.costs) : undefined,
    },
    points: keep(arrays, Float64Array.from(data.points.flatMap(({ x, y, z, radius }) => [x, y, z, radius]))),
    edges: keep(arrays, Float64Array.from(edges)),
    attributes: [
      ...data.cellAttributes,
      ...data.points
        .filter(({ attributes }) => hasAny(attributes))
        .map(({ id, attributes }): [number, Attributes] => [id, attributes]),
    ],
    extras: data.edges
      .filter(({ door, via, attributes }) => door !== undefined || via.length > 0 || hasAny(attributes))
      .map(({ id, door, via, attributes }) => [id, { door, via, attributes }]),
    doors: [...data.doors],
    reach: data.reach < Infinity ? data.reach : null,
    eyeLevel: data.eyeLevel,
    notes: graph.notes,
    changes: graph.changes(),
    landmarks: storeLandmarks(graph.cache.landmarks, arrays),
  };
}

export function loadGraph(stored: StoredGraph, arrays: NumberArray[]): Graph {
  const { ground: plan, types } = stored;
  const ground =
    plan &&
    createGround({
      ...plan,
      terrain: arrays[plan.terrain] as Uint16Array,
      costs: plan.costs === undefined ? null : (arrays[plan.costs] as Float64Array),
    });
  const data = new GraphData(declareEdgeTypes(Object.fromEntries(types.map((type) => [type.name, type]))), ground);
  const graph = new Graph(data);
  data.reach = stored.reach ?? Infinity;
  data.eyeLevel = stored.eyeLevel;
  for (const note of stored.notes) graph.notes.push(note);
  for (const [id, state] of stored.doors) data.doors.set(id, state);

  const attributes = new Map(stored.attributes);
  for (const [id, own] of attributes) if (id < data.firstPoint) data.cellAttributes.set(id, own);
  const points = arrays[stored.points];
  for (let at = 0; at < points.length; at += 4) {
    const [x, y, z, radius] = points.subarray(at, at + 4);
    graph.addPoint({ x, y, z, radius, attributes: attributes.get(data.pointCount) });
  }
  const extras = new Map(stored.extras);
  const edges = arrays[stored.edges];
  for (let at = 0; at < edges.length; at += 6) {
    const [from, to, type, width, cost, oneWay] = edges.subarray(at, at + 6);
    graph.addEdge(from, to, {
      type: types[type].name,
      width,
      cost,
      oneWay: oneWay === 1,
      ...extras.get(data.firstEdge + at / 6),
    });
  }
  graph.restore(stored.changes);
  if (stored.landmarks) graph.cache.adopt(loadLandmarks(stored.landmarks, arrays));
  return graph;
}
