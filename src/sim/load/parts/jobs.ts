export { jobs as plugin } from '../../../character/plugins/work/jobs.ts';
export * from './runtime.ts';
