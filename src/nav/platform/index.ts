export type { PlatformGoal } from './goals.ts';
export { Key, keyBits, type KeyName, keyNames, type Press } from './keys.ts';
export type { LinkType, PlatformLink } from './link.ts';
export { createStep, type JumpReach, type Physics, physicsFor } from './physics.ts';
export { createPilot, type Pilot, pilotKeys, type PilotOptions } from './pilot.ts';
export {
  bakePlatforms,
  type PlatformFindOptions,
  type PlatformGraph,
  type PlatformOptions,
  type PlatformRoute,
  rebakePlatforms,
} from './platform-graph.ts';
export { type Lift, liftAt, type PlatformBody, type PlatformStep, type Scene } from './scene.ts';
export { linkTrack, platformShapes, pointsReached } from './shapes.ts';
export { loadPlatforms, savePlatforms } from './stored.ts';
