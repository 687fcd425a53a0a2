export { reservations as plugin } from '../../../character/plugins/work/seating.ts';
export * from './runtime.ts';
