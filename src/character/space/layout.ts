import type { Box } from '../../core/geometry.ts';
import type { Level } from '../../level/level.ts';
import { findRooms, type Rooms } from '../../level/rooms.ts';
import type { Graph } from '../../nav/graph/graph.ts';
import { bakeGraph } from '../../nav/graph/level-graph.ts';
import type { CompiledScenario } from '../scenario/compiled.ts';
import type { Frame } from '../scenario/frame.ts';
import type { Space } from './space.ts';

/** How casts play on a level of one shape. It never changes. */
export interface Layout {
  /** The level as a cast has it: its objects and regions are in the plan view, in cells. */
  readonly level: Level;
  readonly frame: Frame;
  /** A new graph of the level, with the scenario's doors and links. If it has cells of terrain, `terrain` replaces the level's. */
  bake(scenario: CompiledScenario, terrain?: Uint16Array): Graph;
  createSpace(scenario: CompiledScenario, graph: Graph): Space;
  findRooms(doors: readonly Box[]): Rooms;
}

/** For a level of squares or hexes, however it is drawn. */
export function cellLayout(
  level: Level,
  frame: Frame,
  ItsSpace: new (scenario: CompiledScenario, graph: Graph) => Space,
): Layout {
  return {
    level,
    frame,
    bake: ({ navigation }, terrain = level.terrain) => bakeGraph({ ...level, terrain }, navigation),
    createSpace: (scenario, graph) => new ItsSpace(scenario, graph),
    findRooms: (doors) => findRooms(level, doors),
  };
}
