import type { Cast } from '../character/cast/cast.ts';
import type { Entity } from '../character/cast/host/percepts.ts';
import type { CastEvent } from '../character/world/intents.ts';
import type { Point } from '../core/geometry.ts';
import type { AttributeValue } from '../rules/thing.ts';
import type { Placing } from './placing.ts';

export const TRACE_VERSION = 1;

export interface TraceHeader {
  trace: number;
  scenario: string;
  seed: number;
  hz: number;
  /** A cell's width in world units, and its height where that differs. */
  tile: number;
  tileHeight?: number;
  /** The world position of the level's top-left corner. */
  origin: Point;
  /** On an isometric or hex map, what one cell along each axis of the plan adds to that. */
  across?: Point;
  down?: Point;
}

/** The state at the end of one tick. */
export interface TraceTick {
  tick: number;
  entities: Entity[];
  /** The world's attributes, if the scenario has any. */
  world?: Record<string, AttributeValue>;
  events: readonly CastEvent[];
}

/** The first line of a trace: the scenario, the seed and the units. */
export function traceHeader({ scenario, seed }: Cast): TraceHeader {
  const { cellWidth, cellHeight, origin, across, down }: Placing = scenario.frame;
  const tileHeight = cellHeight === cellWidth ? undefined : cellHeight;
  return {
    trace: TRACE_VERSION,
    scenario: scenario.name,
    seed,
    hz: scenario.hz,
    tile: cellWidth,
    tileHeight,
    origin,
    ...(across && { across, down }),
  };
}

/** A trace's line for the latest tick: every entity, and the events. */
export function traceTick(cast: Cast): TraceTick {
  const world = cast.scenario.rules.world.size > 0 && { world: cast.world };
  return { tick: cast.tick, entities: cast.entities(), ...world, events: [...cast.events] };
}
