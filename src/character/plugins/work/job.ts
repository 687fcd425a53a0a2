import type { Point } from '../../../core/geometry.ts';
import type { Character } from '../../tasks/character.ts';
import type { ClaimRequest } from '../../tasks/claims.ts';
import type { JobDefinition, Terms } from './job-types.ts';

/** One job on the board, as plain data. Places are in cells. */
export interface Job {
  id: string;
  /** Counts up in the order of posting, and settles ties. */
  serial: number;
  /** The name of its sort, or null for a goal or a task that the host gave outright. */
  type: string | null;
  /** What the host gave. Null for a job that a rule posted. */
  given: (Pick<JobDefinition, 'goal' | 'task' | 'by' | 'who' | 'skill' | 'within'> & { priority?: number }) | null;
  target: string | null;
  /** Where its worker goes first. */
  at: Point | null;
  /** That, or where its target was within the last second. */
  place: Point | null;
  priority: number;
  worker: Assignment | null;
  /** Who it was each time that it failed. */
  failedBy: string[];
  /** Those who have just failed at it, each with the tick from which it may try again. */
  barred: Record<string, number> | null;
  /** Why it was last given back, or why nobody can take it. */
  why: string | null;
  isImpossible: boolean;
  /** When the board next makes sure that somebody could take it. */
  reviewAt: number;
}

export interface Assignment {
  id: string;
  /** The `work` node that does it. Null while it is only on offer. */
  use: string | null;
  /** The tick on which an offer lapses, or a job whose node may be gone. */
  lapsesAt: number | null;
  /** In cells. */
  walk: number;
  hasArrived: boolean;
  isAnnounced: boolean;
  /** The tick of its latest action, and whether one of its own has used up the job's reason. */
  actedAt: number;
  hasMetReason: boolean;
  /** The items that it had before, and the things that it has picked up since. */
  had: Record<string, number>;
  held: string[];
}

/** The `use` of a job's claim on its target. */
export const JOB_USE = 'job';

export function claimFor(job: Job, by: string): ClaimRequest {
  return { thing: job.target as string, by, use: JOB_USE, isImplied: true };
}

export function titleOf({ type, given, target }: Job): string {
  const what = type ?? given?.task ?? (given?.goal === undefined ? 'go there' : `achieve ${given.goal}`);
  return target === null ? what : `${what} ${given?.goal === undefined ? '' : 'with '}${target}`;
}

/** 0 for one who may not take any such job. */
export function skillOf({ by, skill }: Terms, { self, runtime }: Character): number {
  if (by && !by.has(self.kind)) return 0;
  return skill ? Math.max(0, skill(runtime.world.situationOf(self))) || 0 : 1;
}

export function isAllowed({ who }: Terms, job: Job, { self, runtime: { world } }: Character): boolean {
  return job.target !== self.id && (!who || who(world.situationOf(self, world.thing(job.target ?? ''))));
}
