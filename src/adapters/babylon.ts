export { addCast, addOverlay } from './babylon/host.ts';
export { nodesOf } from './babylon/nodes.ts';
export type { SceneHostOptions } from './scene-host.ts';
