export { type Avoidance, type AvoidanceOptions, createAvoidance } from './avoidance.ts';
export { createCrowd, type Crowd, type CrowdSave } from './crowd.ts';
export type { Member, MemberOptions } from './member.ts';
export { createMover, explainHindrance, type Hindrance, type Mover, type MoverOptions } from './mover.ts';
export { moverShapes } from './shapes.ts';
