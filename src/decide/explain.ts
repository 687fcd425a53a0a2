export type { Reason } from './why/explain.ts';
