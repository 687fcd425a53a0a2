import type { Box } from '../../core/geometry.ts';
import type { Path, PathResult } from '../path-result.ts';
import type { FindOptions } from '../search/path-search.ts';
import type { Position } from '../search/space.ts';

/** Any data that JSON can hold. */
export type AttributeValue = null | boolean | number | string | readonly AttributeValue[] | Attributes;

export interface Attributes {
  readonly [name: string]: AttributeValue;
}

/** A way of getting from one point to another. */
export interface EdgeType {
  name: string;
  /** What the host should play. The type's name unless given. */
  animation: string;
  /** Whether characters take such an edge in turn. */
  oneAtATime: boolean;
  /** The cost of each unit of distance or, when `instant`, of the whole edge. */
  cost: number;
  /** Whether the body skips the distance. */
  instant: boolean;
  /** Whether its edges are one-way unless they say otherwise. */
  oneWay: boolean;
}

/** A game's own edge types by name, and its changes to the built-in ones. */
export type EdgeTypes = Readonly<Record<string, Partial<Omit<EdgeType, 'name'>>>>;

export interface Traveller {
  /** The side of its square body, in the graph's units: cells, for a level. 1 unless given. */
  size?: number;
  /** The edge types that it can take besides `walk`. */
  abilities?: readonly string[];
  /** What it multiplies costs by: above 1 to avoid something, below 1 to prefer it. */
  bias?: {
    edges?: Readonly<Record<string, number>>;
    /** By a level's terrain, or by an attribute that is true on added points and edges. */
    terrain?: Readonly<Record<string, number>>;
  };
}

export interface PointDefinition extends Position {
  /** How far it is clear on every side. A body fits when half its size does. No limit unless given. */
  radius?: number;
  attributes?: Attributes;
}

export interface GraphPoint extends Required<PointDefinition> {
  id: number;
}

export interface EdgeDefinition {
  /** `walk` unless given, or `door` when it has a door. */
  type?: string;
  /** The widest body that may take it. No limit unless given. */
  width?: number;
  /** The whole cost. Unless given, its length times its type's cost. */
  cost?: number;
  oneWay?: boolean;
  /** The id of the door that it passes through. */
  door?: string;
  /** Bends between its ends, in order. */
  via?: readonly Position[];
  attributes?: Attributes;
}

export interface GraphEdge extends Required<Omit<EdgeDefinition, 'door'>> {
  id: number;
  from: number;
  to: number;
  door?: string;
}

/** Anyone passes an open door. A closed one needs the `door` ability, and a locked one its key as well. */
export type DoorState = 'open' | 'closed' | 'locked';

/** What one character may and may not pass, beyond what the graph says. */
export interface Access {
  /** Doors that it can pass although they are locked. */
  keys?: readonly string[];
  avoid?: {
    doors?: readonly string[];
    points?: readonly number[];
    /** Bodies or other things to keep clear of, on the ground plane. */
    boxes?: readonly Box[];
  };
  /** What the cost of entering a point is multiplied by: a finite number, 1 or more. */
  toll?: (point: number) => number;
}

export interface RouteOptions extends FindOptions, Access {}

/** A position, or a point's id. */
export type Place = Position | number;

/** One straight stretch of a route. */
export interface Leg {
  /** The name of an edge type. */
  type: string;
  /**
   * The edge taken, or -1 between the graph and a position off it. A leg over several of a level's cells gives the
   * lowest id on its way, so a ladder has the same one up and down.
   */
  edge: number;
  /** The door that it goes through. */
  door?: string;
  /** All of its doors, when the body is wide enough to go through several at once. */
  doors?: string[];
}

/** `legs[i]` leads from `points[i]` to `points[i + 1]`. Points are where the body's centre goes. */
export interface Route extends Path {
  points: Required<Position>[];
  legs: Leg[];
}

export type RouteResult = PathResult<Route>;

/** Something that stands between a traveller and its goal. */
export type Obstacle = { at: Required<Position>; text: string } & (
  | { kind: 'ability'; ability: string }
  | { kind: 'size'; width: number }
  | { kind: 'door'; door: string; state: DoorState }
  | { kind: 'closed'; edge: number }
  | { kind: 'avoided' | 'start-blocked' | 'goal-blocked' | 'disconnected' }
);

/** Why there is no route: what is in the way of the least obstructed one, in order. */
export interface Explanation {
  text: string;
  obstacles: Obstacle[];
}

/** All that has changed since a graph was built, as plain data. */
export interface GraphChanges {
  version: number;
  doors: [id: string, state: DoorState][];
  closedEdges: number[];
  cells: [point: number, terrain: number][];
}

/** What a 3D game supplies in place of a level. z is up. */
export interface Geometry {
  /** The distance from `from` to the first surface on the way to `to`, or null when the way is clear. */
  raycast(from: Required<Position>, to: Required<Position>): number | null;
}
