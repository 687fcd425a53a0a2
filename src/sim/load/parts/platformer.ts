export { platformer as plugin } from '../../../character/plugins/platformer/plugin.ts';
export * from '../../../character/plugins/platformer/side-view.ts';
export * from './runtime.ts';
