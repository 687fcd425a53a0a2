export * from '../../../character/cast/inspect/tools.ts';
export * from './runtime.ts';
