import { formatProblem, InputError, type Problem } from '../../core/errors.ts';
import type { Point } from '../../core/geometry.ts';
import {
  BLOCKS_WALKING,
  type FieldValue,
  type Level,
  type LevelObject,
  plainName,
  Terrain,
} from '../../level/level.ts';
import type { Graph } from './graph.ts';
import type { Ground } from './ground.ts';
import type { Attributes, EdgeDefinition } from './types.ts';

/** Fields that name a link's far end, for an entity that has other points or references too. */
const END_FIELDS = ['to', 'target', 'destination', 'exit'];

function field({ fields }: LevelObject, name: string): FieldValue | undefined {
  const value = Object.entries(fields).find(([key]) => plainName(key) === name)?.[1];
  return value === null || value === '' ? undefined : value;
}

/** Adds an edge for each polyline, and each entity that points somewhere, whose type names an edge type. */
export function addDrawnLinks(graph: Graph, level: Level): void {
  const types = new Map([...graph.edgeTypes.keys()].map((name) => [plainName(name), name]));
  const objects = new Map(level.objects.map((object) => [object.id, object]));
  const ground = graph.data.ground as Ground;
  const problems: Problem[] = [];
  const twoWay = new Set<string>();
  for (const object of level.objects) {
    const type = types.get(plainName(object.type));
    if (type === undefined || graph.doorState(object.id) !== undefined) continue;
    const line = lineOf(object, type, objects);
    if (line === undefined) continue;
    const note = (message: string): number =>
      graph.notes.push(formatProblem({ ...object.source, message: `this ${type} link ${message}` }));
    if (typeof line === 'string') {
      note(`is left out: ${line}.`);
      continue;
    }
    const [from, to] = [line[0], line[line.length - 1]].map((end) =>
      ground.hexes ? hexAt(ground, end) : cellAt(level, end),
    );
    if (from === undefined || to === undefined) {
      note('is left out: it ends outside the level.');
      continue;
    }
    const walled = [from, to].find((cell) => level.terrain[cell] & Terrain.solid);
    const wall = walled === undefined ? undefined : ground.tileAt(ground.positionOf(walled, 0.5));
    if (wall) note(`cannot be used while the wall at ${wall.x},${wall.y} stands.`);
    const edge = {
      ...readSettings(object, problems),
      type,
      via: line.slice(1, -1),
      door: type === 'door' ? object.id : undefined,
    };
    // Two entities that refer to each other are one link.
    const key = JSON.stringify([Math.min(from, to), Math.max(from, to), type, edge.cost, edge.width, edge.via]);
    const oneWay = edge.oneWay ?? graph.edgeType(type).oneWay;
    if (!oneWay && twoWay.has(key)) continue;
    if (!oneWay) twoWay.add(key);
    graph.addEdge(from, to, edge);
  }
  if (problems.length > 0) throw new InputError(problems);
}

/** The positions that an object joins; or why it joins none; or undefined when it is not meant as a link. */
function lineOf(
  object: LevelObject,
  type: string,
  objects: ReadonlyMap<string, LevelObject>,
): Point[] | string | undefined {
  if (object.shape === 'polyline')
    return object.points && object.points.length > 1 ? object.points : 'it has only one point';
  const isPlace = (value: FieldValue | undefined): boolean =>
    typeof value === 'object' && value !== null && ('ref' in value || ('x' in value && 'y' in value));
  const named = END_FIELDS.map((name) => [field(object, name)].flat()).find(
    (ends) => ends.length > 0 && ends.every(isPlace),
  );
  // A door's other references are more often to its key or its switch.
  const ends = named ?? (type === 'door' ? [] : Object.values(object.fields).filter(isPlace));
  if (ends.length === 0) return undefined;
  if (named === undefined && ends.length > 1) return 'it has several points or references. Name the far end "to"';
  const line: Point[] = [object];
  for (const end of ends as (Point | { ref: string })[]) {
    const place = 'ref' in end ? objects.get(end.ref) : end;
    if (place === undefined) return 'it refers to something that is not in this level';
    line.push(place);
  }
  return line;
}

function hexAt(ground: Ground, end: Point): number | undefined {
  const cell = ground.cellAt(end);
  return cell < 0 ? undefined : cell;
}

/** The cell that holds a position. One on the line between cells takes the one that is easiest to stand on. */
function cellAt({ width, height, terrain }: Level, { x, y }: Point): number | undefined {
  const cells: number[] = [];
  for (let row = Math.floor(y); row >= y - 1; row--) {
    for (let column = Math.floor(x); column >= x - 1; column--) {
      if (column >= 0 && row >= 0 && column < width && row < height) cells.push(row * width + column);
    }
  }
  const without = (bits: number): number | undefined => cells.find((cell) => (terrain[cell] & bits) === 0);
  return without(BLOCKS_WALKING | Terrain.water) ?? without(Terrain.solid) ?? without(0);
}

/** A link's `cost`, `width` and `oneWay`, from its fields. */
export function readSettings(object: LevelObject, problems: Problem[]): EdgeDefinition {
  const refuse = (name: string, expected: string, value: FieldValue): undefined => {
    const message = `the ${name} of this ${object.type} link must be ${expected}, but it is ${JSON.stringify(value)}.`;
    problems.push({ ...object.source, message });
    return undefined;
  };
  const amount = (name: string): number | undefined => {
    const value = field(object, name);
    if (value === undefined) return undefined;
    const number = typeof value === 'string' && value.trim() !== '' ? Number(value) : value;
    return typeof number === 'number' && number >= 0 && number < Infinity
      ? number
      : refuse(name, 'a number, 0 or more', value);
  };
  const given = field(object, 'oneway');
  const word = String(given).trim().toLowerCase();
  const isYes = ['true', 'yes', '1'].includes(word);
  const oneWay =
    given === undefined
      ? undefined
      : isYes || (['false', 'no', '0'].includes(word) ? false : refuse('oneWay', 'true or false', given));
  // LDtk gives 0 for a number that was never set, and a link of no width is no link.
  return { cost: amount('cost'), width: amount('width') || undefined, oneWay, attributes: object.fields as Attributes };
}
