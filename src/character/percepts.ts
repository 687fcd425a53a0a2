import { type Box, norm, type Point } from '../core/geometry.ts';
import { suggest } from '../core/suggest.ts';
import { bounded, valueFault } from '../rules/attributes.ts';
import { setVector, type Thing, type Value } from '../rules/thing.ts';
import type { Scenario } from './scenario.ts';
import type { Stage } from './stage.ts';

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

export function observe(stage: Stage, thing: Thing, percept: Percept): void {
  const { id } = thing;
  const { scenario } = stage.world;
  const box = boxFrom(scenario, percept, thing);
  const attributes = percept.attributes && checkedAttributes(scenario, percept.attributes);
  const length = percept.facing ? norm(percept.facing.x, percept.facing.y) : 0;
  const { vx, vy, climbing } = percept;
  if (!Number.isFinite((vx ?? 0) + (vy ?? 0))) throw new RangeError(`A speed must be finite, not ${vx}, ${vy}.`);
  const { world, characters } = stage;
  const character = characters.get(id);
  const motion = character?.legs?.motion;
  if (motion && vx !== undefined) motion.vx = vx / scenario.frame.cellWidth;
  if (motion && vy !== undefined) motion.vy = vy / scenario.frame.cellHeight;
  if (motion && climbing !== undefined) motion.climbing = climbing;
  const dx = box.x - thing.x;
  const dy = box.y - thing.y;
  if (dx !== 0 || dy !== 0) {
    setVector(thing.velocity, thing.velocity.x + dx * world.hz, thing.velocity.y + dy * world.hz);
    if (!character?.mind) setVector(thing.facing, dx / norm(dx, dy), dy / norm(dx, dy));
  }
  if (percept.facing && length > 0) setVector(thing.facing, percept.facing.x / length, percept.facing.y / length);
  if (attributes) Object.assign(thing.attributes, attributes);
  world.place(thing, box);
}

export function entityOf(stage: Stage, thing: Thing): Entity {
  const { id, kind, attributes } = thing;
  const character = stage.characters.get(id);
  const { frame } = stage.world.scenario;
  const inGame = Object.entries(attributes).map(([name, value]) => [
    name,
    Array.isArray(value) ? value.map((point: Point) => frame.toGame(point)) : value,
  ]);
  const [state, action] = [character?.mind?.state ?? null, character?.state.doing ?? null];
  return { id, kind, ...frame.boxToGame(thing), state, action, attributes: Object.fromEntries(inGame) };
}

/** A coordinate that the game hands back as it was given is kept to the bit, so rounding cannot look like a move. */
export function boxFrom({ frame }: Scenario, { x, y, w, h }: Percept, old: Box): Box {
  const { cellWidth, cellHeight, origin } = frame;
  const box = {
    x: x === undefined || x === old.x * cellWidth + origin.x ? old.x : (x - origin.x) / cellWidth,
    y: y === undefined || y === old.y * cellHeight + origin.y ? old.y : (y - origin.y) / cellHeight,
    w: w === undefined ? old.w : w / cellWidth,
    h: h === undefined ? old.h : h / cellHeight,
  };
  if (Number.isFinite(box.x + box.y + box.w + box.h) && box.w > 0 && box.h > 0) return box;
  throw new RangeError(`A position must be finite and a size above 0, but got x ${x}, y ${y}, w ${w}, h ${h}.`);
}

export function checkedAttributes({ rules, frame }: Scenario, given: Record<string, Value>): Record<string, Value> {
  const entries = Object.entries(given).map(([name, raw]) => {
    const attribute = rules.attributes.get(name);
    if (!attribute) throw new RangeError(`"${name}" is not an attribute. ${suggest(name, rules.attributes.keys())}`);
    const value = bounded(attribute, raw);
    const fault = valueFault(attribute, value);
    if (fault !== undefined) throw new RangeError(fault);
    return [name, Array.isArray(value) ? value.map((point: Point) => frame.toCells(point)) : value];
  });
  return Object.fromEntries(entries);
}
