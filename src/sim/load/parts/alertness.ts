export { alertness as plugin } from '../../../character/plugins/alertness/plugin.ts';
export * from './runtime.ts';
