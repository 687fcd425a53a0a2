import type { Level, LevelObject } from '../level/level.ts';
import type { DoorState, LevelGraphOptions } from '../nav/index.ts';

/** The dungeon format's numbers. */
const STATES: readonly DoorState[] = ['open', 'closed', 'locked'];

function stateOf({ type, fields: { State, locked, lockedWith = null, open } }: LevelObject): DoorState {
  if (type === 'L' || locked === true || lockedWith !== null) return 'locked';
  return open === true ? 'open' : (STATES[Number(State)] ?? 'closed');
}

/** With no scenario to say what is a door, objects of type `Door` and the letters `+` and `L` are. */
export function graphOptions({ objects }: Level): LevelGraphOptions {
  const doors = objects.filter(({ type, shape }) => /^([Dd]oor|DOOR|\+|L)$/.test(type) && shape !== 'polyline');
  return { doors: doors.map((door) => ({ id: door.id, box: door, state: stateOf(door) })) };
}
