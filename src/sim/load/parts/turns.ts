export * from '../../../character/cast/host/turn-calls.ts';
export { turns as plugin } from '../../../character/plugins/turns/plugin.ts';
export * from './runtime.ts';
