export { combat as plugin } from '../../../character/plugins/combat/plugin.ts';
export * from './runtime.ts';
