import type { Box } from '../../core/geometry.ts';
import type { Level } from '../../level/level.ts';
import { findRooms, type Rooms } from '../../level/rooms.ts';
import type { Graph } from '../../nav/graph/graph.ts';
import { bakeGraph } from '../../nav/graph/level-graph.ts';
import type { CompiledScenario } from '../scenario/compiled.ts';
import { Frame } from '../scenario/frame.ts';
import type { Space } from './space.ts';
import { SquareSpace } from './square.ts';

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

/** For a level of square cells, however it is drawn. */
export function squareLayout(level: Level, frame: Frame): Layout {
  return {
    level,
    frame,
    bake: ({ navigation }, terrain = level.terrain) => bakeGraph({ ...level, terrain }, navigation),
    createSpace: (scenario, graph) => new SquareSpace(scenario, graph),
    findRooms: (doors) => findRooms(level, doors),
  };
}

/** For a level that no plugin lays out. `tile` replaces its own size of cell. */
export function layoutOf(level: Level, tile?: number): Layout {
  return squareLayout(level, new Frame(level, tile));
}
