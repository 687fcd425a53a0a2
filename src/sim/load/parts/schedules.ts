export { schedules as plugin } from '../../../character/plugins/work/schedule.ts';
export * from './runtime.ts';
