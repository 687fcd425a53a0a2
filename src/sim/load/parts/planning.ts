export { planning as plugin } from '../../../character/plugins/planning/plugin.ts';
export * from './runtime.ts';
