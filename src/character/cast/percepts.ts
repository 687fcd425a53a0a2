import { type Box, norm, type Point } from '../../core/geometry.ts';
import { suggest } from '../../core/suggest.ts';
import { slide } from '../../nav/sweep.ts';
import { bounded, valueFault } from '../../rules/attributes.ts';
import { setVector, type Thing, type Value } from '../../rules/thing.ts';
import type { Presence } from '../world/row.ts';
import type { Scenario } from './scenario.ts';
import type { Stage } from './runtime.ts';
import type { World } from '../world/world.ts';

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

export function observe(world: World, presence: Presence, percept: Percept): void {
  const { thing, character } = presence;
  const { scenario } = world;
  const box = boxFrom(scenario, percept, thing);
  const attributes = percept.attributes && checkedAttributes(scenario, percept.attributes);
  const length = percept.facing ? norm(percept.facing.x, percept.facing.y) : 0;
  const { vx, vy, climbing } = percept;
  if (!Number.isFinite((vx ?? 0) + (vy ?? 0))) throw new RangeError(`A speed must be finite, not ${vx}, ${vy}.`);
  const motion = character?.legs?.motion;
  if (motion && vx !== undefined) motion.vx = vx / scenario.frame.cellWidth;
  if (motion && vy !== undefined) motion.vy = vy / scenario.frame.cellHeight;
  if (motion && climbing !== undefined) motion.climbing = climbing;
  noteMove(presence, box.x - thing.x, box.y - thing.y, world.hz);
  if (percept.facing && length > 0) setVector(thing.facing, percept.facing.x / length, percept.facing.y / length);
  if (attributes) Object.assign(thing.attributes, attributes);
  world.place(thing, box);
}

/** Moves a thing as far as the walls let it, and gives where it ends. Both are in the game's units. */
export function slideBy(world: World, presence: Presence, dx: number, dy: number): Point {
  const { thing, filing } = presence;
  const { frame } = world.scenario;
  const across = dx / frame.cellWidth;
  const down = dy / frame.cellHeight;
  const stop = presence.canGo(thing.x + across, thing.y + down) ? null : slide(filing.walls, thing, across, down);
  const end = frame.toGame({ x: stop ? stop.x : thing.x + across, y: stop ? stop.y : thing.y + down });
  const x = frame.xInCells(end.x, thing.x);
  const y = frame.yInCells(end.y, thing.y);
  noteMove(presence, x - thing.x, y - thing.y, world.hz);
  world.move(presence, x, y);
  return end;
}

/** A move adds to the tick's velocity, and turns whatever has no mind of its own to face that way. */
function noteMove({ thing: { velocity, facing }, character }: Presence, dx: number, dy: number, hz: number): void {
  if (dx === 0 && dy === 0) return;
  setVector(velocity, velocity.x + dx * hz, velocity.y + dy * hz);
  if (!character?.mind) setVector(facing, dx / norm(dx, dy), dy / norm(dx, dy));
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

export function boxFrom({ frame }: Scenario, { x, y, w, h }: Percept, old: Box): Box {
  const box = {
    x: x === undefined ? old.x : frame.xInCells(x, old.x),
    y: y === undefined ? old.y : frame.yInCells(y, old.y),
    w: w === undefined ? old.w : w / frame.cellWidth,
    h: h === undefined ? old.h : h / frame.cellHeight,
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
