export * from '../../../plan/goals/trial.ts';
export * from './runtime.ts';
