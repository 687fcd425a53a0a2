export { type Avoidance, createAvoidance } from './avoidance.ts';
export { createCrowd, type Crowd, type CrowdSave, type MemberOptions } from './crowd.ts';
export type { Member } from './member.ts';
export { createMover, explainHindrance, type Hindrance, type Mover, type MoverOptions } from './mover.ts';
export type { MemberStatus } from './roster.ts';
export { moverShapes } from './shapes.ts';
export type { AvoidanceOptions } from './traffic.ts';
