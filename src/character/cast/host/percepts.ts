import { type Box, distance, type Point } from '../../../core/geometry.ts';
import { suggest } from '../../../core/suggest.ts';
import { type Attribute, bounded, valueFault } from '../../../rules/attributes.ts';
import { USUAL_SIZE } from '../../../rules/rules.ts';
import { type AttributeValue, isPlace, type Value } from '../../../rules/thing.ts';
import type { CompiledScenario } from '../../scenario/compiled.ts';
import type { Frame } from '../../scenario/frame.ts';
import { SceneFrame } from '../../scenario/scene-frame.ts';
import type { Runtime } from '../../tasks/character.ts';
import { Displaced } from '../../world/entity-table.ts';
import type { Row } from '../../world/row.ts';
import type { CastRuntime } from '../runtime.ts';
import { moveRow } from '../tick/moves.ts';
import { asGiven, withTextIds } from './numeric-ids.ts';

/** What the game reports of a thing, in its own units. What is left out has not changed. */
export interface Percept<Held extends AttributeValue = Value> extends Partial<Box> {
  facing?: Point;
  /** For a body seen from the side: its speed in a second, and whether it holds a ladder. */
  vx?: number;
  vy?: number;
  climbing?: boolean;
  attributes?: Record<string, Held>;
}

/** A percept whose attributes may be places. */
export type AnyPercept = Percept<AttributeValue>;

/** A thing as the game sees it, in the game's units. */
export interface Entity extends Box {
  id: string;
  kind: string;
  /** A state machine's state. */
  state: string | null;
  /** What the character is doing. */
  action: string | null;
  attributes: Record<string, Value>;
}

/** A body whose height changes by more cells than this at once may be on another floor. */
const JUMPED = 1;

export function observe(runtime: Runtime, thing: Row, percept: AnyPercept): void {
  const { world } = runtime;
  const { scenario, table } = world;
  const { index } = thing;
  const box = boxFrom(scenario, percept, table.boxOf(index));
  const attributes = percept.attributes && checkedAttributes(scenario, percept.attributes);
  const { vx, vy, climbing, facing } = percept;
  if (!(isAmount(vx) && isAmount(vy))) throw new RangeError(`A speed must be finite, not ${vx}, ${vy}.`);
  if (vx !== undefined || vy !== undefined || climbing !== undefined) {
    const { cellWidth, cellHeight } = scenario.frame;
    const motion = {
      ...(vx !== undefined && { vx: vx / cellWidth }),
      ...(vy !== undefined && { vy: vy / cellHeight }),
      ...(climbing !== undefined && { climbing }),
    };
    for (const system of runtime.systems.values()) system.sensed?.(thing, motion);
  }
  if (box.x !== table.x[index] || box.y !== table.y[index]) table.displaced[index] ||= Displaced.moved;
  const height = table.z[index];
  moveRow(runtime, index, box.x, box.y);
  if (box.z !== undefined) table.z[index] = box.z;
  if (Math.abs(table.z[index] - height) > JUMPED) table.displaced[index] = Displaced.placed;
  if (box.w !== table.w[index] || box.h !== table.h[index]) world.place(thing, box);
  const way = facing && scenario.frame.facingToCells(facing);
  if (way && Number.isFinite(way.x + way.y)) table.face(index, way.x, way.y);
  if (attributes) Object.assign(thing.attributes, attributes);
  if (attributes) runtime.ground.forgetFailures(thing);
  runtime.changed(thing);
}

/** Whether a number that a host gives is finite, or is left out. Arithmetic would take null for 0. */
export function isAmount(value: unknown): boolean {
  if (typeof value === 'number') return Number.isFinite(value);
  return value === undefined || (typeof value === 'string' && value.trim() !== '' && Number.isFinite(Number(value)));
}

export function entityOf(runtime: CastRuntime, thing: Row): Entity {
  const { id, kind, values, index } = thing;
  const character = runtime.minds.character[index];
  const { frame } = runtime.scenario;
  const attributes = inGameUnits(frame, values);
  const [state, action] = runtime.recorded?.get(id) ?? [character?.machineState ?? null, character?.doing ?? null];
  const { x, y, z, w, h } = frame.boxToGame(runtime.world.table.boxOf(index));
  return z === undefined
    ? { id: asGiven(runtime, id), kind, x, y, w, h, state, action, attributes }
    : { id: asGiven(runtime, id), kind, x, y, z, w, h, state, action, attributes };
}

/** A copy of some attributes. */
export function inGameUnits<Held extends AttributeValue>(
  frame: Frame,
  values: Readonly<Record<string, Held>>,
): Record<string, Held> {
  const attributes: Record<string, AttributeValue> = { ...values };
  for (const name in attributes) {
    const value = attributes[name];
    if (typeof value !== 'object' || value === null) continue;
    attributes[name] = isPlace(value) ? frame.toGame(value) : value.map((point) => frame.toGame(point));
  }
  return attributes as Record<string, Held>;
}

