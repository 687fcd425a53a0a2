import { inputError } from '../../core/errors.ts';
import type { GraphData } from './graph-data.ts';
import type { DoorState, GraphChanges } from './types.ts';

export const DOOR_STATES: readonly DoorState[] = ['open', 'closed', 'locked'];

/** Equal states give equal data, whatever the order of the changes. */
export function saveChanges({ version, changedDoors, closed, ground }: GraphData): GraphChanges {
  const cells = [...(ground?.changed ?? [])].sort((a, b) => a - b);
  return {
    version,
    doors: [...changedDoors].sort(([a], [b]) => (a < b ? -1 : 1)),
    closedEdges: [...closed].sort((a, b) => a - b),
    cells: cells.map((cell) => [cell, ground?.terrain[cell] ?? 0]),
  };
}

/** Makes the changes the only ones. It changes nothing when they do not fit the graph. */
export function restoreChanges(data: GraphData, changes: GraphChanges): void {
  const fault = faultIn(data, changes);
  if (fault !== undefined) throw inputError('graph changes', `they do not fit this graph: ${fault}.`);
  const { ground } = data;
  const doors = new Map(changes.doors);
  for (const id of [...data.changedDoors.keys(), ...doors.keys()])
    data.setDoor(id, doors.get(id) ?? data.doors.get(id) ?? 'closed');
  const closed = new Set(changes.closedEdges);
  for (const edge of [...data.closed, ...closed]) data.setClosed(edge, closed.has(edge));
  if (ground !== undefined) {
    const cells = new Map(changes.cells);
    for (const cell of [...ground.changed, ...cells.keys()])
      data.setTerrain(ground, cell, cells.get(cell) ?? ground.plan.terrain[cell]);
  }
  data.version = changes.version;
}

function faultIn(data: GraphData, changes: GraphChanges): string | undefined {
  const below = (value: number, limit: number): boolean => Number.isInteger(value) && value >= 0 && value < limit;
  const { version, doors, closedEdges, cells } = changes ?? {};
  const isPairs = (list: unknown): boolean => Array.isArray(list) && list.every(Array.isArray);
  if (!below(version, Infinity) || !isPairs(doors) || !Array.isArray(closedEdges) || !isPairs(cells)) {
    return 'they are not what changes() gives';
  }
  for (const [id, state] of doors)
    if (!data.doors.has(id) || !DOOR_STATES.includes(state)) return `it has no door "${id}" that can be ${state}`;
  for (const edge of closedEdges) if (!below(edge, data.firstEdge + data.edges.length)) return `it has no edge ${edge}`;
  for (const [cell, bits] of cells)
    if (!below(cell, data.firstPoint) || !below(bits, 0x10000)) return `it has no cell ${cell} that can hold ${bits}`;
  return undefined;
}
