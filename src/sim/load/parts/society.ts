export { society as plugin } from '../../../character/plugins/society/plugin.ts';
export * from './runtime.ts';
