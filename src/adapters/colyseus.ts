export { type CastRoom, castRoom, type RoomSettings } from './colyseus/room.ts';
export type { CastState, ThingState } from './colyseus/state.ts';
