import type { Box } from '../../core/geometry.ts';
import { layoutOf } from '../../level/layout.ts';
import { cellsUnder, type Level } from '../../level/level.ts';
import { needsPlan, planBox, planLevel } from '../../level/plan-level.ts';
import { checkAmount, checkCount, checkPosition, misuse } from '../checks.ts';
import { DOOR_STATES } from './changes.ts';
import { addDrawnLinks } from './drawn-links.ts';
import { declareEdgeTypes, unknownName } from './edge-types.ts';
import { Graph, type GraphOptions } from './graph.ts';
import { GraphData } from './graph-data.ts';
import { createGround } from './hex-ground.ts';
import type { DoorState } from './types.ts';

export interface DoorDefinition {
  id: string;
  /** In cells, as the level's objects are. The door fills every cell that it covers. */
  box: Box;
  /** `closed` unless given. */
  state?: DoorState;
}

export interface LevelGraphOptions extends GraphOptions {
  doors?: readonly DoorDefinition[];
  /** The widest pit that can be jumped, in cells. 2 unless given. */
  jump?: number;
  /** The thickest low wall that can be vaulted, in cells. 1 unless given. */
  vault?: number;
}

interface Settings extends Required<LevelGraphOptions> {
  doors: Required<DoorDefinition>[];
}

export function withDefaults({ edgeTypes = {}, doors = [], jump = 2, vault = 1 }: LevelGraphOptions): Settings {
  return { edgeTypes, doors: doors.map(({ id, box, state = 'closed' }) => ({ id, box, state })), jump, vault };
}

/** The graph of a level seen from above, with the links drawn in it. The level itself is never changed. */
export function bakeGraph(level: Level, options: LevelGraphOptions = {}): Graph {
  const { edgeTypes, doors, jump, vault } = withDefaults(options);
  if (typeof level !== 'object' || level === null || !('terrain' in level)) throw misuse('level', 'a level', level);
  const plan = planLevel(level);
  const layout = plan.drawn && layoutOf(plan);
  const { width, height, terrain, terrainNames, costs } = plan;
  costs?.forEach((cost) => checkAmount("A cell's cost", cost));
  const doorsByCell = new Map<number, string[]>();
  for (const { id, box, state } of doors) {
    if (typeof id !== 'string') throw misuse("A door's id", 'text', id);
    if (!DOOR_STATES.includes(state)) throw unknownName(state, "a door's state", DOOR_STATES);
    checkPosition(`The box of door "${id}"`, box);
    for (const side of ['w', 'h'] as const) checkAmount(`The ${side} of door "${id}"`, box[side]);
    const filled = layout && needsPlan(level) ? planBox(layout, box) : box;
    const hexes = layout?.hexes;
    for (const { x, y } of hexes?.indicesUnder(filled).map((cell) => hexes.cellOf(cell)) ?? cellsUnder(filled)) {
      if (x < 0 || y < 0 || x >= width || y >= height) continue;
      doorsByCell.set(y * width + x, [...new Set([...(doorsByCell.get(y * width + x) ?? []), id])]);
    }
  }
  const ground = createGround({
    width,
    height,
    terrain: terrain.slice(),
    terrainNames,
    costs: costs?.slice() ?? null,
    doors: [...doorsByCell],
    jump: checkCount('jump', jump, 0),
    vault: checkCount('vault', vault, 0),
    ...(layout && { [layout.hexes ? 'hexes' : 'diamonds']: layout.stagger }),
  });
  const graph = new Graph(new GraphData(declareEdgeTypes(edgeTypes), ground));
  for (const { id, state } of doors) graph.data.doors.set(id, state);
  graph.data.wasReadOtherwise = level.formerly !== undefined;
  addDrawnLinks(graph, plan);
  graph.data.version = 0;
  return graph;
}