export function boxFrom({ frame }: CompiledScenario, given: Partial<Box>, old: Box): Box {
  const { x, y, w, h } = given;
  const place = frame.placeFrom(given, old);
  const box: Box = {
    x: place.x,
    y: place.y,
    w: w === undefined ? old.w : w / frame.cellWidth,
    h: h === undefined ? old.h : h / frame.cellHeight,
  };
  if (place.z !== undefined) box.z = place.z;
  const z = frame instanceof SceneFrame ? given.z : undefined;
  const isGiven = isAmount(x) && isAmount(y) && isAmount(z) && isAmount(w) && isAmount(h);
  if (isGiven && Number.isFinite(box.x + box.y + (box.z ?? 0) + box.w + box.h) && box.w > 0 && box.h > 0) return box;
  const height = frame instanceof SceneFrame ? `, z ${z}` : '';
  throw new RangeError(
    `A position must be finite and a size above 0, but got x ${x}, y ${y}${height}, w ${w}, h ${h}.`,
  );
}

/** Throws a `RangeError` for a place in 3D that lacks a coordinate. */
export function placeInCells(frame: Frame, given: Point): Point {
  const place = frame.toCells(given);
  if (Number.isFinite(place.x + place.y + (place.z ?? 0))) return place;
  throw new RangeError(`A place needs a finite x, y and z, not ${given.x}, ${given.y} and ${given.z}.`);
}

/** A route that ends where it began has one point for both. */
function routeInCells(frame: Frame, route: readonly Point[]): Point[] {
  const points = route.map((point) => placeInCells(frame, point));
  if (points.length > 1 && distance(points[0], points[points.length - 1]) === 0) points[points.length - 1] = points[0];
  return points;
}

export function checkedAttributes(
  { rules, frame }: CompiledScenario,
  given: Record<string, AttributeValue>,
): Record<string, Value> {
  const entries = Object.entries(given).map(([name, raw]) => {
    const attribute = rules.attributes.get(name);
    if (!attribute) throw new RangeError(`"${name}" is not an attribute. ${suggest(name, rules.attributes.keys())}`);
    return [name, valueFromGame(frame, attribute, raw)];
  });
  return Object.fromEntries(entries);
}

/** A value that the game gives, in cells and within bounds. Throws a `RangeError` if the attribute cannot hold it. */
export function valueFromGame(frame: Frame, attribute: Attribute, raw: unknown): AttributeValue {
  const value = (
    attribute.type === 'thing' && typeof raw === 'number' ? String(raw) : bounded(attribute, raw)
  ) as AttributeValue;
  const fault = valueFault(attribute, value);
  if (fault !== undefined) throw new RangeError(fault);
  if (typeof value !== 'object' || value === null) return value;
  return isPlace(value) ? placeInCells(frame, value) : routeInCells(frame, value);
}

/** Columns, by row. */
export interface Positions {
  ids: readonly string[];
  x: Float64Array;
  y: Float64Array;
  z: Float64Array;
}

export function positionsOf(runtime: Runtime): Positions {
  runtime.world.compact();
  const { count, id, x, y, z } = runtime.world.table;
  const ids = runtime.numbered.size === 0 ? id.slice(0, count) : id.slice(0, count).map((one) => asGiven(runtime, one));
  return { ids, x: x.subarray(0, count), y: y.subarray(0, count), z: z.subarray(0, count) };
}

/** If any part is refused, nothing is added. */
export function addThing(runtime: Runtime, kind: string, percept: AnyPercept & { id?: string | number }): Row {
  const { scenario } = runtime.world;
  const { kinds } = scenario.rules;
  const known = kinds.get(kind);
  if (!known) throw new RangeError(`"${kind}" is not a kind. ${suggest(kind, kinds.keys())}`);
  const id = freeId(runtime, percept.id);
  const box = boxFrom(scenario, percept, { x: NaN, y: NaN, ...(known.size ?? { w: USUAL_SIZE, h: USUAL_SIZE }) });
  if (box.z !== undefined && scenario.isCharacter(kind)) box.z = runtime.world.space.floorAt(box.x, box.y, box.z);
  const thing = runtime.add(
    kind,
    box,
    { ...known.attributes, ...checkedAttributes(scenario, percept.attributes ?? {}) },
    id,
  );
  noteNumbered(runtime, thing.id, typeof percept.id === 'number');
  observe(runtime, thing, { facing: percept.facing });
  return thing;
}

/** An id that the game has chosen, if it has, as text. Throws a `RangeError` for one that a new thing cannot have. */
export function freeId({ world }: Runtime, given: string | number | undefined): string | undefined {
  if (given !== undefined && typeof given !== 'string' && !Number.isFinite(given))
    throw new RangeError(`An id is text or a number, not ${given}.`);
  const id = given?.toString();
  if (id !== undefined && (id === '' || world.things.has(id))) throw new RangeError(`The id "${id}" is taken.`);
  return id;
}

/** Says whether the game knows a new thing's id as a number. */
export function noteNumbered(runtime: Runtime, id: string, isNumber: boolean): void {
  if (!isNumber && !runtime.numbered.has(id)) return;
  const others = [...runtime.numbered].filter((other) => other !== id && runtime.world.things.has(other));
  runtime.numbered = new Set(isNumber ? [...others, id] : others);
}

export function reportNoise(runtime: CastRuntime, at: Point, loudness: number, by?: string): void {
  const place = runtime.world.frame.toCells(at);
  if (!(
    Number.isFinite(place.x + place.y + (place.z ?? 0) + loudness) &&
    [at.x, at.y, loudness].every(isAmount) &&
    loudness >= 0
  ))
    throw new RangeError(`A noise needs a finite place and loudness, not ${at.x}, ${at.y} and ${loudness}.`);
  runtime.makeNoise(withTextIds({ ...place, loudness, by }));
}
