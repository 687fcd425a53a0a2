export * from '../../../character/cast/compile/shape-checks.ts';
export * from './runtime.ts';
