import { type Box, boxOf, distance, isSamePlace, placeOf, type Point } from '../core/geometry.ts';

/** An attribute's value. A `thing` attribute holds an id, and a `route` holds points in cells. */
export type Value = number | boolean | string | null | readonly Point[];

/** The same, or the point of a `place` attribute. Whatever is typed as `Value` holds one in a scenario that has those. */
export type AttributeValue = Value | Point;

/** Whether two values are alike. Routes are never changed in place, so they are compared as objects. */
export function isSameValue(a: AttributeValue | undefined, b: AttributeValue | undefined): boolean {
  return a === b || (isPlace(a) && isPlace(b) && isSamePlace(a, b));
}

export function isPlace(value: AttributeValue | undefined): value is Point {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Anything in a game: a character, a door, a treat. Plain data; its box is in cells. */
export interface Thing extends Box {
  id: string;
  kind: string;
  /** A unit vector. */
  readonly facing: Point;
  /** Where it started. */
  home: Point;
  attributes: Record<string, Value>;
  /** How it moved on the latest tick, in cells a second. */
  readonly velocity: Point;
  /** Whether it did an action on the latest tick. */
  acting: boolean;
  /** The tick from which each action with a cooldown can be done again. */
  readyAt: Record<string, number>;
}

/**
 * A point that changes on every tick. Engines give all plain `{ x, y }` objects one layout, so that once any code has put
 * something else in an `x`, each number written to one is garbage to collect. A class has a layout of its own.
 */
export class Vector implements Point {
  x = 0.5;
  y = 0.5;

  constructor(x = 0, y = 0) {
    this.x = x;
    this.y = y;
  }
}

export function setVector(vector: Point, x: number, y: number): void {
  vector.x = x;
  vector.y = y;
}

export function isMoving({ velocity }: Thing): boolean {
  return velocity.x !== 0 || velocity.y !== 0;
}

/** Orders things by distance, then by id. */
export function compareNearness(from: Point, a: Thing, b: Thing): number {
  return distance(from, a) - distance(from, b) || (a.id < b.id ? -1 : 1);
}

/** A thing that has yet to do anything. It faces east. */
export function createThing(id: string, kind: string, box: Box, attributes: Thing['attributes']): Thing {
  return {
    id,
    kind,
    ...boxOf(box),
    facing: new Vector(1, 0),
    home: placeOf(box),
    attributes,
    velocity: new Vector(),
    acting: false,
    readyAt: {},
  };
}

/** What expressions can ask about the world: the truth, for a host; its own beliefs, for a character. */
export interface View {
  /** Only in a game whose bodies go from cell to cell. */
  readonly grid?: CellGeometry;
  readonly tick: number;
  /** Ticks in a second. */
  readonly hz: number;
  /** For the functions that ask about ties. */
  readonly society?: object;
  /** The running game, for a game's own words. @internal */
  readonly runtime?: object;
  /** Told when an expression reads an attribute that drifts. @internal */
  readsDrift?(thing: Thing): void;
  /** One of the world's attributes. In a view without this, each has its default. */
  worldValue?(name: string): AttributeValue;
  /** For the actions that have effects on those. */
  setWorldValue?(name: string, value: AttributeValue): void;
  thing(id: string): Thing | null;
  /** The nearest thing of a kind other than `from` itself; with no `from`, the first. */
  nearest(kind: string, from: Thing | null): Thing | null;
  /** In no fixed order. */
  ofKind(kind: string): readonly Thing[];
  clearLine(from: Point, to: Point): boolean;
  /** Whether `place` is in the room that holds `roomOf`. */
  inRoom(place: Point, roomOf: Point): boolean;
  roomCentre(roomOf: Point): Point;
  hasTerrain(place: Point, terrain: string): boolean;
}

/** What an expression is evaluated in. */
export interface Situation {
  readonly view: View;
  readonly self: Thing | null;
  readonly target: Thing | null;
  readonly tool: Thing | null;
}

/** Whether it is where it started. */
export function isAtHome(thing: Thing): boolean {
  return isSamePlace(thing, thing.home);
}

/** What near, touching and in sight mean when bodies stand on whole cells. */
export interface CellGeometry {
  /** In steps, with nothing in the way. */
  apart(a: Point, b: Point): number;
  touches(a: Thing, b: Thing): boolean;
  clearLine(from: Point, to: Point): boolean;
}
