export * from '../../../character/space/other-layouts.ts';
export * from './runtime.ts';
