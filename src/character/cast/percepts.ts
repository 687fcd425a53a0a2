import { type Box, distance, type Point } from '../../core/geometry.ts';
import { suggest } from '../../core/suggest.ts';
import { bounded, valueFault } from '../../rules/attributes.ts';
import { USUAL_SIZE } from '../../rules/rules.ts';
import type { Value } from '../../rules/thing.ts';
import type { CompiledScenario } from '../scenario/compiled.ts';
import type { Frame } from '../scenario/frame.ts';
import type { Runtime } from '../tasks/character.ts';
import { Displaced } from '../world/entity-table.ts';
import type { Row } from '../world/row.ts';
import { moveRow } from './moves.ts';
import { asGiven, withTextIds } from './numeric-ids.ts';
import type { CastRuntime } from './runtime.ts';

/** What the game reports of a thing, in its own units. What is left out has not changed. */
export interface Percept extends Partial<Box> {
  facing?: Point;
  /** For a body seen from the side: its speed in a second, and whether it holds a ladder. */
  vx?: number;
  vy?: number;
  climbing?: boolean;
  attributes?: Record<string, Value>;
}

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

export function observe(runtime: Runtime, thing: Row, percept: Percept): void {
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
  moveRow(runtime, index, box.x, box.y);
  if (box.w !== table.w[index] || box.h !== table.h[index]) world.place(thing, box);
  if (facing && Number.isFinite(facing.x + facing.y)) table.face(index, facing.x, facing.y);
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
  const attributes = { ...values };
  for (const name in attributes) {
    const value = attributes[name];
    if (Array.isArray(value)) attributes[name] = value.map((point: Point) => frame.toGame(point));
  }
  const [state, action] = runtime.recorded?.get(id) ?? [character?.machineState ?? null, character?.doing ?? null];
  const { x, y, w, h } = frame.boxToGame(runtime.world.table.boxOf(index));
  return { id: asGiven(runtime, id), kind, x, y, w, h, state, action, attributes };
}

export function boxFrom({ frame }: CompiledScenario, { x, y, w, h }: Percept, old: Box): Box {
  const box = {
    x: x === undefined ? old.x : frame.xInCells(x, old.x),
    y: y === undefined ? old.y : frame.yInCells(y, old.y),
    w: w === undefined ? old.w : w / frame.cellWidth,
    h: h === undefined ? old.h : h / frame.cellHeight,
  };
  const isGiven = isAmount(x) && isAmount(y) && isAmount(w) && isAmount(h);
  if (isGiven && Number.isFinite(box.x + box.y + box.w + box.h) && box.w > 0 && box.h > 0) return box;
  throw new RangeError(`A position must be finite and a size above 0, but got x ${x}, y ${y}, w ${w}, h ${h}.`);
}

/** A route that ends where it began has one point for both. */
function routeInCells(frame: Frame, route: readonly Point[]): Point[] {
  const points = route.map((point) => frame.toCells(point));
  if (points.length > 1 && distance(points[0], points[points.length - 1]) === 0) points[points.length - 1] = points[0];
  return points;
}

export function checkedAttributes(
  { rules, frame }: CompiledScenario,
  given: Record<string, Value>,
): Record<string, Value> {
  const entries = Object.entries(given).map(([name, raw]) => {
    const attribute = rules.attributes.get(name);
    if (!attribute) throw new RangeError(`"${name}" is not an attribute. ${suggest(name, rules.attributes.keys())}`);
    const value = attribute.type === 'thing' && typeof raw === 'number' ? String(raw) : bounded(attribute, raw);
    const fault = valueFault(attribute, value);
    if (fault !== undefined) throw new RangeError(fault);
    return [name, Array.isArray(value) ? routeInCells(frame, value) : value];
  });
  return Object.fromEntries(entries);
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
export function addThing(runtime: Runtime, kind: string, percept: Percept & { id?: string | number }): Row {
  const { scenario, things } = runtime.world;
  const { kinds } = scenario.rules;
  const known = kinds.get(kind);
  const given = percept.id;
  if (!known) throw new RangeError(`"${kind}" is not a kind. ${suggest(kind, kinds.keys())}`);
  if (given !== undefined && typeof given !== 'string' && !Number.isFinite(given))
    throw new RangeError(`An id is text or a number, not ${given}.`);
  const id = given?.toString();
  if (id !== undefined && (id === '' || things.has(id))) throw new RangeError(`The id "${id}" is taken.`);
  const box = boxFrom(scenario, percept, { x: NaN, y: NaN, ...(known.size ?? { w: USUAL_SIZE, h: USUAL_SIZE }) });
  const thing = runtime.add(
    kind,
    box,
    { ...known.attributes, ...checkedAttributes(scenario, percept.attributes ?? {}) },
    id,
  );
  if (typeof given === 'number' || runtime.numbered.has(thing.id)) {
    const others = [...runtime.numbered].filter((other) => other !== id && things.has(other));
    runtime.numbered = new Set(typeof given === 'number' ? [...others, thing.id] : others);
  }
  observe(runtime, thing, { facing: percept.facing });
  return thing;
}

export function reportNoise(runtime: CastRuntime, at: Point, loudness: number, by?: string): void {
  if (!(Number.isFinite(at.x + at.y + loudness) && [at.x, at.y, loudness].every(isAmount) && loudness >= 0))
    throw new RangeError(`A noise needs a finite place and loudness, not ${at.x}, ${at.y} and ${loudness}.`);
  runtime.makeNoise(withTextIds({ ...runtime.world.scenario.frame.toCells(at), loudness, by }));
}
