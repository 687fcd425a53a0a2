export { tactics as plugin } from '../../../character/plugins/tactics/plugin.ts';
export * from './runtime.ts';
