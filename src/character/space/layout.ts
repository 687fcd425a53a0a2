import type { Box, Point } from '../../core/geometry.ts';
import { layoutOf as levelLayoutOf } from '../../level/layout.ts';
import type { Level } from '../../level/level.ts';
import { toCast } from '../../level/mesh-axes.ts';
import { planLevel } from '../../level/plan-level.ts';
import { findRooms, type Rooms } from '../../level/rooms.ts';
import type { Graph } from '../../nav/graph/graph.ts';
import { bakeGraph } from '../../nav/graph/level-graph.ts';
import { type CellPlaces, SQUARE_PLACES } from '../../rules/cell-places.ts';
import type { CompiledScenario } from '../scenario/compiled.ts';
import { Frame } from '../scenario/frame.ts';
import { SlantedFrame } from '../scenario/slanted-frame.ts';
import { FineSpace } from './fine.ts';
import { HexSpace } from './hex.ts';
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

/** For a level of squares or hexes, however it is drawn. */
export function cellLayout(level: Level, frame: Frame): Layout {
  return {
    level,
    frame,
    bake: ({ navigation }, terrain = level.terrain) => bakeGraph({ ...level, terrain }, navigation),
    createSpace: (scenario, graph) =>
      new (level.orientation === 'hexagonal' ? HexSpace : level.fine ? FineSpace : SquareSpace)(scenario, graph),
    findRooms: (doors) => findRooms(level, doors),
  };
}

/** Where a level's cells are, unless they are plain squares. */
export function placesOn(level: Level): CellPlaces | undefined {
  const { mesh } = level;
  if (mesh) return { ...SQUARE_PLACES, placeAt: (point) => toCast(mesh, point) };
  if (level.orientation !== 'hexagonal' && level.orientation !== 'staggered') return undefined;
  const layout = levelLayoutOf(level);
  const { hexes } = layout;
  const centreOf = (cell: Point): Point => layout.centreOf(cell);
  if (!hexes) return { ...SQUARE_PLACES, centreOf };
  return {
    centreOf,
    under: (box) => [...hexes.indicesUnder(box).map((cell) => centreOf(hexes.cellOf(cell))), ...hexes.outline(box)],
  };
}

/** For a level that no plugin lays out. `tile` replaces its own size of cell or, on a slanted map, its width. */
export function layoutOf(level: Level, tile?: number): Layout {
  if (level.orientation === 'orthogonal') return cellLayout(level, new Frame(level, tile));
  const drawn = levelLayoutOf(level);
  const scale = tile === undefined ? 1 : tile / level.cellWidth;
  const [origin, across, down, size] = [drawn.origin, drawn.xAxis, drawn.yAxis, drawn.tiling.tile].map(({ x, y }) => ({
    x: x * scale,
    y: y * scale,
  }));
  return cellLayout(
    planLevel(level),
    new SlantedFrame({ origin, across, down, cellWidth: size.x, cellHeight: size.y }),
  );
}
